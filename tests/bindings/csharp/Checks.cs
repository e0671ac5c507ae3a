using System.Numerics;
using System.Runtime.CompilerServices;

namespace Acmotion.Tests;

/// <summary>What the wrapper adds to the C interface. A failure throws.</summary>
internal static class Checks
{
    private static readonly Body Human = new(0x09000001, 0x02000001);

    internal static void Run(Dat dat)
    {
        Action<World, Dat>[] checks =
        [
            FramesAllocateNothing, RotationsAreThoseOfSystemNumerics, DecodedUpdatesArrive, ErrorsThrowAndRefusalsDoNot,
            SnapshotsCarryOverToAnotherWorld, RequestsCarryFlagsAndStamps, InitialisersKeepTheDefaults,
            CyclesAreTimed, OverlappingCallsThrow, ThreadsTimeAtOnce, FiguresHoldTheWorldStill, AHeightFunctionMayThrow,
        ];
        foreach (var check in checks)
        {
            using var world = new World();
            world.Load(dat, Human);
            world.Spawn(1, new Spawn(Human) { Local = true, Abilities = Abilities.FromSkills(200, 100, 0.5f) });
            check(world, dat);
            Console.WriteLine($"ok {check.Method.Name}");
        }
    }

    private static void FramesAllocateNothing(World world, Dat dat)
    {
        var clock = new StepClock();
        uint actions = 0;
        world.SetHeights((east, north) => north / 100);
        world.Spawn(2, new Spawn(Human));
        byte[] stateMessage = Convert.FromHexString("4cf7000002000000000001000100000000003d0000000000");
        int Frame(ushort number)
        {
            world.Apply(1, number % 40 < 20 ? Input.Press(MotionCommand.WalkForward) : Input.Release(MotionCommand.WalkForward));
            Expect(world.Apply(1, Input.StartInterpreted(MotionCommand.SlashHigh)) > Status.Ok);
            world.Receive(stateMessage);
            var run = Movement.State(new() { Forward = MotionCommand.RunForward });
            world.Receive(2, new Update(UpdateKind.Motion, new(Movement: number, Control: 1)) { Movement = run }, [new(MotionCommand.Wave, 1)]);
            world.Obey(2, run);
            world.Update(0.02);
            world.Step(0.02f);
            world.EndStep(world.BeginStep(0.02f, stackalloc Move[2]));
            world.Place(1, world.Objects(stackalloc ObjectState[world.Count])[0].Position);
            world.Pose([1, 2], stackalloc int[2], stackalloc Transform[2 * world[1].PartCount]);
            world.Pose([1], stackalloc int[1], stackalloc Matrix4x4[world[1].PartCount], new(Smooth: true, world.Lead));
            world.EncodeReport(1, ReportKind.State, number, stackalloc byte[512]);
            world.PlayerInput(Input.MouseTurn(0));
            clock.Advance(0.05);
            Span<byte> message = stackalloc byte[512];
            while (!world.DrainOutgoing(ref actions, message).IsEmpty) { }
            foreach (Figure figure in world.Figures(0, smooth: true)) Expect(figure.Matrices.Length == figure.Parts.Length);
            int hooks = 0;
            foreach (MotionEvent happened in world.DrainEvents(stackalloc MotionEvent[64]))
                hooks += happened.Kind == EventKind.Hook && happened.Hook.Values[0] >= 0 ? 1 : 0;
            return hooks;
        }

        Frame(1);
        long before = GC.GetAllocatedBytesForCurrentThread();
        int hooks = 0;
        for (ushort number = 2; number < 300; number++) hooks += Frame(number);
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        Expect(hooks > 0 && actions > 0);
    }

