using System.Text.RegularExpressions;
using PerfBook.Options;

namespace PerfBook.Interactive.Magics;

/// <summary>A cell that opens with one of our magics, after any blank lines and comments.</summary>
/// <param name="Line">The index of the magic's line.</param>
/// <param name="Flags">The rest of that line.</param>
/// <param name="Body">The cell with its magic line blanked, so that line numbers are the reader's.</param>
internal sealed partial record MagicCell(IMagic Magic, int Line, string Flags, string Body)
{
    public static MagicCell? Find(string code, IEnumerable<IMagic> magics)
    {
        var opening = Opening().Match(code);
        var name = opening.Groups["name"].Value;
        var line = opening.Value.Count('\n');
        return magics.FirstOrDefault(magic => magic.Name.Equals(name, StringComparison.OrdinalIgnoreCase)) is { } found
            ? new MagicCell(found, line, opening.Groups["flags"].Value, new string('\n', line) + code[opening.Length..])
            : null;
    }

    public ParsedOptions ParseOptions() => ParsedOptions.Parse(ParsedOptions.Split(Flags), Magic.Options);

    [GeneratedRegex(
        @"\A(?>[\s\uFEFF]|//[^\n]*\n|#!(?:csharp|c#)[ \t\r]*\n)*#!(?<name>\S+)(?<flags>[^\r\n]*)",
        RegexOptions.IgnoreCase | RegexOptions.CultureInvariant)]
    private static partial Regex Opening();
}
