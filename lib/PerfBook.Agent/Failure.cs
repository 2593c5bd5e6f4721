using System.Reflection;

namespace PerfBook.Agent;

/// <summary>Words an exception from the reader's code, without the frames and wrappers of the harness.</summary>
internal static class Failure
{
    private const int FramesShown = 6;

    public static string Describe(Exception exception)
    {
        while (exception is TargetInvocationException or TypeInitializationException
            && exception.InnerException is { } inner)
        {
            exception = inner;
        }

        var frames = (exception.StackTrace ?? "").Split('\n')
            .Select(frame => frame.TrimEnd())
            .TakeWhile(frame => !frame.Contains(" BenchmarkDotNet.") && !frame.Contains(" PerfBook.Agent."))
            .Where(frame => frame.Length > 0 && !frame.Contains("Invoke") && !frame.Contains("---"))
            .Take(FramesShown);
        return string.Join("\n", new[] { $"It threw {exception.GetType()}: {exception.Message}" }.Concat(frames));
    }
}
