using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace PerfBook.Views.Notebooks;

/// <summary>An .ipynb file. It is kept as JSON, so that saving it changes outputs and nothing else.</summary>
internal sealed class Notebook
{
    private static readonly JsonSerializerOptions JupyterStyle = new()
    {
        WriteIndented = true,
        IndentSize = 1,
        NewLine = "\n",
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    };

    private readonly JsonNode _root;

    private Notebook(JsonNode root)
    {
        _root = root;
        var cells = root["cells"]?.AsArray() ?? throw new JsonException("It has no cells.");
        Cells = [.. cells.Select(cell => new NotebookCell(cell?.AsObject() ?? throw new JsonException("A cell is null.")))];
    }

    public IReadOnlyList<NotebookCell> Cells { get; }

    /// <param name="name">What an error calls it.</param>
    public static Notebook Parse(string json, string name)
    {
        try
        {
            return new Notebook(JsonNode.Parse(json) ?? throw new JsonException("It is null."));
        }
        catch (Exception e) when (e is JsonException or InvalidOperationException)
        {
            throw PerfBookException.Usage($"'{name}' is not a notebook. Open it in an editor and check it. {e.Message}");
        }
    }

    public static Notebook Read(string path) => Parse(File.ReadAllText(path), path);

    public string ToJson() => _root.ToJsonString(JupyterStyle) + "\n";
}
