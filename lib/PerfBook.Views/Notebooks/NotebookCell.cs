using System.Text.Json.Nodes;

namespace PerfBook.Views.Notebooks;

internal sealed class NotebookCell(JsonObject cell)
{
    public bool IsCode { get; } = (string?)cell["cell_type"] == "code";

    public bool IsMarkdown { get; } = (string?)cell["cell_type"] == "markdown";

    public string Source { get; } = TextOf(cell["source"]).ReplaceLineEndings("\n");

    /// <summary>The kernel that the cell is for, such as <c>fsharp</c>. Null for the notebook's default.</summary>
    public string? Kernel { get; } = (string?)cell["metadata"]?["polyglot_notebook"]?["kernelName"];

    /// <summary>In nbformat's shape.</summary>
    public IEnumerable<JsonObject> Outputs => (cell["outputs"] as JsonArray ?? []).OfType<JsonObject>();

    /// <summary>Pictures pasted into a Markdown cell, by name.</summary>
    public JsonObject? Attachments => cell["attachments"] as JsonObject;

    /// <summary>nbformat stores text as one string or as a list of lines.</summary>
    public static string TextOf(JsonNode? text) =>
        text is JsonArray lines ? string.Concat(lines.Select(line => (string?)line)) : (string?)text ?? "";

    /// <param name="executionCount">Null for a cell that has not run.</param>
    public void SetOutputs(IEnumerable<JsonObject> outputs, int? executionCount)
    {
        cell["execution_count"] = executionCount;
        cell["outputs"] = new JsonArray([.. outputs.Select(output => output.DeepClone())]);
    }
}
