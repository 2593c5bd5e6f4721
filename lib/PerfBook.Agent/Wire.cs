namespace PerfBook.Agent;

/// <summary>The format of a message between the engine and an agent: a counted list of strings.</summary>
internal static class Wire
{
    public const string Hello = "hello";
    public const string Error = "error";

    public static void Write(Stream pipe, IReadOnlyList<string> message)
    {
        using var buffer = new MemoryStream();
        using var writer = new BinaryWriter(buffer);
        writer.Write(message.Count);
        foreach (var field in message)
        {
            writer.Write(field);
        }

        buffer.WriteTo(pipe);
        pipe.Flush();
    }

    /// <summary>Blocks for the next message. Null once the other side has gone.</summary>
    public static string[]? Read(BinaryReader pipe)
    {
        try
        {
            var message = new string[pipe.ReadInt32()];
            for (var i = 0; i < message.Length; i++)
            {
                message[i] = pipe.ReadString();
            }

            return message;
        }
        catch (Exception e) when (e is IOException or ObjectDisposedException)
        {
            return null;
        }
    }
}
