using System.Text;

namespace PerfBook.Storage;

/// <summary>Writes under a temporary name and renames, so that an interruption leaves nothing half-made.</summary>
internal static class Atomic
{
    public static void WriteFile(string path, string text) => WriteFile(path, Encoding.UTF8.GetBytes(text));

    public static void WriteFile(string path, byte[] content)
    {
        var temporary = TemporaryName(path);
        try
        {
            File.WriteAllBytes(temporary, content);
            File.Move(temporary, path, overwrite: true);
        }
        finally
        {
            File.Delete(temporary);
        }
    }

    /// <summary>
    /// Makes the folder with <paramref name="fill"/>. If another process makes it first, that one stays.
    /// </summary>
    public static void CreateFolder(string path, Action<string> fill)
    {
        var temporary = Directory.CreateDirectory(TemporaryName(path)).FullName;
        try
        {
            fill(temporary);
            Directory.Move(temporary, path);
        }
        catch (IOException) when (Directory.Exists(path))
        {
        }
        finally
        {
            if (Directory.Exists(temporary))
            {
                Directory.Delete(temporary, recursive: true);
            }
        }
    }

    private static string TemporaryName(string path)
    {
        var folder = Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path))!).FullName;
        return Path.Combine(folder, $".{Guid.NewGuid():N}.tmp");
    }
}
