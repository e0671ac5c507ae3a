using System.Collections;
using System.Globalization;
using System.Numerics;

namespace Acmotion.Tests;

/// <summary>Plays a conformance script through the wrapper. ../README.md gives both formats.</summary>
internal sealed class Conformance(Dat dat) : IDisposable
{
    private readonly StepClock clock = new();
    private World world = new();
    private uint actions;
    private MotionEvent jumped;
    private Queue<string> words = new();
    private byte[] saved = [];

    internal static void Run(Dat dat, string script)
    {
        using var runner = new Conformance(dat);
        Console.Out.NewLine = "\n";
        foreach (string line in File.ReadLines(script).Where(line => line is not ("" or ['#', ..])))
        {
            Console.WriteLine($"> {line}");
            runner.words = new(line.Split(' '));
            runner.Play(runner.Text());
            runner.PrintEvents();
        }
    }

    public void Dispose() => world.Dispose();

    private static void Print(string label, params object[] values) => Console.WriteLine(label + Hex(values));

    private static string Hex(object value) => value switch
    {
        uint word => $" {word:x8}",
        bool flag => Hex(flag ? 1 : 0),
        int word => $" {word:x8}",
        Enum code => Hex(Convert.ToUInt32(code, CultureInfo.InvariantCulture)),
        float real => Hex(BitConverter.SingleToUInt32Bits(real)),
        double real => Hex((uint)(BitConverter.DoubleToUInt64Bits(real) >> 32), (uint)BitConverter.DoubleToUInt64Bits(real)),
        Vector3 v => Hex(v.X, v.Y, v.Z),
        Quaternion q => Hex(q.W, q.X, q.Y, q.Z),
        Matrix4x4 m => Hex(Enumerable.Range(0, 16).Select(at => m[at / 4, at % 4])),
        Transform t => Hex(t.Origin, t.Rotation),
        Position p => Hex(p.Cell, p.Origin, p.Rotation),
        Hook h => Hex(h.Animation, h.Frame, h.Kind, h.Direction, h.Id, h.Part, h.Handle, h.On, h.Values.ToArray()),
        _ => string.Concat(((IEnumerable)value).Cast<object>().Select(Hex)),
    };

    private static string Hex(object first, params object[] rest) => Hex(first) + Hex((object)rest);

    private string Text() => words.Dequeue();
    private uint Whole() => Text() is var text && text is ['0', 'x', ..] ? Convert.ToUInt32(text, 16) : Convert.ToUInt32(text, 10);
    private bool Flag() => Whole() != 0;
    private double Wide() => double.Parse(Text(), CultureInfo.InvariantCulture);
    private float Real() => (float)Wide();
    private MotionCommand Command() => Commands.Parse(Text());
    private Body Body() => new(Whole(), Whole());
    private Vector3 Vector() => new(Real(), Real(), Real());
    private Location Location() => new(Whole(), Vector());

    private void Play(string op)
    {
        switch (op)
        {
            case "load": world.Load(dat, Body()); break;
            case "load-waiting":
                Print("needed", world.NeededRecords());
                world.LoadWaiting(dat);
                break;
            case "spawn": Spawn(Whole(), Body(), Text()); break;
            case "remove": world.Remove(Whole()); break;
            case "message": Print("receipt", world.Receive(Convert.FromHexString(Text()))); break;
            case "state":
                world.Obey(Whole(), Movement.State(new() { Style = Command(), Forward = Command(), ForwardSpeed = Real(), Turn = Command(), TurnSpeed = Real() }));
                break;
            case "step" or "update" or "collide": Advance(op, Whole(), Wide(), op == "collide" ? Real() : 0); break;
            case "pose": PrintPoses(Whole()); break;
            case "save":
                saved = world.Snapshot();
                Console.WriteLine($"snapshot {Convert.ToHexStringLower(saved)}");
                break;
            case "restore": world.Restore(saved); break;
            case "time":
                Timing timing = world.Time(Body(), Command(), Command(), Real());
                Print("timing", timing.Seconds, timing.Displacement);
                foreach (TimedHook timed in timing.Hooks) Print("timed", timed.Seconds, timed.Hook);
                break;
            case "explain": world.SetExplaining(Whole() != 0); break;
            case "status": Console.WriteLine(world.StatusText(Whole())); break;
            case "new":
                world.Dispose();
                world = new(new() { HooksAct = Flag(), Forgets = Flag(), ReportsArrival = Flag() });
                break;
            case "record": world.AddRecord(Convert.FromHexString(Text())); break;
            case "cache": world.CacheRecord(dat.Read(Whole())); break;
            case "offer-map": world.OfferMap(dat.Read(0x13000000)); break;
            case "add-landblock": world.AddLandblock(dat.Read(Whole())); break;
            case "no-landblock": world.MarkLandblockUnavailable(Whole()); break;
            case "landblocks": Print("needed", world.NeededLandblocks()); break;
            case "terrain": Print("height", world.TerrainHeight(Location()) ?? -1); break;
            case "heights":
                (double x, double y, double low, double high) = (Wide(), Wide(), Wide(), Wide());
                world.SetHeights((east, north) => east > x && north > y ? high : low);
                break;
            case "walk": Print("result", world.WalkTo(Location(), Real())); break;
            case "follow": Print("result", world.WalkTo(Whole(), Real())); break;
            case "reset": world.Reset(); break;
            case "arrive":
                Print("in-portal-space", world.InPortalSpace);
                world.ReportArrival();
                break;
            case "visible": world.SetVisibleCells([Whole()], Flag()); break;
            case "throw": world.Throw(Whole(), Vector(), Vector()); break;
            case "overlap": world.SetOverlapping(Whole(), Flag()); break;
            case "object":
                ObjectState o = world[Whole()];
                Print("object", o.Holder, o.HoldingLocation, o.SoundTable, o.Physics, o.Scale, o.Contact == Contact.Absent, o.Local, o.OutOfSight, o.Loading, o.Velocity, o.Spin);
                break;
            case "figures": PrintFigures(world.Figures(Whole(), Flag())); break;
            case "figures-after": PrintFigures(world.Figures(lead: Real(), around: Whole(), smooth: Flag())); break;
            case "clock": Print("steps", clock.Advance(Wide()).ToArray(), clock.Lead); break;
            case "report": PrintReport(Whole(), Enum.Parse<ReportKind>(Text(), ignoreCase: true)); break;
            case "ace":
                AceTiming ace = world.AceTiming(Body(), Command(), Command(), Real());
                Print("ace", ace.AnimationLength, ace.CycleLength, ace.AttackFrames);
                break;
            case "receive":
                (uint times, uint receiver, Update update) = (Whole(), Whole(), ReadUpdate(Text()));
                for (; times > 0; times--) Print("receipt", world.Receive(receiver, update));
                break;
            default: Print("result", Whole() is var id and > 0 ? world.Apply(id, ReadInput(op)) : world.PlayerInput(ReadInput(op))); break;
        }
    }

