//! A sword for the mannequin to hold, and armour to swap its parts for.

use motion_table::{MeshId, Record, SetupBuilder, Transform};

use crate::SWORD_SETUP;
use crate::loft::{Solid, mesh};

const SWORD: MeshId = MeshId(0x0100_0301);
const CUIRASS: MeshId = MeshId(0x0100_0302);
const HELMET: MeshId = MeshId(0x0100_0303);

pub(crate) fn records() -> [Record; 4] {
    let setup = SetupBuilder::new(SWORD_SETUP, [SWORD])
        .placement(0, |_| Transform::IDENTITY)
        .size(0.85, 0.1);
    [
        mesh(SWORD, sword()).into(),
        mesh(CUIRASS, cuirass()).into(),
        mesh(HELMET, helmet()).into(),
        setup.build().into(),
    ]
}

/// It is gripped at its origin, and points up.
fn sword() -> [Solid; 4] {
    let ring = |z, radius| [z, radius, radius, 0.0];
    [
        Solid::round(&[ring(-0.135, 0.012), ring(-0.11, 0.028), ring(-0.085, 0.012)]),
        Solid::round(&[ring(-0.09, 0.015), ring(0.07, 0.015)]),
        Solid::block([-0.016, -0.11, 0.07], [0.016, 0.11, 0.095]),
        Solid::round(&[
            [0.09, 0.009, 0.034, 0.0],
            [0.68, 0.007, 0.027, 0.0],
            [0.78, 0.001, 0.002, 0.0],
        ]),
    ]
}

/// In place of the chest, with a plate over each shoulder.
fn cuirass() -> [Solid; 3] {
    let plate = |x| {
        Solid::square(
            x,
            &[
                [0.2, 0.085, 0.085, 0.0],
                [0.28, 0.075, 0.08, 0.0],
                [0.315, 0.04, 0.05, 0.0],
            ],
        )
    };
    let body = [
        [-0.17, 0.165, 0.115, 0.002],
        [-0.05, 0.145, 0.102, 0.004],
        [0.13, 0.18, 0.135, 0.018],
        [0.25, 0.19, 0.105, 0.002],
        [0.325, 0.075, 0.062, -0.003],
    ];
    [Solid::round(&body), plate(-0.215), plate(0.215)]
}

/// In place of the head, with a crest and a visor.
fn helmet() -> [Solid; 3] {
    let shell = [
        [-0.025, 0.085, 0.1, 0.012],
        [0.15, 0.094, 0.112, 0.008],
        [0.22, 0.07, 0.086, 0.002],
        [0.255, 0.025, 0.035, 0.0],
    ];
    [
        Solid::round(&shell),
        Solid::square(
            0.0,
            &[[0.2, 0.012, 0.12, -0.025], [0.33, 0.008, 0.085, -0.04]],
        ),
        Solid::square(
            0.0,
            &[[0.02, 0.03, 0.012, 0.115], [0.11, 0.055, 0.03, 0.125]],
        ),
    ]
}
