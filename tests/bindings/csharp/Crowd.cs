using System.Diagnostics;
using System.Text.Json;

namespace Acmotion.Tests;

/// <summary>The crowd workload of docs/performance.md, through the wrapper.</summary>
internal static class Crowd
{
    private const uint Period = 30;

    internal static readonly Movement[] States =
    [
        State(MotionCommand.Ready, 1), State(MotionCommand.Ready, 1),
        State(MotionCommand.WalkForward, 1), State(MotionCommand.WalkForward, 1, turn: -1),
        State(MotionCommand.RunForward, 1.5f), State(MotionCommand.RunForward, 2.5f),
        State(MotionCommand.RunForward, 2, turn: 1.5f), State(MotionCommand.Ready, 1, turn: 1),
    ];

    internal static void Run(Dat dat, uint actors, uint ticks)
    {
        // A throwaway crowd has the methods compiled before the clock starts.
        Measure(dat, 1, 2);
        Console.WriteLine(JsonSerializer.Serialize(Measure(dat, actors, ticks)));
    }

    private static object Measure(Dat dat, uint actors, uint ticks)
    {
        using var world = new World();
        var body = new Body(0x09000001);
        world.Load(dat, body);
        for (uint id = 0; id < actors; id++) world.Spawn(id, new Spawn(body));
        var events = new MotionEvent[64];
        while (!world.DrainEvents(events).IsEmpty) { }

        long states = 0, hooks = 0, completed = 0, stateTime = 0, tickTime = 0;
        for (uint tick = 0; tick < ticks; tick++)
        {
            long start = Stopwatch.GetTimestamp();
            for (uint id = tick % Period; id < actors; id += Period, states++) world.Obey(id, States[Pick(id, tick)]);
            long middle = Stopwatch.GetTimestamp();
            world.Step(1f / 30);
            while (world.DrainEvents(events) is { IsEmpty: false } batch)
            {
                foreach (ref readonly MotionEvent happened in batch)
                {
                    hooks += happened.Kind == EventKind.Hook ? 1 : 0;
                    completed += happened.Kind == EventKind.Done ? 1 : 0;
                }
            }
            tickTime += Stopwatch.GetTimestamp() - middle;
            stateTime += middle - start;
        }

        ObjectState[] crowd = world.Objects(new ObjectState[actors]).ToArray();
        double nanoseconds = 1e9 / Stopwatch.Frequency;
        return new
        {
            actors, ticks, threads = 1, states, hooks, completed,
            substates = crowd.CountBy(state => Commands.Name(state.Substate)).ToDictionary(),
            mean_distance = crowd.Average(state => (double)state.Position.Origin.Length()),
            ns_per_actor_tick = tickTime * nanoseconds / actors / ticks,
            ns_per_state = stateTime * nanoseconds / states,
        };
    }

    internal static int Pick(ulong actor, ulong tick)
    {
        ulong z = (actor * 300 + tick + 1) * 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return (int)((z ^ (z >> 31)) >> 61);
    }

    private static Movement State(MotionCommand forward, float speed, float? turn = null) => Movement.State(new()
    {
        Forward = forward, ForwardSpeed = speed, Turn = turn is null ? 0 : MotionCommand.TurnRight, TurnSpeed = turn ?? 1,
    });
}
