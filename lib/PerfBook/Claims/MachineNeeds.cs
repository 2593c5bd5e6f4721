using System.Runtime.Intrinsics.X86;
using PerfBook.Runtimes;

namespace PerfBook.Claims;

/// <summary>What a claim can ask of a machine.</summary>
internal static class MachineNeeds
{
    private const int ManyCores = 8;

    /// <summary>The first need that this machine does not meet, as a sentence. Null if it meets them all.</summary>
    public static string? FirstUnmet(IEnumerable<string> needs) =>
        needs.Select(need => Lack(need) is { } lack ? $"Needs {lack} ({need})." : null).FirstOrDefault(s => s is not null);

    private static string? Lack(string need) => need switch
    {
        "windows" => OperatingSystem.IsWindows() ? null : "Windows",
        "linux" => OperatingSystem.IsLinux() ? null : "Linux",
        "netfx" => ".NET Framework, which is not a PerfBook target",
        "wasm" => "Mono on WebAssembly, which is not a PerfBook target",
        "arm64-hardware" => Platform.Architecture == Platform.Arm64 && !Platform.IsEmulated ? null : "Arm64 hardware",
        "many-cores" => Environment.ProcessorCount >= ManyCores ? null : $"{ManyCores} cores or more",
        "avx2" => Avx2.IsSupported ? null : "an x64 processor with AVX2",
        "bmi2" => Bmi2.IsSupported ? null : "an x64 processor with BMI2",

        // The cell itself finds out whether these can be had.
        "loopback" or "large-text" or "native-aot" or "native-library" or "source-generator" or "openssl" or "icu" => null,
        _ => throw PerfBookException.Usage($"A claim has the unknown need '{need}'. Fix it in data/claims."),
    };
}
