using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// Each struct here is its native one and nothing more, so that the library fills spans of them in place.
#pragma warning disable CS0649

namespace Acmotion;

/// <summary>An effect on an animation's frame. Whatever its type lacks is 0.</summary>
public readonly struct Hook
{
    private readonly AcmHook raw;

    internal Hook(in AcmHook raw) => this.raw = raw;

    /// <summary>Its type.</summary>
    public HookKind Kind => (HookKind)raw.kind;
    /// <summary>The animation.</summary>
    public uint Animation => raw.animation;
    /// <summary>The frame.</summary>
    public uint Frame => raw.frame;
    /// <summary>0 fires either way, 1 only forwards and -1 only backwards.</summary>
    public int Direction => raw.direction;
    /// <summary>The wave, the sound type, the mesh, the physics script or the emitter's definition.</summary>
    public uint Id => raw.id;
    /// <summary>The part, which is not checked against any setup.</summary>
    public uint Part => raw.part;
    /// <summary>What later hooks call a particle emitter.</summary>
    public uint Handle => raw.handle;
    /// <summary>The switch of Ethereal, NoDraw and SetLight; 0 is off.</summary>
    public uint On => raw.on;
    /// <summary>The payload's floats, in the order of the game's files. The manual lists them by type.</summary>
    [UnscopedRef]
    public unsafe ReadOnlySpan<float> Values => MemoryMarshal.CreateReadOnlySpan(ref Unsafe.AsRef(in raw).values[0], 7);
}

/// <summary>Something that happened to an object. Its kind says which properties are set.</summary>
public readonly struct MotionEvent
{
    private readonly AcmEvent raw;

    /// <summary>What happened.</summary>
    public EventKind Kind => raw.kind;
    /// <summary>The object.</summary>
    public uint Id => raw.id;
    /// <summary>What finished or was refused.</summary>
    public MotionCommand Command => (MotionCommand)raw.command;
    /// <summary>Why something was refused or cancelled.</summary>
    public Status Status => raw.status;
    /// <summary>A flag, a code, a cost or a record.</summary>
    public uint Value => raw.value;
    /// <summary>A heading, an extent or a volume.</summary>
    public float Amount => raw.amount;
    /// <summary>The hook and its payload.</summary>
    public Hook Hook => new(raw.hook);
    /// <summary>Where the object is put.</summary>
    public Position Position => raw.position;
    /// <summary>Metres a second.</summary>
    public Vector3 Velocity => raw.velocity;
    /// <summary>Radians a second.</summary>
    public Vector3 Spin => raw.spin;
    /// <summary>What became of the message of a Packet event.</summary>
    public Receipt Receipt => (Receipt)raw.value;
    /// <summary>Why it was dropped, if it was.</summary>
    public DropReason DropReason => (DropReason)raw.command;
    /// <summary>The limit of a Hazard event.</summary>
    public Hazard Hazard => (Hazard)raw.value;
    /// <summary>How the walk of a WalkEnded event ended.</summary>
    public WalkOutcome WalkOutcome => (WalkOutcome)raw.value;
    /// <summary>The object of a Struck event, or 0 for the ground.</summary>
    public uint StruckObject => raw.command;
}

/// <summary>An object at one moment.</summary>
public readonly struct ObjectState
{
    private readonly AcmObject raw;

    /// <summary>Its id.</summary>
    public uint Id => raw.id;
    /// <summary>Its footing.</summary>
    public Contact Contact => raw.contact;
    /// <summary>Where it is.</summary>
    public Position Position => raw.position;
    /// <summary>What it is trying to do.</summary>
    public MotionState State => new(raw.state);
    /// <summary>The stance that its table is in; 0 without a table.</summary>
    public MotionCommand Style => (MotionCommand)raw.style;
    /// <summary>The substate whose cycle is queued.</summary>
    public MotionCommand Substate => (MotionCommand)raw.substate;
    /// <summary>The number of its requests that have not completed.</summary>
    public int Pending => (int)raw.pending;
    /// <summary>The number of parts in its pose.</summary>
    public int PartCount => (int)raw.part_count;
    /// <summary>The animation that is playing, or 0.</summary>
    public uint Animation => raw.animation;
    /// <summary>The fractional position in that animation.</summary>
    public double Frame => raw.frame;
    /// <summary>The object that holds it, or 0.</summary>
    public uint Holder => raw.holder;
    /// <summary>The holding location of its holder's setup at which it hangs: 1 is the right hand.</summary>
    public uint HoldingLocation => raw.holding_location;
    /// <summary>The record in which to look up the types of its sounds, or 0.</summary>
    public uint SoundTable => raw.sound_table;
    /// <summary>Its physics state word.</summary>
    public PhysicsState Physics => (PhysicsState)raw.physics;
    /// <summary>Its size, relative to its model's.</summary>
    public float Scale => raw.scale;
    /// <summary>Whether it is the character that this client controls.</summary>
    public bool Local => raw.local != 0;
    /// <summary>Whether it is in a cell that the player cannot see, and so is neither stepped nor drawn.</summary>
    public bool OutOfSight => raw.out_of_sight != 0;
    /// <summary>Whether it stands still for the records of an object that one of its messages names.</summary>
    public bool Loading => raw.loading != 0;
    /// <summary>Its body's metres a second, in world axes. Root motion is no part of it.</summary>
    public Vector3 Velocity => raw.velocity;
    /// <summary>Its body's radians a second, in world axes.</summary>
    public Vector3 Spin => raw.spin;
}

