namespace PerfBook.Cli.Running;

/// <summary>What <c>perfbook run</c> measures and keeps. Each keeps all that the one before it does.</summary>
internal enum RunMode
{
    Dry,
    Measure,
    Save,
    Record,
}
