namespace PerfBook.SelfBenchmark;

/// <summary>The source that PerfBook and its peer both measure.</summary>
internal static class Workload
{
    public static string Mixed { get; } = Read("Mixed.cs");

    public static string Planted { get; } = Read("Planted.cs");

    private static string Read(string name)
    {
        using var reader = new StreamReader(typeof(Workload).Assembly.GetManifestResourceStream(name)!);
        return reader.ReadToEnd();
    }
}
