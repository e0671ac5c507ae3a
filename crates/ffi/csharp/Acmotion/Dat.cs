using static Acmotion.Interop;

namespace Acmotion;

/// <summary>An open <c>client_portal.dat</c>. Any number of threads may use it, and worlds keep what they loaded from it.</summary>
public sealed unsafe class Dat : IDisposable
{
    internal readonly Handle<AcmDat> Handle;

    private Dat(AcmDat* dat) => Handle = new(dat, &Native.acm_dat_free);

    /// <summary>Opens a file, or the <c>client_portal.dat</c> in a folder. If it changes while it is open, loading from it throws.</summary>
    public static Dat Open(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        AcmDat* dat;
        fixed (byte* text = Terminated(path)) Check(Native.acm_dat_open(text, &dat));
        return new(dat);
    }

    /// <summary>Opens a copy of a file's bytes.</summary>
    public static Dat FromBytes(ReadOnlySpan<byte> bytes)
    {
        AcmDat* dat;
        fixed (byte* first = bytes) Check(Native.acm_dat_from_bytes(first, (nuint)bytes.Length, &dat));
        return new(dat);
    }

    /// <summary>A record's bytes, or null if the file has no such record.</summary>
    public byte[]? Read(uint record)
    {
        byte[] found = List<byte>((bytes, capacity, count) =>
        {
            using var dat = Handle.Share();
            return Native.acm_dat_read(dat, record, bytes, capacity, count);
        });
        return found.Length > 0 ? found : null;
    }

    /// <summary>Closes the file.</summary>
    public void Dispose() => Handle.Dispose();
}
