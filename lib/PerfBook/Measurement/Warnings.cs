using PerfBook.Results;

namespace PerfBook.Measurement;

/// <summary>The ways in which a number can mislead, each with what to do about it.</summary>
internal static class Warnings
{
    private const int NamesShown = 3;
    private const double GapBetweenGroups = 1.2;

    private static readonly (Func<Subject, bool> Applies, string Advice)[] Checks =
    [
        (one => one.Result.Nanoseconds < RatioEstimator.FloorNanoseconds,
            "too quick to tell from an empty method, so ratios use the floor of 0.5 ns. If the JIT removed the work, "
            + "read the input from a field and return the result."),
        (one => one.IsSlow && one.Result.Samples.Count > 0,
            "a call takes over 100 ms, so it had no time to reach its final tier. A smaller input measures better."),
        (one => !one.IsSlow && one.Result.Tier is "tier0" or "osr" or "instrumented",
            "the method had not reached its final tier when it was timed. Make a call shorter."),
        (one => one.WritesOutput, "it floods standard output, and that is part of its time. Print nothing."),
    ];

    public static IEnumerable<string> For(
        IReadOnlyList<Subject> subjects, IReadOnlyList<Comparison> comparisons, BenchMode mode)
    {
        foreach (var (applies, advice) in Checks)
        {
            if (subjects.Where(one => one.IsRunnable && applies(one)).ToList() is [_, ..] found)
            {
                yield return $"{Names(found)}: {advice}";
            }
        }

        foreach (var advice in comparisons.Where(_ => mode == BenchMode.Default)
            .GroupBy(one => AdviceOn(one, subjects)))
        {
            if (advice.Key is not null)
            {
                yield return $"{Names([.. advice.Select(one => subjects[one.Candidate]).Distinct()])}: {advice.Key}";
            }
        }
    }

    private static string? AdviceOn(Comparison comparison, IReadOnlyList<Subject> subjects)
    {
        static IEnumerable<double> Times(Subject one) => one.Result.Samples.Select(time => Math.Max(time, 1));
        var ratios = Times(subjects[comparison.Candidate]).Zip(Times(subjects[comparison.Baseline]), (c, b) => c / b);
        return FallsIntoTwoGroups([.. ratios.Order()])
                ? "the launches fall into two groups, as when the placement of code or data decides. "
                    + "Read the interval, not the ratio."
            : comparison.Outcome == Outcome.Unclear && comparison.High / comparison.Low > 1 + (4 * Ratio.Band)
                ? "the launches varied too much to tell. Close other programs and run it again."
            : null;
    }

    private static string Names(List<Subject> subjects) =>
        string.Join("; ", subjects.Take(NamesShown).Select(one => $"{one.Result.Name} on {one.Result.TargetLabel}"))
        + (subjects.Count > NamesShown ? $" and {subjects.Count - NamesShown} more" : "");

    // Two or more launches on each side of a gap that is wider than either side's own spread.
    private static bool FallsIntoTwoGroups(List<double> sorted) =>
        Enumerable.Range(2, Math.Max(0, sorted.Count - 3)).Any(split => sorted[split] / sorted[split - 1] is var gap
            && gap > GapBetweenGroups && gap > sorted[split - 1] / sorted[0] && gap > sorted[^1] / sorted[split]);
}
