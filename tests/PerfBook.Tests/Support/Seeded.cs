using CsCheck;

namespace PerfBook.Tests.Support;

/// <summary>Property tests that see the same cases on every run. CsCheck's own seed fixes only the first.</summary>
internal static class Seeded
{
    private const int Cases = 300;

    public static void Check<T>(Gen<T> inputs, Action<T> property)
    {
        var random = new PCG(stream: 1, seed: 2022);
        for (var i = 0; i < Cases; i++)
        {
            property(inputs.Generate(random, null, out _));
        }
    }
}
