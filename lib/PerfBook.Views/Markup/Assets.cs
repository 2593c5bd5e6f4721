using System.Reflection;

namespace PerfBook.Views.Markup;

/// <summary>The style sheets and scripts that are embedded in this assembly, by file name.</summary>
internal static class Assets
{
    private static readonly Assembly Views = typeof(Assets).Assembly;

    /// <summary>Every <c>*.output.css</c>: the look of a cell's output, in a notebook and on a page alike.</summary>
    public static string OutputStyles => string.Concat(
        Views.GetManifestResourceNames().Where(name => name.EndsWith(".output.css", StringComparison.Ordinal))
            .Order(StringComparer.Ordinal)
            .Select(Read));

    public static string Plotly
    {
        get
        {
            var plotly = Assembly.LoadFrom(Path.Combine(Path.GetDirectoryName(Views.Location)!, "Plotly.NET.dll"));
            var script = Read(
                plotly, plotly.GetManifestResourceNames().Single(n => n.EndsWith(".min.js", StringComparison.Ordinal)));

            // With a module loader in sight, as in VS Code, plotly.js would not set its global.
            return $"(function (define, module, exports) {{\nif (window.Plotly) return;\n{script}\n}}).call(window);";
        }
    }

    /// <summary>What makes charts interactive: plotly.js, and the script that swaps it in for each picture.</summary>
    public static Html ChartScripts => Html.Trusted($"<script>{Plotly}</script><script>{Read("charts.js")}</script>");

    public static string Read(string fileName) => Read(Views, fileName);

    private static string Read(Assembly assembly, string name)
    {
        using var reader = new StreamReader(assembly.GetManifestResourceStream(name)!);
        return reader.ReadToEnd();
    }
}
