namespace PerfBook.Cli.Running;

/// <summary>Estimates the rest of a run from recorded durations and this machine's pace so far.</summary>
internal sealed class TimeLeft(double expectedSeconds)
{
    private double _expectedSoFar;
    private double _takenSoFar;

    public void Finished(double expected, double taken)
    {
        _expectedSoFar += expected;
        _takenSoFar += taken;
    }

    /// <param name="expectedDone">How much of the running notebook's expected time lies behind.</param>
    public (double Fraction, string Text) At(double expectedDone)
    {
        var done = _expectedSoFar + expectedDone;
        var pace = _expectedSoFar > 0 ? _takenSoFar / _expectedSoFar : 1;
        var minutes = (int)Math.Ceiling((expectedSeconds - done) * pace / 60);
        return (done / expectedSeconds, minutes switch
        {
            <= 1 => "about a minute left",
            < 60 => $"about {minutes} min left",
            _ => $"about {minutes / 60} h {minutes % 60} min left",
        });
    }
}
