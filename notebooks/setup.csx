// Every notebook opens by loading this file. It builds PerfBook if it is stale, and adds the magics to the kernel.
{
    static string ThisFile([System.Runtime.CompilerServices.CallerFilePath] string path = "") => path;

    var root = System.IO.Path.GetFullPath(System.IO.Path.Combine(System.IO.Path.GetDirectoryName(ThisFile()), ".."));
    var bin = System.IO.Path.Combine(root, "artifacts", "bin", "PerfBook.Cli", "release");
    var built = System.IO.File.GetLastWriteTimeUtc(System.IO.Path.Combine(bin, "built.stamp"));
    var stale = System.IO.Directory
        .EnumerateFiles(System.IO.Path.Combine(root, "lib"), "*", System.IO.SearchOption.AllDirectories)
        .Concat(System.IO.Directory.EnumerateFiles(root, "Directory.*"))
        .Any(file => System.IO.File.GetLastWriteTimeUtc(file) > built);
    var loaded = AppDomain.CurrentDomain.GetAssemblies().Any(assembly => assembly.GetName().Name == "PerfBook.Interactive");

    if (stale && !loaded && Environment.GetEnvironmentVariable("PERFBOOK_RUN") is null)
    {
        Console.WriteLine("Building PerfBook. This takes a minute the first time.");
        var start = new System.Diagnostics.ProcessStartInfo(
            Environment.ProcessPath is { } host && System.IO.Path.GetFileNameWithoutExtension(host) == "dotnet" ? host : "dotnet",
            "build lib/PerfBook.Cli --disable-build-servers -v:q -clp:NoSummary")
        {
            WorkingDirectory = root,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            CreateNoWindow = true,
        };
        using var build = System.Diagnostics.Process.Start(start);
        var log = await build.StandardOutput.ReadToEndAsync();
        await build.WaitForExitAsync();
        if (build.ExitCode != 0)
        {
            throw new InvalidOperationException(
                $"PerfBook did not build. It needs the .NET 10 SDK and, the first time, a network that reaches NuGet.\n{log}");
        }
    }

    System.Reflection.Assembly.LoadFrom(System.IO.Path.Combine(bin, "PerfBook.Interactive.dll"))
        .GetType("PerfBook.Interactive.PerfBookExtension")
        .GetMethod("Load")
        .Invoke(null, [Microsoft.DotNet.Interactive.Kernel.Root]);
}
