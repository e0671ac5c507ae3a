using System.Numerics;
using static Acmotion.Interop;

namespace Acmotion;

internal partial struct AcmVec3
{
    public static implicit operator Vector3(AcmVec3 v) => new(v.x, v.y, v.z);
    public static implicit operator AcmVec3(Vector3 v) => new() { x = v.X, y = v.Y, z = v.Z };
}

// The game's files put the scalar first, and System.Numerics puts it last.
internal partial struct AcmQuat
{
    public static implicit operator Quaternion(AcmQuat q) => new(q.x, q.y, q.z, q.w);
    public static implicit operator AcmQuat(Quaternion q) => new() { w = q.W, x = q.X, y = q.Y, z = q.Z };
}

internal partial struct AcmPosition
{
    public static implicit operator Position(AcmPosition p) => new(p.cell, p.origin, p.rotation);
    public static implicit operator AcmPosition(Position p) => new() { cell = p.Cell, origin = p.Origin, rotation = p.Rotation };
}

/// <summary>A point in the world and a facing. +X is east, +Y north and +Z up.</summary>
/// <param name="Cell">The cell. Its top two bytes are the landblock's x and y.</param>
/// <param name="Origin">Metres from the landblock's corner.</param>
/// <param name="Rotation">The facing.</param>
public readonly record struct Position(uint Cell, Vector3 Origin, Quaternion Rotation);

/// <summary>A point in the world.</summary>
/// <param name="Cell">The cell.</param>
/// <param name="Origin">Metres from the landblock's corner.</param>
public readonly record struct Location(uint Cell, Vector3 Origin)
{
    internal AcmLocation Raw => new() { cell = Cell, origin = Origin };
}

/// <summary>A rotation and then a translation.</summary>
public readonly struct Transform
{
    private readonly AcmTransform raw;

    internal Transform(AcmTransform raw) => this.raw = raw;

    /// <summary>The translation.</summary>
    public Vector3 Origin => raw.origin;
    /// <summary>The rotation.</summary>
    public Quaternion Rotation => raw.rotation;
}

/// <summary>The records that an object is made from; 0 is none.</summary>
/// <param name="Table">The motion table. Without one, a body takes its setup's own.</param>
/// <param name="Setup">The model.</param>
public readonly record struct Body(uint Table, uint Setup = 0);

/// <summary>What the host knows about a character's speed and strength.</summary>
/// <param name="RunRate">The run rate; with 0, the last that the server sent is used.</param>
/// <param name="JumpSkill">The Jump skill.</param>
/// <param name="Load">Burden as a fraction of capacity.</param>
/// <param name="PkTimer">Whether it is a player killer within 20 s of an attack.</param>
public readonly record struct Abilities(float RunRate, uint JumpSkill = 0, float Load = 0, bool PkTimer = false)
{
    /// <summary>The abilities of a character with these skills and this load.</summary>
    public static unsafe Abilities FromSkills(uint runSkill, uint jumpSkill, float load)
    {
        float rate;
        Check(Native.acm_run_rate(runSkill, load, &rate));
        return new(rate, jumpSkill, load);
    }

    internal AcmAbilities Raw => new() { run_rate = RunRate, jump_skill = JumpSkill, load = Load, pk_timer = Flag(PkTimer) };
}

/// <summary>Commands' names in either numbering. The names in <see cref="MotionCommand"/> are the final one's.</summary>
public static unsafe class Commands
{
    /// <summary>Finds a command from its name, in any letter case, or from its number in hex.</summary>
    public static MotionCommand Parse(string name, Numbering numbering = Numbering.Final)
    {
        uint command;
        fixed (byte* text = Terminated(name)) Check(Native.acm_command_parse((uint)numbering, text, &command));
        return (MotionCommand)command;
    }

    /// <summary>A command's name, or its number in hex if it has none.</summary>
    public static string Name(MotionCommand command, Numbering numbering = Numbering.Final) =>
        Text((text, capacity, count) => Native.acm_command_name((uint)numbering, (uint)command, text, capacity, count));
}

/// <summary>How a world plays.</summary>
public sealed unsafe record Settings
{
    private static readonly AcmSettings Usual = Init<AcmSettings>(&Native.acm_settings_init);

