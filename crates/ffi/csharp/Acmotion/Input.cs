using static Acmotion.Interop;

namespace Acmotion;

/// <summary>A request, a key or a piece of news, for <see cref="World.Apply"/> or <see cref="World.PlayerInput"/>.</summary>
public readonly unsafe struct Input
{
    private static readonly AcmInput Usual = Init<AcmInput>(&Native.acm_input_init);

    internal readonly AcmInput Raw;

    private Input(InputKind kind, AcmInput raw) => Raw = raw with { kind = (uint)kind };

    /// <summary>Start a motion as a key would, adjusted for direction and the run key.</summary>
    public static Input Start(MotionCommand command, float speed = 1, HoldKey hold = HoldKey.Current) =>
        new(InputKind.Start, Motion(command, speed, hold));
    /// <summary>Start exactly this motion.</summary>
    public static Input StartInterpreted(MotionCommand command, float speed = 1) => new(InputKind.StartInterpreted, Motion(command, speed));
    /// <summary>Stop what <see cref="Start"/> started.</summary>
    public static Input Stop(MotionCommand command, HoldKey hold = HoldKey.Current) => new(InputKind.Stop, Motion(command, 1, hold));
    /// <summary>Stop exactly this motion.</summary>
    public static Input StopInterpreted(MotionCommand command) => new(InputKind.StopInterpreted, Motion(command));
    /// <summary>Stop moving on every axis.</summary>
    public static Input StopCompletely => new(InputKind.StopCompletely, Usual);
    /// <summary>Go to an object.</summary>
    public static Input MoveTo(uint target, MoveParams? how = null) => new(InputKind.MoveToObject, Move(how) with { target = target });
    /// <summary>Go to a point.</summary>
    public static Input MoveTo(Location target, MoveParams? how = null) => new(InputKind.MoveToPosition, Move(how) with { location = target.Raw });
    /// <summary>Face an object.</summary>
    public static Input TurnTo(uint target, MoveParams? how = null) => new(InputKind.TurnToObject, Move(how) with { target = target });
    /// <summary>Face a heading, in degrees clockwise from north.</summary>
    public static Input TurnToHeading(float degrees, MoveParams? how = null) =>
        new(InputKind.TurnToHeading, Move((how ?? new()) with { DesiredHeading = degrees }));
    /// <summary>Stay at arm's length from an object for a second.</summary>
    public static Input StickTo(uint target) => new(InputKind.StickTo, Usual with { target = target });

    /// <summary>The player pressed a key. Running is WalkForward with the run key held.</summary>
    public static Input Press(MotionCommand command, HoldKey hold = HoldKey.Current) => new(InputKind.Press, Motion(command, 1, hold));
    /// <summary>The player released a movement key.</summary>
    public static Input Release(MotionCommand command) => new(InputKind.Release, Motion(command));
    /// <summary>The run key went down or up.</summary>
    public static Input HoldRun(bool down) => new(InputKind.HoldRun, Usual with { value = Flag(down) });
    /// <summary>The option "run by default" changed. While it is on, the run key means walking.</summary>
    public static Input RunByDefault(bool on) => new(InputKind.RunByDefault, Usual with { value = Flag(on) });
    /// <summary>The auto-run key was pressed, which turns auto-run on or off.</summary>
    public static Input AutoRun => new(InputKind.AutoRun, Usual);
    /// <summary>Escape was pressed: it cancels a charge, or else halts the player.</summary>
    public static Input Escape => new(InputKind.Escape, Usual);
    /// <summary>The player casts a spell, which halts it.</summary>
    public static Input Cast => new(InputKind.Cast, Usual);
    /// <summary>The player begins an attack, which cancels a charge and halts it.</summary>
    public static Input Attack => new(InputKind.Attack, Usual);
    /// <summary>The window lost the keyboard, so every key is up.</summary>
    public static Input LoseFocus => new(InputKind.LoseFocus, Usual);
    /// <summary>The player asked to log off. Keys are ignored until the next PlayerCreate.</summary>
    public static Input LogOff => new(InputKind.LogOff, Usual);
    /// <summary>Mouse look began or ended. In it, the turn keys sidestep.</summary>
    public static Input MouseLook(bool on) => new(InputKind.MouseLook, Usual with { value = Flag(on) });
    /// <summary>How far the mouse moved to the right in this frame of mouse look; 0.75 is a full turn.</summary>
    public static Input MouseTurn(float extent) => new(InputKind.MouseTurn, Usual with { extent = extent });
    /// <summary>The left button went down in mouse look, or came up.</summary>
    public static Input MouseWalk(bool down) => new(InputKind.MouseWalk, Usual with { value = Flag(down) });
    /// <summary>Take control back from the server, and press the held keys again.</summary>
    public static Input TakeControl => new(InputKind.TakeControl, Usual);
    /// <summary>The jump key went down.</summary>
    public static Input ChargeJump => new(InputKind.ChargeJump, Usual);
    /// <summary>The jump key came up, as long after it went down as the world's clock says.</summary>
    public static Input FinishJump => new(InputKind.FinishJump, Usual);
    /// <summary>Forget the charge, as opening the chat line does.</summary>
    public static Input CancelJump => new(InputKind.CancelJump, Usual);
    /// <summary>The jump key came up after this many seconds.</summary>
    public static Input ReleaseJump(float seconds) => new(InputKind.ReleaseJump, Usual with { extent = seconds });
    /// <summary>Jump with exactly this extent, from 0 to 1.</summary>
    public static Input Jump(float extent) => new(InputKind.Jump, Usual with { extent = extent });

    /// <summary>The object's footing changed between steps.</summary>
    public static Input SetContact(Contact contact) => new(InputKind.Contact, Usual with { value = (uint)contact });
    /// <summary>The object was put into the world, with this footing.</summary>
    public static Input EnterWorld(Contact contact) => new(InputKind.EnterWorld, Usual with { value = (uint)contact });
    /// <summary>The object was taken out of the world.</summary>
    public static Input LeaveWorld => new(InputKind.LeaveWorld, Usual);
    /// <summary>The object left its cell, as when it is picked up. Nothing that it was doing is ended.</summary>
    public static Input TakeOut => new(InputKind.TakeOut, Usual);
    /// <summary>The object has grown or shrunk to this size, relative to its model's.</summary>
    public static Input SetScale(float scale) => new(InputKind.SetScale, Usual with { extent = scale });
    /// <summary>The host teleported the object.</summary>
    public static Input Teleport => new(InputKind.Teleport, Usual);
    /// <summary>Replace the physics state word.</summary>
    public static Input SetPhysics(PhysicsState state) => new(InputKind.SetPhysics, Usual with { value = (uint)state });
    /// <summary>The object is, or is no longer, the one that this client controls.</summary>
    public static Input SetLocal(bool local) => new(InputKind.SetLocal, Usual with { value = Flag(local) });
    /// <summary>Skills or burden changed.</summary>
    public static Input SetAbilities(Abilities abilities) => new(InputKind.SetAbilities, Usual with { abilities = abilities.Raw });
    /// <summary>Stamina reached or left 0: take up the new run rate now.</summary>
    public static Input Exhaustion => new(InputKind.Exhaustion, Usual);

    /// <summary>The same start, stop or move, with these flags in place of the usual <c>new MoveParams().Flags</c>. Keys have none.</summary>
    public Input WithFlags(MoveFlags flags) => new((InputKind)Raw.kind, Raw with { @params = Raw.@params with { flags = (uint)flags } });
    /// <summary>The same start, with the stamp that an action is recorded with in the low 15 bits. Keys have none.</summary>
    public Input WithStamp(ushort stamp) => new((InputKind)Raw.kind, Raw with { stamp = stamp });

    private static AcmInput Motion(MotionCommand command, float speed = 1, HoldKey hold = HoldKey.Current) =>
        Usual with { command = (uint)command, hold = (uint)hold, @params = Usual.@params with { speed = speed } };

    private static AcmInput Move(MoveParams? how) => Usual with { @params = (how ?? new()).Raw };
}
