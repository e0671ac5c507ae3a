using System.Runtime.InteropServices;
using System.Text;

namespace Acmotion;

/// <summary>A call was given bad data, an unknown object or a short buffer. Refusals are not exceptions.</summary>
public sealed class MotionException(Status status, string message) : Exception(message)
{
    /// <summary>The kind of error.</summary>
    public Status Status { get; } = status;
}

internal static unsafe class Interop
{
    internal delegate Status Lister<T>(T* items, nuint capacity, nuint* count) where T : unmanaged;

    /// <summary>Throws for an error, and passes on success or a refusal.</summary>
    internal static Status Check(Status status) => status >= 0 ? status : throw Failure(status);

    /// <summary>Asks for a list's length, and then for the list.</summary>
    internal static T[] List<T>(Lister<T> list) where T : unmanaged
    {
        nuint count = 0;
        Status status = list(null, 0, &count);
        if (status != Status.ShortBuffer)
        {
            Check(status);
            return [];
        }
        var items = new T[count];
        fixed (T* first = items) Check(list(first, count, &count));
        return items;
    }

    internal static string Text(Lister<byte> list) => Encoding.UTF8.GetString(List(list).AsSpan(..^1));

    internal static byte[] Terminated(string text) =>
        text.Contains('\0') ? throw new ArgumentException("The text holds a NUL.") : Encoding.UTF8.GetBytes(text + '\0');

    internal static uint Flag(bool on) => on ? 1u : 0;

    /// <summary>The defaults of a struct, from the library's own function.</summary>
    internal static T Init<T>(delegate*<T*, nuint, Status> init) where T : unmanaged
    {
        T value;
        Check(init(&value, (nuint)sizeof(T)));
        return value;
    }

    private static MotionException Failure(Status status) =>
        new(status, Marshal.PtrToStringUTF8((nint)Native.acm_last_error()) ?? "");
}

/// <summary>Owns a native handle, and frees it if its owner is never disposed.</summary>
internal sealed unsafe class Handle<T> : SafeHandle where T : unmanaged
{
    /// <summary>What a call that may change it counts as, so that no number of readers makes the count positive.</summary>
    private const int Changing = int.MinValue / 2;

    private readonly delegate*<T*, void> free;
    private int readers;

    internal Handle(T* pointer, delegate*<T*, void> free) : base(0, true)
    {
        this.free = free;
        SetHandle((nint)pointer);
    }

    /// <summary>An object that the native one refers to.</summary>
    internal object? Companion { get; set; }

    public override bool IsInvalid => handle == 0;

    /// <summary>Lends it to one call that may change it. Throws if it has been disposed, or another call has it.</summary>
    internal Lease<T> Lend()
    {
        bool added = false;
        DangerousAddRef(ref added);
        if (Interlocked.CompareExchange(ref readers, Changing, 0) == 0) return new(this, Changing);
        DangerousRelease();
        throw Overlap();
    }

    /// <summary>Lends it to one of any number of calls that only read it.</summary>
    internal Lease<T> Share()
    {
        bool added = false;
        DangerousAddRef(ref added);
        if (Interlocked.Increment(ref readers) > 0) return new(this, 1);
        TakeBack(1);
        throw Overlap();
    }

    internal void Recount(int change) => Interlocked.Add(ref readers, change);

    internal void TakeBack(int count)
    {
        Recount(-count);
        DangerousRelease();
    }

    private static InvalidOperationException Overlap() => new("Another call is using this world.");

    protected override bool ReleaseHandle()
    {
        free((T*)handle);
        return true;
    }
}

/// <summary>Keeps a handle alive during a call.</summary>
internal readonly unsafe ref struct Lease<T> where T : unmanaged
{
    private readonly Handle<T> handle;
    private readonly int count;

    internal Lease(Handle<T> handle, int count) => (this.handle, this.count) = (handle, count);

    public static implicit operator T*(Lease<T> lease) => (T*)lease.handle.DangerousGetHandle();

    /// <summary>Exchanges it for a reader's, with no moment between at which another call could change the handle.</summary>
    internal Lease<T> Shared()
    {
        handle.Recount(1 - count);
        return new(handle, 1);
    }

    public void Dispose() => handle?.TakeBack(count);
}
