using System.Diagnostics.Tracing;
using System.Globalization;

namespace PerfBook.Agent.Measurement;

/// <summary>Tells whether the JIT is still at work, and what it last made of the benchmark method.</summary>
internal sealed class JitWatch : IDisposable
{
    private static readonly string[] Tiers =
        ["", "unoptimized", "optimized", "tier0", "tier1", "osr", "instrumented", "instrumented"];

    // From .NET 6 on. Listening to events costs a launch far more, so it is done only where it is needed.
    private static readonly Func<bool, long>? CompiledMethods =
        Type.GetType("System.Runtime.JitInfo")?.GetMethod("GetCompiledMethodCount") is { } method
            ? (Func<bool, long>)Delegate.CreateDelegate(typeof(Func<bool, long>), method)
            : null;

    private readonly List<string> _types = [];
    private readonly string _method;
    private readonly Listener? _listener;
    private long _events;

    /// <param name="method">The benchmark to describe. Empty if only the count is wanted.</param>
    public JitWatch(Type type, string method)
    {
        for (var declaring = type; declaring is not null; declaring = declaring.BaseType)
        {
            _types.Add((declaring.IsGenericType ? declaring.GetGenericTypeDefinition() : declaring).FullName);
        }

        _method = method;
        _listener = method.Length > 0 || CompiledMethods is null ? new Listener { Loaded = OnLoaded } : null;
    }

    public long Compiled => CompiledMethods?.Invoke(false) ?? Interlocked.Read(ref _events);

    /// <summary>How long without a compilation means that none is under way. Events arrive late.</summary>
    public int QuietMilliseconds => _listener is null ? 40 : 120;

    public string Tier { get; private set; } = "";

    public int CodeBytes { get; private set; }

    public bool AwaitsPromotion => Tier is "tier0" or "osr" or "instrumented";

    public void Stop() => _listener?.Dispose();

    public void Dispose() => Stop();

    private void OnLoaded(EventWrittenEventArgs load)
    {
        object Field(string name) => load.Payload[load.PayloadNames.IndexOf(name)];
        Interlocked.Increment(ref _events);
        if ((string)Field("MethodName") == _method && _types.Contains(((string)Field("MethodNamespace")).Split('[')[0]))
        {
            CodeBytes = Convert.ToInt32(Field("MethodSize"), CultureInfo.InvariantCulture);
            Tier = Tiers[((uint)Field("MethodFlags") >> 7) & 7];
        }
    }

    private sealed class Listener : EventListener
    {
        private const EventKeywords Jit = (EventKeywords)0x10;

        public Action<EventWrittenEventArgs>? Loaded { get; set; }

        protected override void OnEventSourceCreated(EventSource eventSource)
        {
            if (eventSource.Name == "Microsoft-Windows-DotNETRuntime")
            {
                EnableEvents(eventSource, EventLevel.Verbose, Jit);
            }
        }

        protected override void OnEventWritten(EventWrittenEventArgs eventData)
        {
            if (eventData.EventName?.StartsWith("MethodLoadVerbose", StringComparison.Ordinal) == true)
            {
                Loaded?.Invoke(eventData);
            }
        }
    }
}
