using System.Runtime.InteropServices;

namespace PerfBook.Runtimes;

/// <summary>This machine, in the terms of .NET's runtime identifiers.</summary>
internal static class Platform
{
    public const string X64 = "x64";
    public const string Arm64 = "arm64";

    public static string Architecture { get; } = RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant();

    /// <summary>True for an x64 process under Rosetta, or under Windows' emulator on Arm.</summary>
    public static bool IsEmulated { get; } = RuntimeInformation.ProcessArchitecture != RuntimeInformation.OSArchitecture;

    public static string System { get; } =
        OperatingSystem.IsWindows() ? "win"
        : OperatingSystem.IsMacOS() ? "osx"
        : RuntimeInformation.RuntimeIdentifier is var id && (id.Contains("musl") || id.Contains("alpine")) ? "linux-musl"
        : "linux";

    public static string RuntimeIdentifier(string architecture) => $"{System}-{architecture}";
}
