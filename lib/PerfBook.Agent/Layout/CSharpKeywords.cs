namespace PerfBook.Agent.Layout;

/// <summary>The keywords that name a type. The engine compiles this file too.</summary>
internal static class CSharpKeywords
{
    public static IReadOnlyDictionary<string, string> TypeNames { get; } = new Dictionary<string, Type>
    {
        ["bool"] = typeof(bool),
        ["byte"] = typeof(byte),
        ["sbyte"] = typeof(sbyte),
        ["char"] = typeof(char),
        ["short"] = typeof(short),
        ["ushort"] = typeof(ushort),
        ["int"] = typeof(int),
        ["uint"] = typeof(uint),
        ["long"] = typeof(long),
        ["ulong"] = typeof(ulong),
        ["nint"] = typeof(IntPtr),
        ["nuint"] = typeof(UIntPtr),
        ["float"] = typeof(float),
        ["double"] = typeof(double),
        ["decimal"] = typeof(decimal),
        ["string"] = typeof(string),
        ["object"] = typeof(object),
        ["void"] = typeof(void),
    }.ToDictionary(pair => pair.Key, pair => pair.Value.FullName!);
}
