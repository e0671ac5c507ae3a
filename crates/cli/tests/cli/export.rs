//! `acmotion export`, read back and compared with the library's own poses. `tests/viewer` runs the
//! Khronos validator.

use acmotion::dat::DatWriter;
use acmotion::records::{AnimationBuilder, Clip, Entry, MeshId, SetupBuilder, TableBuilder};
use acmotion::{
    AnimationId, Dat, Events, Input, Library, MotionCommand, ObjectId, Position, Quat, Sampling,
    SetupId, Spawn, TableId, Transform, Vec3, World,
};
use gltf::animation::{Interpolation, Property};
use gltf::{Gltf, Node};
use serde_json::{Value, json};

use crate::support::{acmotion, refusal};

struct Export(Gltf);

impl Export {
    fn new(args: &str, input: &str) -> Self {
        Self::of(&Vec::from_iter(args.split(' ')), input)
    }

    fn of(args: &[&str], input: &str) -> Self {
        let mut command = acmotion(&["export", "-o", "-"]);
        let outcome = command.args(args).write_stdin(input).assert().success();
        Self(Gltf::from_slice(&outcome.get_output().stdout).unwrap())
    }

    fn node(&self, name: &str) -> Node<'_> {
        self.0
            .nodes()
            .find(|node| node.name() == Some(name))
            .unwrap()
    }

    fn animation(&self) -> gltf::Animation<'_> {
        self.0.animations().next().unwrap()
    }

    fn floats(&self, accessor: gltf::Accessor) -> Vec<f32> {
        let view = accessor.view().unwrap();
        let bytes = &self.0.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| f32::from_le_bytes(word))
            .collect()
    }

    /// Each time and value of one property of a node.
    fn keys<const N: usize>(&self, node: &Node, property: Property) -> Vec<(f32, [f32; N])> {
        let mut channels = self.animation().channels();
        let found = channels.find(|channel| {
            (channel.target().node().index(), channel.target().property())
                == (node.index(), property)
        });
        let sampler = found.unwrap().sampler();
        let values = self.floats(sampler.output());
        self.floats(sampler.input())
            .into_iter()
            .zip(values.as_chunks().0.to_vec())
            .collect()
    }

    /// A node's last key, in glTF's own axes.
    fn last(&self, node: &Node) -> Transform {
        let (_, origin) = self.keys::<3>(node, Property::Translation).pop().unwrap();
        let (_, [x, y, z, w]) = self.keys(node, Property::Rotation).pop().unwrap();
        Transform::new(origin.into(), Quat::new(w, x, y, z))
    }
}

fn lines(ops: &[Value]) -> String {
    ops.iter().map(|op| format!("{op}\n")).collect()
}

#[test]
fn each_part_is_where_the_library_poses_it_with_y_up_and_z_forward() -> anyhow::Result<()> {
    let mut library = Library::new();
    let body = library.load(&Dat::new(demo::dat())?, Some(demo::MANNEQUIN_TABLE), None)?;
    let (mut world, mut events, id) = (World::new(library), Events::new(), ObjectId(1));
    let mut spawn = Spawn::player();
    (spawn.id, spawn.scale) = (id, 1.5);
    world.spawn(body, spawn, Position::default(), &mut events)?;
    for command in [MotionCommand::WALK_FORWARD, MotionCommand::TURN_RIGHT] {
        world.apply(id, Input::Start(command.into()), &mut events)?;
    }
    for _ in 0..27 {
        world.step(0.03125, &mut events)?;
    }
    let scenario = lines(&[
        json!({"op": "spawn", "id": 1, "table": "0x09000001", "local": true, "scale": 1.5}),
        json!({"op": "perform", "id": 1, "kind": "raw", "motion": "WalkForward"}),
        json!({"op": "perform", "id": 1, "kind": "raw", "motion": "TurnRight"}),
        json!({"op": "tick", "dt": 0.03125, "count": 27}),
    ]);

    for (keys, sampling, interpolation) in [
        ("step", Sampling::WholeFrames, Interpolation::Step),
        ("linear", Sampling::Smooth, Interpolation::Linear),
    ] {
        let export = Export::new(&format!("- --keys {keys}"), &scenario);
        assert!(
            export
                .animation()
                .samplers()
                .all(|sampler| sampler.interpolation() == interpolation)
        );
        let (actor, mut expected) = (export.node("Player"), [Transform::IDENTITY; 17]);
        let root = world.position(id).unwrap().transform();
        world
            .actor(id)
            .unwrap()
            .pose(sampling)
            .transforms(root, &mut expected);
        assert_eq!(actor.children().len(), expected.len());
        for (part, expected) in actor.children().zip(expected) {
            assert!(part.mesh().is_some());
            assert_eq!(part.transform().decomposed().2, [1.5; 3]);
            // A point off every axis of the part: right, ahead and above.
            let placed = export.last(&actor).then(export.last(&part));
            let found = placed.origin + placed.rotation * Vec3::new(-0.1, 0.3, 0.2);
            let Vec3 { x, y, z } = expected.origin + expected.rotation * Vec3::new(0.1, 0.2, 0.3);
            assert!(
                (found - Vec3::new(-x, z, y)).length() < 1e-4,
                "{keys}: {:?}",
                part.name()
            );
        }
    }
    Ok(())
}

