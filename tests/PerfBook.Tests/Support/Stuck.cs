using System.Diagnostics;

namespace PerfBook.Tests.Support;

/// <summary>Reader's code that never ends, and says which process it is stuck in.</summary>
internal sealed class Stuck(string file)
{
    private static readonly TimeSpan Limit = TimeSpan.FromMinutes(10);

    /// <summary>A statement that reports its process and goes on.</summary>
    public string Report =>
        $"""System.IO.File.WriteAllText(@"{file}", Environment.ProcessId + "\n");""";

    public string Statements => $"{Report} System.Threading.Thread.Sleep(-1);";

    public async Task<int> StartedAsync()
    {
        await UntilAsync(() => File.Exists(file) && new FileInfo(file).Length > 0);
        using var reader = new StreamReader(new FileStream(file, FileMode.Open, FileAccess.Read, FileShare.ReadWrite));
        return int.Parse(await reader.ReadToEndAsync(), System.Globalization.CultureInfo.InvariantCulture);
    }

    /// <summary>Fails if the process outlives a generous wait.</summary>
    public async Task EndedAsync()
    {
        var id = await StartedAsync();
        await UntilAsync(() => !IsAlive(id), TimeSpan.FromSeconds(30));
    }

    private static async Task UntilAsync(Func<bool> condition, TimeSpan? limit = null)
    {
        var started = Stopwatch.GetTimestamp();
        while (!condition())
        {
            Assert.True(Stopwatch.GetElapsedTime(started) < (limit ?? Limit), "The process never got there.");
            await Task.Delay(100);
        }
    }

    private static bool IsAlive(int id)
    {
        try
        {
            // An orphan that has ended stays listed, with no memory, until the system collects it.
            using var process = Process.GetProcessById(id);
            return !process.HasExited && process.WorkingSet64 > 0;
        }
        catch (Exception e) when (e is ArgumentException or InvalidOperationException)
        {
            return false;
        }
    }
}
