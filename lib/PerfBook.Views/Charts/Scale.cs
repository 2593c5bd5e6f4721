using System.Globalization;

namespace PerfBook.Views.Charts;

/// <summary>An axis with its range and ticks worked out, so that every form of a chart has the same ones.</summary>
/// <param name="From">The position of the axis's start. Positions are logarithms on a log axis.</param>
internal sealed record Scale(Axis Axis, double From, double To, IReadOnlyList<(double Value, string Label)> Ticks)
{
    public static Scale ForX(Chart chart) => Of(chart.X, chart.Series
        .SelectMany(series => series.Points)
        .SelectMany(point => new[] { point.X, point.Interval?.Low ?? point.X, point.Interval?.High ?? point.X }
            .Append(chart.HasDiagonal ? point.Y : point.X))
        .Concat(chart.Reference is { } reference ? [reference] : []));

    public static Scale ForY(Chart chart) => chart.Y.Categories is { } rows
        ? new Scale(chart.Y, rows.Count - 0.5, -0.5, [.. rows.Select((row, index) => ((double)index, row))])
        : chart.HasDiagonal ? ForX(chart) with { Axis = chart.Y }
        : Of(chart.Y, chart.Series.SelectMany(series => series.Points).Select(point => point.Y));

    public double Position(double value) => Axis.IsLog ? Math.Log10(value) : value;

    public double ValueAt(double position) => Axis.IsLog ? Math.Pow(10, position) : position;

    private static Scale Of(Axis axis, IEnumerable<double> values)
    {
        // Zero has no place on a log axis.
        var positions = (axis.IsLog ? values.Select(Math.Log10) : axis.Ticks ?? values.Append(0))
            .Where(double.IsFinite).DefaultIfEmpty().ToList();
        var (least, most) = (positions.Min(), positions.Max());
        var margin = axis.IsLog ? Math.Max(0.05, (most - least) * 0.05) : most > least ? (most - least) * 0.05 : 1;
        var (from, to) = (!axis.IsLog && least == 0 ? 0 : least - margin, most + margin);
        var ticks = axis.Ticks is { } given ? given
            : axis.IsLog && to - from > 0.7 ? LogTicks(from, to)
            : axis.IsLog ? EvenTicks(Math.Pow(10, from), Math.Pow(10, to))
            : EvenTicks(from, to);
        var format = axis.Format ?? (value => value.ToString("#,0.######", CultureInfo.InvariantCulture));
        return new Scale(axis, from, to, [.. ticks.Select(tick => (tick, format(tick)))]);
    }

    private static IEnumerable<double> LogTicks(double from, double to) =>
        from exponent in Enumerable.Range((int)Math.Floor(@from), (int)(to - @from) + 2)
        from step in to - @from > 2.8 ? [1] : new[] { 1, 2, 5 }
        let tick = step * Math.Pow(10, exponent)
        where Math.Log10(tick) >= @from && Math.Log10(tick) <= to
        select tick;

    private static IEnumerable<double> EvenTicks(double from, double to)
    {
        var magnitude = Math.Pow(10, Math.Floor(Math.Log10((to - from) / 7)));
        var step = new[] { 1, 2, 5, 10 }.Select(n => n * magnitude).First(size => (to - from) / size <= 7.001);
        return Enumerable.Range((int)Math.Ceiling(from / step), 9).Select(n => n * step).Where(tick => tick <= to);
    }
}