    private static void RotationsAreThoseOfSystemNumerics(World world, Dat dat)
    {
        var west = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
        world.Place(1, new(0, Vector3.Zero, west));
        world.Spawn(2, new Spawn(Human));
        world.Apply(1, Input.Start(MotionCommand.WalkForward));
        world.Apply(2, Input.Start(MotionCommand.WalkForward));
        world.Update(1);
        Vector3 north = world[2].Position.Origin;
        Expect(north.Y > 1 && Vector3.Distance(world[1].Position.Origin, Vector3.Transform(north, west)) < 1e-4);

        Transform part = world.Pose([1], [0], new Transform[64])[1];
        Matrix4x4 matrix = world.Pose([1], [0], new Matrix4x4[64])[1];
        Expect(Matrix4x4.Decompose(matrix, out _, out Quaternion rotation, out Vector3 origin));
        Expect(origin == part.Origin && Math.Abs(Quaternion.Dot(rotation, part.Rotation)) > 0.9999);
    }

    private static void DecodedUpdatesArrive(World world, Dat dat)
    {
        var there = new Position(0xA9B40001, new(5, 6, 0), Quaternion.Identity);
        world.Place(1, there);
        var create = new Update(UpdateKind.Create, new(Instance: 3)) { Body = new(0x09000003), Creature = true, Position = there };
        Expect(world.Receive(7, create) == Receipt.Deferred);
        Expect(world.NeededRecords() is [0x09000003] && world.LoadWaiting(dat) == 0 && world[7].Position == there);

        var goal = new Location(there.Cell, new(5, 10, 0));
        world.Obey(7, Movement.MoveTo(MotionCommand.NonCombat, goal, new() { DistanceToObject = 1 }, runRate: 1));
        for (int step = 0; step < 300; step++) world.Step(1f / 30);
        Expect(Vector3.Distance(world[7].Position.Origin, goal.Origin) < 1.1);

        var twitch = new Update(UpdateKind.Motion, new(Instance: 3, Movement: 1)) { Movement = Movement.State(new()) };
        Expect(world.Receive(7, twitch, [new(MotionCommand.Twitch4, stamp: 1)]) == Receipt.Applied);
        Expect(world.StatusText(7).Contains("Twitch4 completes in"));
        Expect(world.Receive(7, twitch) == Receipt.Dropped);
    }

