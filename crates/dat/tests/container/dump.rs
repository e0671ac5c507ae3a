//! The fixtures against `portal.dump.json`, which is ACE's reading of `portal.dat`.

use std::collections::BTreeSet;

use dat::{Dat, ITERATION_ID};
use motion_table::*;
use serde_json::{Value, json};

use crate::fixture;

fn dump() -> Value {
    serde_json::from_slice(&fixture("portal.dump.json")).unwrap()
}

#[test]
fn the_directory_equals_the_dump() {
    let (portal, dump) = (Dat::new(fixture("portal.dat")).unwrap(), dump());
    let entries = portal.entries().unwrap();
    let files = entries
        .iter()
        .map(|e| (hex(e.id), json!({"offset": e.offset, "size": e.size})));
    assert_eq!(files.collect::<Value>(), dump["files"]);
    assert_eq!(json!(portal.iteration().unwrap()), dump["iteration"]);
    assert_eq!(portal.block_size(), dump["header"]["block_size"]);
    for entry in entries {
        assert_eq!(portal.entry(entry.id).unwrap(), Some(entry));
    }
}

#[test]
fn every_record_of_both_fixtures_is_written_back_byte_for_byte() {
    for (name, least) in [("portal.dat", 99), ("human.dat", 10)] {
        let portal = Dat::new(fixture(name)).unwrap();
        let mut entries = portal.entries().unwrap();
        assert_eq!(entries.pop().unwrap().id, ITERATION_ID);
        assert!(entries.len() >= least);
        for entry in entries {
            let bytes = portal.read_entry(&entry).unwrap();
            let record = Record::from_bytes(&bytes).unwrap();
            assert_eq!(record.id(), entry.id);
            assert!(
                record.to_bytes().unwrap() == *bytes,
                "{name} {}",
                hex(entry.id)
            );
        }
    }
}

#[test]
fn the_records_equal_the_dump_but_for_two_types_of_hook() {
    let (portal, dump) = (Dat::new(fixture("portal.dat")).unwrap(), dump());
    let mut differences = BTreeSet::new();
    for section in ["animations", "motion_tables", "setups"] {
        for (id, theirs) in dump[section].as_object().unwrap() {
            let bytes = portal
                .read(u32::from_str_radix(&id[2..], 16).unwrap())
                .unwrap()
                .unwrap();
            let ours = match Record::from_bytes(&bytes).unwrap() {
                Record::Table(record) => table(&record),
                Record::Animation(record) => animation(&record),
                Record::Setup(record) => setup(&record),
                _ => unreachable!("the fixture has no meshes"),
            };
            compare(id, &ours, theirs, &mut differences);
        }
    }
    // ReplaceObject, and SoundTweaked with the same values wherever it occurs (files.md 8).
    assert_eq!(
        Vec::from_iter(differences),
        [
            r#"part_id: "0x01000100", not "0x01000001""#,
            "priority: 2.5, not 0.875",
            "probability: 0.875, not 2.5",
        ]
    );
}

fn compare(field: &str, ours: &Value, theirs: &Value, differences: &mut BTreeSet<String>) {
    match (ours, theirs) {
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            b.iter()
                .for_each(|(field, b)| compare(field, &ours[field], b, differences));
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter()
                .zip(b)
                .for_each(|(a, b)| compare(field, a, b, differences));
        }
        // The dump prints each f32 with the fewest digits that identify it.
        (Value::Number(a), Value::Number(b))
            if a.is_f64() && a.as_f64() == b.as_f64().map(|b| f64::from(b as f32)) => {}
        _ if ours == theirs => {}
        _ => _ = differences.insert(format!("{field}: {ours}, not {theirs}")),
    }
}

// The rest puts our records in the dump's shape.

fn hex(id: u32) -> String {
    format!("0x{id:08X}")
}

fn vector(vector: Vec3) -> [f32; 3] {
    vector.into()
}

fn frame(frame: &Transform) -> [f32; 7] {
    (*frame).into()
}

fn each<T, U>(items: &[T], shape: impl Fn(&T) -> U) -> Value
where
    Value: FromIterator<U>,
{
    items.iter().map(shape).collect()
}

fn table(table: &MotionTable) -> Value {
    let clip = |c: &Clip| json!({"anim_id": hex(c.animation.0), "low_frame": c.low, "high_frame": c.high, "framerate": c.rate});
    let entry = |e: &Entry| {
        let fields = json!({
            "bitfield": e.flags.bits(),
            "flags": e.unknown_presence | u8::from(e.velocity.is_some()) | u8::from(e.omega.is_some()) << 1,
            "anims": each(&e.clips, clip),
            "velocity": vector(e.velocity.unwrap_or_default()),
            "omega": vector(e.omega.unwrap_or_default()),
        });
        (hex(e.key), fields)
    };
    json!({
        "id": hex(table.id.0),
        "default_style": hex(table.default_style.0),
        "style_defaults": each(&table.style_defaults, |(style, rest)| (hex(style.0), hex(rest.0))),
        "cycles": each(&table.cycles, entry),
        "modifiers": each(&table.modifiers, entry),
        "links": each(&table.links, |group| (hex(group.key), each(&group.entries, entry))),
    })
}

fn pose(parts: &[Transform], hooks: &[Hook]) -> Value {
    json!({"frames": each(parts, frame), "hooks": each(hooks, hook)})
}

