using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

// The local player, and its messages to the server.
public sealed unsafe partial class World
{
    /// <summary>Gives the local player a key or any other input. Movement keys, the run key and abilities can come before the player does.</summary>
    /// <returns><see cref="Status.Ok"/>, or the retail client's reason for refusing.</returns>
    public Status PlayerInput(in Input input)
    {
        using var world = handle.Lend();
        fixed (AcmInput* raw = &input.Raw) return Check(acm_world_player_input(world, raw));
    }

    /// <summary>Walks the local player in a straight line to within some metres of a point, by pressing its own keys.</summary>
    public Status WalkTo(Location point, float within)
    {
        using var world = handle.Lend();
        AcmLocation raw = point.Raw;
        return Check(acm_world_walk_to(world, &raw, within));
    }

    /// <summary>The same, to an object's body. It is refused if there is no such object.</summary>
    public Status WalkTo(uint target, float within)
    {
        using var world = handle.Lend();
        return Check(acm_world_walk_to_object(world, target, within));
    }

    /// <summary>Takes the oldest message for the server, in the first part of <paramref name="buffer"/>. Call it each frame until it returns none.</summary>
    /// <param name="actions">The host's count of its game actions of every kind. A game action adds one to it, and takes that as its number.</param>
    /// <param name="buffer">Room for the bytes. A message that does not fit throws, and is kept.</param>
    public Span<byte> DrainOutgoing(scoped ref uint actions, Span<byte> buffer)
    {
        using var world = handle.Lend();
        nuint count;
        fixed (uint* counter = &actions) fixed (byte* first = buffer)
            Check(acm_world_drain_outgoing(world, counter, first, (nuint)buffer.Length, &count));
        return buffer[..(int)count];
    }

    /// <summary>Deletes every object and forgets who the player is, as the server's log-off message does. Call it when the connection is lost.</summary>
    public void Reset()
    {
        using var world = handle.Lend();
        Check(acm_world_reset(world));
    }

    /// <summary>Tells the server that the player is out of portal space, for a world with <see cref="Settings.ReportsArrival"/> off.</summary>
    public void ReportArrival()
    {
        using var world = handle.Lend();
        Check(acm_world_report_arrival(world));
    }

    /// <summary>Says which cells are visible from the indoor cell that the player is in, that one included, and whether the outdoors is.</summary>
    public void SetVisibleCells(ReadOnlySpan<uint> cells, bool seesOutside)
    {
        using var world = handle.Lend();
        fixed (uint* first = cells) Check(acm_world_set_visible_cells(world, first, (nuint)cells.Length, Flag(seesOutside)));
    }
}
