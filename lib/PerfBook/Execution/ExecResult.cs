using PerfBook.Results;

namespace PerfBook.Execution;

/// <summary>One program's output on each target.</summary>
public sealed record ExecResult(IReadOnlyList<ProgramRun> Runs) : CellResult
{
    internal override IEnumerable<Observation> Observe() => Runs.Select(run =>
        new Observation("output", run.Runtime, run.Architecture, run.Variant) { Text = run.Output, Missing = run.Error });
}

/// <summary>A program on one target.</summary>
/// <param name="Output">Standard output, then standard error.</param>
/// <param name="Error">Why it did not run to its end. Null if it did.</param>
public sealed record ProgramRun(
    string Runtime, string? RuntimeVersion, string Architecture, string? Variant, string Output, string? Error);
