using PerfBook.Results;

namespace PerfBook;

/// <summary>What a long job is doing now.</summary>
/// <param name="Fraction">How much is done, from 0 to 1, where that is known.</param>
/// <param name="SoFar">A first result, which later reports sharpen.</param>
internal sealed record Status(string Message, double? Fraction = null, CellResult? SoFar = null);

/// <summary>Passes each status on at once and in order, which <see cref="Progress{T}"/> does not.</summary>
internal sealed class StatusRelay(Action<Status> report) : IProgress<Status>
{
    private readonly Lock _gate = new();

    public static StatusRelay Silent { get; } = new(_ => { });

    public void Report(Status value)
    {
        lock (_gate)
        {
            report(value);
        }
    }
}
