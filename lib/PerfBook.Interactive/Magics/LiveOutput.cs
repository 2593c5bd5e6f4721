using System.Diagnostics;
using Microsoft.DotNet.Interactive;
using Microsoft.DotNet.Interactive.Events;
using Microsoft.DotNet.Interactive.Formatting;
using PerfBook.Results;
using PerfBook.Storage;
using PerfBook.Views;
using PerfBook.Views.Markup;
using Html = PerfBook.Views.Markup.Html;

namespace PerfBook.Interactive.Magics;

/// <summary>A cell's one output: progress and first numbers, replaced in place until the result stands.</summary>
internal sealed class LiveOutput(KernelInvocationContext context) : IDisposable
{
    private static readonly TimeSpan QuietPeriod = TimeSpan.FromMilliseconds(300);

    private readonly string _id = Guid.NewGuid().ToString();
    private View _soFar = View.Empty;
    private long _lastShown;
    private bool _started;
    private bool _finished;

    public void Show(Status status)
    {
        if (status.SoFar is null && Stopwatch.GetElapsedTime(_lastShown) < QuietPeriod && status.Fraction is not null)
        {
            return;
        }

        _lastShown = Stopwatch.GetTimestamp();
        if (RunProtocol.IsDriven)
        {
            context.DisplayAs(Json.Write(status with { SoFar = null }), RunProtocol.StatusMimeType);
            return;
        }

        _soFar = status.SoFar is { } result ? ResultView.Of(result) : _soFar;
        var bar = status.Fraction is { } done ? Html.Of($"<progress value=\"{done:0.00}\"></progress>") : Html.Of($"<progress></progress>");
        Publish(View.Stack(
            _soFar, ResultView.Framed(new View(Html.Of($"<p class=\"pb-muted\">{bar} {status.Message}…</p>"), status.Message))));
    }

    public void Finish(CellResult result)
    {
        _finished = true;
        Publish(ResultView.Of(result));
        if (RunProtocol.IsDriven)
        {
            context.DisplayAs(Json.Write(result), RunProtocol.ResultMimeType);
        }
    }

    /// <summary>Takes the progress bar away from a cell that failed.</summary>
    public void Dispose()
    {
        if (_started && !_finished)
        {
            Publish(View.Empty);
        }
    }

    private void Publish(View view)
    {
        var formatted = FormattedValue.CreateManyFromObject(view);
        context.Publish(_started
            ? new DisplayedValueUpdated(view, _id, context.Command, formatted)
            : new DisplayedValueProduced(view, context.Command, formatted, _id));
        _started = true;
    }
}
