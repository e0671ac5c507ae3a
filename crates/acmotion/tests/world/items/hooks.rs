//! Ramps, and the hooks that change an object.

use super::*;

/// Two stages on which `A` has just fired these hooks: from a script, and from an animation.
fn fired(description: Description, hooks: &[HookPayload]) -> [Stage; 2] {
    [false, true].map(|animated| {
        let (table, records) = waving_with(hooks);
        let scripts = [
            script(1, hooks.iter().map(|&hook| (0.0, hook))),
            script(2, [(0.0, sound(2))]),
            effects_table(&[(7, 0.5, 2)]),
        ];
        let mut stage = stage_with(records.into_iter().chain(scripts));
        stage.create(
            A,
            Description {
                table: Some(table),
                ..description.clone()
            },
        );
        if animated {
            stage.apply(A, Input::StartInterpreted(M::WAVE.into()));
        } else {
            stage.send(A, play(1));
        }
        stage.run(1);
        stage
    })
}

fn fade_part(part: u32, end: f32) -> HookPayload {
    let ramp = Ramp {
        start: 0.0,
        end,
        seconds: 0.0,
    };
    HookPayload::TransparentPart { part, ramp }
}

#[test]
fn b53_b54_a_scale_ramps_from_its_present_value_starting_in_the_next_step() {
    for mut stage in fired(
        Description {
            scale: 1.5,
            ..fighter()
        },
        &[scale(2.5, 0.125)],
    ) {
        let mut scales = vec![stage.actor(A).scale()];
        for _ in 0..5 {
            stage.continues(1);
            scales.push(stage.actor(A).scale());
        }
        assert_eq!(scales, [1.5, 1.75, 2.0, 2.25, 2.5, 2.5]);
        assert_eq!((stage.actor(A).size().height, stage.part(A).x), (5.0, 2.5));
    }
}

#[test]
fn b54_each_steps_root_motion_has_the_scale_of_the_step_before() {
    let mut stage = stage_with([script(1, [(0.0, scale(2.0, 0.125))])]);
    stage.create(
        A,
        Description {
            movement: Some(state(M::RUN_FORWARD).into()),
            ..fighter()
        },
    );
    stage.send(A, play(1));
    let strides = [(); 7].map(|()| {
        let from = stage.origin(A).y;
        stage.run(1);
        (stage.origin(A).y - from) / 0.125
    });
    assert_eq!(strides, [1.0, 1.0, 1.25, 1.5, 1.75, 2.0, 2.0]);
}

#[test]
fn b53_of_two_ramps_the_oldest_wins_while_it_lasts() {
    for mut stage in fired(fighter(), &[fade(0.0, 0.5, 0.0625), fade(0.0, 1.0, 0.25)]) {
        let seen = [(); 3].map(|()| {
            stage.run(1);
            stage.translucencies(A)[0]
        });
        assert_eq!(seen, [0.25, 0.5, 0.375]);
    }
}

#[test]
fn b53_a_ramp_waits_far_from_the_player_but_its_time_passes() {
    for mut stage in fired(fighter(), &[scale(2.0, 0.25)]) {
        stage.send(C, Update::Player);
        stage.create(C, creature(at(150.0, 150.0)));
        stage.run(3);
        assert_eq!(stage.actor(A).scale(), 1.0);
        stage.world.place(C, at(10.0, 10.0)).unwrap();
        stage.run(1);
        assert_eq!(stage.actor(A).scale(), 1.5);
    }
}

#[test]
fn b54_the_whole_never_goes_under_its_created_translucency_but_a_part_does() {
    let hooks = [
        fade(0.0, 0.25, 0.0),
        fade_part(1, 0.125),
        fade_part(2, 1.0),
        fade_part(4, 1.0),
    ];
    for stage in fired(
        Description {
            translucency: 0.5,
            ..fighter()
        },
        &hooks,
    ) {
        assert_eq!(stage.translucencies(A), [0.5, 0.125, 1.0, 0.5]);
        assert_eq!(stage.hidden_parts(A), [false, false, true, false]);
    }
    let cloaked = Description {
        state: PhysicsState::CLOAKED,
        ..fighter()
    };
    for stage in fired(cloaked, &hooks) {
        assert_eq!(stage.translucencies(A), [0.0; 4]);
    }
}

