using PerfBook.Claims;
using PerfBook.Interactive.Running;
using PerfBook.Options;
using PerfBook.Results;
using PerfBook.Storage;
using PerfBook.Views.Claims;
using PerfBook.Views.Notebooks;

namespace PerfBook.Cli.Commands;

/// <summary><c>perfbook run</c>: executes chapters or notebooks in the real kernel.</summary>
internal sealed class RunCommand : ICommand
{
    private static readonly Option Dry = new("--dry", null, "Run every cell once on every target, and time nothing.");
    private static readonly Option Save = new("--save", null, "Also keep the results in data/runs/.");
    private static readonly Option Record = new("--record", null, "Like --save, and write the outputs into the notebook itself.");
    private static readonly Option Out = new("--out", "DIR", "Where the executed notebook and its page go. Default: out.");

    public string Name => "run";

    public string Operands => "[CHAPTER or NOTEBOOK ...]";

    public string Summary => "Run chapters or notebooks, and print their scorecards. With no name, the whole book.";

    public IReadOnlyList<Option> Options => [Dry, Save, Record, Out];

    public async Task<int> RunAsync(ParsedOptions options, CancellationToken cancel)
    {
        var mode = options.OneOf(Dry, Save, Record);
        var files = options.Operands.Count > 0 ? [.. options.Operands.Select(NotebookFile.Find)] : NotebookFile.Book();
        var output = Directory.CreateDirectory(options.Value(Out) ?? "out").FullName;

        // Whatever can be wrong with the request is found before minutes are spent measuring.
        var notebooks = files.Select(file => Notebook.Read(file.Path)).ToList();
        foreach (var file in files)
        {
            CheckDestinations(file, mode, output);
        }

        var failed = false;
        foreach (var (file, notebook) in files.Zip(notebooks))
        {
            var run = await ProgressBar.ShowAsync(progress => NotebookRunner.RunAsync(
                notebook,
                Path.GetDirectoryName(file.Path)!,
                dry: mode == Dry,
                new StatusRelay(status => progress.Report(status with { Message = $"{file.Name}: {status.Message}" })),
                cancel));
            cancel.ThrowIfCancellationRequested();
            Report(file, notebook, run, mode, output);
            failed |= run.Errors.Count > 0;
        }

        return failed ? (int)Fault.Code : 0;
    }

    private static void CheckDestinations(NotebookFile file, Option? mode, string output)
    {
        if (Path.Combine(output, file.Name + ".ipynb") == file.Path && mode != Record)
        {
            throw PerfBookException.Usage($"The output would overwrite {file.Path}. Give another --out, or use --record.");
        }

        if (mode == Save || mode == Record)
        {
            RunStore.Shared.CheckWritable(Machine.Current, file.Name);
        }
    }

    private static void Report(NotebookFile file, Notebook notebook, NotebookRun run, Option? mode, string output)
    {
        var results = run.Cells.Select(cell => cell.Result).OfType<CellResult>().ToList();
        var claims = file.Chapter is { } chapter
            ? ClaimJudge.JudgeChapter(chapter, results)
            : [.. results.SelectMany(result => result.Claims).GroupBy(claim => claim.Id, (_, judged) => judged.Last())];
        var title = file.Chapter?.Title ?? file.Name;
        var written = new List<string> { Path.Combine(output, file.Name + ".ipynb"), Path.Combine(output, file.Name + ".html") };
        Atomic.WriteFile(written[0], notebook.ToJson());
        Atomic.WriteFile(written[1], NotebookPage.Render(notebook, file));

        var keep = mode == Save || mode == Record;
        if (keep && run.Errors.Count == 0)
        {
            var now = DateTimeOffset.FromUnixTimeSeconds(DateTimeOffset.UtcNow.ToUnixTimeSeconds());
            written.Add(RunStore.Shared.Save(
                new ChapterRun(ChapterRun.CurrentFormat, file.Name, Machine.Current, now, run.Seconds, claims, run.Cells)));
            if (mode == Record)
            {
                Atomic.WriteFile(file.Path, notebook.ToJson());
                written.Add(file.Path);
            }
        }

        Console.WriteLine(claims.Count > 0 ? ScorecardView.Of(title, claims).Text : $"{title}: ran {run.Cells.Count} cells.");
        Console.WriteLine($"\nWrote {string.Join(", ", written.Select(Shorten))} in {run.Seconds:0} s.\n");
        foreach (var error in run.Errors)
        {
            Console.Error.WriteLine($"{file.Name}: {error}\n");
        }

        if (keep && run.Errors.Count > 0)
        {
            Console.Error.WriteLine($"{file.Name} was not saved to data/runs, because a cell failed.");
        }
    }

    private static string Shorten(string path) =>
        Path.GetRelativePath(".", path) is var relative && relative.Length < path.Length ? relative : path;
}
