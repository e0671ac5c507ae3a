using System.Globalization;
using Acmotion;
using Acmotion.Tests;

if (args is not [var job, var path, .. var rest]) return Usage();
using var dat = Dat.Open(path);
switch (job, rest)
{
    case ("conformance", [var script]):
        Conformance.Run(dat, script);
        return 0;
    case ("crowd", [var actors, var ticks]):
        Crowd.Run(dat, uint.Parse(actors, CultureInfo.InvariantCulture), uint.Parse(ticks, CultureInfo.InvariantCulture));
        return 0;
    case ("frame", [var scene, var frames, var smooth]):
        Frame.Run(dat, File.ReadAllBytes(scene), uint.Parse(frames, CultureInfo.InvariantCulture), smooth != "0");
        return 0;
    case ("checks", []):
        Checks.Run(dat);
        return 0;
    default:
        return Usage();
}

static int Usage()
{
    Console.Error.WriteLine("usage: conformance DAT SCRIPT | crowd DAT ACTORS TICKS | frame DAT SNAPSHOT FRAMES SMOOTH | checks DAT");
    return 2;
}
