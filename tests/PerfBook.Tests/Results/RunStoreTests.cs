using PerfBook.Results;

namespace PerfBook.Tests.Results;

public class RunStoreTests
{
    private static readonly ChapterRun Run = new(
        ChapterRun.CurrentFormat, "linq", new Machine("Some CPU", 4, "Some Linux", "x64"), DateTimeOffset.UnixEpoch, 1,
        [], []);

    [Theory]
    [InlineData("{\"formatVersion\": 1, \"chap", "damaged or cut short")]
    [InlineData("{\"formatVersion\": 99}", "format version 99")]
    public void A_file_that_cannot_be_read_is_named_and_never_overwritten(string content, string message)
    {
        using var workspace = new Workspace();
        var store = new RunStore(workspace.Folder);
        var path = store.Save(Run);
        File.WriteAllText(path, content);

        var error = Assert.Throws<PerfBookException>(() => store.Save(Run));

        Assert.Contains(message, error.Message);
        Assert.Contains(path, error.Message);
        Assert.Equal(content, File.ReadAllText(path));
    }
}
