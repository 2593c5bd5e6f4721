namespace PerfBook.Tests.Site;

public sealed class ExportCommandTests : IDisposable
{
    private const string SavedByAnEditor = """
        {"cells": [
          {"cell_type": "markdown", "source": ["# Mine\r\n", "![Pasted](attachment:a.png)<div>"],
           "attachments": {"a.png": {"image/png": "AAAA"}}},
          {"cell_type": "markdown", "source": "<details><summary>Answer</summary>xylophone</details>"},
          {"cell_type": "code", "source": "var names = new List<string>();", "outputs": [
            {"output_type": "display_data", "data": {"text/html":
              ["<div id='dotnet-interactive-this-cell-1'></div>", "<script>probe('192.0.2.7')</script>"]}},
            {"output_type": "display_data", "data": {"text/html":
              "<style data-perfbook-assets></style><script>plotlyBundle()</script>"}},
            {"output_type": "display_data", "data": {"text/html": "<i onclick='run()'>kept</i><script>run()</script>"}},
            {"output_type": "stream", "name": "stdout", "text": ["\u001b[31m</script><b>\u001b[0m"]},
            {"output_type": "error", "ename": "Error", "evalue": "It broke", "traceback": ["at Main"]}]}]}
        """;

    private readonly Workspace _workspace = new();

    public void Dispose() => _workspace.Dispose();

    [Fact]
    public async Task The_book_exports_to_a_folder()
    {
        var result = await _workspace.RunAsync("export", "--out", "the site", "--repository", "some/one");

        Assert.True(result.ExitCode == 0, result.Errors);
        Assert.Contains("https://github.com/some/one", File.ReadAllText(_workspace.PathOf("the site/index.html")));
    }

    [Fact]
    public async Task A_notebook_saved_by_an_editor_loses_its_scripts_and_keeps_its_outputs()
    {
        _workspace.Write("my notes.ipynb", "\uFEFF" + SavedByAnEditor);

        Assert.Equal(0, (await _workspace.RunAsync("export", "my notes.ipynb")).ExitCode);
        Assert.Equal(0, (await _workspace.RunAsync("export", "my notes.ipynb", "--no-answers")).ExitCode);

        var page = File.ReadAllText(_workspace.PathOf("out/my notes.html"));
        Assert.DoesNotMatch(@"192\.0\.2\.7|plotlyBundle|run\(\)|xylophone", page);
        Assert.Contains("<i>kept</i>", page);
        Assert.Contains(">&lt;/script&gt;&lt;b&gt;</pre>", page);
        Assert.Contains("It broke\nat Main", page);
        Assert.Contains("src=\"data:image/png;base64,AAAA\"", page);
    }

    [Theory]
    [InlineData("mine.html is not", "a.ipynb", "--out", "mine.html")]
    [InlineData("mine.html is a file", "--out", "mine.html")]
    [InlineData("2 notebooks", "a.ipynb", "b/a.ipynb")]
    [InlineData("not a notebook", "a.ipynb", "mine.html")]
    [InlineData("OWNER/NAME", "--repository", "https://example.invalid/a/b")]
    public async Task Wrong_usage_names_the_cause_and_writes_nothing(string cause, params string[] arguments)
    {
        _workspace.Write("a.ipynb", SavedByAnEditor);
        _workspace.Write("b/a.ipynb", SavedByAnEditor);
        _workspace.Write("mine.html", "mine");

        var result = await _workspace.RunAsync(["export", .. arguments]);

        Assert.Equal(2, result.ExitCode);
        Assert.Contains(cause, result.Errors);
        Assert.Equal("mine", File.ReadAllText(_workspace.PathOf("mine.html")));
        Assert.False(Directory.Exists(_workspace.PathOf("out")));
    }
}
