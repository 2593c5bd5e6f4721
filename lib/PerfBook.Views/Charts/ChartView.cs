using System.Text;
using PerfBook.Views.Markup;

namespace PerfBook.Views.Charts;

/// <summary>A picture that shows anywhere, carrying the figure that charts.js swaps in where script runs.</summary>
internal static class ChartView
{
    public static View Of(Chart chart)
    {
        var picture = Convert.ToBase64String(Encoding.UTF8.GetBytes(SvgChart.Render(chart)));
        var source = $"data:image/svg+xml;base64,{picture}";
        var image = Html.Of($"<img alt=\"{chart.Description}\" width=\"{Chart.Width}\" src=\"{source}\">");
        return new View(
            Html.Of($"<figure class=\"pb-chart\" data-figure=\"{PlotlyFigure.Render(chart)}\">{image}</figure>"),
            TextChart.Render(chart));
    }
}
