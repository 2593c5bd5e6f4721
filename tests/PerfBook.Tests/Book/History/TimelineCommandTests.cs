using PerfBook.Notebooks.Documents;
using PerfBook.Notebooks.Timelines;
using PerfBook.Os.Storage;
using PerfBook.Targets.Runtimes;

namespace PerfBook.Tests.Book.History;

public sealed class TimelineCommandTests
{
    [Fact]
    public async Task It_replaces_a_timeline_of_an_older_format_on_every_runtime_and_then_measures_nothing()
    {
        using var workspace = new Workspace();
        var store = Engine.With(workspace.UseOwnData()).Runs;
        var book = Engine.Real.ReadSaved();
        var run = book.Runs.First(run => run.Chapter == "interop");
        store.Save(run);
        var timeline = book.Histories.First(history => history.Chapter == "interop");
        store.Save(timeline with
        {
            FormatVersion = 1,
            Machine = Engine.Real.Machine,
            Claims = [timeline.Claims[0] with { Points = [new("6.0", [1, 1, 1])] }],
        });

        var first = await workspace.RunAsync("run", "interop", "--timeline");
        var again = await workspace.RunAsync("run", "interop", "--timeline");

        Assert.True(first.ExitCode == 0, first.Errors);
        var history = Assert.Single(Assert.Single(store.ReadHistories()).Claims);
        Assert.Equal(Release.All.Select(release => release.Name), history.Points.Select(point => point.Runtime));
        Assert.All(history.Points.Skip(3), point => Assert.Equal(3, point.Samples.Count));
        Assert.Contains("Resuming: 1 claims are measured, and 0 are not", again.Errors);
        Assert.DoesNotContain("Launch", again.Errors);
        Assert.Equal(first.Output, again.Output);
        Assert.Single(store.ReadAll());
    }

    [Theory]
    [InlineData("linq --save", "linq", "--timeline")]
    [InlineData("exclude each other", "linq", "--timeline", "--dry")]
    [InlineData("--runtimes all", "start-here", "--timeline")]
    public async Task A_timeline_that_cannot_be_made_says_what_to_do(string advice, params string[] words)
    {
        using var workspace = new Workspace();
        workspace.UseOwnData();

        var run = await workspace.RunAsync(["run", .. words]);

        Assert.Equal(2, run.ExitCode);
        Assert.Contains(advice, run.Errors);
    }

    [Fact]
    public async Task The_magics_show_what_is_saved_and_are_no_part_of_a_run()
    {
        using var workspace = new Workspace();
        var store = Engine.With(workspace.UseOwnData()).Runs;
        store.Save(Engine.Real.Runs.ReadHistories().First(history => history.Chapter == "linq"));
        var file = workspace.WriteNotebook("mine.ipynb", "#!timeline linq gc", "#!findings lost");

        var run = await workspace.RunAsync("run", file, "--save");

        Assert.True(run.ExitCode == 0, run.Errors);
        var shown = File.ReadAllText(workspace.PathOf("out/mine.ipynb"));
        Assert.Matches("(?s)linq-min-max-int.*perfbook run gc --timeline.*claims on the timeline", shown);
        Assert.Single(Assert.Single(store.ReadAll()).Cells);
    }

    [Fact]
    public async Task A_chapter_that_has_claims_to_follow_ends_with_a_timeline_of_its_present_cells()
    {
        var saved = Engine.Real.ReadSaved();
        await Assert.AllAsync(Engine.Notebooks.Where(file => file.Chapter is not null), async file =>
        {
            var last = Notebook.Read(file.Path).Cells.Last(cell => cell.IsCode);
            var cells = await HeadlineCell.InAsync(file, saved.Runs, Engine.Real, CancellationToken.None);
            var histories =
                saved.Histories.Where(one => one.Chapter == file.Name).SelectMany(one => one.Claims).ToList();

            if (histories.Count == 0 && cells.Count == 0)
            {
                Assert.Equal($"#!scorecard {file.Name}", last.Source);
                return;
            }

            Assert.Equal($"#!timeline {file.Name}", last.Source);
            Assert.NotEmpty(last.Outputs);
            Assert.All(cells, cell => Assert.True(
                histories.Count(cell.Gave) >= cell.Headlines.Count,
                $"Run: perfbook run {file.Name} --timeline --record"));
        });
    }

    [Fact]
    public void The_notebooks_and_runs_stay_under_40_megabytes() => Assert.InRange(
        new[] { "notebooks", "data" }
            .Select(name => new DirectoryInfo(Path.Combine(Folders.Book, name)))
            .SelectMany(folder => folder.GetFiles("*", SearchOption.AllDirectories))
            .Sum(file => file.Length),
        1,
        40_000_000);
}
