using System.Diagnostics;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;

namespace Acmotion.Tests;

/// <summary>The frame workload of docs/performance.md, through the wrapper.</summary>
internal static class Frame
{
    private const uint Movers = 60, Hertz = 144, Town = 0xA9B4FFFF;

    internal static void Run(Dat dat, byte[] scene, uint frames, bool smooth)
    {
        // The first run has the methods compiled before the clock starts.
        Measure(dat, scene, frames, smooth);
        Console.WriteLine(JsonSerializer.Serialize(Measure(dat, scene, frames, smooth)));
    }

    private static object Measure(Dat dat, byte[] scene, uint frames, bool smooth)
    {
        using var world = new World();
        world.Restore(scene, dat);
        (var events, var message) = (new MotionEvent[64], new byte[512]);
        uint actions = 0;
        long changed = 0, start = Stopwatch.GetTimestamp();
        for (uint frame = 0; frame < frames; frame++)
        {
            uint due = frame % Hertz, mover = 1 + due / 2;
            if (due % 2 == 0 && mover <= Movers) world.Obey(mover, Crowd.States[Crowd.Pick(mover, frame / Hertz)]);
            world.Update(1.0 / Hertz);
            while (!world.DrainOutgoing(ref actions, message).IsEmpty) { }
            while (!world.DrainEvents(events).IsEmpty) { }
            foreach (Figure figure in world.Figures(Town, smooth)) changed += figure.HasChanged && !figure.Matrices.IsEmpty ? 1 : 0;
        }
        TimeSpan time = Stopwatch.GetElapsedTime(start);

        uint sum = 0x811C9DC5;
        foreach (Figure figure in world.Figures(Town, smooth))
        {
            foreach (uint word in MemoryMarshal.Cast<Matrix4x4, uint>(figure.Matrices)) sum = (sum ^ word) * 0x01000193;
        }
        return new { us_per_frame = time.TotalMicroseconds / frames, changed_per_frame = (double)changed / frames, checksum = $"{sum:x8}" };
    }
}
