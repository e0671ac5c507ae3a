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
    private readonly delegate*<T*, void> free;
    private readonly bool shared;
    private int lent;

    internal Handle(T* pointer, delegate*<T*, void> free, bool shared) : base(0, true)
    {
        this.free = free;
        this.shared = shared;
        SetHandle((nint)pointer);
    }

    public override bool IsInvalid => handle == 0;

    /// <summary>Throws if the handle has been disposed, or is not shared and another thread has it.</summary>
    internal Lease<T> Lend()
    {
        bool added = false;
        DangerousAddRef(ref added);
        if (shared || Interlocked.Exchange(ref lent, 1) == 0) return new(this);
        DangerousRelease();
        throw new InvalidOperationException("Another thread is using this world.");
    }

    internal void TakeBack()
    {
        Volatile.Write(ref lent, 0);
        DangerousRelease();
    }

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

    internal Lease(Handle<T> handle) => this.handle = handle;

    public static implicit operator T*(Lease<T> lease) => (T*)lease.handle.DangerousGetHandle();

    public void Dispose() => handle.TakeBack();
}
