namespace System.Runtime.CompilerServices;

/// <summary>
/// Lets an emitted assembly use another's private types. The runtime knows it by name, but ships none.
/// </summary>
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
internal sealed class IgnoresAccessChecksToAttribute(string assemblyName) : Attribute
{
    public string AssemblyName { get; } = assemblyName;
}
