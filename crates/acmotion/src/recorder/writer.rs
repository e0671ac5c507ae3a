//! Writing recorded calls as a scenario that is short enough to read.

use super::ops::{Answers, Expect, Op, Restore, Rules, Step};
use crate::Actor;

/// The scenario that leads from `start` through `calls` to `actor` as it is.
pub(super) fn scenario<'a>(
    actor: &Actor,
    start: Restore,
    calls: impl Iterator<Item = &'a (Answers, Op)>,
) -> String {
    let mut ops = vec![
        Op::Settings(Rules::of(actor.sequencer().rig().settings())),
        Op::Restore(start),
    ];
    let mut scene = Answers::new(actor.id());
    let mut calls = calls.peekable();
    while let Some(call) = calls.next() {
        let step = calls.peek().and_then(|next| whole_step(call, next));
        let (answers, op) = step
            .inspect(|_| _ = calls.next())
            .unwrap_or_else(|| call.clone());
        ops.extend(scene.learn(&answers).map(Op::Scene));
        match (ops.last_mut(), op) {
            (Some(Op::Step(last)), Op::Step(step))
                if (last.dt, &last.contact) == (step.dt, &step.contact) =>
            {
                last.count += 1;
            }
            (_, op) => ops.push(op),
        }
    }
    let Restore { id, snapshot, .. } = Restore::of(actor, None);
    ops.push(Op::Expect(Expect { id, snapshot }));
    let line = |op| serde_json::to_string(op).expect("every key is text") + "\n";
    ops.iter().map(line).collect()
}

/// Two calls as one `step`, if they are its halves and one scene will do for both.
fn whole_step(first: &(Answers, Op), second: &(Answers, Op)) -> Option<(Answers, Op)> {
    let (Op::BeginStep(begin), Op::EndStep(end)) = (&first.1, &second.1) else {
        return None;
    };
    let step = Step {
        id: begin.id,
        dt: begin.dt,
        contact: end.contact.clone(),
        count: 1,
    };
    Some((first.0.joined(&second.0)?, Op::Step(step)))
}
