using PerfBook.Claims;
using PerfBook.Views.Charts;
using PerfBook.Views.Markup;

namespace PerfBook.Views.Claims;

/// <summary>A claim under the cell that checks it: what was published, what was measured, and the verdict.</summary>
internal static class ClaimView
{
    private static readonly Column[] Columns =
    [
        new("Check"), new("Of"), new("Published", true), new("Ratio", true), new("Measured", true), new("Ratio", true),
        new("Verdict"),
    ];

    public static View Of(ClaimResult claim)
    {
        var answered = claim.Checks.Where(check => !check.IsUnanswered).ToList();
        var open = claim.Checks.Where(check => check.IsUnanswered).Select(check => check.Label).Distinct().ToList();
        var badge = claim.Verdict == Verdict.NotRun && open.Count > 0 && answered.Count > 0
            ? View.Muted("Checked in part:")
            : VerdictBadge.Of(claim.Verdict);
        var comparisons = answered.ToLookup(check => check.Published is not null || check.After is not null);
        var body = View.Stack(
        [
            new View(
                Html.Of($"<p>{badge.Html} <b>Claim:</b> {claim.Statement}</p>"),
                $"{badge.Text}  {claim.Id}\n{claim.Statement}"),
            Table.Of([new("Expected"), new("Seen"), new("Verdict")], comparisons[false].Select(ExpectationRow)),
            Table.Of(Columns, comparisons[true].Select(ComparisonRow)),
            RatioChart(answered),
            .. answered.Where(check => check.Verdict == Verdict.NotRun)
                .Select(check => check.IsAside
                    ? $"{claim.Reason} What this machine measured is shown, and does not decide the claim."
                    : $"Not run. {check.Reason}")
                .Distinct()
                .Select(reason => View.Paragraph(reason, "pb-muted")),
            open.Count == 0 ? View.Empty : View.Paragraph($"Not answered yet: {string.Join("; ", open)}", "pb-muted"),
        ]);
        return body with { Html = Html.Of($"<div class=\"pb-claim\" data-claim=\"{claim.Id}\">{body.Html}</div>") };
    }

    private static View[] ExpectationRow(CheckResult check) =>
    [
        View.Plain(check.Label),
        check is { Verdict: Verdict.NotRun, IsAside: false } ? View.Empty : View.Muted(check.Reason ?? ""),
        VerdictOf(check),
    ];

    private static View[] ComparisonRow(CheckResult check) =>
    [
        View.Plain(check.Label),
        View.Muted(check.Metric switch { "mean" => "time", "allocated" => "memory", var other => other }),
        View.Plain(check.Published ?? ""),
        View.Plain(check.PublishedRatio is { } published ? Units.Number(published) : ""),
        View.Plain(check is { Before: { } before, After: { } after }
            ? $"{Units.Of(check.Metric, before)} → {Units.Of(check.Metric, after)}"
            : ""),
        View.Plain(check.Ratio is { } ratio ? Units.Number(ratio) : ""),
        check.Counts ? VerdictOf(check) : View.Muted("the listing decides"),
    ];

    private static View VerdictOf(CheckResult check) =>
        check.IsAside ? View.Muted("does not decide") : VerdictBadge.Of(check.Verdict);

    private static View RatioChart(IEnumerable<CheckResult> checks) =>
        checks.Where(check => check is { Metric: "mean" or "startup", Ratio: > 0 }).ToList() is { Count: > 0 } timed
            ? ChartView.Of(Charts.RatioChart.Of(
                [.. timed.Select(one =>
                    new RatioRow(one.Label, one.Ratio!.Value, one.Low, one.High, one.PublishedRatio))]))
            : View.Empty;
}
