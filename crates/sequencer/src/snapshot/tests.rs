use motion_table::{AnimationBuilder, Clip, TableBuilder, TableId};

use super::*;
use crate::{Reel, Settings};

#[test]
fn each_impossible_sequencer_is_refused_for_its_own_reason() {
    let (style, ready, id) = (
        MotionCommand::NON_COMBAT,
        MotionCommand::READY,
        AnimationId(0x0300_0001),
    );
    let table = TableBuilder::new(TableId(0x0900_0001), style)
        .style(style, ready)
        .cycle(style, ready, Clip::whole(id, 8.0))
        .build();
    let reel = Reel::new(AnimationBuilder::new(id, 1, 10).build()).ok();
    let rig = Arc::new(Rig::new(&table, |_| reel.clone(), Settings::default()).unwrap());
    let mut sequencer = Sequencer::new(rig.clone());
    sequencer.initialise(&mut ());

    let fault = |damage: fn(&mut StoredSequencer)| {
        let mut stored = StoredSequencer::of(&sequencer);
        damage(&mut stored);
        stored
            .restore(&rig)
            .map_or_else(|Impossible(fault)| fault, |_| "none")
    };
    assert_eq!(fault(|s| s.frame = 10.0_f64.next_down()), "none");
    assert!(fault(|s| s.frame = 10.0).contains("outside its node"));
    assert!(fault(|s| s.frame = -0.5).contains("outside its node"));
    assert!(fault(|s| s.frame = f64::NAN).contains("outside its node"));
    assert!(fault(|s| s.nodes[0].0.high = 10).contains("node that the table lacks"));
    assert!(fault(|s| s.nodes[0].0.role = StoredRole::Link).contains("node that the table lacks"));
    assert!(fault(|s| s.nodes[0].1 = f32::INFINITY).contains("rate"));
    assert!(fault(|s| s.omega[2] = f32::NAN).contains("velocity"));
    assert!(fault(|s| s.speed = 1e30).contains("speed"));
    assert!(fault(|s| s.modifiers.push((1, f32::NAN))).contains("speed"));
    assert!(fault(|s| s.style += 1).contains("stance"));
    assert!(fault(|s| s.credit = u16::MAX).contains("done signals"));
    assert!(fault(|s| s.nodes = s.nodes.repeat(MAX_NODES + 1)).contains("too many nodes"));
    assert!(fault(|s| s.pending = s.pending.repeat(MAX_BACKLOG + 1)).contains("too many pending"));
    assert!(
        fault(|s| s.modifiers = vec![(1, 1.0); MAX_MODIFIERS + 1]).contains("too many modifiers")
    );
}
