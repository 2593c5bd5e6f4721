using System.Text.RegularExpressions;
using PerfBook.Storage;

namespace PerfBook.Views.Site;

/// <summary>The book's repository on GitHub, which Codespaces and Binder start from.</summary>
/// <param name="Name">Such as <c>owner/name</c>.</param>
internal sealed partial record Repository(string Name)
{
    public string Home => $"https://github.com/{Name}";

    public string Codespaces => $"https://codespaces.new/{Name}?quickstart=1";

    /// <summary>Null for an address that is not on GitHub. A user name or token in it is never kept.</summary>
    public static Repository? Parse(string address) =>
        Address().Match(address.Trim()) is { Success: true } match ? new Repository(match.Groups["name"].Value) : null;

    /// <summary>A file's path from the top of the book, as a URL's path. Null for a file outside the book.</summary>
    public static string? PathInBook(string path) =>
        Path.GetRelativePath(Folders.Book, path) is var relative
        && !Path.IsPathRooted(relative) && !relative.StartsWith("..", StringComparison.Ordinal)
            ? string.Join('/', relative.Split(Path.DirectorySeparatorChar).Select(Uri.EscapeDataString))
            : null;

    public string Binder(string notebook) =>
        $"https://mybinder.org/v2/gh/{Name}/HEAD?urlpath=lab/tree/{PathInBook(notebook)}";

    /// <summary>Null for a file that is not in the book.</summary>
    public string? Show(string path, string anchor) => Path.Exists(path) && PathInBook(path) is { } relative
        ? $"{Home}/blob/HEAD/{relative}{(anchor.Length > 0 ? "#" : "")}{anchor}"
        : null;

    [GeneratedRegex(
        @"^(([a-z]+://)?([^/@]+@)?(www\.)?github\.com[:/])?(?<name>[\w-]+/[\w.-]+?)(\.git)?/?$", RegexOptions.IgnoreCase)]
    private static partial Regex Address();
}