#[test]
fn a_held_item_goes_with_its_holders_hand() {
    for (keys, end, holder) in [
        ("step", 1.0, "Actor 2"),
        ("step", 13.0, "Player"),
        ("linear", 13.0, "Player"),
    ] {
        let export = Export::new(&format!("--keys {keys} --to {end}"), "");
        let origin = |actor: &str, part: usize| {
            let part = export.node(&format!("{actor} part {part}"));
            assert!(part.mesh().is_some());
            export
                .last(&export.node(actor))
                .then(export.last(&part))
                .origin
        };
        // The mannequin's grip is this far from its wrist.
        let gap = (origin("Sword", 0) - origin(holder, 10)).length();
        assert!((gap - 0.075).abs() < 1e-4, "{keys}, at {end} s: {gap} m");
    }
}

#[test]
fn a_swapped_part_has_a_node_for_each_mesh_and_one_shows_at_a_time() {
    let export = Export::new("--to 3", "");
    for (name, mesh, is_swap) in [
        ("Player part 4", "0x01000005", false),
        ("Player part 4 as 0x01000303", "0x01000303", true),
    ] {
        let node = export.node(name);
        assert_eq!(node.mesh().unwrap().name(), Some(mesh));
        for (time, size) in export.keys(&node, Property::Scale) {
            assert_eq!(
                size,
                [f32::from((time >= 2.25) == is_swap); 3],
                "{name} at {time} s"
            );
        }
    }
}

#[test]
fn p29_a_part_that_the_animation_lacks_stays_behind() -> anyhow::Result<()> {
    let (table, setup, animation) = (
        TableId(0x0900_0007),
        SetupId(0x0200_0007),
        AnimationId(0x0300_0007),
    );
    let (style, ready) = (MotionCommand::NON_COMBAT, MotionCommand::READY);
    let drift = Entry::new([Clip::whole(animation, 30.0)]).with_velocity([0.0, 2.0, 0.0]);
    let drifting = TableBuilder::new(table, style)
        .style(style, ready)
        .cycle(style, ready, drift);
    let pair = SetupBuilder::new(setup, [MeshId(0x0100_0001); 2])
        .placement(0, |_| Vec3::new(0.0, 0.0, 1.5));
    let file = tempfile::NamedTempFile::new()?;
    let mut dat = DatWriter::new(file.reopen()?)?;
    dat.add(table.0, &drifting.build().to_bytes()?)?;
    dat.add(setup.0, &pair.build().to_bytes()?)?;
    dat.add(
        animation.0,
        &AnimationBuilder::new(animation, 1, 30).build().to_bytes()?,
    )?;
    dat.finish()?;

    let scenario = lines(&[
        json!({"op": "spawn", "id": 1, "table": "0x09000007", "setup": "0x02000007"}),
        json!({"op": "tick", "dt": 0.25, "count": 4}),
    ]);
    let export = Export::of(&["-", "--dat", &file.path().to_string_lossy()], &scenario);
    let root = export.last(&export.node("Actor 1"));
    for (part, expected) in [(0, [0.0, 0.0, 2.0]), (1, [0.0, 1.5, 0.0])] {
        let found = root
            .then(export.last(&export.node(&format!("Actor 1 part {part}"))))
            .origin;
        assert!(
            (found - expected.into()).length() < 1e-3,
            "part {part} is at {found:?}"
        );
    }
    Ok(())
}

#[test]
fn a_cycle_is_one_lap_that_joins_up_with_its_root_motion_and_hooks() {
    for (speed, metres_a_second) in [("1", 4.0), ("-0.5", -2.0)] {
        let export = Export::new(&format!("--motion runforward --speed {speed}"), "");
        let runner = export.node("RunForward");
        let (seconds, [_, _, ahead]) = export.keys(&runner, Property::Translation).pop().unwrap();
        assert!(
            (ahead / seconds - metres_a_second).abs() < 0.01,
            "{ahead} m in {seconds} s"
        );
        let thigh = export.keys::<4>(&runner.children().nth(11).unwrap(), Property::Rotation);
        assert_eq!(thigh[0].1, thigh.last().unwrap().1);
        assert!(
            thigh.windows(2).all(|pair| pair[0].1 != pair[1].1),
            "a key for each frame"
        );
    }
    let export = Export::new("--motion AttackHigh1 --style HandCombat", "");
    let animation = export.animation();
    let extras: Value = serde_json::from_str(animation.extras().as_ref().unwrap().get()).unwrap();
    let blow = &extras["hooks"][0];
    assert_eq!(
        (&blow["kind"], &blow["frame"]),
        (&json!("Attack"), &json!(12))
    );
    // P25: a hook fires as its frame is left.
    assert!(
        (blow["time"].as_f64().unwrap() - 13.0 / 30.0).abs() < 1e-3,
        "{blow}"
    );
}

