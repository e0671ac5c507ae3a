using System.Numerics;
using Acmotion;

if (args is not [var path])
{
    Console.Error.WriteLine("error: give the path of client_portal.dat or of the game's folder");
    return 1;
}
try
{
    using var dat = Dat.Open(path);
    var human = new Body(Table: 0x09000001, Setup: 0x02000001);
    Server(dat, human);
    Client(dat, human);
    return 0;
}
catch (MotionException error)
{
    Console.Error.WriteLine($"error: {error.Message}");
    return 1;
}

// A server asks how long an attack takes and when it lands. It needs no objects and no poses.
static void Server(Dat dat, Body human)
{
    using var world = new World(new Settings { Poses = false });
    world.Load(dat, human);
    Timing slash = world.Time(human, MotionCommand.SwordCombat, MotionCommand.SlashHigh, speed: 1.5f);
    Console.WriteLine($"SlashHigh takes {slash.Seconds:F3} s");
    foreach (TimedHook hit in slash.Hooks.Where(timed => timed.Hook.Kind == HookKind.Attack))
        Console.WriteLine($"  part {hit.Hook.Part} hits at {hit.Seconds:F3} s");
}

// A client steps a crowd at 60 frames a second, and draws it. The frames allocate nothing.
static void Client(Dat dat, Body human)
{
    using var world = new World();
    world.Load(dat, human);
    uint[] ids = [.. Enumerable.Range(1, 200).Select(id => (uint)id)];
    foreach (uint id in ids)
    {
        world.Spawn(id, new Spawn(human) { Position = new(0xA9B40001, new(id % 20, id / 20, 0), Quaternion.Identity) });
        world.Obey(id, Movement.State(new() { Forward = MotionCommand.RunForward, ForwardSpeed = 1 + id / 200f }));
    }

    var events = new MotionEvent[64];
    int sounds = 0, parts = 0;
    for (int frame = 0; frame < 120; frame++)
    {
        world.Update(1.0 / 60);
        while (world.DrainEvents(events) is { IsEmpty: false } batch)
        {
            foreach (ref readonly MotionEvent happened in batch)
                if (happened is { Kind: EventKind.Hook, Hook.Kind: HookKind.SoundTable }) sounds++;
        }
        parts = 0;
        // A renderer draws each part's Mesh with figure.Matrices[part.Index].
        foreach (Figure figure in world.Figures(around: 0xA9B40001, smooth: true)) parts += figure.Parts.Length;
    }
    Console.WriteLine($"{world.Count} runners made {sounds} sounds, with {parts} parts to draw");
    Console.WriteLine($"the first ran {world[1].Position.Origin.Y:F2} m north");
}
