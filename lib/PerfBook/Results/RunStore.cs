using System.Text.Json;
using System.Text.Json.Nodes;
using PerfBook.Storage;

namespace PerfBook.Results;

/// <summary>Saved runs: a folder for each machine, a file for each chapter.</summary>
internal sealed class RunStore(string folder)
{
    public static RunStore Shared => new(Path.Combine(Folders.Data, "runs"));

    /// <summary>Every machine's runs, newest first.</summary>
    public IReadOnlyList<ChapterRun> ReadAll() => Directory.Exists(folder)
        ? [.. Directory.GetFiles(folder, "*.json", SearchOption.AllDirectories).Select(Read)
            .OrderByDescending(run => run.Date)]
        : [];

    /// <summary>Throws if saving would overwrite a file that this version cannot read.</summary>
    public void CheckWritable(Machine machine, string chapter)
    {
        if (File.Exists(PathOf(machine, chapter)))
        {
            Read(PathOf(machine, chapter));
        }
    }

    public string Save(ChapterRun run)
    {
        CheckWritable(run.Machine, run.Chapter);
        var path = PathOf(run.Machine, run.Chapter);
        Atomic.WriteFile(path, Json.Write(run) + "\n");
        return path;
    }

    private static ChapterRun Read(string path)
    {
        try
        {
            var document = JsonNode.Parse(File.ReadAllText(path));
            var format = (int?)document?["formatVersion"];
            return format > ChapterRun.CurrentFormat
                ? throw PerfBookException.Usage(
                    $"The run file {path} has format version {format}, and this PerfBook reads up to "
                    + $"{ChapterRun.CurrentFormat}. Update PerfBook. The file was left as it is.")
                : document.Deserialize<ChapterRun>(Json.Options) ?? throw new JsonException("It is null.");
        }
        catch (Exception e) when (e is JsonException or InvalidOperationException or NotSupportedException)
        {
            throw PerfBookException.Usage(
                $"The run file {path} is damaged or cut short. Restore it from git or delete it. {e.Message}");
        }
    }

    private string PathOf(Machine machine, string chapter) => Path.Combine(folder, machine.Id, chapter + ".json");
}
