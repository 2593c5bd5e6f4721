using System.Globalization;

namespace PerfBook.Views.Markup;

/// <summary>Numbers as a reader wants them, the same in every region.</summary>
internal static class Units
{
    public static string Time(double nanoseconds) => nanoseconds switch
    {
        < 999.5 => Number(nanoseconds) + " ns",
        < 999.5e3 => Number(nanoseconds / 1e3) + " µs",
        < 999.5e6 => Number(nanoseconds / 1e6) + " ms",
        _ => Number(nanoseconds / 1e9) + " s",
    };

    /// <summary>Exact to the byte.</summary>
    public static string Bytes(double bytes) => bytes.ToString("N0", CultureInfo.InvariantCulture) + " B";

    /// <summary>Three significant digits, and never fewer than the whole part has.</summary>
    public static string Number(double value) => value.ToString(
        Math.Abs(value) switch
        {
            >= 99.95 => "N0",
            >= 9.995 => "0.0",
            >= 0.0995 or 0 => "0.00",
            >= 0.00995 => "0.000",
            >= 0.000995 => "0.0000",
            _ => "0.00000##",
        },
        CultureInfo.InvariantCulture);

    public static string Interval(double? low, double? high) =>
        low is { } from && high is { } to ? $"{Number(from)}–{Number(to)}" : "";

    /// <summary>A value in the unit of one of the claims' metrics.</summary>
    public static string Of(string metric, double value) => metric switch
    {
        "mean" or "startup" => Time(value),
        "allocated" or "code" or "size" or "padding" => Bytes(value),
        _ => value.ToString("#,0.###", CultureInfo.InvariantCulture),
    };
}
