using System.Runtime.InteropServices;

namespace PerfBook.Agent;

/// <summary>Which runtime this process is on.</summary>
internal static class RuntimeVersion
{
    /// <summary>.NET Core 2 still gives the version number of .NET Framework.</summary>
    public static bool IsCore2 { get; } = Environment.Version.Major == 4;

    /// <summary>Such as ".NET 6.0.36". On .NET Core 2, only the folder that it was loaded from tells.</summary>
    public static string Description => IsCore2
        ? ".NET Core " + Path.GetFileName(Path.GetDirectoryName(typeof(object).Assembly.Location))
        : RuntimeInformation.FrameworkDescription;
}
