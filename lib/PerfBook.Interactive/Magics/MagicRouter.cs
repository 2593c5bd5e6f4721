using System.Text.RegularExpressions;
using Microsoft.DotNet.Interactive;
using Microsoft.DotNet.Interactive.Commands;
using Microsoft.DotNet.Interactive.Directives;
using PerfBook.Options;
using PerfBook.Tools;

namespace PerfBook.Interactive.Magics;

/// <summary>
/// Hands a cell that opens with one of our magics to that magic. This is middleware and not a directive's handler,
/// because the kernel's own parser rejects flags and values that ours accepts before any handler runs.
/// </summary>
internal sealed partial class MagicRouter(IReadOnlyList<IMagic> magics)
{
    // Commands that a magic sends share its cell's context, and must pass through.
    private readonly AsyncLocal<bool> _insideMagic = new();

    public static bool IsIn(Kernel root) => root.KernelInfo.SupportedDirectives.Any(known => known.Name == "#!scorecard");

    public static void AddTo(Kernel root)
    {
        var book = new NotebookState();
        IMagic[] magics = [.. Toolbox.All.Select(tool => new ToolMagic(tool, book)), new SourceMagic(book), new ScorecardMagic(book)];
        foreach (var magic in magics)
        {
            root.AddDirective(Directive(magic), (command, context) =>
            {
                context.Fail(command, message: $"#!{magic.Name} takes a whole cell. Put it on the first line of its own cell.");
                return Task.CompletedTask;
            });
        }

        root.AddMiddleware(new MagicRouter(magics).RouteAsync);
    }

    // Declared for the editor's completion and hover text.
    private static KernelActionDirective Directive(IMagic magic) => new($"#!{magic.Name}", magic.Summary)
    {
        Parameters =
        [
            .. magic.Options.Select(option => new KernelDirectiveParameter(option.Name, option.Help)
            {
                Flag = option.Value is null,
                MaxOccurrences = int.MaxValue,
            }),
        ],
    };

    private async Task RouteAsync(KernelCommand command, KernelInvocationContext context, KernelPipelineContinuation next)
    {
        var code = context.Command switch { SubmitCode submit => submit.Code, RequestDiagnostics edit => edit.Code, _ => "" };
        var line = MagicLine().Match(code);
        if (_insideMagic.Value
            || magics.FirstOrDefault(magic => magic.Name == line.Groups["name"].Value) is not { } magic)
        {
            await next(command, context);
            return;
        }

        // The kernel splits a cell into several commands. The first takes the cell, and the rest find it complete.
        if (context.IsComplete)
        {
            return;
        }

        try
        {
            // The editor's check of the cell as a script would only underline correct code.
            if (context.Command is SubmitCode)
            {
                _insideMagic.Value = true;
                var options = ParsedOptions.Parse(ParsedOptions.Split(line.Groups["flags"].Value), magic.Options);
                await magic.RunAsync(options, new string('\n', line.Value.Count('\n')) + code[line.Length..], context);
            }

            context.Complete(context.Command);
        }
        catch (PerfBookException e)
        {
            context.Fail(context.Command, message: e.Message);
        }
        catch (OperationCanceledException)
        {
            context.Fail(context.Command, message: "Stopped.");
        }
    }

    [GeneratedRegex(@"\A(?:\s|//[^\n]*\n|#!(?:csharp|c#)\s*?\n)*#!(?<name>[a-z-]+)(?<flags>[^\n]*)")]
    private static partial Regex MagicLine();
}
