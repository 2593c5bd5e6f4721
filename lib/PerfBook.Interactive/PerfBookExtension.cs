using Microsoft.DotNet.Interactive;
using Microsoft.DotNet.Interactive.Commands;
using Microsoft.DotNet.Interactive.Formatting;
using PerfBook.Interactive.Magics;
using PerfBook.Results;
using PerfBook.Views;
using PerfBook.Views.Markup;
using Html = PerfBook.Views.Markup.Html;

namespace PerfBook.Interactive;

/// <summary>Adds PerfBook's magics and formatters to a .NET Interactive kernel.</summary>
public static class PerfBookExtension
{
    /// <summary>Loading a second time is harmless.</summary>
    public static void Load(Kernel kernel)
    {
        ArgumentNullException.ThrowIfNull(kernel);
        var root = kernel.RootKernel;
        if (!MagicRouter.IsIn(root))
        {
            RegisterFormatters();
            MagicRouter.AddTo(root);

            // So that later C# and F# cells can name the result types.
            foreach (var language in new[] { "csharp", "fsharp" })
            {
                var verbatim = language == "fsharp" ? "@" : "";
                root.FindKernelByName(language)?.DeferCommand(
                    new SubmitCode($"#r {verbatim}\"{typeof(CellResult).Assembly.Location}\"", language));
            }
        }

        // A notebook that 'perfbook run' saves stays small: its page brings styles and scripts of its own.
        if (!RunProtocol.IsDriven)
        {
            var styles = Html.Of($"<style>{Html.Trusted(Assets.OutputStyles)}</style>{Assets.ChartScripts}");
            var ready = ResultView.Framed(View.Paragraph("PerfBook is ready.", "pb-muted"));
            KernelInvocationContext.Current?.Display(View.Stack(new View(styles, ""), ready));
        }
    }

    private static void RegisterFormatters()
    {
        Register<View>(view => view);
        Register<CellResult>(ResultView.Of);
    }

    private static void Register<T>(Func<T, View> view)
    {
        Formatter.Register<T>((value, writer) => writer.Write(view(value).Html), HtmlFormatter.MimeType);
        Formatter.Register<T>((value, writer) => writer.Write(view(value).Text), PlainTextFormatter.MimeType);
        Formatter.SetPreferredMimeTypesFor(typeof(T), HtmlFormatter.MimeType, PlainTextFormatter.MimeType);
    }
}
