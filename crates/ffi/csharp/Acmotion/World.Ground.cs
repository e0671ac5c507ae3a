using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

// What objects walk on: the game's landblocks, or a host's heights.
public sealed unsafe partial class World
{
    // The handle holds it, since that lives through every call even where this object does not.
    private Heights? OwnHeights => (Heights?)handle.Companion;

    /// <summary>Has objects walk on the host's own ground, in place of any landblocks.</summary>
    /// <param name="height">
    /// It is given the metres east and north of the map's south-west corner, which in cell 0 are a position's own x and y, and must not use
    /// this world. Where it is not finite, and indoors, the ground is level. So it is if it throws, and the next step throws that when it is over.
    /// </param>
    public void SetHeights(Func<double, double, double> height)
    {
        ArgumentNullException.ThrowIfNull(height);
        using var world = handle.Lend();
        var heights = new Heights(height);
        handle.Companion = heights;
        Check(acm_world_set_heights(world, &Heights.At, heights.Context));
    }

    /// <summary>Says that there is a map, given the record 0x13000000. A body then waits until its landblock is added or given up. <see cref="LoadWaiting"/> does all this by itself.</summary>
    public void OfferMap(ReadOnlySpan<byte> region)
    {
        using var world = handle.Lend();
        fixed (byte* first = region) Check(acm_world_offer_map(world, first, (nuint)region.Length));
    }

    /// <summary>The landblocks to fetch, each as 0xXXYYFFFF.</summary>
    public uint[] NeededLandblocks() => List(Shared<uint>(acm_world_needed_landblocks));

    /// <summary>Adds a landblock from its bytes in the cell file. It is dropped once nothing is near it.</summary>
    public void AddLandblock(ReadOnlySpan<byte> bytes)
    {
        using var world = handle.Lend();
        fixed (byte* first = bytes) Check(acm_world_add_landblock(world, first, (nuint)bytes.Length));
    }

    /// <summary>Says that a landblock will not come, so that the ground there is level.</summary>
    public void MarkLandblockUnavailable(uint landblock)
    {
        using var world = handle.Lend();
        Check(acm_world_mark_landblock_unavailable(world, landblock));
    }

    /// <summary>The terrain's height under a point, if it is within a landblock that is loaded.</summary>
    public float? TerrainHeight(Location point)
    {
        using var world = handle.Share();
        AcmLocation raw = point.Raw;
        float height;
        Check(acm_world_terrain_height(world, &raw, &height));
        return float.IsNaN(height) ? null : height;
    }

    /// <summary>The message that goes with a NoGround event, given its value. It names the file and the fault.</summary>
    public string WhyNoGround(uint landblock) =>
        Text(Shared<byte>((world, text, capacity, count) => acm_world_why_no_ground(world, landblock, text, capacity, count)));

    /// <summary>Stands between the library and a host's function, because an exception must not cross the library.</summary>
    private sealed class Heights
    {
        private readonly Func<double, double, double> height;
        // It is weak, so that a function that holds its world does not keep that alive.
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        internal Heights(Func<double, double, double> height) =>
            (this.height, self) = (height, GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection));

        ~Heights() => self.Free();

        internal void* Context => (void*)GCHandle.ToIntPtr(self);

        [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
        internal static double At(void* context, double east, double north)
        {
            var heights = (Heights)GCHandle.FromIntPtr((nint)context).Target!;
            try
            {
                return heights.height(east, north);
            }
            catch (Exception error)
            {
                heights.failure ??= ExceptionDispatchInfo.Capture(error);
                return double.NaN;
            }
        }

        internal void Rethrow() => Interlocked.Exchange(ref failure, null)?.Throw();
    }
}
