using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

namespace PerfBook.Agent.Layout;

/// <summary>Asks the runtime where things are. No instance is made, so no constructor or finalizer can run.</summary>
internal static class RuntimeProbe
{
    // Every runtime from 3.1 on keeps an instance's size in the second 32-bit word of the method table.
    private const int BaseSizeOffset = 4;

    // Stands in for an instance. The JIT may read its first byte as a check for null.
    private static readonly IntPtr Instance = Marshal.AllocHGlobal(IntPtr.Size);

    /// <summary>What a field or an array element of this type takes.</summary>
    public static int SlotSize(Type type) =>
        type.IsValueType ? Evaluate(il => il.Emit(OpCodes.Sizeof, type)) : IntPtr.Size;

    /// <summary>What an instance of a class takes on the heap.</summary>
    public static int InstanceSize(Type type) => Marshal.ReadInt32(type.TypeHandle.Value, BaseSizeOffset);

    /// <summary>Counted from the first field, which in a class follows the method table pointer.</summary>
    public static int Offset(FieldInfo field) => Evaluate(il =>
    {
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldflda, field);
        il.Emit(OpCodes.Conv_I);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Conv_I4);
    }) - (field.DeclaringType.IsValueType ? 0 : IntPtr.Size);

    private static int Evaluate(Action<ILGenerator> emit)
    {
        var method = new DynamicMethod("Probe", typeof(int), [typeof(IntPtr)], typeof(RuntimeProbe).Module, true);
        var il = method.GetILGenerator();
        emit(il);
        il.Emit(OpCodes.Ret);
        return ((Func<IntPtr, int>)method.CreateDelegate(typeof(Func<IntPtr, int>)))(Instance);
    }
}
