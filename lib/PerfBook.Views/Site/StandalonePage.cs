using PerfBook.Views.Markup;
using PerfBook.Views.Site.Content;
using PerfBook.Views.Site.Theme;

namespace PerfBook.Views.Site;

/// <summary>An article as one file that holds its own styles, scripts and pictures.</summary>
internal static class StandalonePage
{
    private const string Signature = "<meta name=\"generator\" content=\"PerfBook page\">";

    public static string Render(Article article) => Template.Fill("page", new
    {
        Article = article,
        Head = Html.Of(
            $"""
            <style>{Html.Trusted(Assets.OutputStyles + Assets.Read("page.css"))}</style>
            <script>{Html.Trusted(Assets.Read("page.js"))}</script>
            """),
        Scripts = article.HasCharts ? Assets.ChartScripts : Html.Empty,
        article.Machines,
    }).ToString();

    /// <summary>Whether PerfBook wrote this file, so that it may write it again.</summary>
    public static bool IsOurs(string path) => File.ReadLines(path).Take(10).Contains(Signature);
}
