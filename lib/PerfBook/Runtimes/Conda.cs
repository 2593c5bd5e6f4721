using System.Runtime.InteropServices;
using PerfBook.Storage;

namespace PerfBook.Runtimes;

/// <summary>What conda-forge has and a NuGet feed or a current Linux may lack: .NET Core 2.1 and OpenSSL 1.1.</summary>
internal static class Conda
{
    private const string Ssl = "libssl.so.1.1";

    private static readonly Lazy<bool> SystemHasOldOpenSsl = new(() => NativeLibrary.TryLoad(Ssl, out _));

    public static string InstallCommand =>
        $"micromamba create -y -p \"{OwnPrefix}\" -c conda-forge dotnet-runtime=2.1.30 openssl=1.1.1";

    public static bool HasOldOpenSsl => SystemHasOldOpenSsl.Value || Find(Ssl) is not null;

    private static string OwnPrefix => Path.Combine(Folders.Cache, "conda");

    /// <summary>The folder that holds conda's host and shared framework of this release, or null.</summary>
    public static string? DotNetRoot(Release release) =>
        Find(Path.Combine("dotnet", "shared", InstalledRuntime.Framework, release.Patch)) is { } libraries
            ? Path.Combine(libraries, "dotnet")
            : null;

    /// <summary>
    /// A folder with OpenSSL 1.1 and nothing else: conda's own would also replace zlib and the C++ library.
    /// Null if the system has that version, or conda does not.
    /// </summary>
    public static string? OldOpenSslFolder() => !SystemHasOldOpenSsl.Value && Find(Ssl) is { } libraries
        ? Cache.Folder(Path.Combine(Folders.Cache, "openssl"), folder => Array.ForEach(
            [Ssl, "libcrypto.so.1.1"], name => File.Copy(Path.Combine(libraries, name), Path.Combine(folder, name))))
        : null;

    private static string? Find(string name) => new[] { OwnPrefix, Environment.GetEnvironmentVariable("CONDA_PREFIX") }
        .OfType<string>()
        .Select(prefix => Path.Combine(prefix, "lib"))
        .FirstOrDefault(libraries => Path.Exists(Path.Combine(libraries, name)));
}
