using System.Text.Json.Nodes;
using PerfBook.Views.Notebooks;

namespace PerfBook.Views.Site.Content;

/// <summary>A copy of a notebook that is fit to hand out. Pages, search and downloads are all made from it.</summary>
internal static class Handout
{
    // The kernel's first output lists the machine's addresses, and the set-up cell's carries plotly.js.
    private static readonly string[] HostScripts = ["dotnet-interactive-this-cell", "window.Plotly"];

    public static Notebook Of(Notebook notebook, bool withAnswers)
    {
        var copy = JsonNode.Parse(notebook.ToJson())!;
        foreach (var (cell, json) in notebook.Cells.Zip(copy["cells"]!.AsArray()))
        {
            (json!["outputs"] as JsonArray)?.RemoveAll(IsHostScript);
            if (cell.IsMarkdown && !withAnswers)
            {
                json["source"] = Answers.RemoveFrom(cell.Source);
            }
        }

        return Notebook.Parse(copy.ToJsonString(), "the notebook");
    }

    private static bool IsHostScript(JsonNode? output)
    {
        var html = NotebookCell.TextOf(output?["data"]?["text/html"]);
        return html.Contains("<script", StringComparison.Ordinal) && HostScripts.Any(html.Contains);
    }
}