    /// <summary>Whether to follow the September 2013 client where the default differs from it.</summary>
    public bool StrictRetail { get; init; }
    /// <summary>How far below the end of its range reversed playback starts; 0 for the usual value.</summary>
    public double FrameEpsilon { get; init; }
    /// <summary>The command numbers of the tables and the messages.</summary>
    public Numbering Numbering { get; init; }
    /// <summary>Whether animations keep their poses, as by default. Servers and bots load faster without.</summary>
    public bool Poses { get; init; } = Usual.poses != 0;
    /// <summary>Whether the world moves bodies over the ground and through the air, as by default. A host with physics of its own turns it off.</summary>
    public bool FlatGround { get; init; } = Usual.flat_ground != 0;
    /// <summary>Whether objects over 96 m from the local player stand still, as by default.</summary>
    public bool LimitRange { get; init; } = Usual.limit_range != 0;
    /// <summary>The most objects that messages may bring the world to.</summary>
    public ulong MaxObjects { get; init; } = Usual.max_objects;
    /// <summary>Whether animations' hooks change objects' scale, translucency, state and spin, as by default.</summary>
    public bool HooksAct { get; init; } = Usual.hooks_act != 0;
    /// <summary>Whether the server's objects are deleted after 25 s out of sight, as by default.</summary>
    public bool Forgets { get; init; } = Usual.forgets != 0;
    /// <summary>Whether the server is told at once that the player is out of portal space, as by default.</summary>
    public bool ReportsArrival { get; init; } = Usual.reports_arrival != 0;

    internal AcmSettings Raw => Usual with
    {
        strict_retail = Flag(StrictRetail), frame_epsilon = FrameEpsilon, numbering = (uint)Numbering, poses = Flag(Poses),
        flat_ground = Flag(FlatGround), limit_range = Flag(LimitRange), max_objects = MaxObjects,
        hooks_act = Flag(HooksAct), forgets = Flag(Forgets), reports_arrival = Flag(ReportsArrival),
    };
}

/// <summary>What a new object is: by default a remote creature standing at the origin, facing north.</summary>
/// <param name="Body">Its records, which must be loaded.</param>
public readonly unsafe record struct Spawn(Body Body)
{
    private static readonly AcmSpawn Usual = Init<AcmSpawn>(&Native.acm_spawn_init);

    /// <summary>The defaults, with no body.</summary>
    public Spawn() : this(default(Body)) { }

    /// <summary>Where it is.</summary>
    public Position Position { get; init; } = Usual.position;
    /// <summary>Whether it is a creature. Doors and scenery are not.</summary>
    public bool Creature { get; init; } = Usual.creature != 0;
    /// <summary>Whether it is the character that this client controls.</summary>
    public bool Local { get; init; }
    /// <summary>Its size, relative to its model's.</summary>
    public float Scale { get; init; } = Usual.scale;
    /// <summary>Its physics state word.</summary>
    public PhysicsState Physics { get; init; } = (PhysicsState)Usual.physics;
    /// <summary>Its footing.</summary>
    public Contact Contact { get; init; }
    /// <summary>Its skills and burden.</summary>
    public Abilities Abilities { get; init; }

    internal AcmSpawn Raw => Usual with
    {
        table = Body.Table, setup = Body.Setup, position = Position, creature = Flag(Creature), local = Flag(Local),
        scale = Scale, physics = (uint)Physics, contact = (uint)Contact, abilities = Abilities.Raw,
    };
}

/// <summary>How to pose: by default, retail's whole frames at each object's position.</summary>
/// <param name="Smooth">Whether to blend between frames. It never changes the simulation.</param>
/// <param name="Ahead">The seconds to look ahead, for drawing between steps: usually <see cref="World.Lead"/>.</param>
/// <param name="OwnAxes">Whether the parts are in the object's own axes, and not in its landblock's.</param>
/// <param name="MoveAhead">Whether each object is also moved by its offset that far ahead, so that it glides evenly. With own axes, use <see cref="World.OffsetAhead"/>.</param>
public readonly record struct Posing(bool Smooth = false, float Ahead = 0, bool OwnAxes = false, bool MoveAhead = false)
{
    internal unsafe AcmPosing Raw =>
        new() { size = (uint)sizeof(AcmPosing), smooth = Flag(Smooth), ahead = Ahead, own_axes = Flag(OwnAxes), move_ahead = Flag(MoveAhead) };
}
