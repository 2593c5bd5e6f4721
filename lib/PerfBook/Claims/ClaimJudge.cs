using PerfBook.Results;

namespace PerfBook.Claims;

/// <summary>Gives claims their verdicts from the results of the cells that name them.</summary>
internal static class ClaimJudge
{
    public static IReadOnlyList<ClaimResult> JudgeChapter(Chapter chapter, IReadOnlyList<CellResult> results) =>
        [.. chapter.Claims.Select(claim => Judge(claim, Naming(claim, results)))];

    public static ClaimResult JudgeCell(Claim claim, CellResult result, IReadOnlyList<CellResult> earlier) =>
        Judge(claim, Naming(claim, earlier).Append(result));

    public static ClaimResult Judge(Claim claim, IEnumerable<CellResult> results)
    {
        var evidence = new Evidence(results);
        var unmet = MachineNeeds.FirstUnmet(claim.Needs);
        List<CheckResult> checks = unmet is null
            ?
            [
                .. claim.Compare.Select(comparison => ComparisonCheck.Judge(claim, comparison, evidence)),
                .. claim.Expect.Select(expectation => ExpectationCheck.Judge(expectation, evidence)),
            ]
            :
            [
                .. claim.Compare.Select(comparison => ComparisonCheck.Describe(claim, comparison))
                    .Concat(claim.Expect.Select(ExpectationCheck.Describe))
                    .Select(check => check with { Reason = unmet }),
            ];
        var (verdict, reason) = VerdictRule.Combine(checks);
        return new ClaimResult(claim.Id, claim.Statement, verdict, unmet ?? reason, checks);
    }

    private static IEnumerable<CellResult> Naming(Claim claim, IEnumerable<CellResult> results) =>
        results.Where(result => result.Claims.Any(named => named.Id == claim.Id));
}
