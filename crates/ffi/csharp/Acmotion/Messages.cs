using System.Numerics;
using static Acmotion.Interop;

namespace Acmotion;

/// <summary>A stance and three axes of movement. A new one is standing still, out of combat.</summary>
/// <remarks>Speeds are signed multipliers: backwards and left are negative.</remarks>
public readonly record struct MotionState
{
    /// <summary>Standing still, out of combat.</summary>
    public MotionState() : this(Movement.Usual.state) { }

    internal MotionState(in AcmMotionState raw)
    {
        Style = (MotionCommand)raw.style;
        (Forward, ForwardSpeed) = ((MotionCommand)raw.forward, raw.forward_speed);
        (Sidestep, SidestepSpeed) = ((MotionCommand)raw.sidestep, raw.sidestep_speed);
        (Turn, TurnSpeed) = ((MotionCommand)raw.turn, raw.turn_speed);
    }

    /// <summary>The stance.</summary>
    public MotionCommand Style { get; init; }
    /// <summary>The forward command, or a posture; Ready when idle.</summary>
    public MotionCommand Forward { get; init; }
    /// <summary>The speed of <see cref="Forward"/>.</summary>
    public float ForwardSpeed { get; init; }
    /// <summary>The sidestep command, or 0.</summary>
    public MotionCommand Sidestep { get; init; }
    /// <summary>The speed of <see cref="Sidestep"/>.</summary>
    public float SidestepSpeed { get; init; }
    /// <summary>The turn command, or 0.</summary>
    public MotionCommand Turn { get; init; }
    /// <summary>The speed of <see cref="Turn"/>.</summary>
    public float TurnSpeed { get; init; }

    internal AcmMotionState Raw => new()
    {
        style = (uint)Style, forward = (uint)Forward, forward_speed = ForwardSpeed,
        sidestep = (uint)Sidestep, sidestep_speed = SidestepSpeed, turn = (uint)Turn, turn_speed = TurnSpeed,
    };
}

/// <summary>A one-shot motion in a state's list.</summary>
/// <param name="command">What to play.</param>
/// <param name="stamp">A 15-bit counter that tells a resent action from a new one.</param>
/// <param name="speed">How fast.</param>
/// <param name="autonomous">Whether the object's own client started it.</param>
public readonly struct MotionAction(MotionCommand command, ushort stamp, float speed = 1, bool autonomous = false)
{
    internal readonly AcmAction Raw = new() { command = (uint)command, stamp = stamp, speed = speed, autonomous = (ushort)Flag(autonomous) };
}

/// <summary>The parameters of a move-to or a turn-to. A new one has retail's defaults.</summary>
public readonly record struct MoveParams()
{
    /// <summary>What the mover may do.</summary>
    public MoveFlags Flags { get; init; } = (MoveFlags)Movement.Usual.@params.flags;
    /// <summary>How near counts as arrived.</summary>
    public float DistanceToObject { get; init; } = Movement.Usual.@params.distance_to_object;
    /// <summary>How far counts as having got away.</summary>
    public float MinDistance { get; init; } = Movement.Usual.@params.min_distance;
    /// <summary>How far from the start the mover gives up.</summary>
    public float FailDistance { get; init; } = Movement.Usual.@params.fail_distance;
    /// <summary>The speed of each motion that is played.</summary>
    public float Speed { get; init; } = Movement.Usual.@params.speed;
    /// <summary>The distance left beyond which the mover runs.</summary>
    public float WalkRunThreshold { get; init; } = Movement.Usual.@params.walk_run_threshold;
    /// <summary>The heading to end on, in degrees clockwise from north.</summary>
    public float DesiredHeading { get; init; } = Movement.Usual.@params.desired_heading;

    internal AcmMoveParams Raw => new()
    {
        flags = (uint)Flags, distance_to_object = DistanceToObject, min_distance = MinDistance, fail_distance = FailDistance,
        speed = Speed, walk_run_threshold = WalkRunThreshold, desired_heading = DesiredHeading,
    };
}

/// <summary>The body of a movement message. A state's actions are passed beside it, as a span.</summary>
public readonly unsafe struct Movement
{
    internal static readonly AcmMovement Usual = ReadUsual();

    internal readonly AcmMovement Raw;

    private Movement(AcmMovement raw) => Raw = raw;

    /// <summary>A whole state, perhaps with an object to stick to. The header's stance is the state's own unless given.</summary>
    public static Movement State(in MotionState state, uint sticky = 0, bool longJump = false, MotionCommand style = 0) =>
        new(Usual with { state = state.Raw, target = sticky, long_jump = Flag(longJump), style = (uint)style });

    /// <summary>Go to an object, or to a point if it is unknown.</summary>
    public static Movement MoveTo(MotionCommand style, uint target, Location fallback, in MoveParams how, float runRate) =>
        new(Order(MovementKind.MoveToObject, style, how) with { target = target, location = fallback.Raw, run_rate = runRate });

    /// <summary>Go to a point.</summary>
    public static Movement MoveTo(MotionCommand style, Location target, in MoveParams how, float runRate) =>
        new(Order(MovementKind.MoveToPosition, style, how) with { location = target.Raw, run_rate = runRate });

    /// <summary>Face an object, or a heading if it is unknown.</summary>
    public static Movement TurnTo(MotionCommand style, uint target, float fallbackHeading, in MoveParams how) =>
        new(Order(MovementKind.TurnToObject, style, how) with { target = target, heading = fallbackHeading });

    /// <summary>Face the parameters' desired heading.</summary>
    public static Movement TurnTo(MotionCommand style, in MoveParams how) => new(Order(MovementKind.TurnToHeading, style, how));

    internal AcmMovement With(MotionAction* actions, int count) => Raw with { actions = (AcmAction*)actions, action_count = (uint)count };

    private static AcmMovement Order(MovementKind kind, MotionCommand style, in MoveParams how) =>
        Usual with { kind = (uint)kind, style = (uint)style, @params = how.Raw };

    private static AcmMovement ReadUsual()
    {
        AcmMovement usual;
        Check(Native.acm_movement_init(&usual));
        return usual;
    }
}

