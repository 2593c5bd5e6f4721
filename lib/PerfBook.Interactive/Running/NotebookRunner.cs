using System.Diagnostics;
using PerfBook.Results;
using PerfBook.Views.Notebooks;

namespace PerfBook.Interactive.Running;

/// <summary>What running a notebook gave.</summary>
/// <param name="Errors">One for each cell that failed.</param>
internal sealed record NotebookRun(IReadOnlyList<CellRun> Cells, IReadOnlyList<string> Errors, double Seconds);

/// <summary>Runs every code cell of a notebook in a fresh kernel, and puts the outputs into it.</summary>
internal static class NotebookRunner
{
    /// <param name="folder">Where the notebook's relative paths start.</param>
    public static async Task<NotebookRun> RunAsync(
        Notebook notebook, string folder, bool dry, IProgress<Status> progress, CancellationToken cancel)
    {
        var started = Stopwatch.GetTimestamp();
        var cells = notebook.Cells.Where(cell => cell.IsCode).ToList();
        var runs = new List<CellRun>();
        var errors = new List<string>();
        using var kernel = await KernelProcess.StartAsync(folder, dry ? RunProtocol.Dry : RunProtocol.Measure, progress, cancel);
        foreach (var (index, cell) in cells.Index())
        {
            var cellStarted = Stopwatch.GetTimestamp();
            var cellProgress = new StatusRelay(status => progress.Report(new Status(
                $"Cell {index + 1} of {cells.Count}: {status.Message}", (index + (status.Fraction ?? 0)) / cells.Count)));
            cellProgress.Report(new Status("Running"));
            var outputs = new CellOutputs(cellProgress);
            await foreach (var message in kernel.SubmitAsync(cell.Source, cell.Kernel, cancel))
            {
                outputs.Add(message);
            }

            cell.SetOutputs(outputs.Outputs, index + 1);
            runs.Add(new CellRun(CellRun.Hash(cell.Source), SecondsSince(cellStarted), outputs.Result));
            if (outputs.Error is { } error)
            {
                var shown = outputs.Outputs.Select(output => NotebookCell.TextOf(output["data"]?["text/plain"]));
                errors.Add($"Cell {index + 1} failed ({cell.Source.Trim().Split('\n')[0]}):\n{string.Join('\n', shown)}{error}");
            }
        }

        return new NotebookRun(runs, errors, SecondsSince(started));
    }

    private static double SecondsSince(long timestamp) => Math.Round(Stopwatch.GetElapsedTime(timestamp).TotalSeconds, 1);
}