#[test]
fn a_substate_that_holds_still_is_the_way_into_it() {
    let export = Export::new("--motion Sitting", "");
    let pelvis = export.node("Sitting").children().next().unwrap();
    let heights = export.keys::<3>(&pelvis, Property::Translation);
    assert!(heights[0].1[1] > 0.8 && heights.last().unwrap().1[1] < 0.3);
}

#[test]
fn linear_keys_jump_at_a_teleport_and_a_latecomer_has_no_size_until_it_appears() {
    let tick = json!({"op": "tick", "dt": 0.25, "count": 2});
    let scenario = lines(&[
        json!({"op": "spawn", "id": 1, "table": "0x09000001"}),
        tick.clone(),
        json!({"op": "teleport", "id": 1, "cell": "0xA9B50001", "position": [0, 8, 0], "heading": 0}),
        json!({"op": "spawn", "id": 2, "table": "0x09000002"}),
        tick,
    ]);
    let export = Export::new("- --keys linear", &scenario);
    let path = export.keys::<3>(&export.node("Actor 1"), Property::Translation);
    assert!(
        path.contains(&(0.499, [0.0; 3])) && path.contains(&(0.5, [0.0, 0.0, 200.0])),
        "{path:?}"
    );
    for (time, size) in export.keys(&export.node("Actor 2"), Property::Scale) {
        assert_eq!(size, [f32::from(time >= 0.5); 3], "at {time} s");
    }
}

#[test]
fn what_follows_a_step_back_in_time_is_shown_after_what_came_before() {
    let walk = |(t, number)| {
        let hex =
            format!("4CF70000 01000080 0000 {number:02X}00 0000 0000 00003D00 02000000 05000000");
        json!({"t": t, "dir": "s2c", "hex": hex})
    };
    let log = lines(&[(3600, 1), (3602, 2), (0, 3), (3, 4)].map(walk));
    let export = Export::new("-", &log);
    let samplers = export.animation().samplers();
    let times = samplers.flat_map(|sampler| export.floats(sampler.input()));
    let length = times.fold(0.0, f32::max);
    assert!((length - 5.0).abs() < 0.05, "{length}");
}

#[test]
fn the_first_actor_starts_at_the_origin() {
    let export = Export::new("--to 1", "");
    let at = |name| Vec3::from(export.node(name).transform().decomposed().0);
    assert_eq!(at("Player"), Vec3::new(-10.0, 0.0, 4.0));
    assert_eq!(at("The demonstration") + at("Player"), Vec3::ZERO);
}

#[test]
fn a_selection_keeps_its_actors_and_starts_at_zero() {
    let export = Export::new("--id 4 --from 3.031 --to 5.031", "");
    let top = export.node("The demonstration");
    let names: Vec<_> = top.children().map(|node| node.name().unwrap()).collect();
    assert_eq!(names, ["Actor 4"]);
    let keys = export.keys::<3>(&export.node("Actor 4"), Property::Translation);
    assert_eq!((keys[0].0, keys.last().unwrap().0), (0.0, 2.0));
}

#[test]
fn a_motion_that_cannot_be_exported_says_why() {
    for (options, expected) in [
        ("--motion AttackHigh1", "HandCombat has one"),
        ("--motion Wvae", "Wvae"),
        ("--motion Wave --style Wave", "--style takes a stance"),
        ("--motion Wave --table 0x09000099", "0x09000099"),
        ("--motion Wave --speed NaN", "Wave does not play"),
        ("--motion Wave walk.jsonl", "cannot be used with"),
    ] {
        let message = refusal(acmotion(&["export", "-o", "-"]).args(options.split(' ')));
        assert!(message.contains(expected), "{options}: {message}");
    }
}

#[test]
fn a_motion_that_tables_play_in_reverse_says_how_to_get_it() {
    let message = refusal(&mut acmotion(&[
        "export", "--motion", "TurnLeft", "-o", "-",
    ]));
    assert!(
        message.contains("TurnRight with a negative --speed"),
        "{message}"
    );
}