/// <summary>The numbers that say whether a message is stale. Each counts messages or changes of its kind.</summary>
public readonly record struct Sequences(
    ushort Instance = 0, ushort Movement = 0, ushort Control = 0, ushort Position = 0,
    ushort Teleport = 0, ushort Force = 0, ushort State = 0, ushort Vector = 0)
{
    internal AcmSequences Raw => new()
    {
        instance = Instance, movement = Movement, control = Control, position = Position,
        teleport = Teleport, force = Force, state = State, vector = Vector,
    };
}

/// <summary>An object that a new one holds.</summary>
/// <param name="Id">The held object.</param>
/// <param name="Location">The holding location at which it hangs.</param>
public readonly record struct Child(uint Id, uint Location);

/// <summary>A mesh in place of a part's own.</summary>
/// <param name="Mesh">The mesh.</param>
/// <param name="Part">The part.</param>
public readonly record struct PartSwap(uint Mesh, byte Part);

/// <summary>A server's message that the host has decoded.</summary>
/// <param name="Kind">The message, which says which properties are read.</param>
/// <param name="Sequences">Those of the numbers that the message has.</param>
public readonly unsafe record struct Update(UpdateKind Kind, Sequences Sequences)
{
    private static readonly AcmUpdate Usual = Init<AcmUpdate>(&Native.acm_update_init);

    /// <summary>The defaults, with no kind.</summary>
    public Update() : this(default, default) { }

    /// <summary>What to do.</summary>
    public Movement? Movement { get; init; }
    /// <summary>Whether the object's own client started the movement.</summary>
    public bool Autonomous { get; init; }
    /// <summary>Where the object is.</summary>
    public Position? Position { get; init; }
    /// <summary>Whether it is on the ground there.</summary>
    public bool Grounded { get; init; }
    /// <summary>The setup's placement to show if nothing is playing.</summary>
    public uint Placement { get; init; }
    /// <summary>The physics state word.</summary>
    public PhysicsState Physics { get; init; } = (PhysicsState)Usual.physics;
    /// <summary>Metres a second, in world axes.</summary>
    public Vector3 Velocity { get; init; }
    /// <summary>Radians a second, in world axes.</summary>
    public Vector3 Spin { get; init; }
    /// <summary>The records of a new object.</summary>
    public Body Body { get; init; }
    /// <summary>Whether the item type has the creature bit.</summary>
    public bool Creature { get; init; }
    /// <summary>The object that holds it, or 0.</summary>
    public uint Parent { get; init; }
    /// <summary>Its size, relative to the model's.</summary>
    public float Scale { get; init; } = Usual.scale;
    /// <summary>The holding location of its parent's setup at which it hangs: 1, the default, is the right hand.</summary>
    public uint Location { get; init; } = Usual.location;
    /// <summary>The objects that it holds.</summary>
    public ReadOnlyMemory<Child> Children { get; init; }
    /// <summary>The meshes to put in, in order.</summary>
    public ReadOnlyMemory<PartSwap> PartSwaps { get; init; }
    /// <summary>The appearance sequence number.</summary>
    public ushort Appearance { get; init; }
    /// <summary>As sent, if it was.</summary>
    public float? Friction { get; init; }
    /// <summary>As sent, if it was.</summary>
    public float? Elasticity { get; init; }
    /// <summary>From 0 for solid to 1 for invisible.</summary>
    public float Translucency { get; init; }
    /// <summary>The record in which the host looks up its types of sound.</summary>
    public uint SoundTable { get; init; }
    /// <summary>The record that chooses its scripts by type.</summary>
    public uint ScriptTable { get; init; }
    /// <summary>A script, or a type of script, such as a new object's default.</summary>
    public uint Script { get; init; }
    /// <summary>That type's intensity, or a volume.</summary>
    public float Intensity { get; init; }
    /// <summary>A type of sound.</summary>
    public uint Sound { get; init; }

    internal AcmUpdate Raw(AcmMovement* movement, AcmPosition* position, Child* children, PartSwap* swaps) => Usual with
    {
        kind = (uint)Kind, sequences = Sequences.Raw, autonomous = Flag(Autonomous), grounded = Flag(Grounded),
        movement = Movement is null ? null : movement, position = Position is null ? null : position,
        placement = Placement, physics = (uint)Physics, velocity = Velocity, spin = Spin,
        table = Body.Table, setup = Body.Setup, creature = Flag(Creature), parent = Parent, scale = Scale,
        location = Location, children = (AcmChild*)children, child_count = (uint)Children.Length,
        appearance = Appearance, part_swaps = (AcmPartSwap*)swaps, part_swap_count = (uint)PartSwaps.Length,
        friction = Friction ?? float.NaN, elasticity = Elasticity ?? float.NaN, translucency = Translucency,
        sound_table = SoundTable, script_table = ScriptTable, script = Script, intensity = Intensity, sound = Sound,
    };
}
