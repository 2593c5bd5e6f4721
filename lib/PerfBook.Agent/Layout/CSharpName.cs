using System.Reflection;
using System.Text.RegularExpressions;

namespace PerfBook.Agent.Layout;

/// <summary>Types and fields as a C# programmer writes them, without namespaces.</summary>
internal static class CSharpName
{
    public static string Of(Type type) => type switch
    {
        { IsArray: true } => ArrayOf(type, ""),
        { IsByRef: true } => $"ref {Of(type.GetElementType())}",
        _ when IsRef(type) => $"ref {Of(type.GenericTypeArguments[0])}",
        { IsPointer: true } => $"{Of(type.GetElementType())}*",
        _ when IsPointer(type) => "delegate*",
        _ when Nullable.GetUnderlyingType(type) is { } value => $"{Of(value)}?",
        _ => CSharpKeywords.TypeNames.FirstOrDefault(pair => pair.Value == type.FullName).Key
            ?? Named(type, type.GenericTypeArguments),
    };

    /// <summary>The property, parameter or local that a compiler's field stands for.</summary>
    public static string Of(FieldInfo field) =>
        Regex.Replace(field.Name, @"^<(.+)>(?:k__BackingField|P|i__Field|5__\d+)$", "$1");

    // Before 7, a ref field is a struct that the runtime knows by name, and that crashes the JIT if looked into.
    public static bool IsRef(Type type) => type.IsByRef || type is { Namespace: "System", Name: "ByReference`1" };

    // From 8 on, a function pointer has a type of its own, which has no name.
    public static bool IsPointer(Type type) => type.IsPointer || type.Name.Length == 0;

    private static string ArrayOf(Type type, string brackets) => type.IsArray
        ? ArrayOf(type.GetElementType(), $"{brackets}[{new string(',', type.GetArrayRank() - 1)}]")
        : Of(type) + brackets;

    private static string Named(Type type, Type[] arguments)
    {
        var outer = type.DeclaringType;
        var inherited = outer?.GetGenericArguments().Length ?? 0;
        var own = arguments.Skip(inherited).Take(type.GetGenericArguments().Length - inherited).Select(Of).ToList();

        // Program is where PerfBook puts the types of a cell that has bare members.
        return (outer is null || outer.FullName == "Program" ? "" : Named(outer, arguments) + ".")
            + Regex.Replace(type.Name.Split('`')[0], @"^<(\w+)>d__\d+$", "$1 state machine")
            + (own.Count == 0 ? "" : $"<{string.Join(", ", own)}>");
    }
}
