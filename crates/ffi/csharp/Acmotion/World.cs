using System.Numerics;
using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

/// <summary>Records, objects by id, and the events that have not been taken yet.</summary>
/// <remarks>
/// Calls that only read a world, such as <see cref="Time"/>, may run on any number of threads at once.
/// Any other needs the world to itself, and an overlap throws <see cref="InvalidOperationException"/>; different worlds are independent. Errors throw
/// <see cref="MotionException"/>. A method allocates only if it returns an array, a string or an object.
/// </remarks>
public sealed unsafe partial class World : IDisposable
{
    private readonly Handle<AcmWorld> handle;

    /// <summary>An empty world.</summary>
    public World(Settings? settings = null) : this(Create((settings ?? new()).Raw)) { }

    private World(AcmWorld* world) => handle = new(world, &acm_world_free);

    /// <summary>The seconds that have been stepped.</summary>
    public double Now => Info.now;
    /// <summary>The number of objects.</summary>
    public int Count => (int)Info.object_count;
    /// <summary>The seconds that <see cref="Update"/> has not stepped yet: how far ahead to pose.</summary>
    public float Lead => Info.lead;
    /// <summary>The local player's id, or 0 unless there is exactly one.</summary>
    public uint Player => Info.player;
    /// <summary>Whether the player is waiting for the server to put it somewhere.</summary>
    public bool InPortalSpace => Info.in_portal_space != 0;

    private AcmWorldInfo Info
    {
        get
        {
            using var world = handle.Share();
            AcmWorldInfo info;
            Check(acm_world_info(world, &info, (nuint)sizeof(AcmWorldInfo)));
            return info;
        }
    }

    /// <summary>An object as it is now.</summary>
    public ObjectState this[uint id]
    {
        get
        {
            using var world = handle.Share();
            ObjectState state;
            Check(acm_world_object(world, id, (AcmObject*)&state, (nuint)sizeof(ObjectState)));
            return state;
        }
    }

    /// <summary>Frees the world.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>Adds an object, in place of any with its id.</summary>
    public void Spawn(uint id, in Spawn spawn)
    {
        using var world = handle.Lend();
        AcmSpawn raw = spawn.Raw;
        Check(acm_world_spawn(world, id, &raw));
    }

    /// <summary>Removes an object, and says whether there was one.</summary>
    public bool Remove(uint id)
    {
        using var world = handle.Lend();
        Status status = acm_world_remove(world, id);
        return status != Status.UnknownObject && Check(status) == Status.Ok;
    }

    /// <summary>Puts an object somewhere. For a teleport, also apply <see cref="Input.Teleport"/>.</summary>
    public void Place(uint id, in Position position)
    {
        using var world = handle.Lend();
        AcmPosition raw = position;
        Check(acm_world_place(world, id, &raw));
    }

    /// <summary>Gives an object another body. With another table, what it was doing is forgotten.</summary>
    public void SetBody(uint id, Body body)
    {
        using var world = handle.Lend();
        Check(acm_world_set_body(world, id, body.Table, body.Setup));
    }

    /// <summary>Gives an object's body a velocity and a spin, in world axes, as a server's VectorUpdate does.</summary>
    public void Throw(uint id, Vector3 velocity, Vector3 spin = default)
    {
        using var world = handle.Lend();
        AcmVec3 rawVelocity = velocity, rawSpin = spin;
        Check(acm_world_throw(world, id, &rawVelocity, &rawSpin));
    }

    /// <summary>Says whether an object overlaps another. While it does, a hook cannot make it solid.</summary>
    public void SetOverlapping(uint id, bool overlaps)
    {
        using var world = handle.Lend();
        Check(acm_world_set_overlapping(world, id, Flag(overlaps)));
    }