    private void PrintReport(uint id, ReportKind kind) =>
        Console.WriteLine($"report {Convert.ToHexStringLower(world.EncodeReport(id, kind, 7, new byte[512], jumped))}");

    private static void PrintFigures(Figures figures)
    {
        foreach (Figure figure in figures)
        {
            Print("figure", figure.Id, figure.Cell, figure.Matrices.Length, figure.HasChanged, figure.HasNewParts);
            foreach (Part part in figure.Parts) Print("part", part.Index, part.Mesh, part.Translucency, figure.Matrices[part.Index]);
        }
    }

    private Update ReadUpdate(string kind) => kind switch
    {
        "player" => new(UpdateKind.Player, default),
        "log-off" => new(UpdateKind.LogOff, default),
        "portal" => new(UpdateKind.PlayerTeleport, new(Teleport: (ushort)Whole())),
        "create" => ReadDescription(Body()),
        "parent" => new(UpdateKind.Parent, new(Position: (ushort)Whole())) { Parent = Whole(), Location = Whole(), Placement = Whole() },
        "pickup" => new(UpdateKind.Pickup, new(Position: (ushort)Whole())),
        "appearance" => new(UpdateKind.Appearance, default) { Appearance = (ushort)Whole(), PartSwaps = new PartSwap[] { new(Part: (byte)Whole(), Mesh: Whole()) } },
        "script" => new(UpdateKind.PlayScript, default) { Script = Whole() },
        "script-type" => new(UpdateKind.PlayScriptType, default) { Script = Whole(), Intensity = Real() },
        "sound" => new(UpdateKind.Sound, default) { Sound = Whole(), Intensity = Real() },
        _ => throw new InvalidDataException($"no update is called {kind}"),
    };

    private Update ReadDescription(Body body)
    {
        var update = new Update(UpdateKind.Create, default)
        {
            Body = body, Creature = body.Table != 0, Physics = (PhysicsState)Whole(), Position = new(Whole(), Vector(), Quaternion.Identity),
        };
        while (words.TryDequeue(out string? field))
        {
            update = field switch
            {
                "velocity" => update with { Velocity = Vector() },
                "parent" => update with { Parent = Whole(), Location = Whole() },
                "child" => update with { Children = new Child[] { new(Whole(), Whole()) } },
                "surface" => update with { Friction = Real(), Elasticity = Real() },
                "translucency" => update with { Translucency = Real() },
                "tables" => update with { SoundTable = Whole(), ScriptTable = Whole() },
                "script" => update with { Script = Whole(), Intensity = Real() },
                _ => throw new InvalidDataException($"no field is called {field}"),
            };
        }
        return update;
    }

