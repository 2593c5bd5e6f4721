namespace PerfBook.Cli.Doctor;

internal enum Health
{
    Ok,

    /// <summary>Something optional is missing, or will be fetched on first use.</summary>
    Note,

    /// <summary>The main job cannot run.</summary>
    Problem,
}

/// <param name="Fix">What to do about it, where there is something to do.</param>
internal sealed record Finding(string Subject, Health Health, string Detail, string? Fix = null);