    /// <summary>Lists every object in the first part of <paramref name="buffer"/>, which needs room for <see cref="Count"/>.</summary>
    public Span<ObjectState> Objects(Span<ObjectState> buffer)
    {
        using var world = handle.Share();
        nuint count;
        fixed (ObjectState* first = buffer)
            Check(acm_world_objects(world, (AcmObject*)first, (nuint)sizeof(ObjectState), (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    /// <summary>Gives an object a request, a key or a piece of news.</summary>
    /// <returns><see cref="Status.Ok"/>, or the retail client's reason for refusing.</returns>
    public Status Apply(uint id, in Input input)
    {
        using var world = handle.Lend();
        fixed (AcmInput* raw = &input.Raw) return Check(acm_world_apply(world, id, raw));
    }

    /// <summary>Has an object obey a movement, with no check of sequence numbers.</summary>
    public void Obey(uint id, in Movement movement, ReadOnlySpan<MotionAction> actions = default)
    {
        using var world = handle.Lend();
        fixed (MotionAction* first = actions)
        {
            AcmMovement raw = movement.With(first, actions.Length);
            Check(acm_world_obey(world, id, &raw));
        }
    }

    /// <summary>Takes one whole message from the server, starting at its opcode.</summary>
    public Receipt Receive(ReadOnlySpan<byte> message)
    {
        using var world = handle.Lend();
        Receipt receipt;
        fixed (byte* first = message) Check(acm_world_receive_bytes(world, first, (nuint)message.Length, &receipt));
        return receipt;
    }

    /// <summary>Takes a decoded message about an object, which need not exist yet.</summary>
    public Receipt Receive(uint id, in Update update, ReadOnlySpan<MotionAction> actions = default)
    {
        using var world = handle.Lend();
        fixed (MotionAction* first = actions) fixed (Child* children = update.Children.Span) fixed (PartSwap* swaps = update.PartSwaps.Span)
        {
            AcmMovement movement = update.Movement.GetValueOrDefault().With(first, actions.Length);
            AcmPosition position = update.Position.GetValueOrDefault();
            AcmUpdate raw = update.Raw(&movement, &position, children, swaps);
            Receipt receipt;
            Check(acm_world_receive(world, id, &raw, &receipt));
            return receipt;
        }
    }

    /// <summary>Writes a message from the player to the server in the first part of <paramref name="buffer"/>, as the player is now. <see cref="DrainOutgoing"/> has each one ready.</summary>
    /// <param name="id">The player.</param>
    /// <param name="kind">The message.</param>
    /// <param name="sequence">The client's count of its game actions of every kind.</param>
    /// <param name="buffer">Room for the bytes.</param>
    /// <param name="jumped">For a jump, its event.</param>
    public Span<byte> EncodeReport(uint id, ReportKind kind, uint sequence, Span<byte> buffer, MotionEvent jumped = default)
    {
        using var world = handle.Share();
        AcmReport report = Init<AcmReport>(&acm_report_init) with { kind = (uint)kind, sequence = sequence, extent = jumped.Amount, velocity = jumped.Velocity };
        nuint count;
        fixed (byte* first = buffer) Check(acm_world_encode_report(world, id, &report, first, (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    /// <summary>Lets a frame's time pass, and takes the steps that the retail client would.</summary>
    public void Update(double seconds)
    {
        using var world = handle.Lend();
        Check(acm_world_update(world, seconds));
        OwnHeights?.Rethrow();
    }

    /// <summary>Steps every object by exactly this time.</summary>
    public void Step(float seconds)
    {
        using var world = handle.Lend();
        Check(acm_world_step(world, seconds));
        OwnHeights?.Rethrow();
    }

    /// <summary>Plays this time for every object, and returns where each wants to go. Correct the moves, and call <see cref="EndStep"/>.</summary>
    /// <param name="seconds">The length of the step.</param>
    /// <param name="buffer">Room for <see cref="Count"/> moves, and for any objects whose records have just come. If it is short, this throws with the step begun; <see cref="Moves"/> asks again.</param>
    public Span<Move> BeginStep(float seconds, Span<Move> buffer)
    {
        using (var world = handle.Lend()) Check(acm_world_begin_step(world, seconds));
        return Moves(buffer);
    }

    /// <summary>Lists the moves of the step that has begun. Objects that are settled, out of range or out of the world have none.</summary>
    public Span<Move> Moves(Span<Move> buffer)
    {
        using var world = handle.Lend();
        nuint count;
        fixed (Move* first = buffer) Check(acm_world_moves(world, (AcmMove*)first, (nuint)sizeof(Move), (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    /// <summary>Commits the moves that <see cref="BeginStep"/> returned, and finishes the step.</summary>
    public void EndStep(ReadOnlySpan<Move> moves)
    {
        using var world = handle.Lend();
        fixed (Move* first = moves) Check(acm_world_end_step(world, (AcmMove*)first, (nuint)sizeof(Move), (nuint)moves.Length));
        OwnHeights?.Rethrow();
    }

    /// <summary>Takes as many of the oldest events as fit. Call it each frame until it returns none.</summary>
    public Span<MotionEvent> DrainEvents(Span<MotionEvent> buffer)
    {
        using var world = handle.Lend();
        nuint count;
        fixed (MotionEvent* first = buffer)
            Check(acm_world_drain_events(world, (AcmEvent*)first, (nuint)sizeof(MotionEvent), (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    /// <summary>Writes each part's transform in the first part of <paramref name="buffer"/>, one object after another.</summary>
    /// <param name="ids">The objects.</param>
    /// <param name="partCounts">Gets the number of parts of each.</param>
    /// <param name="buffer">Room for all their parts.</param>
    /// <param name="posing">How to pose.</param>
    public Span<Transform> Pose(ReadOnlySpan<uint> ids, Span<int> partCounts, Span<Transform> buffer, Posing posing = default) =>
        Pose<Transform, AcmTransform>(&acm_world_transforms, ids, partCounts, buffer, posing.Raw);

    /// <summary>The same, as matrices for <see cref="Vector3.Transform(Vector3, Matrix4x4)"/>, which include each mesh's scale.</summary>
    public Span<Matrix4x4> Pose(ReadOnlySpan<uint> ids, Span<int> partCounts, Span<Matrix4x4> buffer, Posing posing = default) =>
        // Column-major for column vectors is the same bytes as row-major for row vectors.
        Pose<Matrix4x4, AcmMatrix>(&acm_world_matrices, ids, partCounts, buffer, posing.Raw);

    /// <summary>Where to draw an object this long after its last step, as an offset in its own axes.</summary>
    public Transform OffsetAhead(uint id, float seconds)
    {
        using var world = handle.Share();
        AcmTransform offset;
        Check(acm_world_offset_ahead(world, id, seconds, &offset));
        return new(offset);
    }

    private Span<T> Pose<T, TRaw>(
        delegate*<AcmWorld*, AcmPosing*, uint*, nuint, uint*, TRaw*, nuint, nuint*, Status> pose,
        ReadOnlySpan<uint> ids, Span<int> partCounts, Span<T> buffer, AcmPosing posing)
        where T : unmanaged where TRaw : unmanaged
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(partCounts.Length, ids.Length);
        using var world = handle.Share();
        nuint count;
        fixed (uint* firstId = ids) fixed (int* counts = partCounts) fixed (T* first = buffer)
            Check(pose(world, &posing, firstId, (nuint)ids.Length, (uint*)counts, (TRaw*)first, (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    private static AcmWorld* Create(AcmSettings settings)
    {
        AcmWorld* world;
        Check(acm_world_new(&settings, &world));
        return world;
    }
}
