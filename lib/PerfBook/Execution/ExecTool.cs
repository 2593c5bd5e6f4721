using PerfBook.Options;
using PerfBook.Processes;
using PerfBook.Results;
using PerfBook.Storage;
using PerfBook.Tools;

namespace PerfBook.Execution;

/// <summary><c>#!exec</c>: runs a small program once on each target.</summary>
internal sealed class ExecTool : ITool
{
    public string Name => "exec";

    public string Summary => "Run a small program on each runtime and show its output side by side.";

    public IReadOnlyList<Option> Options => [];

    public async Task<CellResult> RunAsync(ToolRequest request, CancellationToken cancel)
    {
        using var scratch = new ScratchFolder();
        var builds = await Build.AllAsync(request, request.Targets, isProgram: true, scratch, cancel);
        Build.ThrowIfNoneCompiled(builds);

        var runs = new List<ProgramRun>();
        foreach (var build in builds)
        {
            request.Progress.Report(new Status($"Running on {build.Target.Label}", (double)runs.Count / builds.Count));
            runs.Add(await RunAsync(build, request.Limits, cancel));
        }

        return new ExecResult(runs) { Failed = builds.Zip(runs).Any(p => p.First.Error is null && p.Second.Error is not null) };
    }

    private static async Task<ProgramRun> RunAsync(Build build, ChildLimits limits, CancellationToken cancel)
    {
        var target = build.Target;
        var run = new ProgramRun(target.Release.Name, null, target.Architecture, target.Variant, "", build.Error);
        if (build is not { Error: null, Ready: { } ready, Snippet: { } snippet })
        {
            return run;
        }

        AgentProcess? agent = null;
        try
        {
            agent = await AgentProcess.StartAsync(ready, ["exec", snippet.AssemblyPath], limits, cancel);
            await agent.TryReceiveAsync(cancel);
            var exitCode = await agent.WaitForExitAsync(cancel);
            run = run with { Error = exitCode == 0 ? null : ChildExit.Explain(exitCode, agent.Errors.Text) };
        }
        catch (ChildFailedException failure)
        {
            run = run with { Error = failure.Message };
        }
        finally
        {
            agent?.Dispose();
        }

        return agent is null ? run : run with { RuntimeVersion = agent.RuntimeVersion, Output = await OutputAsync(agent) };
    }

    private static async Task<string> OutputAsync(AgentProcess agent)
    {
        await Task.WhenAny(Task.WhenAll(agent.Output.Drained, agent.Errors.Drained), Task.Delay(TimeSpan.FromSeconds(1)));
        return string.Concat(new[] { agent.Output, agent.Errors }.Select(stream =>
            stream.TotalCharacters > CapturedOutput.KeptCharacters
                ? $"{stream.Text}\n[Output cut: only the first {CapturedOutput.KeptCharacters / 1024} KB are kept.]\n"
                : stream.Text));
    }
}