#[test]
fn b54_no_draw_hides_every_part_until_a_translucency_or_a_state_shows_it() {
    for mut stage in fired(
        fighter(),
        &[HookPayload::NoDraw { on: 1 }, fade_part(1, 0.5)],
    ) {
        assert!(stage.has(A, PhysicsState::NO_DRAW));
        assert_eq!(stage.hidden_parts(A), [true, false, true, true]);
        stage.set_state(A, PhysicsState::GRAVITY);
        assert_eq!(stage.hidden_parts(A), [false; 4]);
    }
    let mut stage = armoury();
    stage.set_state(B, PhysicsState::NO_DRAW);
    assert_eq!(stage.hidden_parts(B), [true]);
}

#[test]
fn b54_a_door_is_ethereal_while_open_and_does_not_shut_on_whoever_stands_in_it() {
    let mut stage = Stage::with(door(M::OFF, at(0.0, 0.0)));
    stage.tell(A, state(M::ON));
    stage.run(16);
    assert!(stage.has(A, PhysicsState::ETHEREAL));
    stage
        .world
        .set_overlapping(A, true, &mut stage.events)
        .unwrap();
    stage.tell(A, state(M::OFF));
    stage.continues(64);
    assert!(stage.has(A, PhysicsState::ETHEREAL));
    stage
        .world
        .set_overlapping(A, false, &mut stage.events)
        .unwrap();
    stage.continues(1);
    assert!(!stage.has(A, PhysicsState::ETHEREAL));
}

#[test]
fn b54_set_omega_spins_a_body_by_time_even_one_that_had_come_to_rest() {
    let omega = Vec3::new(0.0, 0.0, -90_f32.to_radians());
    let mut stage = stage_with([script(1, [(0.0, HookPayload::SetOmega { omega })])]);
    stage.create(A, sword());
    stage.run(64);
    stage.send(A, play(1));
    stage.run(1);
    stage.continues(32);
    assert!(
        (stage.heading(A) - 90.0).abs() < 1e-2,
        "{}",
        stage.heading(A)
    );
}

#[test]
fn b54_static_scenery_turns_by_its_whole_spin_in_each_step() {
    let omega = Vec3::new(0.0, 0.0, -10_f32.to_radians());
    let mut stage = stage_with([script(1, [(0.0, HookPayload::SetOmega { omega })])]);
    stage.create(
        A,
        Description {
            setup: Some(FLAG),
            state: PhysicsState::STATIC,
            ..sword()
        },
    );
    stage.send(A, play(1));
    stage.run(1);
    stage.continues(9);
    assert!(
        (stage.heading(A) - 90.0).abs() < 1e-3,
        "{}",
        stage.heading(A)
    );
}

#[test]
fn b51_b54_hooks_play_the_default_script_of_the_object_or_of_what_a_part_holds() {
    let with_default = |description| Description {
        script_table: Some(EFFECTS),
        default_script: 7,
        default_script_intensity: 0.5,
        ..description
    };
    for mut stage in fired(
        with_default(fighter()),
        &[HookPayload::DefaultScript, call(2, 0.0)],
    ) {
        stage.run(1);
        assert_eq!(stage.sounds(A), [2, 2]);
    }
    let other = ObjectId(9);
    let children = [(B, 1), (C, 2), (other, 2)].map(|(id, location)| Child { id, location });
    let (table, records) = waving_with(&[HookPayload::DefaultScriptPart { part: 3 }]);
    let mut stage = stage_with(
        records
            .into_iter()
            .chain([script(2, [(0.0, sound(2))]), effects_table(&[(7, 0.5, 2)])]),
    );
    for id in [B, C, other] {
        stage.create(id, with_default(sword()));
    }
    stage.create(
        A,
        Description {
            table: Some(table),
            children: children.into(),
            ..fighter()
        },
    );
    stage.apply(A, Input::StartInterpreted(M::WAVE.into()));
    stage.run(2);
    assert_eq!([B, C, other].map(|id| stage.sounds(id).len()), [0, 1, 0]);
}

