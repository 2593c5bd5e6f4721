using PerfBook.Options;
using PerfBook.Runtimes;
using PerfBook.Storage;
using PerfBook.Views.Markup;

namespace PerfBook.Cli.Commands;

/// <summary><c>perfbook runtimes</c>: lists the runtimes, and fetches them ahead of need.</summary>
internal sealed class RuntimesCommand : ICommand
{
    private static readonly Option Install = new("--install", "6,7", "Fetch these runtimes now, or 'all'.");

    public string Name => "runtimes";

    public string Operands => "";

    public string Summary => "List the runtimes that code can run on.";

    public IReadOnlyList<Option> Options => [Install, ICommand.Json];

    public async Task<int> RunAsync(ParsedOptions options, CancellationToken cancel)
    {
        var architecture = Platform.Architecture;
        foreach (var release in TargetOptions.Releases(options.List(Install)))
        {
            if (RuntimeStore.WhyUnavailable(release, architecture) is null)
            {
                await ProgressBar.ShowAsync(progress => RuntimeStore.GetAsync(release, architecture, progress, cancel));
            }
        }

        var runtimes = Release.All.Select(release =>
        {
            var found = RuntimeStore.Find(release, architecture);
            var status = found is null ? RuntimeStore.WhyUnavailable(release, architecture) ?? "fetched on first use"
                : found.Root == Folders.DotNetRoot ? "installed on this machine"
                : "in PerfBook's cache";
            return new { runtime = release.Name, version = found?.Version ?? release.Patch, architecture, installed = found is not null, status };
        }).ToList();
        var table = Table.Of(
            [new("Runtime"), new("Version"), new("Status")],
            runtimes.Select(row => new[] { View.Plain(row.runtime), View.Plain(row.version), View.Plain(row.status) }));
        Console.WriteLine(options.Has(ICommand.Json)
            ? Json.Write(new { runtimes })
            : $"{table.Text}\n\nThe default is {RuntimeStore.Default.Name}. The cache is {Folders.Cache}.");
        return 0;
    }
}
