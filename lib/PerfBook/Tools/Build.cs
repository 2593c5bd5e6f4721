using PerfBook.Compilation;
using PerfBook.Runtimes;
using PerfBook.Storage;

namespace PerfBook.Tools;

/// <summary>The reader's code on one target: ready to run, or with the reason why it cannot.</summary>
/// <param name="Ready">Null where the machine cannot run the target.</param>
/// <param name="Snippet">Null where the machine cannot run the target.</param>
/// <param name="Error">What the machine lacks, or the compiler's errors. Null if the code can run.</param>
internal sealed record Build(Target Target, ReadyTarget? Ready, Snippet? Snippet, string? Error)
{
    /// <summary>Gets each target's runtime and compiles once per release.</summary>
    public static async Task<IReadOnlyList<Build>> AllAsync(
        ToolRequest request, IReadOnlyList<Target> targets, bool isProgram, ScratchFolder scratch, CancellationToken cancel)
    {
        var snippets = new Dictionary<Release, Task<Snippet>>();
        var runtimes = new Dictionary<Target, InstalledRuntime>();
        foreach (var target in targets.Where(target => Lack(target) is null))
        {
            var runtime = await RuntimeStore.GetAsync(target.Release, target.Architecture, request.Progress, cancel);
            if (request.Options.Has(AspNetFramework.Option))
            {
                runtime = await AspNetFramework.AddToAsync(runtime, request.Progress, cancel);
            }

            runtimes[target] = runtime;
            if (!snippets.ContainsKey(target.Release))
            {
                snippets[target.Release] = Task.Run(
                    () => Snippet.Compile(request.Sources, runtime, isProgram, scratch.NewFolder(), cancel), cancel);
            }
        }

        request.Progress.Report(new Status("Compiling"));
        await Task.WhenAll(snippets.Values);
        return
        [
            .. targets.Select(target => runtimes.TryGetValue(target, out var runtime)
                ? Of(new ReadyTarget(target, runtime), snippets[target.Release].Result)
                : new Build(target, null, null, Lack(target))),
        ];
    }

    /// <summary>Code that compiles nowhere is the reader's mistake. Code that compiles somewhere is a finding.</summary>
    public static void ThrowIfNoneCompiled(IReadOnlyList<Build> builds)
    {
        var snippets = builds.Where(build => build.Snippet is not null).ToList();
        if (snippets.Count > 0 && snippets.TrueForAll(build => build.Error is not null))
        {
            throw PerfBookException.Code(snippets.MaxBy(build => build.Target.Release.Major)!.Error!);
        }
    }

    public static string CompileError(Release release, string errors) =>
        $"It does not compile for .NET {release.Name}:\n{errors}";

    private static Build Of(ReadyTarget ready, Snippet snippet) => new(
        ready.Target, ready, snippet, snippet.Error is { } errors ? CompileError(ready.Target.Release, errors) : null);

    private static string? Lack(Target target) => RuntimeStore.WhyUnavailable(target.Release, target.Architecture);
}
