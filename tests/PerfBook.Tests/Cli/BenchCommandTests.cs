using System.Diagnostics;
using System.Globalization;
using System.Text;

namespace PerfBook.Tests.Cli;

public sealed class BenchCommandTests : IDisposable
{
    private readonly Workspace _workspace = new();

    public void Dispose() => _workspace.Dispose();

    [Fact]
    public async Task Json_has_the_names_of_the_contract_also_with_a_decimal_comma()
    {
        _workspace.PerfBook = _workspace.PerfBook.WithVariable("LC_ALL", "de_DE.UTF-8");
        var file = _workspace.Write(
            "my bench.cs", "[Params(1.5)] public double X;\n[Benchmark] public object New() => Shared.Make();");
        var shared =
            _workspace.Write("shared.cs", "public static class Shared { public static object Make() => new(); }");

        var json = await _workspace.JsonAsync(["bench", file, shared, "--runtimes", "6,7", "--quick"]);

        var first = json["cases"][0];
        string[] names = ["type", "method", "runtime", "allocatedBytes"];
        Assert.Equal(["Program", "New", "6.0", "24"], names.Select(name => first[name].ToString()));
        Assert.Equal("1.5", (string)first["parameters"]["X"]);
        Assert.StartsWith("6.0.", (string)first["runtimeVersion"]);
        Assert.All(["architecture", "variant", "nanoseconds", "error"], name =>
            Assert.True(first.AsObject().ContainsKey(name)));
        Assert.Equal(
            ["baseline", "candidate", "ratio", "low", "high", "outcome"],
            json["comparisons"][0].AsObject().Select(property => property.Key));
    }

    [Theory]
    [InlineData("utf-8")]
    [InlineData("utf-16")]
    public async Task A_file_as_a_Windows_editor_saves_it_gives_the_same_cases(string encoding)
    {
        var code = "\r\n[Params(\"é\")] public string S;\r\n\r\n[Benchmark] public void M() { }\r\n";
        File.WriteAllText(_workspace.PathOf("A.CS"), code, Encoding.GetEncoding(encoding));

        var json = await _workspace.JsonAsync(["bench", "A.CS", "--dry"]);

        Assert.Equal("é", (string)json["cases"].AsArray().Single()["parameters"]["S"]);
    }

    [Theory]
    [InlineData("bench broken.cs", 1, "broken.cs(2,9): error CS0029")]
    [InlineData("bench missing.cs", 2, "There is no file 'missing.cs'")]
    [InlineData("bench broken.cs --quik", 2, "Did you mean '--quick'?")]
    [InlineData("bnech", 2, "Did you mean 'bench'?")]
    [InlineData("run lniq", 2, "Did you mean 'linq'?")]
    public async Task A_mistake_has_its_exit_code_and_names_its_cause(string line, int exitCode, string message)
    {
        _workspace.Write("broken.cs", "[Benchmark] public void M() { }\nint x = \"\";");

        var result = await _workspace.RunAsync(line.Split(' '));

        Assert.Equal(exitCode, result.ExitCode);
        Assert.Contains(message, result.Errors);
    }

    [Fact]
    public async Task Two_runs_at_once_take_turns()
    {
        var file = _workspace.Write("a.cs", """
            [GlobalSetup] public void Enter() => File.AppendAllText("log", "(");
            [GlobalCleanup] public void Leave() => File.AppendAllText("log", ")");
            [Benchmark] public void M() { }
            """);

        await Task.WhenAll(
            _workspace.JsonAsync(["bench", file, "--quick"]), _workspace.JsonAsync(["bench", file, "--quick"]));

        Assert.Equal("()()", File.ReadAllText(_workspace.PathOf("log")));
    }

    [Fact]
    public async Task No_child_survives_when_the_command_is_killed()
    {
        var file = _workspace.Write("a.cs", """
            [Benchmark] public void Spin()
            {
                File.WriteAllText("new", $"{Environment.ProcessId}");
                File.Move("new", "child");
                while (true) { }
            }
            """);
        var command = _workspace.PerfBook.With("bench", file, "--dry");
        using var perfbook = Process.Start(new ProcessStartInfo(command.Program, command.Arguments)
        {
            WorkingDirectory = command.WorkingDirectory,
            RedirectStandardError = true,
        });
        while (!File.Exists(_workspace.PathOf("child")))
        {
            Assert.False(perfbook.HasExited);
            await Task.Delay(100);
        }

        var id = int.Parse(File.ReadAllText(_workspace.PathOf("child")), CultureInfo.InvariantCulture);
        using var child = Process.GetProcessById(id);
        perfbook.Kill(entireProcessTree: false);

        // A zombie has ended too: in a container, nothing may ever reap it.
        for (var waits = 0; !child.HasExited && child.WorkingSet64 > 0; waits++, child.Refresh())
        {
            Assert.True(waits < 600, "The child is still running.");
            await Task.Delay(100);
        }
    }

    [Fact]
    public async Task Without_a_network_an_uncached_runtime_names_the_next_step_and_leaves_nothing_half_made()
    {
        _workspace.Write("NuGet.config", """
            <configuration><packageSources><clear /><add key="empty" value="empty" /></packageSources></configuration>
            """);
        _workspace.Write("empty/readme", "");
        _workspace.PerfBook = _workspace.PerfBook
            .WithVariable("PERFBOOK_CACHE", _workspace.PathOf("cache"))
            .WithVariable("NUGET_PACKAGES", _workspace.PathOf("packages"));

        var result = await _workspace.RunAsync(
            "bench", _workspace.Write("a.cs", "[Benchmark] public void M() { }"), "--runtimes", "5");

        Assert.Equal(2, result.ExitCode);
        Assert.Contains("check the network", result.Errors);
        Assert.False(Directory.Exists(_workspace.PathOf("cache/runtimes")));
    }
}
