using System.Collections;
using System.Globalization;
using System.Numerics;

namespace Acmotion.Tests;

/// <summary>Plays a conformance script through the wrapper. ../README.md gives both formats.</summary>
internal sealed class Conformance(Dat dat, World world)
{
    private Queue<string> words = new();
    private byte[] saved = [];

    internal static void Run(Dat dat, string script)
    {
        using var world = new World();
        var runner = new Conformance(dat, world);
        Console.Out.NewLine = "\n";
        foreach (string line in File.ReadLines(script).Where(line => line is not ("" or ['#', ..])))
        {
            Console.WriteLine($"> {line}");
            runner.words = new(line.Split(' '));
            runner.Play(runner.Text());
            runner.PrintEvents();
        }
    }

    private static void Print(string label, params object[] values) => Console.WriteLine(label + Hex(values));

    private static string Hex(object value) => value switch
    {
        uint word => $" {word:x8}",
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
    private double Wide() => double.Parse(Text(), CultureInfo.InvariantCulture);
    private float Real() => (float)Wide();
    private MotionCommand Command() => Commands.Parse(Text());
    private Body Body() => new(Whole(), Whole());
    private Vector3 Vector() => new(Real(), Real(), Real());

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
            default: Print("result", world.Apply(Whole(), ReadInput(op))); break;
        }
    }

    private Input ReadInput(string op) => op switch
    {
        "press" => Input.Press(Command()),
        "release" => Input.Release(Command()),
        "run" => Input.HoldRun(Whole() != 0),
        "start" => Input.Start(Command(), Real()),
        "stop" => Input.Stop(Command()),
        "jump" => Input.Jump(Real()),
        "contact" => Input.SetContact(Text() == "air" ? Contact.Air : Contact.Ground),
        "move-to" => Input.MoveTo(new Location(Whole(), Vector())),
        "chase" => Input.MoveTo(Whole()),
        _ => throw new InvalidDataException($"no operation is called {op}"),
    };

    private void Spawn(uint id, Body body, string kind)
    {
        var position = new Position(Whole(), Vector(), new() { W = Real(), X = Real(), Y = Real(), Z = Real() });
        world.Spawn(id, new Spawn(body) { Position = position, Local = kind == "player", Creature = kind != "object" });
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
                    EventKind.Packet => ("packet", [e.Value]),
                    EventKind.NeedsRecord => ("needs-record", [e.Value]),
                    EventKind.SendState => ("send-state", []),
                    EventKind.Created => ("created", []),
                    EventKind.Deleted => ("deleted", []),
                    _ => ("other", Array.Empty<object>()),
                };
                Print(label, e.Id, fields);
            }
        }
        Console.Write(world.DrainExplanations());
    }
}
