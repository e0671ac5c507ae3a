//! Hooks, as flat structs.

use acmotion::records::{Emitter, Ramp};
use acmotion::{AnimationId, Hook, HookPayload, Quat, Vec3};

/// An effect on an animation's frame. Whatever its type lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct AcmHook {
    /// The animation.
    pub animation: u32,
    /// The frame.
    pub frame: u32,
    /// Its type: an `ACM_HOOK_` value.
    pub kind: u32,
    /// 0 fires either way, 1 only forwards and -1 only backwards.
    pub direction: i32,
    /// The wave, the sound type, the mesh, the physics script or the emitter's definition.
    pub id: u32,
    /// The part, which is not checked against any setup.
    pub part: u32,
    /// What later hooks call a particle emitter.
    pub handle: u32,
    /// The switch of Ethereal, NoDraw and SetLight.
    pub on: u32,
    /// The payload's floats.
    /// Attack: the left edge's x and y, the right edge's x and y, radius, height.
    /// Transparent, Luminous, Diffuse and their Part forms: start, end, seconds.
    /// Scale: end, seconds.
    /// CreateParticle and CreateBlockingParticle: the offset's x, y, z and its rotation's w, x, y, z.
    /// CallPES: pause.
    /// SoundTweaked: probability, priority, volume.
    /// SetOmega: x, y, z.
    /// TextureVelocity and its Part form: u, v.
    pub values: [f32; 7],
}

impl AcmHook {
    #[inline]
    pub(crate) fn of(animation: AnimationId, frame: u32, hook: &Hook) -> Self {
        use HookPayload as P;
        let mut flat = Self {
            animation: animation.0,
            frame,
            kind: hook.kind().code(),
            direction: hook.direction,
            ..Self::default()
        };
        match hook.payload {
            P::NoOp | P::AnimationDone | P::DefaultScript => {}
            P::Sound { wave: id } | P::SoundTable { sound: id } => flat.id = id,
            P::Attack {
                part,
                left,
                right,
                radius,
                height,
            } => flat.set(part, [left[0], left[1], right[0], right[1], radius, height]),
            P::ReplaceObject { part, mesh } => (flat.part, flat.id) = (part.into(), mesh.id().0),
            P::Ethereal { on } | P::SetLight { on } => flat.on = on as u32,
            P::NoDraw { on } => flat.on = on,
            P::Transparent { ramp } | P::Luminous { ramp } | P::Diffuse { ramp } => {
                flat.set_ramp(0, ramp);
            }
            P::TransparentPart { part, ramp }
            | P::LuminousPart { part, ramp }
            | P::DiffusePart { part, ramp } => flat.set_ramp(part, ramp),
            P::Scale { end, seconds } => flat.set(0, [end, seconds]),
            P::CreateParticle { emitter } | P::CreateBlockingParticle { emitter } => {
                flat.set_emitter(emitter);
            }
            P::DestroyParticle { handle } | P::StopParticle { handle } => flat.handle = handle,
            P::DefaultScriptPart { part } => flat.part = part,
            P::CallPES { script, pause } => (flat.id, flat.values[0]) = (script, pause),
            P::SoundTweaked {
                wave,
                probability,
                priority,
                volume,
            } => {
                flat.id = wave;
                flat.set(0, [probability, priority, volume]);
            }
            P::SetOmega { omega } => flat.set(0, omega.into()),
            P::TextureVelocity { u, v } => flat.set(0, [u, v]),
            P::TextureVelocityPart { part, u, v } => flat.set(part, [u, v]),
        }
        flat
    }

    fn set<const N: usize>(&mut self, part: u32, values: [f32; N]) {
        self.part = part;
        self.values[..N].copy_from_slice(&values);
    }

    fn set_ramp(&mut self, part: u32, ramp: Ramp) {
        self.set(part, [ramp.start, ramp.end, ramp.seconds]);
    }

    fn set_emitter(&mut self, emitter: Emitter) {
        let (Vec3 { x, y, z }, turn): (_, Quat) = (emitter.offset.origin, emitter.offset.rotation);
        (self.id, self.handle) = (emitter.definition, emitter.handle);
        self.set(emitter.part, [x, y, z, turn.w, turn.x, turn.y, turn.z]);
    }
}
