using PerfBook.Storage;

namespace PerfBook.Runtimes;

/// <summary>Finds runtimes in the machine's .NET installation or PerfBook's cache, and fetches the rest.</summary>
internal static class RuntimeStore
{
    private const string ReferencePackage = "Microsoft.NETCore.App.Ref";

    /// <summary>The newest release in the machine's own installation. What PerfBook fetched never changes it.</summary>
    public static Release Default => Release.All.Last(release => SystemVersion(release) is not null);

    /// <summary>Why this machine cannot run a release on an architecture. Null if it can.</summary>
    public static string? WhyUnavailable(Release release, string architecture)
    {
        var platform = Platform.RuntimeIdentifier(architecture);
        return architecture != Platform.Architecture && Emulator.WhyUnavailable is { } lack ? lack
            : release.ExistsFor(platform) ? null
            : $".NET {release.Name} was never built for {platform}.";
    }

    /// <summary>The runtime if it is on disk. Never touches the network.</summary>
    public static InstalledRuntime? Find(Release release, string architecture) =>
        (FindRuntime(release, architecture), FindReferences(release)) is (var (version, root), { } references)
            ? new InstalledRuntime(release, architecture, version, root, references)
            : null;

    public static async Task<InstalledRuntime> GetAsync(
        Release release, string architecture, IProgress<Status> progress, CancellationToken cancel)
    {
        if (FindRuntime(release, architecture) is null)
        {
            var platform = Platform.RuntimeIdentifier(architecture);
            var what = $".NET {release.Patch} for {platform}";
            progress.Report(new Status($"Downloading {what} (first use only)", 0.1));
            var isNative = architecture == Platform.Architecture;
            var runtime = $"{InstalledRuntime.Framework}.Runtime.{platform}";
            string[] ids = isNative ? [runtime] : [runtime, Emulator.HostPackage(platform)];
            var packages = await PackageFetcher.FetchAsync([.. ids.Select(id => (id, release.Patch))], what, cancel);
            var host = isNative ? Folders.DotNet : Emulator.HostIn(packages[1], platform);
            progress.Report(new Status($"Unpacking {what}", 0.6));
            Atomic.CreateFolder(
                CachedRoot(release, architecture),
                root => RuntimePack.Unpack(packages[0], platform, release.Patch, host, root));
        }

        if (FindReferences(release) is null)
        {
            var what = $"the reference assemblies of .NET {release.Name}";
            progress.Report(new Status($"Downloading {what} (first use only)", 0.7));
            var packages = await PackageFetcher.FetchAsync([(ReferencePackage, release.ReferencePatch)], what, cancel);
            Atomic.CreateFolder(CachedReferences(release), folder => RuntimePack.UnpackReferences(packages[0], folder));
        }

        return Find(release, architecture)!;
    }

    private static (string Version, string Root)? FindRuntime(Release release, string architecture)
    {
        if (architecture == Platform.Architecture && SystemVersion(release) is { } version)
        {
            return (version, Folders.DotNetRoot);
        }

        var root = CachedRoot(release, architecture);
        return Directory.Exists(root) ? (release.Patch, root) : null;
    }

    private static string? FindReferences(Release release) =>
        NewestPatch(Path.Combine(Folders.DotNetRoot, "packs", ReferencePackage), release)
        ?? (Directory.Exists(CachedReferences(release)) ? CachedReferences(release) : null);

    private static string? SystemVersion(Release release) =>
        Path.GetFileName(NewestPatch(Path.Combine(Folders.DotNetRoot, "shared", InstalledRuntime.Framework), release));

    // Uninstalling a runtime can leave its empty folder behind.
    private static string? NewestPatch(string parent, Release release) => Directory.Exists(parent)
        ? Directory.GetDirectories(parent, release.Name + ".*")
            .Where(folder => Directory.EnumerateFiles(folder, "System.Runtime.dll", SearchOption.AllDirectories).Any())
            .MaxBy(folder => Version.TryParse(Path.GetFileName(folder), out var version) ? version : new Version())
        : null;

    private static string CachedRoot(Release release, string architecture) =>
        Path.Combine(Folders.Cache, "runtimes", Platform.RuntimeIdentifier(architecture), release.Patch);

    private static string CachedReferences(Release release) =>
        Path.Combine(Folders.Cache, "references", release.ReferencePatch);
}