/// <summary>Where one object wants to go in this step. The host corrects <see cref="To"/> and <see cref="Contact"/>.</summary>
public struct Move
{
    private AcmMove raw;

    /// <summary>The object.</summary>
    public readonly uint Id => raw.id;
    /// <summary>Where it was.</summary>
    public readonly Position From => raw.from;
    /// <summary>Where its motion takes it.</summary>
    public Position To { readonly get => raw.to; set => raw.to = value; }
    /// <summary>Its footing, as it was until the host says otherwise.</summary>
    public Contact Contact { readonly get => (Contact)raw.contact; set => raw.contact = (uint)value; }
}

/// <summary>A hook and when it fires.</summary>
/// <param name="Seconds">Seconds after the request, or into the lap.</param>
/// <param name="Hook">The hook and its payload.</param>
public readonly record struct TimedHook(double Seconds, Hook Hook);

/// <summary>What a request does between being made and completing, at scale 1.</summary>
public sealed class Timing
{
    private readonly AcmTiming raw;

    internal Timing(AcmTiming raw, AcmTimedHook[] hooks)
    {
        TimedHook[] Where(uint inCycle) =>
            [.. hooks.Where(timed => timed.in_cycle == inCycle).Select(timed => new TimedHook(timed.seconds, new(timed.hook)))];
        (this.raw, Hooks, CycleHooks) = (raw, Where(0), Where(1));
    }

    /// <summary>Whether it never completes. Test this before <see cref="Seconds"/>.</summary>
    public bool Holds => raw.holds != 0;
    /// <summary>Whether it changes the stance or the substate with no link to play, so that <see cref="Seconds"/> is no measure of an animation.</summary>
    public bool MissingLink => raw.missing_link != 0;
    /// <summary>The seconds until it completes; infinity if it holds.</summary>
    public double Seconds => raw.seconds;
    /// <summary>The hooks that fire until then, in order.</summary>
    public IReadOnlyList<TimedHook> Hooks { get; }
    /// <summary>Its root motion, in the axes that the object started with.</summary>
    public Transform Displacement => new(raw.displacement);
    /// <summary>The seconds of one lap of the cycle that it leaves looping; 0 for an action or a held frame.</summary>
    public double Period => raw.period;
    /// <summary>The hooks of one lap, such as footsteps.</summary>
    public IReadOnlyList<TimedHook> CycleHooks { get; }
    /// <summary>The cycle's mean velocity, in the object's own axes.</summary>
    public Vector3 Velocity => raw.velocity;
    /// <summary>The cycle's mean turn rate, in radians a second: a turn to the right is negative.</summary>
    public float TurnRate => raw.turn_rate;
}

/// <summary>A motion as the ACE server measures it, which is not quite what plays.</summary>
/// <param name="AnimationLength"><c>GetAnimationLength</c>: the seconds of the link; 0 if the table has none.</param>
/// <param name="CycleLength"><c>GetCycleLength</c>: the seconds of the cycle; 0 if the table has none.</param>
/// <param name="AttackFrames"><c>GetAttackFrames</c>: each attack's place, as a fraction of the link's frames.</param>
public sealed record AceTiming(float AnimationLength, float CycleLength, IReadOnlyList<float> AttackFrames);
