using System.Runtime.InteropServices;

namespace PerfBook.Agent.Disassembly;

/// <summary>
/// The few instructions that the runtime puts between a call and its target. A precode knows which method it stands
/// for; a jump stub only jumps. Their layouts changed in .NET 7, which moved each precode's data to a later page.
/// </summary>
internal static class Stubs
{
    private static readonly bool IsArm64 = RuntimeInformation.ProcessArchitecture == Architecture.Arm64;
    private static readonly int[] DataDistances = [4 << 10, 16 << 10, 64 << 10];

    /// <summary>The handle of the method whose precode this is, or else where a jump stub leads. Zero for neither.</summary>
    public static (long Method, long Next) At(long address) =>
        Memory.Read(address, 16) is not { } code ? default : IsArm64 ? Arm64(address, code) : X64(address, code);

    /// <summary>From .NET 7 a call reads its target straight from a precode's data. Zero if this is no such slot.</summary>
    public static long MethodOfSlot(long slot) =>
        DataDistances.Any(distance => Memory.Read(slot - distance, 16) is { } code && JumpSlot(slot - distance, code) == slot)
            ? Memory.Pointer(slot + 8)
            : 0;

    // The slot of a precode that opens with "jump to wherever this slot says".
    private static long JumpSlot(long address, byte[] code) =>
        IsArm64 ? IsLoad(Word(code, 0), register: 11) && Word(code, 1) == 0xD61F0160 ? Literal(address, Word(code, 0)) : 0
        : Has(code, 0, 0xFF, 0x25) && Has(code, 6, 0x4C, 0x8B, 0x15) ? Relative(address, code, 2) : 0;

    private static (long Method, long Next) X64(long address, byte[] code) =>
        JumpSlot(address, code) is not 0 and var slot ? (Memory.Pointer(slot + 8), 0)
        : Has(code, 0, 0x4C, 0x8B, 0x15) && Has(code, 7, 0xFF, 0x25) ? (Memory.Pointer(Relative(address, code, 3)), 0)
        : code[0] is 0xE8 or 0xE9 && code[5] is 0x5E or 0x5F ? (InChunk(address, size: 8, code[6], code[7]), 0)
        : Has(code, 0, 0x49, 0xBA) && code[11] == 0xE9 ? (BitConverter.ToInt64(code, 2), 0)
        : Has(code, 0, 0x48, 0xB8) && Has(code, 10, 0xFF, 0xE0) ? (0, BitConverter.ToInt64(code, 2))
        : code[0] == 0xE9 ? (0, Relative(address, code, 1))
        : default;

    private static (long Method, long Next) Arm64(long address, byte[] code) =>
        JumpSlot(address, code) is not 0 and var slot ? (Memory.Pointer(slot + 8), 0)
        : IsLoad(Word(code, 0), register: 10) && IsLoad(Word(code, 1), register: 12)
            ? (Memory.Pointer(Literal(address + 4, Word(code, 1))), 0)
        : Word(code, 0) == 0x1000000C && Word(code, 2) == 0xD61F0160 ? (InChunk(address, size: 24, code[14], code[15]), 0)
        : Word(code, 0) == 0x10000089 && Word(code, 1) == 0xA940312A ? (Memory.Pointer(address + 24), 0)
        : IsLoad(Word(code, 0), register: 16) && Word(code, 1) == 0xD61F0200
            ? (0, Memory.Pointer(Literal(address, Word(code, 0))))
        : default;

    // Up to .NET 6, precodes come in a run that ends with the address of their methods.
    private static long InChunk(long precode, int size, int methodIndex, int precodesAfter) =>
        Memory.Pointer(precode + ((precodesAfter + 1) * size)) is not 0 and var methods ? methods + (methodIndex * 8) : 0;

    private static bool Has(byte[] code, int offset, params byte[] bytes) =>
        code.Skip(offset).Take(bytes.Length).SequenceEqual(bytes);

    private static long Relative(long address, byte[] code, int offset) =>
        address + offset + 4 + BitConverter.ToInt32(code, offset);

    private static uint Word(byte[] code, int index) => BitConverter.ToUInt32(code, index * 4);

    private static bool IsLoad(uint word, int register) => (word & 0xFF00001F) == (0x58000000 | register);

    private static long Literal(long address, uint word) => address + ((int)(word << 8) >> 13 << 2);
}
