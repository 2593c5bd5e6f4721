namespace PerfBook.Tests.Support;

/// <summary>For a <c>[SkippableFact]</c> that needs more than the .NET SDK.</summary>
internal static class Needs
{
    /// <summary>The program's path. Without it the test skips, or fails under <c>CI=true</c>.</summary>
    public static string Program(string name, string installCommand)
    {
        var path = (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
            .Select(folder => Path.Combine(folder, OperatingSystem.IsWindows() ? name + ".exe" : name))
            .FirstOrDefault(File.Exists);
        That(path is not null, $"Needs {name}. Install it with: {installCommand}");
        return path;
    }

    public static void That(bool present, string remedy)
    {
        Assert.False(!present && Environment.GetEnvironmentVariable("CI") == "true", remedy);
        Skip.IfNot(present, remedy);
    }
}
