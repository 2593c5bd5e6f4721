using System.Runtime.CompilerServices;

namespace PerfBook.Agent.Measurement;

/// <summary>Counts the bytes that all threads allocate between <see cref="Start"/> and <see cref="Stop"/>.</summary>
internal sealed class AllocationMeter
{
    // Threads take memory in blocks of 8 KB, so the heap's growth says nothing about less than several of those.
    private const long HeapResolution = 64 << 10;

    private static readonly Func<bool, long>? AllThreads = Bind<Func<bool, long>>("GetTotalAllocatedBytes");
    private static readonly Func<long> ThisThread = Bind<Func<long>>("GetAllocatedBytesForCurrentThread")!;

    private long _counter;
    private long _heap;
    private int _collections;
    private (long Own, long Others, long Calls) _seen;

    /// <summary>Whether other threads allocate on a runtime that does not count them.</summary>
    public bool IsEstimate => _seen.Others > HeapResolution + (_seen.Own / 20);

    /// <summary>Drops what start-up and warm-up added to the estimate.</summary>
    public void Reset() => _seen = default;

    [MethodImpl(Workload.Untiered)]
    public void Start()
    {
        (_heap, _collections) = AllThreads is null ? (GC.GetTotalMemory(false), GC.CollectionCount(0)) : default;
        _counter = AllThreads?.Invoke(true) ?? ThisThread();
    }

    [MethodImpl(Workload.Untiered)]
    public double Stop(long calls)
    {
        if (AllThreads is not null)
        {
            return AllThreads(true) - _counter;
        }

        // .NET Core 2 counts per thread. The others' share is what else the heap grew by between collections.
        var own = ThisThread() - _counter;
        var growth = GC.GetTotalMemory(false) - _heap;
        if (GC.CollectionCount(0) == _collections)
        {
            _seen = (_seen.Own + own, _seen.Others + growth - own, _seen.Calls + calls);
        }

        return own + (IsEstimate ? (double)_seen.Others / _seen.Calls * calls : 0);
    }

    private static T? Bind<T>(string name)
        where T : Delegate =>
        typeof(GC).GetMethod(name) is { } method ? (T)Delegate.CreateDelegate(typeof(T), method) : null;
}
