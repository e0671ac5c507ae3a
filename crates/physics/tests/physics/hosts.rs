//! A host's own ground and collision (B41).

use motion_table::Vec3;
use physics::{Footing, Halt, Heights, Plane, Report, Request, State, Sweep, Terrain};

use crate::rig::*;

/// Lets every move through, and then alters the report.
struct Host<F>(F);

impl<F: Fn(&mut Report)> Sweep for Host<F> {
    fn sweep(&self, request: &Request) -> Result<Report, Halt> {
        let mut report = Report::new(request.to);
        self.0(&mut report);
        Ok(report)
    }
}

#[test]
fn b41_a_floor_without_a_hit_normal_gives_no_bounce() {
    let dungeon = Host(|report: &mut Report| {
        (report.position.cell, report.position.origin.z) = (0xA9B3_0105, 2.0);
        report.plane = Some(Plane::level(2.0));
    });
    let mut rig = Rig::thrown([5.0, 5.0, 2.1], [0.0, 0.0, -10.0]);
    rig.body.set_raised(true);
    assert!(rig.step(&dungeon).unwrap().is_some());
    assert_eq!((rig.position.cell, rig.body.plane().d), (0xA9B3_0105, -2.0));
    assert!(rig.on_ground() && rig.body.velocity().z < -10.0 && !rig.body.is_raised());
    assert_eq!(rig.steps_until(&dungeon, Rig::at_rest), 1);
}

#[test]
fn b41_b28_a_body_bounces_from_and_strikes_each_new_object_once() {
    let hitting = |id| {
        Host(move |report: &mut Report| {
            (report.hit_object, report.hit_normal) = (Some(id), Some(Vec3::new(-1.0, 0.0, 0.0)));
        })
    };
    let mut rig = Rig::thrown([5.0; 3], [10.0, 0.0, 0.0]).with(State::MISSILE);
    let struck = [7, 7, 8].map(|id| rig.step(&hitting(id)).unwrap().map(|strike| strike.object));
    assert_eq!(struck, [Some(Some(7)), None, Some(Some(8))]);
    assert_near([rig.body.velocity().x], [-0.5], 1e-5);
    assert_eq!(rig.state, State::GRAVITY);
}

#[test]
fn b41_being_stopped_or_stuck_takes_away_the_velocity() {
    let changes: [fn(&mut Report); 2] = [|it| it.stopped = true, |it| it.stuck_count = 200];
    for change in changes {
        let mut rig = Rig::thrown([5.0; 3], [10.0, 0.0, 0.0]);
        rig.step(&Host(change)).unwrap();
        assert_eq!(
            (rig.body.velocity(), rig.body.stuck_count()),
            (Vec3::ZERO, 0)
        );
    }
}

#[test]
fn b41_a_report_that_would_poison_the_body_is_a_failure() {
    let changes: [fn(&mut Report); 5] = [
        |report| report.position.origin.y = f32::NAN,
        |report| report.position.rotation = [0.0; 4].into(),
        |report| report.plane = Some(Plane::level(f32::INFINITY)),
        |report| report.hit_normal = Some(Vec3::ONE),
        |report| report.wall = Some(Vec3::ZERO),
    ];
    for change in changes {
        let mut rig = Rig::thrown([5.0; 3], [10.0, 0.0, 0.0]);
        assert_eq!(rig.step(&Host(change)), Err(Halt::Failed));
        assert_eq!(
            (rig.position, rig.body.footing()),
            (at([5.0; 3]), Footing::Air)
        );
    }
}

#[test]
fn b41_unless_the_host_places_it_a_body_stands_where_it_is_put() {
    let rig = Rig::placed([30.0, 5.0, 7.0], &Host(|_: &mut Report| {}));
    assert_eq!(
        (rig.position.cell, rig.origin().z, rig.on_ground()),
        (0xA9B3_0009, 7.0, true)
    );
}

#[test]
fn a_walker_follows_a_height_function_across_landblocks() {
    let height = |x: f64, y: f64| 3.0 * libm::sin(x / 9.0) + libm::cos(y / 5.0);
    let hills = Terrain(Heights(height));
    let mut rig = Rig::placed([170.0, 5.0, -9.0], &hills);
    for _ in 0..300 {
        rig.walk([0.2, -0.1, 0.0], &hills).unwrap();
        let [x, y, ..] = rig
            .position
            .cell
            .to_be_bytes()
            .map(|block| 192.0 * f64::from(block));
        let z = height(x + f64::from(rig.origin().x), y + f64::from(rig.origin().y));
        assert_near([rig.origin().z - SOLE], [z as f32], 3e-4);
        assert_near([rig.body.plane().distance(rig.origin())], [SOLE], 1e-3);
    }
    assert_eq!(rig.position.cell >> 16, 0xAAB2);
}

#[test]
fn where_a_height_function_has_no_answer_the_ground_is_level() {
    for height in [f64::NAN, f64::INFINITY, 1e300] {
        let rig = Rig::placed([5.0; 3], &Terrain(Heights(|_, _| height)));
        assert_eq!((rig.origin().z, rig.on_ground()), (5.0, true));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_body_is_restored_whole_and_an_impossible_one_is_noticed() {
    use physics::Body;
    use serde_json::json;

    let mut rig = Rig::placed([5.0; 3], &physics::Level);
    rig.jump([1.0, 2.0, 3.0]);
    rig.step(&physics::Level).unwrap();
    let stored = serde_json::to_value(rig.body).unwrap();
    let restored: Body = serde_json::from_value(stored.clone()).unwrap();
    assert!(restored == rig.body && restored.is_valid());
    for (field, value) in [
        ("/velocity/x", json!(1e99)),
        ("/spin/z", json!(1e99)),
        ("/friction", json!(1.5)),
        ("/elasticity", json!(0.2)),
        ("/plane/normal/z", json!(2.0)),
        ("/wall/x", json!(0.5)),
        ("/stuck", json!(4)),
        ("/take_off", json!(1e99)),
    ] {
        let mut altered = stored.clone();
        *altered.pointer_mut(field).unwrap() = value;
        let body: Body = serde_json::from_value(altered).unwrap();
        assert!(!body.is_valid(), "{field}");
    }
}
