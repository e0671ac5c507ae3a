//! Charging, jumping, and the formulas for speed (I46-I52, D7).

use MotionError::*;
use motion_table::Numbering;

use crate::harness::*;

const JUMP: Input = Input::Jump(1.0);

fn loaded(load: f32) -> Actor {
    let abilities = Abilities::from_skills(200, 200, load);
    player().apply(Input::SetAbilities(abilities)).clone()
}

fn jumped(a: &Actor) -> (f32, Vec3, u32) {
    a.pick(|event| match event {
        Event::Jumped {
            extent,
            velocity,
            stamina,
        } => Some((extent, velocity, stamina)),
        _ => None,
    })[0]
}

#[test]
fn i46_d7_exactly_these_commands_block_jumping_in_each_numbering() {
    for (numbering, purple) in [(Numbering::Final, 0x12B), (Numbering::September2013, 0x128)] {
        let rig = human_with(Settings::default().with_numbering(numbering), C::NONE);
        let blocks = |&command: &C| {
            let mut a = Actor::new(rig.clone(), Spawn::player());
            a.obey(forward(command, 1.0)).attempt(JUMP) == Err(JumpBlocked)
        };
        let blocking: Vec<u16> = numbering.commands().filter(blocks).map(C::index).collect();
        let ranges = [
            8..=8,
            0x12..=0x14,
            0x16..=0x18,
            0x1E..=0x39,
            0x57..=0x57,
            0x6F..=0x78,
        ];
        let mut expected: Vec<u16> = ranges.into_iter().flatten().collect();
        expected.extend(purple..purple + 10);
        expected.extend((numbering == Numbering::Final).then_some(0x19B));
        assert_eq!(blocking, expected);
    }
}

#[test]
fn i47_a_charge_is_refused_by_load_and_by_four_postures() {
    assert_eq!(creature().attempt(Input::ChargeJump), Err(CannotJump));
    assert_eq!(
        loaded(2.0).start(C::SITTING).attempt(Input::ChargeJump),
        Err(CannotJump)
    );
    assert_eq!(loaded(1.99).attempt(Input::ChargeJump), Ok(()));
    let charge = |command| player().start(command).attempt(Input::ChargeJump);
    assert_eq!(
        [C::FALLEN, C::CROUCH, C::SITTING, C::SLEEPING].map(charge),
        [Err(JumpBlocked); 4]
    );
    assert_eq!([C::FALLING, C::PICKUP].map(charge), [Ok(()); 2]);
}

#[test]
fn i47_i51_only_a_player_standing_still_charges_a_long_jump() {
    let charges = |a: &mut Actor| a.apply(Input::ChargeJump).me.is_charging_long_jump();
    assert!(charges(&mut player()));
    assert!(charges(player().apply(Input::ChargeJump)));
    assert!(charges(
        player().apply(Input::ChargeJump).start(C::WALK_FORWARD)
    ));
    assert!(!charges(player().apply(Input::Contact(Contact::Slope))));
    for command in [C::WALK_FORWARD, C::SIDE_STEP_LEFT, C::TURN_LEFT] {
        assert!(!charges(player().start(command)));
    }
}

#[test]
fn i17_i18_i47_during_a_charge_keys_only_aim_but_turns_play() {
    let mut a = player();
    a.apply(Input::ChargeJump);
    for command in [C::WALK_BACKWARDS, C::RUN_FORWARD, C::SIDE_STEP_LEFT] {
        assert_eq!(a.start(command).sent(), "");
        assert!(a.note("I47").is_some() && a.state() != idle());
        assert_eq!(a.stop(command).sent(), "");
    }
    assert_eq!(a.start(C::TURN_LEFT).sent(), "start TurnRight -1");
}

#[test]
fn i47_a_standing_long_jump_travels_only_at_launch() {
    let mut a = player();
    a.apply(Input::HoldRun(true)).apply(Input::ChargeJump);
    assert!(a.saw(Event::SendState));
    assert!(a.press(C::WALK_FORWARD).outgoing().long_jump);
    assert_eq!(a.step(0.2), Transform::IDENTITY);
    a.apply(Input::ReleaseJump(1.0));
    assert_near3(a.launch().unwrap(), [0.0, 9.5, 7.68089]);
    assert_eq!(jumped(&a), (1.0, a.launch().unwrap(), 6));
    assert!(!a.outgoing().long_jump && !a.saw(Event::SendState));
    assert_eq!(
        (a.me.contact(), a.playing()),
        (Some(Contact::Air), C::FALLING)
    );
    assert_eq!(a.land().playing(), C::RUN_FORWARD);
}

#[test]
fn i47_the_extent_is_the_time_charged_from_a_thousandth_to_one() {
    let extent = |seconds| {
        jumped(
            player()
                .apply(Input::ChargeJump)
                .apply(Input::ReleaseJump(seconds)),
        )
        .0
    };
    assert_eq!([0.0, 0.5, 3.0].map(extent), [0.001, 0.5, 1.0]);
}

#[test]
fn i48_o17_refusals_come_in_order() {
    let mut a = loaded(2.0);
    a.stage.constrained = true;
    assert_eq!(
        a.apply(Input::Contact(Contact::Slope)).attempt(JUMP),
        Err(NotOnGround)
    );
    assert_eq!(
        a.land().settle().start(C::SITTING).attempt(JUMP),
        Err(Constrained)
    );
    a.stage.constrained = false;
    assert_eq!(a.attempt(JUMP), Err(JumpBlocked));
    assert_eq!(a.settle().attempt(JUMP), Err(CannotJump));
    a.apply(Input::SetAbilities(Abilities::default()));
    assert_eq!(a.attempt(JUMP), Err(JumpBlocked));
    assert_eq!(a.stop(C::SITTING).attempt(JUMP), Ok(()));
    assert_eq!(creature().attempt(JUMP), Err(CannotJump));
    let weightless = Input::SetPhysics(PhysicsState::empty());
    assert_eq!(player().apply(weightless).lift().attempt(JUMP), Ok(()));
}

