using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using PerfBook.Processes;
using PerfBook.Storage;

namespace PerfBook.Interactive.Running;

/// <summary>An event from the kernel, in its own JSON.</summary>
internal sealed record KernelMessage(string Type, JsonNode Event, string? Token);

/// <summary>The real .NET Interactive kernel, the version in the tool manifest, driven over standard input and output.</summary>
internal sealed class KernelProcess : IDisposable
{
    private readonly ChildProcess _child;

    private KernelProcess(ChildProcess child) => _child = child;

    /// <summary>The kernel's command line, to which a verb such as <c>stdio</c> is added.</summary>
    public static Command Tool => DotNetCommand.Of("tool", "run", "dotnet-interactive", "--")
        .WithVariable("DOTNET_INTERACTIVE_CLI_TELEMETRY_OPTOUT", "1")
        .WithVariable("DOTNET_INTERACTIVE_SKIP_FIRST_TIME_EXPERIENCE", "1")
        .WithVariable("DOTNET_gcServer", "0") with
    {
        WorkingDirectory = Folders.Book,
    };

    /// <param name="mode">A value for <see cref="RunProtocol.Variable"/>, or null to run as an editor would.</param>
    public static async Task<KernelProcess> StartAsync(
        string workingDirectory, string? mode, IProgress<Status> progress, CancellationToken cancel)
    {
        var command = Tool.With("stdio", "--working-dir", workingDirectory).WithVariable(RunProtocol.Variable, mode);
        progress.Report(new Status("Starting the kernel"));
        if ((await TryStartAsync(command, cancel)).Kernel is { } installed)
        {
            return installed;
        }

        await RestoreAsync(progress, cancel);
        var (kernel, errors) = await TryStartAsync(command, cancel);
        return kernel ?? throw PerfBookException.Usage($"The .NET Interactive kernel does not start. Run 'perfbook doctor'.\n{errors}");
    }

    public static async Task RestoreAsync(IProgress<Status> progress, CancellationToken cancel)
    {
        progress.Report(new Status("Downloading the .NET Interactive kernel (first use only)"));
        var restore = DotNetCommand.Of("tool", "restore") with { WorkingDirectory = Folders.Book };
        var result = await ChildProcess.RunAsync(restore, TimeSpan.FromMinutes(15), cancel);
        if (result.ExitCode != 0)
        {
            throw PerfBookException.Usage(
                "Could not download the .NET Interactive kernel. It is fetched once from your NuGet feeds: check the "
                + $"network, then try again.\n{DotNetCommand.ErrorsOf(result)}");
        }
    }

    /// <summary>Runs a cell. The last event is its <c>CommandSucceeded</c> or <c>CommandFailed</c>.</summary>
    public async IAsyncEnumerable<KernelMessage> SubmitAsync(
        string code, string? kernelName, [EnumeratorCancellation] CancellationToken cancel)
    {
        var token = await SendAsync("SubmitCode", new JsonObject { ["code"] = code, ["targetKernelName"] = kernelName ?? "csharp" });
        while (await ReadAsync(cancel) is { } message)
        {
            yield return message;
            if (message.Token == token && message.Type is "CommandSucceeded" or "CommandFailed")
            {
                yield break;
            }
        }

        cancel.ThrowIfCancellationRequested();
        throw PerfBookException.Code($"The kernel ended while it ran a cell. {_child.Errors.Text}".Trim());
    }

    /// <summary>Sends one of the kernel's commands and returns its token.</summary>
    public async Task<string> SendAsync(string commandType, JsonObject command)
    {
        var token = Guid.NewGuid().ToString("N");
        await _child.Requests.WriteLineAsync(
            new JsonObject { ["token"] = token, ["commandType"] = commandType, ["command"] = command }.ToJsonString());
        await _child.Requests.FlushAsync();
        return token;
    }

    public void Dispose() => _child.Dispose();

    private static async Task<(KernelProcess? Kernel, string Errors)> TryStartAsync(Command command, CancellationToken cancel)
    {
        var kernel = new KernelProcess(ChildProcess.Start(command, converse: true));
        var ready = false;
        try
        {
            while (!ready && await kernel.ReadAsync(cancel) is { } message)
            {
                ready = message.Type == "KernelReady";
            }

            return (ready ? kernel : null, kernel._child.Errors.Text);
        }
        finally
        {
            if (!ready)
            {
                kernel.Dispose();
            }
        }
    }

    private async Task<KernelMessage?> ReadAsync(CancellationToken cancel)
    {
        while (await _child.Replies.ReadLineAsync(cancel).AsTask().WaitAsync(cancel) is { } line)
        {
            if (line.StartsWith('{') && JsonNode.Parse(line) is { } envelope && (string?)envelope["eventType"] is { } type)
            {
                return new KernelMessage(type, envelope["event"]!, (string?)envelope["command"]?["token"]);
            }
        }

        return null;
    }
}