    private static void ErrorsThrowAndRefusalsDoNot(World world, Dat dat)
    {
        world.Apply(1, Input.Start(MotionCommand.SwordCombat));
        Expect(world.Apply(1, Input.Start(MotionCommand.Sitting)) == Status.SitInCombat);
        Expect(Throws<MotionException>(() => world.Step(float.NaN)).Status == Status.BadNumber);
        Expect(Throws<MotionException>(() => world.Apply(1, default)).Status == Status.BadArgument);
        Expect(Throws<MotionException>(() => world.Pose([1], [0], new Transform[1])).Status == Status.ShortBuffer);
        Expect(Throws<MotionException>(() => world.Spawn(2, new Spawn(new(0x09000002)))).Message.Contains("0x09000002"));
        Expect(Throws<MotionException>(() => Dat.FromBytes("PK"u8)).Status == Status.BadData);
        Throws<ArgumentOutOfRangeException>(() => world.Pose([1, 1], [0], new Transform[64]));
        Expect(world.Remove(1) && !world.Remove(1));
        Expect(Throws<MotionException>(() => _ = world[1]).Status == Status.UnknownObject);
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Step(0));
    }

    private static void SnapshotsCarryOverToAnotherWorld(World world, Dat dat)
    {
        world.Apply(1, Input.Start(MotionCommand.Wave));
        byte[] snapshot = world.Snapshot();
        using World empty = new(), sibling = world.CreateSibling();
        Expect(empty.MissingForSnapshot(snapshot).Contains(Human.Table) && empty.Missing(Human).Contains(Human.Setup));
        Expect(Throws<MotionException>(() => empty.Restore(snapshot)).Status == Status.MissingRecords);
        empty.Restore(snapshot, dat);
        sibling.Restore(snapshot);
        Expect(empty.Player == 1 && empty.StatusText(1) == world.StatusText(1) && sibling.StatusText(1) == world.StatusText(1));
    }

    private static void RequestsCarryFlagsAndStamps(World world, Dat dat)
    {
        world.Apply(1, Input.StartInterpreted(MotionCommand.WalkForward).WithFlags(0));
        Expect(world[1].Substate == MotionCommand.WalkForward && world[1].State.Forward == MotionCommand.Ready);
        byte[] before = world.Snapshot();
        byte[] After(ushort stamp)
        {
            world.Restore(before);
            world.Apply(1, Input.Start(MotionCommand.Wave).WithStamp(stamp));
            return world.EncodeReport(1, ReportKind.State, 1, new byte[256]).ToArray();
        }
        Expect(After(7).SequenceEqual(After(7)) && !After(7).SequenceEqual(After(8)));
    }

    private static void InitialisersKeepTheDefaults(World world, Dat dat)
    {
        Expect(new Spawn { Body = Human } == new Spawn(Human));
        Expect(new Update { Kind = UpdateKind.Create } is { Scale: 1 } update && update.Physics == new Spawn().Physics);
    }

    private static void CyclesAreTimed(World world, Dat dat)
    {
        Timing run = world.Time(Human, MotionCommand.NonCombat, MotionCommand.RunForward);
        Expect(run.Period > 0 && run.Velocity.Y > 1 && run.CycleHooks.Count > 0);
        Expect(!run.Holds && world.Time(Human, MotionCommand.NonCombat, MotionCommand.Sitting, speed: 0).Holds);
        Expect(!run.MissingLink && world.Time(Human, MotionCommand.NonCombat, MotionCommand.TurnRight).MissingLink);
        Expect(Throws<MotionException>(() => world.Time(Human, MotionCommand.NonCombat, MotionCommand.SlashHigh)).Status == Status.NoRoute);
    }

    private static void OverlappingCallsThrow(World world, Dat dat)
    {
        using var caught = new CancellationTokenSource(TimeSpan.FromMinutes(1));
        int overlaps = 0;
        void StepUntilCaught()
        {
            try
            {
                while (!caught.IsCancellationRequested) world.Step(0.02f);
            }
            catch (InvalidOperationException)
            {
                Interlocked.Increment(ref overlaps);
                caught.Cancel();
            }
        }

        var other = new Thread(StepUntilCaught);
        other.Start();
        StepUntilCaught();
        other.Join();
        Expect(overlaps > 0 && world.Count == 1);
    }

    private static void ThreadsTimeAtOnce(World world, Dat dat)
    {
        double Slash() => world.Time(Human, MotionCommand.SwordCombat, MotionCommand.SlashHigh).Seconds;
        double alone = Slash();
        using var together = new Barrier(8);
        void Ask()
        {
            together.SignalAndWait();
            for (int call = 0; call < 5000; call++) Expect(Slash() == alone);
        }
        Task.WaitAll(Enumerable.Range(0, 8).Select(_ => Task.Factory.StartNew(Ask, TaskCreationOptions.LongRunning)));
        world.Step(0.02f);
    }

    private static void FiguresHoldTheWorldStill(World world, Dat dat)
    {
        int parts = 0;
        foreach (Figure figure in world.Figures(0))
        {
            Throws<InvalidOperationException>(() => world.Remove(1));
            Expect(world[figure.Id].Local);
            world.Dispose();
            parts += figure.Parts.Length;
            Expect(figure.Matrices[^1].M44 == 1);
        }
        Expect(parts > 0);
        Throws<ObjectDisposedException>(() => world.Step(0));
    }

    private static void AHeightFunctionMayThrow(World world, Dat dat)
    {
        world.PlayerInput(Input.Press(MotionCommand.WalkForward));
        world.SetHeights((east, north) => world.Now);
        Throws<InvalidOperationException>(() => world.Step(0.1f));
        world.SetHeights((east, north) => 2);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        world.Step(0.1f);
        Expect(Math.Abs(world[1].Position.Origin.Z - 2) < 0.01);
    }

    private static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds) throw new InvalidOperationException($"not so: {claim}");
    }

    private static T Throws<T>(Action call, [CallerArgumentExpression(nameof(call))] string text = "") where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"nothing was thrown by {text}");
    }
}
