namespace PerfBook.Tests.Support;

/// <summary>The other browser tests assert that there are no problems, so problems must be seen.</summary>
public sealed class BrowserTests(Browser browser) : IClassFixture<Browser>
{
    [SkippableFact]
    public async Task A_script_error_and_a_missing_file_are_problems()
    {
        using var workspace = new Workspace();
        workspace.Write("page.html", "<script src='missing.js'></script><script>throw new Error('broken')</script>");

        await using var tab = await browser.OpenAsync(workspace.PathOf("page.html"));

        Assert.Contains(tab.Problems, problem => problem.Contains("missing.js"));
        Assert.Contains(tab.Problems, problem => problem.Contains("broken"));
    }
}
