use approx::{abs_diff_eq, relative_eq, ulps_eq};
use motion_table::Transform;

const FLOATS: [f32; 7] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

#[test]
fn approximate_comparison_sees_every_component() {
    let original = Transform::from(FLOATS);
    for component in 0..7 {
        let moved = |by: fn(f32) -> f32| {
            let mut floats = FLOATS;
            floats[component] = by(floats[component]);
            Transform::from(floats)
        };
        let (near, far) = (moved(f32::next_up), moved(|x| x + 0.01));
        assert!(
            abs_diff_eq!(original, near, epsilon = 1e-3)
                && !abs_diff_eq!(original, far, epsilon = 1e-3)
        );
        assert!(relative_eq!(original, near) && !relative_eq!(original, far));
        assert!(ulps_eq!(original, near) && !ulps_eq!(original, far));
    }
}

#[cfg(feature = "mint")]
#[test]
fn mint_gets_the_scalar_last() {
    let original = Transform::from(FLOATS);
    let (origin, rotation) = (
        mint::Vector3::from(original.origin),
        mint::Quaternion::from(original.rotation),
    );
    assert_eq!(
        (origin.into(), rotation.into()),
        ([1.0, 2.0, 3.0], [5.0, 6.0, 7.0, 4.0])
    );
    assert_eq!(Transform::new(origin.into(), rotation.into()), original);
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_commands_and_ids_as_numbers() {
    use motion_table::{Hook, HookPayload, MotionCommand, TableId};

    let value = (
        MotionCommand(7),
        TableId(9),
        Hook::new(HookPayload::NoOp).backwards(),
    );
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, r#"[7,9,{"direction":-1,"payload":"NoOp"}]"#);
    assert_eq!(serde_json::from_str(&json).ok(), Some(value));
}
