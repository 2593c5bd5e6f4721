using Microsoft.CodeAnalysis;
using Microsoft.DotNet.Interactive;
using Microsoft.DotNet.Interactive.Commands;
using Microsoft.DotNet.Interactive.Directives;
using Microsoft.DotNet.Interactive.Events;
using PerfBook.Tools;
using Diagnostic = Microsoft.DotNet.Interactive.Diagnostic;

namespace PerfBook.Interactive.Magics;

/// <summary>
/// Hands a cell that opens with one of our magics to that magic. This is middleware and not a directive's handler,
/// because the kernel's own parser rejects flags and values that ours accepts before any handler runs.
/// </summary>
internal sealed class MagicRouter(IReadOnlyList<IMagic> magics)
{
    public static bool IsIn(Kernel root) =>
        root.KernelInfo.SupportedDirectives.Any(known => known.Name == "#!scorecard");

    public static void AddTo(Kernel root)
    {
        var book = new NotebookState();
        IMagic[] magics =
        [
            .. Toolbox.All.Select(tool => new ToolMagic(tool, book)),
            new SourceMagic(book),
            new ScorecardMagic(book),
            new MachinesMagic(),
            SavedRunsMagic.Timeline,
            SavedRunsMagic.Findings,
        ];
        foreach (var magic in magics)
        {
            root.AddDirective(Directive(magic), (command, context) =>
            {
                context.Fail(
                    command, message: $"#!{magic.Name} takes a whole cell. Put it on the first line of a C# cell.");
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

    private Task RouteAsync(KernelCommand command, KernelInvocationContext context, KernelPipelineContinuation next)
    {
        // The kernel splits a cell into commands, and runs deferred code and values under the same context.
        // Those pass. The first other command takes the cell, and the kernel then drops the rest.
        var passes = command is SubmitCode or SendValue && !ReferenceEquals(command, context.Command);
        return context.Command switch
        {
            SubmitCode submit when !passes && MagicCell.Find(submit.Code, magics) is { } cell =>
                RunAsync(cell, submit, context),
            RequestDiagnostics edit when command is RequestDiagnostics
                && MagicCell.Find(edit.Code, magics) is { } cell => Diagnose(cell, edit, context),
            _ => next(command, context),
        };
    }

    private static async Task RunAsync(MagicCell cell, SubmitCode submit, KernelInvocationContext context)
    {
        try
        {
            await cell.Magic.RunAsync(cell.ParseOptions(), cell.Line.Body, context);
            context.Complete(submit);
        }
        catch (Exception e) when (e is PerfBookException or IOException or UnauthorizedAccessException)
        {
            var marked = Kernel.Root.FindKernelByName(submit.TargetKernelName ?? "csharp")?.KernelInfo.LanguageName;
            var hint = e is PerfBookException { Fault: Fault.Code } && marked is not (null or "C#")
                ? $"\nThis cell is marked as {marked}, but #!{cell.Magic.Name} takes C#."
                : "";
            context.Fail(submit, message: e.Message + hint);
        }
        catch (OperationCanceledException)
        {
            context.Fail(submit, message: "Stopped.");
        }
    }

    // Checked as a script, correct code would be underlined. So the editor hears only about the flags.
    private static Task Diagnose(MagicCell cell, RequestDiagnostics edit, KernelInvocationContext context)
    {
        var problems = new List<Diagnostic>();
        try
        {
            cell.ParseOptions();
        }
        catch (PerfBookException e)
        {
            var end = "#!".Length + cell.Magic.Name.Length + cell.Line.Flags.Length;
            var line =
                new LinePositionSpan(new LinePosition(cell.Line.Index, 0), new LinePosition(cell.Line.Index, end));
            problems.Add(new Diagnostic(line, DiagnosticSeverity.Error, "PerfBook", e.Message));
        }

        context.Publish(new DiagnosticsProduced(problems, [], edit));
        context.Complete(edit);
        return Task.CompletedTask;
    }
}
