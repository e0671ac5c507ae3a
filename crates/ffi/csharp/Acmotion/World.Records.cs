using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

// What a host does now and then: loading, timing, explaining and saving.
public sealed unsafe partial class World
{
    private delegate Status WorldLister<T>(AcmWorld* world, T* items, nuint capacity, nuint* count) where T : unmanaged;

    /// <summary>An empty world with this one's settings, which shares the records loaded so far.</summary>
    public World CreateSibling()
    {
        using var world = handle.Share();
        AcmWorld* sibling;
        Check(acm_world_new_sibling(world, &sibling));
        return new(sibling);
    }

    /// <summary>Reads from a file everything that a body needs.</summary>
    public void Load(Dat dat, Body body)
    {
        ArgumentNullException.ThrowIfNull(dat);
        using var world = handle.Lend();
        using var file = dat.Handle.Share();
        Check(acm_world_load(world, file, body.Table, body.Setup));
    }

    /// <summary>Reads from a file whatever objects from messages are waiting for, and creates them. It reads their landblocks too, if the file has a map. Call it each frame.</summary>
    /// <returns>The number of records that the file lacks, which the objects do without.</returns>
    public int LoadWaiting(Dat dat)
    {
        ArgumentNullException.ThrowIfNull(dat);
        using var world = handle.Lend();
        using var file = dat.Handle.Share();
        nuint absent;
        Check(acm_world_load_waiting(world, file, &absent));
        return (int)absent;
    }

    /// <summary>Adds a table, an animation, a setup or a script. Objects that were waiting for it appear at the next step.</summary>
    public void AddRecord(ReadOnlySpan<byte> bytes)
    {
        using var world = handle.Lend();
        fixed (byte* first = bytes) Check(acm_world_add_record(world, first, (nuint)bytes.Length));
    }

    /// <summary>The same for a record that can be fetched again. It is given back once no object has used it for two to three minutes.</summary>
    public void CacheRecord(ReadOnlySpan<byte> bytes)
    {
        using var world = handle.Lend();
        fixed (byte* first = bytes) Check(acm_world_cache_record(world, first, (nuint)bytes.Length));
    }

    /// <summary>Says that a record will not come, so that bodies do without it.</summary>
    public void MarkUnavailable(uint record)
    {
        using var world = handle.Lend();
        Check(acm_world_mark_unavailable(world, record));
    }

    /// <summary>The records that a body still needs. Adding them can bring more to light.</summary>
    public uint[] Missing(Body body) =>
        List(Shared<uint>((world, ids, capacity, count) => acm_world_missing(world, body.Table, body.Setup, ids, capacity, count)));

    /// <summary>The records that objects from messages are waiting for.</summary>
    public uint[] NeededRecords() => List(Shared<uint>(acm_world_needed_records));

    /// <summary>Times a request by playing it. No object is needed, and any number of threads may ask at once.</summary>
    /// <param name="body">The loaded records.</param>
    /// <param name="style">The stance.</param>
    /// <param name="motion">The stance, substate, action or modifier that is requested.</param>
    /// <param name="speed">Its speed.</param>
    /// <param name="from">The substate that is looping; 0 for the stance's default.</param>
    public Timing Time(Body body, MotionCommand style, MotionCommand motion, float speed = 1, MotionCommand from = 0)
    {
        using var world = handle.Share();
        AcmRoute route = Route(body, style, motion, speed, from);
        AcmTiming timing;
        Check(acm_world_time(world, &route, &timing, (nuint)sizeof(AcmTiming)));
        var hooks = new AcmTimedHook[timing.hook_count];
        nuint count;
        fixed (AcmTimedHook* first = hooks)
            Check(acm_world_timed_hooks(world, &route, first, (nuint)sizeof(AcmTimedHook), timing.hook_count, &count));
        return new(timing, hooks);
    }

    /// <summary>Measures the same route as the ACE server does, for a server that must keep ACE's game timing.</summary>
    public AceTiming AceTiming(Body body, MotionCommand style, MotionCommand motion, float speed = 1, MotionCommand from = 0)
    {
        AcmAceTiming lengths = default;
        float[] frames = List(Shared<float>((world, first, capacity, count) =>
        {
            AcmRoute route = Route(body, style, motion, speed, from);
            AcmAceTiming raw;
            Status status = acm_world_ace_timing(world, &route, &raw, (nuint)sizeof(AcmAceTiming), first, capacity, count);
            lengths = raw;
            return status;
        }));
        return new(lengths.animation_length, lengths.cycle_length, frames);
    }

    private static AcmRoute Route(Body body, MotionCommand style, MotionCommand motion, float speed, MotionCommand from) =>
        Init<AcmRoute>(&acm_route_init) with { table = body.Table, setup = body.Setup, style = (uint)style, from = (uint)from, motion = (uint)motion, speed = speed };

    /// <summary>Starts or stops collecting an explanation of each request. Playback is the same either way.</summary>
    public void SetExplaining(bool on)
    {
        using var world = handle.Lend();
        Check(acm_world_set_explaining(world, Flag(on)));
    }

    /// <summary>Takes the explanations so far: a line for each, and if <paramref name="detailed"/> one for each step of its table walk.</summary>
    public string DrainExplanations(bool detailed = false) => Text((text, capacity, count) =>
    {
        using var world = handle.Lend();
        return acm_world_drain_explanations(world, Flag(detailed), text, capacity, count);
    });

    /// <summary>Says what an object is playing, what it is waiting on and for how long, and what is in its way.</summary>
    public string StatusText(uint id) => Text(Shared<byte>((world, text, capacity, count) => acm_world_status_text(world, id, text, capacity, count)));

    /// <summary>Saves the whole state, but for the records and the untaken events.</summary>
    public byte[] Snapshot() => List(Shared<byte>(acm_world_snapshot));

    /// <summary>Becomes the world that was saved, first reading its records from a file if one is given.</summary>
    public void Restore(ReadOnlySpan<byte> snapshot, Dat? dat = null)
    {
        using var world = handle.Lend();
        fixed (byte* first = snapshot)
        {
            if (dat is not null)
            {
                using var file = dat.Handle.Share();
                Check(acm_world_load_for_snapshot(world, file, first, (nuint)snapshot.Length));
            }
            Check(acm_world_restore(world, first, (nuint)snapshot.Length));
        }
    }

    /// <summary>The records that a snapshot needs and this world lacks. Adding them can bring more to light.</summary>
    public uint[] MissingForSnapshot(byte[] snapshot) => List(Shared<uint>((world, ids, capacity, count) =>
    {
        fixed (byte* first = snapshot) return acm_world_missing_for_snapshot(world, first, (nuint)snapshot.Length, ids, capacity, count);
    }));

    private Lister<T> Shared<T>(WorldLister<T> list) where T : unmanaged => (items, capacity, count) =>
    {
        using var world = handle.Share();
        return list(world, items, capacity, count);
    };
}
