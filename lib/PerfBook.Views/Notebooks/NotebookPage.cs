using Markdig;
using PerfBook.Views.Markup;

namespace PerfBook.Views.Notebooks;

/// <summary>A notebook as one self-contained HTML file.</summary>
internal static class NotebookPage
{
    public static string Render(Notebook notebook, string title) => Html.Of(
        $"""
        <!doctype html><meta charset="utf-8"><title>{title}</title><style>{Html.Trusted(Assets.OutputStyles)}</style>
        <body style="max-width:60em;margin:auto">{notebook.Cells.Select(Cell)}{Assets.ChartScripts}
        """).ToString();

    private static Html Cell(NotebookCell cell) => cell.IsCode
        ? Html.Of($"<pre>{cell.Source}</pre>{cell.Outputs.Select(output => output["data"]?["text/html"] is { } html
            ? Html.Trusted(NotebookCell.TextOf(html))
            : Html.Of($"<pre>{NotebookCell.TextOf(output["data"]?["text/plain"] ?? output["text"] ?? output["evalue"])}</pre>"))}")
        : Html.Trusted(Markdown.ToHtml(cell.Source, new MarkdownPipelineBuilder().UsePipeTables().Build()));
}
