//! What a table lacks for a request, and where it does have the motion.

use std::sync::Arc;

use motion_table::MotionCommand;

use super::Route;
use crate::Rig;

/// The names that a message lists. No shipped table has so many stances.
const MAX_NAMES: usize = 32;

/// A request that a table refuses. It reads "Magic has no link from Ready to Wave; NonCombat has
/// one", with names in the rig's numbering.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct MissingRoute {
    /// The request.
    pub route: Route,
    /// The table's routes to the same motion.
    pub elsewhere: Vec<Route>,
    message: String,
}

impl Rig {
    /// Searches the table for the motion of a route that the table walk has refused.
    pub fn missing_route(self: &Arc<Self>, route: Route) -> MissingRoute {
        let elsewhere = self.routes_where(|other| other.motion == route.motion);
        let message = self.describe_gap(route, &elsewhere);
        MissingRoute {
            route,
            elsewhere,
            message,
        }
    }

    fn describe_gap(self: &Arc<Self>, route: Route, elsewhere: &[Route]) -> String {
        let Some(table) = &self.table else {
            return "there is no motion table".into();
        };
        let name = |command| self.settings.numbering().label(command).into_owned();
        let [style, from, motion] = [route.style, route.from, route.motion].map(name);
        let stances = self.stances();
        if !stances.contains(&table.default_style) {
            let hub = name(table.default_style);
            return format!(
                "the table's default stance, {hub}, has no default cycle, so nothing can play"
            );
        }
        let absent = [route.style, route.motion]
            .into_iter()
            .enumerate()
            .find(|(at, command)| (*at == 0 || command.is_style()) && !stances.contains(command));
        if let Some((_, absent)) = absent {
            let (absent, all) = (name(absent), list(stances.into_iter().map(name).collect()));
            let mut homes: Vec<_> = elsewhere.iter().map(|other| name(other.style)).collect();
            homes.dedup();
            let hint = if homes.is_empty() || route.motion.is_style() {
                String::new()
            } else {
                format!("; {motion} is in {}", list(homes))
            };
            return format!("the table has no stance {absent}, only {all}{hint}");
        }
        if route.plays(self) {
            return format!(
                "{style} has a route from {from} to {motion}, but not at a negative speed (S7)"
            );
        }
        let has_cycle = |substate| table.cycle(route.style, substate).is_some();
        let wanted = route.motion;
        let gap = if route.from != MotionCommand::NONE && !route.from.is_substate() {
            return format!("{from} is not a substate, so it cannot be looping");
        } else if !(wanted.is_substate() || wanted.is_action() || wanted.is_modifier()) {
            return format!("{motion} is not a stance, a substate, an action or a modifier");
        } else if wanted.is_substate() && !has_cycle(wanted) {
            format!("has no cycle for {motion}")
        } else if !has_cycle(route.from) {
            format!("borrows its {from} cycle, and so has no route from it to {motion}")
        } else if wanted.is_action() {
            format!("has no link from {from} to {motion}")
        } else {
            format!("has no route from {from} to {motion}")
        };

        let (own, others): (Vec<&Route>, Vec<_>) = elsewhere
            .iter()
            .partition(|other| other.style == route.style);
        let mut hints = Vec::new();
        if !own.is_empty() {
            hints.push(format!(
                "it has one from {}",
                list(own.iter().map(|own| name(own.from)).collect())
            ));
        }
        let homes = others.chunk_by(|a, b| a.style == b.style).map(|routes| {
            let (home, rest) = (name(routes[0].style), table.default_of(routes[0].style));
            if routes
                .iter()
                .any(|other| other.from == route.from || Some(other.from) == rest)
            {
                home
            } else {
                format!("{home} (from {})", name(routes[0].from))
            }
        });
        let homes: Vec<_> = homes.collect();
        match homes.len() {
            0 if own.is_empty() => hints.push(match mirror(wanted) {
                Some(other) => format!("the client plays {} at a negative speed", name(other)),
                None => "no stance has one".into(),
            }),
            0 => {}
            1 => hints.push(format!("{} has one", list(homes))),
            _ => hints.push(format!("{} have one", list(homes))),
        }
        format!("{style} {gap}; {}", hints.join("; "))
    }
}

/// What the interpreter asks the table for, in place of a key's motion that tables do not have.
fn mirror(motion: MotionCommand) -> Option<MotionCommand> {
    match motion {
        MotionCommand::WALK_BACKWARDS => Some(MotionCommand::WALK_FORWARD),
        MotionCommand::TURN_LEFT => Some(MotionCommand::TURN_RIGHT),
        MotionCommand::SIDE_STEP_LEFT => Some(MotionCommand::SIDE_STEP_RIGHT),
        _ => None,
    }
}

/// "A, B and C".
fn list(mut names: Vec<String>) -> String {
    if names.len() > MAX_NAMES {
        let more = names.drain(MAX_NAMES..).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