#[test]
fn i48_only_the_oldest_pending_entry_counts_even_alone() {
    assert_eq!(
        player().start(C::MAGIC_POWER_UP_01).attempt(JUMP),
        Err(JumpBlocked)
    );
    assert_eq!(
        player()
            .start(C::WAVE)
            .start(C::MAGIC_POWER_UP_01)
            .attempt(JUMP),
        Ok(())
    );
}

#[test]
fn i48_a_refused_jump_still_cancels_a_move_to_and_ends_the_charge() {
    let mut a = player();
    a.stage.constrained = true;
    a.apply(Input::ChargeJump).turn_to(90.0);
    assert_eq!(a.attempt(JUMP), Err(Constrained));
    assert_eq!(a.endings(), [Some(Cancelled)]);
    assert!(!a.me.is_charging_long_jump() && a.saw(Event::SendState));
}

#[test]
fn i33_b45_losing_the_ground_ends_a_long_jump_and_sends_nothing() {
    let mut a = player();
    assert!(!a.apply(Input::ChargeJump).lift().saw(Event::SendState));
    assert!(!a.me.is_charging_long_jump());
}

#[test]
fn i33_i49_the_launch_speed_needs_an_extent_and_is_used_once() {
    let speed = |extent| jumped(player().apply(Input::Jump(extent))).1.z;
    assert_eq!(speed(EPSILON * 0.99), 0.0);
    assert_near(speed(EPSILON), 2.61916);
    assert_near(speed(5.0), 7.68089);
    assert_eq!(player().apply(JUMP).land().lift().launch(), None);
}

#[test]
fn i50_i51_the_state_velocity_is_cut_to_the_max_speed() {
    let aside = |state, speed| {
        with(state, |s: &mut MotionState| {
            (s.sidestep, s.sidestep_speed) = (C::SIDE_STEP_RIGHT, speed)
        })
    };
    let example = aside(forward(C::RUN_FORWARD, 2.375), 2.964);
    assert_near3(example.takeoff_velocity(2.375), [3.45178, 8.85072, 0.0]);
    assert_near3(example.takeoff_velocity(3.0), [3.705, 9.5, 0.0]);
    let walking = aside(forward(C::WALK_FORWARD, 0.5), -2.0);
    assert_near3(walking.takeoff_velocity(1.0), [-2.5, 1.56, 0.0]);
    let other = with(forward(C::WALK_BACKWARDS, 1.0), |s| {
        s.sidestep = C::SIDE_STEP_LEFT
    });
    assert_eq!(other.takeoff_velocity(1.0), Vec3::ZERO);
}

#[test]
fn i52_capacity_and_load() {
    let capacity = |augmentations| skills::capacity(100, augmentations);
    assert_eq!(
        [-1, 0, 2, 5, 6].map(capacity),
        [15000, 15000, 21000, 30000, 30000]
    );
    assert_eq!(
        [0, -5].map(|strength| skills::capacity(strength, 2)),
        [0, 0]
    );
    assert_eq!(
        [300, -1].map(|burden| skills::load(burden, 200)),
        [1.5, 0.0]
    );
    assert_eq!(
        [1, 0, -1].map(|capacity| skills::load(-1, capacity)),
        [0.0, 3.0, 3.0]
    );
}

#[test]
fn i52_run_rate_peaks_at_exactly_800() {
    for (skill, load, rate) in [
        (0, 0.0, 1.0),
        (200, 0.0, 2.375),
        (200, 1.0, 2.375),
        (200, 1.5, 1.6875),
        (200, 2.0, 1.0),
        (200, 3.0, 1.0),
        (799, 0.0, 3.19945),
        (800, 1.5, 4.5),
        (801, 0.0, 3.20055),
    ] {
        assert_near(skills::run_rate(skill, load), rate);
    }
}

#[test]
fn i52_jump_height_velocity_and_cost() {
    for (skill, load, extent, height) in [
        (200, 0.0, 1.0, 3.01),
        (200, 0.0, 2.0, 3.01),
        (200, 1.5, 0.5, 0.7525),
        (0, 0.0, 1.0, 0.35),
    ] {
        assert_near(skills::jump_height(skill, load, extent), height);
    }
    assert_near(skills::jump_velocity(200, 0.0, 1.0), 7.68089);
    assert_near(skills::jump_velocity(0, 0.0, 1.0), 2.61916);
    assert_eq!(skills::jump_stamina(0.5, 1.0, false), 10);
    assert_eq!(skills::jump_stamina(0.25, 0.375, false), 5);
    assert_eq!(skills::jump_stamina(0.25, 0.375, true), 137);
}

#[test]
fn i48_i52_a_jump_uses_the_players_load_and_timer() {
    let mut a = loaded(1.5);
    let (_, velocity, stamina) = jumped(a.apply(JUMP));
    assert_near(velocity.z, (19.6_f32 * 1.505).sqrt());
    assert_eq!((stamina, a.me.run_rate()), (18, 1.6875));
    let killer = with(a.me.abilities(), |me| me.pk_timer = true).with_run_rate(2.0);
    assert_eq!(
        jumped(a.land().apply(Input::SetAbilities(killer)).apply(JUMP)).2,
        200
    );
}