#[test]
fn b54_replace_object_does_nothing_and_still_reaches_the_host() {
    let replace = HookPayload::ReplaceObject {
        part: 0,
        mesh: acmotion::records::PackedMeshId::new(mesh(50)).unwrap(),
    };
    for stage in fired(fighter(), &[replace]) {
        let payload = |event| match event {
            Event::Hook { hook, .. } | Event::ScriptHook { hook, .. } => Some(hook.payload),
            _ => None,
        };
        assert_eq!(
            (stage.meshes(A), stage.heard(A, payload)),
            (vec![1, 2, 3, 4], vec![replace])
        );
    }
}

#[test]
fn an_animations_hook_changes_nothing_if_it_is_not_finite_or_the_host_says_so() {
    for (hook, hooks_act) in [(scale(f32::NAN, 0.0), true), (scale(2.0, 0.0), false)] {
        let (table, records) = waving_with(&[hook]);
        let mut stage = stage_with(records);
        stage.world.settings_mut().hooks_act = hooks_act;
        stage.create(
            A,
            Description {
                table: Some(table),
                ..fighter()
            },
        );
        stage.apply(A, Input::StartInterpreted(M::WAVE.into()));
        stage.world.restore(&stage.world.snapshot()).unwrap();
        stage.run(2);
        assert_eq!((stage.hooks(A).len(), stage.actor(A).scale()), (1, 1.0));
    }
}

#[test]
fn a_ramp_starts_from_a_scale_that_the_host_has_set() {
    let mut stage = stage_with([script(1, [(0.0, scale(1.0, 0.0625))])]);
    stage.create(A, fighter());
    stage.apply(A, Input::SetScale(3.0));
    stage.send(A, play(1));
    stage.run(2);
    assert_eq!(stage.actor(A).scale(), 2.0);
}

#[cfg(feature = "rayon")]
#[test]
fn hooks_act_the_same_on_several_threads() {
    let [serial, parallel] = [World::step, World::par_step].map(|step| {
        let (table, records) = waving_with(&[scale(2.0, 0.125), call(1, 0.25)]);
        let mut stage = stage_with(records.into_iter().chain([script(1, [(0.0, sound(1))])]));
        for id in (1..1200).map(ObjectId) {
            stage.create(
                id,
                Description {
                    table: Some(table),
                    ..fighter()
                },
            );
            stage.apply(id, Input::StartInterpreted(M::WAVE.into()));
        }
        (0..16).for_each(|_| step(&mut stage.world, STEP, &mut stage.events).unwrap());
        assert_eq!(stage.actor(ObjectId(1100)).scale(), 2.0);
        (stage.events.as_slice().to_vec(), stage.world.snapshot())
    });
    assert!(serial == parallel);
}

#[test]
fn b28_a_missile_plays_its_default_script_as_it_strikes_if_its_state_says_so() {
    use acmotion::physics::{Request, Sweep};

    for (state, collides, sounds) in [
        (0x2_8B48, false, 1),
        (0x2_8B48, true, 1),
        (0x2_0B48, false, 0),
    ] {
        let mut stage = stage_with([script(2, [(0.0, sound(2))]), effects_table(&[(7, 0.5, 2)])]);
        stage.world.set_heights(|_, _| -1.0);
        if collides {
            let ground =
                |world: &World, _: ObjectId, request: &Request| world.ground().sweep(request);
            stage.world.set_collision(ground);
        }
        let bolt = Description {
            state: PhysicsState::from_bits_retain(state),
            script_table: Some(EFFECTS),
            default_script: 7,
            default_script_intensity: 0.5,
            ..arrow(at(5.0, 5.0), Vec3::new(0.0, 8.0, -3.0))
        };
        stage.create(A, bolt);
        stage.run(10);
        assert_eq!(stage.sounds(A), [0; 0]);
        stage.run(32);
        assert_eq!(stage.sounds(A), vec![2; sounds]);
    }
}
