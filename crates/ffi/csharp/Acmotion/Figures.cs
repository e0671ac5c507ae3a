using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

public sealed unsafe partial class World
{
    private AcmFigure[] figures = [];

    /// <summary>Every object that can be seen, held ones included, for one <c>foreach</c>. Within it, the world can be read but not changed.</summary>
    /// <param name="around">A cell or a landblock, such as the camera's, whose corner is the origin.</param>
    /// <param name="smooth">Whether to show everything as it was 1/30 s ago, between the last two steps. Retail moves nothing between steps.</param>
    /// <param name="lead">For a host that times the steps itself, the seconds since the last one.</param>
    public Figures Figures(uint around, bool smooth = false, float? lead = null) => new(this, around, smooth, lead);

    internal Figures.Enumerator Draw(uint around, bool smooth, float? lead)
    {
        Lease<AcmWorld> world = handle.Lend();
        try
        {
            nuint count;
            while (Fill(world, &count) is var status && status != Status.Ok)
            {
                if (status != Status.ShortBuffer) Check(status);
                figures = new AcmFigure[2 * count];
            }
            return new(world.Shared(), figures.AsSpan(0, (int)count));
        }
        catch
        {
            world.Dispose();
            throw;
        }

        Status Fill(AcmWorld* raw, nuint* count)
        {
            (nuint size, nuint room) = ((nuint)sizeof(AcmFigure), (nuint)figures.Length);
            fixed (AcmFigure* first = figures)
                return lead is { } seconds
                    ? acm_world_figures_after(raw, seconds, around, Flag(smooth), first, size, room, count)
                    : acm_world_figures(raw, around, Flag(smooth), first, size, room, count);
        }
    }
}

/// <summary>What a world has to draw. Each <c>foreach</c> over it is one drawing call.</summary>
public readonly struct Figures
{
    private readonly (World World, uint Around, bool Smooth, float? Lead) call;

    internal Figures(World world, uint around, bool smooth, float? lead) => call = (world, around, smooth, lead);

    /// <summary>Draws, and keeps the world from changing until the enumerator is disposed.</summary>
    public Enumerator GetEnumerator() => call.World.Draw(call.Around, call.Smooth, call.Lead);

    /// <summary>Goes through the figures, whose lists are the native library's own and cannot outlive it.</summary>
    public ref struct Enumerator
    {
        private Lease<AcmWorld> world;
        private ReadOnlySpan<AcmFigure> rows;
        private int at = -1;

        internal Enumerator(Lease<AcmWorld> world, ReadOnlySpan<AcmFigure> rows)
        {
            this.world = world;
            this.rows = rows;
        }

        /// <summary>The figure.</summary>
        [UnscopedRef]
        public readonly Figure Current => new(in rows[at]);

        /// <summary>Goes on to the next figure, and says whether there is one.</summary>
        public bool MoveNext() => ++at < rows.Length;

        /// <summary>Lets the world change again.</summary>
        public void Dispose()
        {
            world.Dispose();
            this = default;
        }
    }
}

/// <summary>One object as it is to be drawn in this frame.</summary>
public readonly unsafe ref struct Figure
{
    private readonly ref readonly AcmFigure raw;

    internal Figure(ref readonly AcmFigure raw) => this.raw = ref raw;

    /// <summary>The object.</summary>
    public uint Id => raw.id;
    /// <summary>The cell that it, or its holder, is in.</summary>
    public uint Cell => raw.cell;
    /// <summary>The parts to draw, which leaves out the hidden ones.</summary>
    public ReadOnlySpan<Part> Parts => new(raw.parts, (int)raw.part_count);
    /// <summary>Every part's matrix by its index, hidden or not, with the mesh's scale.</summary>
    public ReadOnlySpan<Matrix4x4> Matrices => new(raw.matrices, (int)raw.matrix_count);
    /// <summary>Whether either may differ from the last call's, or it was not in that call. If not, what you have uploaded still holds.</summary>
    public bool HasChanged => raw.has_changed != 0;
    /// <summary>The same for <see cref="Parts"/> alone, which seldom change.</summary>
    public bool HasNewParts => raw.has_new_parts != 0;
}

/// <summary>One mesh to draw.</summary>
/// <param name="Index">Which of the model's parts it is, and so which of its figure's matrices it has.</param>
/// <param name="Mesh">Its mesh, after any swaps.</param>
/// <param name="Translucency">From 0 for solid to 1 for invisible.</param>
public readonly record struct Part(int Index, uint Mesh, float Translucency);
