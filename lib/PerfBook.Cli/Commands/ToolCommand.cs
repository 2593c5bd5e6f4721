using PerfBook.Compilation;
using PerfBook.Options;
using PerfBook.Storage;
using PerfBook.Tools;
using PerfBook.Views;

namespace PerfBook.Cli.Commands;

/// <summary>A tool as a command.</summary>
internal sealed class ToolCommand(ITool tool) : ICommand
{
    public string Name => tool.Name;

    public string Operands => "FILE...";

    public string Summary => tool.Summary;

    public IReadOnlyList<Option> Options => [.. Toolbox.OptionsOf(tool), ICommand.Json];

    public async Task<int> RunAsync(ParsedOptions options, CancellationToken cancel)
    {
        if (options.Operands.Count == 0 && tool.NeedsCode(options))
        {
            throw PerfBookException.Usage($"Name a C# file: perfbook {Name} FILE...");
        }

        var sources = options.Operands.DistinctBy(Path.GetFullPath).Select(SourceFile.Read).ToList();
        var result = await ProgressBar.ShowAsync(progress =>
            Toolbox.RunAsync(tool, new ToolRequest(sources, options, progress), [], cancel));
        cancel.ThrowIfCancellationRequested();
        if (options.Has(ICommand.Json))
        {
            Console.WriteLine(Json.Write(result));
            Console.Error.Write(string.Concat(result.Notices.Select(notice => $"Note: {notice}\n")));
        }
        else
        {
            Console.WriteLine(ResultView.Of(result).Text);
        }

        return result.Failed ? (int)Fault.Code : 0;
    }
}
