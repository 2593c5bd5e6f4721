using PerfBook.Cli.Commands;

namespace PerfBook.Cli;

internal static class Help
{
    public static string For(IEnumerable<ICommand> commands) =>
        "PerfBook: a book about .NET performance that runs.\n\nUsage: perfbook COMMAND [flags]\n\n"
        + List(commands.Select(command => ($"{command.Name} {command.Operands}", command.Summary)))
        + "\n\n'perfbook COMMAND --help' lists a command's flags.";

    public static string For(ICommand command) =>
        $"{command.Summary}\n\nUsage: perfbook {$"{command.Name} {command.Operands}".Trim()} [flags]\n\n"
        + List(command.Options.Select(option => ($"{option.Name} {option.Value}", option.Help)));

    private static string List(IEnumerable<(string Term, string Meaning)> entries)
    {
        var rows = entries.ToList();
        var width = rows.Select(row => row.Term.Length).DefaultIfEmpty().Max();
        return string.Join('\n', rows.Select(row => $"  {row.Term.PadRight(width)}  {row.Meaning}"));
    }
}
