using static Acmotion.Interop;
using static Acmotion.Native;

namespace Acmotion;

/// <summary>Cuts frames into the steps that the retail client takes, for use with <see cref="World.BeginStep"/>.</summary>
public sealed unsafe class StepClock
{
    private const int MostSteps = 10;

    private readonly float[] steps = new float[MostSteps];
    private AcmStepClock raw;

    /// <summary>The seconds that have passed but not been stepped.</summary>
    public float Lead
    {
        get
        {
            float lead;
            fixed (AcmStepClock* clock = &raw) Check(acm_step_clock_lead(clock, &lead));
            return lead;
        }
    }

    /// <summary>Lets a frame's time pass, and returns the length of each step that is due. The next call overwrites them.</summary>
    public ReadOnlySpan<float> Advance(double seconds)
    {
        nuint count;
        fixed (AcmStepClock* clock = &raw) fixed (float* first = steps) Check(acm_step_clock_advance(clock, seconds, first, MostSteps, &count));
        return steps.AsSpan(0, (int)count);
    }
}
