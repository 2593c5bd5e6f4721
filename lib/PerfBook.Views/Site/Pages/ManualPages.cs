using PerfBook.Views.Site.Content;

namespace PerfBook.Views.Site.Pages;

/// <summary>A page for each file in <c>docs/</c>.</summary>
internal static class ManualPages
{
    public const string Part = "The manual";

    public static IEnumerable<Page> Of(Book book)
    {
        var folder = Path.Combine(book.Folder, "docs");
        return
            from path in Directory.Exists(folder) ? Directory.GetFiles(folder, "*.md") : []
            let name = Path.GetFileNameWithoutExtension(path)
            let article = new Article(Prose.Of(File.ReadAllText(path)), name)
            orderby article.Title.Title.ToUpperInvariant()
            select new Page($"manual-{name}.html", Part, article) { Source = path };
    }
}