    private Input ReadInput(string op) => op switch
    {
        "press" => Input.Press(Command()),
        "release" => Input.Release(Command()),
        "run" => Input.HoldRun(Flag()),
        "run-by-default" => Input.RunByDefault(Flag()),
        "mouse-look" => Input.MouseLook(Flag()),
        "mouse-walk" => Input.MouseWalk(Flag()),
        "mouse-turn" => Input.MouseTurn(Real()),
        "set-scale" => Input.SetScale(Real()),
        "auto-run" => Input.AutoRun,
        "escape" => Input.Escape,
        "cast" => Input.Cast,
        "attack" => Input.Attack,
        "lose-focus" => Input.LoseFocus,
        "log-off" => Input.LogOff,
        "charge-jump" => Input.ChargeJump,
        "finish-jump" => Input.FinishJump,
        "cancel-jump" => Input.CancelJump,
        "take-out" => Input.TakeOut,
        "start" => Input.Start(Command(), Real()),
        "stop" => Input.Stop(Command()),
        "jump" => Input.Jump(Real()),
        "contact" => Input.SetContact(Text() == "air" ? Contact.Air : Contact.Ground),
        "move-to" => Input.MoveTo(Location()),
        "chase" => Input.MoveTo(Whole()),
        _ => throw new InvalidDataException($"no operation is called {op}"),
    };

    private void Spawn(uint id, Body body, string kind)
    {
        var position = new Position(Whole(), Vector(), new() { W = Real(), X = Real(), Y = Real(), Z = Real() });
        world.Spawn(id, new Spawn(body) { Position = position, Local = kind == "player", Creature = kind is "player" or "creature", Contact = kind == "absent" ? Contact.Absent : Contact.Ground });
    }

    private void Advance(string op, uint count, double seconds, float wall)
    {
        for (; count > 0; count--)
        {
            if (op == "step") world.Step((float)seconds);
            else if (op == "update") world.Update(seconds);
            else Collide((float)seconds, wall);
            PrintEvents();
            foreach (ObjectState state in world.Objects(new ObjectState[world.Count])) Print("at", state.Id, state.Position);
        }
    }

    private void Collide(float seconds, float wall)
    {
        Span<Move> moves = world.BeginStep(seconds, new Move[world.Count]);
        foreach (ref Move move in moves)
        {
            Print("move", move.Id, move.To);
            move.To = move.To with { Origin = move.To.Origin with { Y = Math.Min(move.To.Origin.Y, wall) } };
        }
        world.EndStep(moves);
    }

    private void PrintPoses(uint id)
    {
        int parts = world[id].PartCount;
        var smooth = new Posing(Smooth: true, world.Lead);
        foreach (Transform part in world.Pose([id], [0], new Transform[parts], smooth with { Smooth = false })) Print("whole", part);
        foreach (Transform part in world.Pose([id], [0], new Transform[parts], smooth)) Print("smooth", part);
        foreach (Matrix4x4 part in world.Pose([id], [0], new Matrix4x4[parts], smooth with { MoveAhead = true })) Print("matrix", part);
        Print("ahead", world.OffsetAhead(id, world.Lead));
    }

    private void PrintEvents()
    {
        while (world.DrainEvents(new MotionEvent[3]) is { IsEmpty: false } batch)
        {
            foreach (MotionEvent e in batch)
            {
                (string label, object[] fields) = e.Kind switch
                {
                    EventKind.Hook => ("hook", [e.Hook]),
                    EventKind.Done => ("done", [e.Command, e.Value]),
                    EventKind.Refused => ("refused", [e.Command, e.Status]),
                    EventKind.SetHeading => ("set-heading", [e.Amount]),
                    EventKind.Place => ("place", [e.Position]),
                    EventKind.Launch => ("launch", [e.Velocity]),
                    EventKind.MoveEnded => ("move-ended", [e.Status]),
                    EventKind.Jumped => ("jumped", [e.Amount, e.Velocity, e.Value]),
                    EventKind.Packet => ("packet", [e.Receipt, e.DropReason]),
                    EventKind.Hazard => ("hazard", [e.Hazard]),
                    EventKind.ScriptHook => ("script-hook", [e.Value, e.Hook]),
                    EventKind.Sound => ("sound", [e.Value, e.Amount]),
                    EventKind.SetVelocity => ("set-velocity", [e.Velocity, e.Value, e.Spin]),
                    EventKind.Struck => ("struck", [e.StruckObject, e.Value]),
                    EventKind.WalkEnded => ("walk-ended", [e.WalkOutcome]),
                    EventKind.PortalSpace => ("portal-space", [e.Value]),
                    EventKind.NoGround => ("no-ground", [e.Value]),
                    EventKind.Teleported => ("teleported", []),
                    EventKind.ServerControl => ("server-control", []),
                    EventKind.PlayerControl => ("player-control", []),
                    EventKind.Reset => ("reset", []),
                    EventKind.NeedsRecord => ("needs-record", [e.Value]),
                    EventKind.SendState => ("send-state", []),
                    EventKind.Created => ("created", []),
                    EventKind.Deleted => ("deleted", []),
                    _ => ("other", Array.Empty<object>()),
                };
                Print(label, e.Id, fields);
                if (e.Kind == EventKind.NoGround) Console.WriteLine(world.WhyNoGround(e.Value));
                if (e.Kind == EventKind.Jumped) jumped = e;
            }
        }
        uint before = actions;
        while (world.DrainOutgoing(ref actions, new byte[512]) is { IsEmpty: false } message) Console.WriteLine($"send {Convert.ToHexStringLower(message)}");
        if (actions != before) Print("actions", actions);
        Console.Write(world.DrainExplanations());
    }
}
