using System.Diagnostics;
using System.Runtime.ExceptionServices;

namespace PerfBook.Agent.Disassembly;

/// <summary>Repeats the reader's workload until the runtime has done with it what it is going to do.</summary>
internal sealed class WarmUp(JitEvents events, IReadOnlyList<Subject> subjects, string tier)
{
    private const int StackBytes = 8 << 20;

    private volatile Canary? _canary;
    private volatile bool _hasRun;
    private volatile bool _stop;
    private volatile ExceptionDispatchInfo? _failure;

    /// <summary>False if the time ran out first.</summary>
    public bool Run(Func<List<Action>> workload, TimeSpan budget)
    {
        // On a thread of its own, because one round may never end, and the code can be final long before it does.
        new Thread(() => Repeat(workload), StackBytes) { IsBackground = true }.Start();
        var clock = Stopwatch.StartNew();
        var compiled = -1;
        while (_failure is null && !IsComplete() && clock.Elapsed < budget)
        {
            if (_hasRun && _canary?.Reached(ListingProtocol.Final) != false)
            {
                var before = compiled;
                compiled = subjects.Sum(subject => subject.Compiled(events).Count);
                if (compiled == before)
                {
                    break;
                }

                _canary = new Canary(events);
            }

            Thread.Sleep(10);
        }

        _stop = true;
        _failure?.Throw();
        return clock.Elapsed < budget;
    }

    // An open generic method is never complete: the workload may yet reach another instantiation.
    private bool IsComplete() => subjects.All(subject =>
        !subject.Method.ContainsGenericParameters && subject.Compiled(events).Exists(found => found.Code.Is(tier)));

    private void Repeat(Func<List<Action>> workload)
    {
        try
        {
            var round = workload();
            while (!_stop)
            {
                var canary = _canary;
                round.ForEach(call => call());
                canary?.Call();
                _hasRun = true;
            }
        }
        catch (Exception e)
        {
            _failure = ExceptionDispatchInfo.Capture(e);
        }
    }
}