fn animation(a: &Animation) -> Value {
    let poses = a
        .hooks
        .iter()
        .enumerate()
        .map(|(frame, hooks)| pose(a.pose(frame).unwrap(), hooks));
    json!({
        "id": hex(a.id.0),
        "flags": a.flags.bits(),
        "num_parts": a.part_count,
        "num_frames": a.frame_count(),
        "pos_frames": each(&a.root_frames, frame),
        "part_frames": poses.collect::<Value>(),
    })
}

fn hook(hook: &Hook) -> Value {
    use HookPayload::*;
    let mut fields = match hook.payload {
        NoOp | AnimationDone | DefaultScript => json!({}),
        Sound { wave } => json!({"id": hex(wave)}),
        SoundTable { sound } => json!({"sound_type": sound}),
        Attack {
            part,
            left,
            right,
            radius,
            height,
        } => json!({"attack_cone": {
            "part_index": part, "left_x": left[0], "left_y": left[1],
            "right_x": right[0], "right_y": right[1], "radius": radius, "height": height,
        }}),
        ReplaceObject { part, mesh } => {
            json!({"ap_change": {"part_index": part, "part_id": hex(mesh.id().0)}})
        }
        Ethereal { on } => json!({"ethereal": on}),
        Luminous { ramp } | Diffuse { ramp } | Transparent { ramp } => {
            json!({"start": ramp.start, "end": ramp.end, "time": ramp.seconds})
        }
        LuminousPart { part, ramp }
        | DiffusePart { part, ramp }
        | TransparentPart { part, ramp } => {
            json!({"part": part, "start": ramp.start, "end": ramp.end, "time": ramp.seconds})
        }
        Scale { end, seconds } => json!({"end": end, "time": seconds}),
        CreateParticle { emitter } | CreateBlockingParticle { emitter } => json!({
            "emitter_info_id": hex(emitter.definition), "part_index": emitter.part,
            "offset": frame(&emitter.offset), "emitter_id": emitter.handle,
        }),
        DestroyParticle { handle } | StopParticle { handle } => json!({"emitter_id": handle}),
        NoDraw { on } => json!({"no_draw": on}),
        DefaultScriptPart { part } => json!({"part_index": part}),
        CallPES { script, pause } => json!({"pes": hex(script), "pause": pause}),
        SoundTweaked {
            wave,
            probability,
            priority,
            volume,
        } => {
            json!({"sound_id": hex(wave), "probability": probability, "priority": priority, "volume": volume})
        }
        SetOmega { omega } => json!({"axis": vector(omega)}),
        TextureVelocity { u, v } => json!({"u_speed": u, "v_speed": v}),
        TextureVelocityPart { part, u, v } => {
            json!({"part_index": part, "u_speed": u, "v_speed": v})
        }
        SetLight { on } => json!({"lights_on": on}),
    };
    fields["hook_type"] = hook.kind().name().into();
    fields["direction"] = ["Backward", "Both", "Forward"][(hook.direction + 1) as usize].into();
    fields
}

fn setup(s: &Setup) -> Value {
    let location = |l: &PartLocation| {
        (
            l.key.to_string(),
            json!({"part_id": l.part, "frame": frame(&l.offset)}),
        )
    };
    let sphere = |s: &Sphere| json!({"origin": vector(s.centre), "radius": s.radius});
    let cylinder =
        |c: &Cylinder| json!({"origin": vector(c.base), "radius": c.radius, "height": c.height});
    let placement = |p: &Placement| {
        (
            p.key.to_string(),
            json!({"anim_frame": pose(&p.parts, &p.hooks)}),
        )
    };
    let light = |l: &Light| {
        let fields = json!({
            "viewer_space_location": frame(&l.offset), "color": hex(l.colour),
            "intensity": l.intensity, "falloff": l.falloff, "cone_angle": l.cone_angle,
        });
        (l.key.to_string(), fields)
    };
    json!({
        "id": hex(s.id.0),
        "flags": s.flags.bits(),
        "allow_free_heading": s.flags.contains(SetupFlags::FREE_HEADING),
        "has_physics_bsp": s.flags.contains(SetupFlags::PHYSICS_TREE),
        "parts": each(&s.parts, |mesh| hex(mesh.0)),
        "parent_index": s.parents,
        "default_scale": each(&s.scales, |&scale| vector(scale)),
        "holding_locations": each(&s.holding_locations, location),
        "connection_points": each(&s.connection_points, location),
        "placement_frames": each(&s.placements, placement),
        "has_missile_flight_placement": s.placements.iter().any(|p| p.key == 52),
        "cyl_spheres": each(&s.cylinders, cylinder),
        "spheres": each(&s.spheres, sphere),
        "height": s.height,
        "radius": s.radius,
        "step_up_height": s.step_up_height,
        "step_down_height": s.step_down_height,
        "sorting_sphere": sphere(&s.sorting_sphere),
        "selection_sphere": sphere(&s.selection_sphere),
        "lights": each(&s.lights, light),
        "default_animation": hex(s.default_animation.unwrap_or_default().0),
        "default_script": hex(s.default_script.unwrap_or_default()),
        "default_motion_table": hex(s.default_table.unwrap_or_default().0),
        "default_sound_table": hex(s.default_sound_table.unwrap_or_default()),
        "default_script_table": hex(s.default_script_table.unwrap_or_default()),
    })
}
