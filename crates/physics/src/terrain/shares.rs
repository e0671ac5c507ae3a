//! The whole sweep, share by share (B35-B38).

use motion_table::{Position, Quat, Vec3};

use super::LANDABLE;
use super::site::{Floor, Site};
use crate::body::STUCK_FAST;
use crate::geometry::{
    EPSILON, UP, WALKABLE, cross, direction, dot, is_negligible, is_shorter_than_epsilon, slerp,
    without,
};
use crate::{Footing, Ground, Halt, Plane, Report, Request, State};

/// A sweep of more shares fails, where retail's would hang.
const MOST_SHARES: f32 = 1000.0;
/// How far down a body probes from ground that it cannot walk on, in metres (B36).
const SLIDING_REACH: f32 = 0.04;
/// How many times a share looks for the ground before it is blocked (B36).
const TRIES: usize = 3;

pub(super) fn sweep(ground: &impl Ground, request: &Request) -> Result<Report, Halt> {
    let mut sweep = Sweeping::start(ground, request)?;
    let offset = request.to.origin - sweep.report.position.origin;
    let (share, count) = split(offset, request.shape.sphere().radius).ok_or(Halt::Failed)?;
    for number in 1..=count {
        let bent = sweep.bend(share);
        if is_shorter_than_epsilon(bent) {
            // A glide straight up or down has already done all that it wanted.
            if number == 1 && sweep.report.position.origin == request.from.origin {
                return Err(Halt::Failed);
            } else if number == 1 {
                sweep.report.position.rotation = request.to.rotation;
            }
            break;
        }
        sweep.take(bent, turned(request, number, count))?;
        let struck = sweep.has(State::MISSILE) && sweep.report.hit_normal.is_some();
        if struck || sweep.report.stuck_count != 0 {
            break;
        }
    }
    Ok(sweep.report)
}

/// One share of an offset, and how many there are; none if there are too many (B35).
#[inline(always)]
pub(super) fn split(offset: Vec3, radius: f32) -> Option<(Vec3, u16)> {
    if dot(offset, offset) <= radius * radius {
        return Some((offset, 1));
    }
    let shares = dot(offset, offset).sqrt() / radius;
    (shares <= MOST_SHARES).then(|| {
        let whole = shares as u16;
        let count = whole + u16::from(f32::from(whole) < shares);
        (offset * f32::from(count).recip(), count)
    })
}

/// The rotation after share `number` of `count`.
fn turned(request: &Request, number: u16, count: u16) -> Quat {
    let (from, to) = (request.from.rotation, request.to.rotation);
    if number == count || from == to || request.shape.has_free_heading() {
        to
    } else {
        slerp(from, to, f32::from(number) / f32::from(count))
    }
}

/// A share, bent to lie in the ground with this normal (B35).
#[inline(always)]
pub(super) fn along_ground(share: Vec3, normal: Vec3) -> Vec3 {
    let outwards = dot(share, normal);
    // Retail quirk (B35): a walker loses ground uphill, and none downhill.
    if outwards <= 0.0 {
        share - normal * outwards
    } else if normal.z.abs() > EPSILON {
        Vec3 {
            z: share.z - outwards / normal.z,
            ..share
        }
    } else {
        share
    }
}

/// What raises a sphere clear of the slope that its foot is on (B35).
#[inline(always)]
pub(super) fn lift(support: &Plane, centre: Vec3, radius: f32) -> f32 {
    let sunk = radius - support.distance(centre);
    if sunk > EPSILON && sunk < radius * support.normal.z && !support.water {
        sunk / support.normal.z
    } else {
        0.0
    }
}

struct Sweeping<'a, G> {
    ground: &'a G,
    request: &'a Request<'a>,
    /// The height of the body's origin on level ground (D10).
    level: f32,
    /// How things stand after the last share. Its plane is the *previous plane*.
    report: Report,
    support: Option<Plane>,
    walking: bool,
}

/// What came of a trial that was not blocked.
struct Accepted {
    position: Position,
    site: Site,
    plane: Option<Plane>,
}

impl<'a, G: Ground> Sweeping<'a, G> {
    fn start(ground: &'a G, request: &'a Request<'a>) -> Result<Self, Halt> {
        let (body, mut level) = (request.body, request.level());
        let mut report = Report {
            wall: body.wall(),
            stuck_count: body.stuck,
            over_level: body.over_level,
            ..Report::new(request.from)
        };
        if request.shape.has_free_heading() {
            report.position.rotation = request.to.rotation;
        }
        let holds = |plane: &Plane| dot(body.velocity, plane.normal) <= EPSILON;
        if body.footing != Footing::Air {
            report.plane = Some(body.plane);
            // Level ground is wherever the body stands, and a glide takes it along (D10).
            let follows = request.gliding && holds(&Plane::level(0.0));
            if follows {
                level = request.to.origin.z;
            }
            let site = Site::of(ground, request, level, &report.position)?;
            if let Some(floor) = site.and_then(|site| site.floor)
                && floor.is_level
            {
                report.position.origin.z = level;
                (report.plane, report.over_level) = (Some(floor.plane), true);
            }
        }
        let support = report.plane.filter(holds);
        Ok(Self {
            ground,
            request,
            level,
            report,
            support,
            walking: support.is_some() && body.footing == Footing::Ground,
        })
    }

    fn has(&self, bit: State) -> bool {
        self.request.state.contains(bit)
    }

    fn centre(&self) -> Vec3 {
        let position = self.report.position;
        position.origin + self.request.shape.centre(position.rotation)
    }

    /// Turns a share aside from the wall and the support (B35).
    fn bend(&mut self, share: Vec3) -> Vec3 {
        self.report.wall = self.report.wall.filter(|&wall| dot(share, wall) < 0.0);
        match (self.support, self.report.wall) {
            (Some(support), Some(wall)) => direction(cross(support.normal, wall))
                .map_or(Vec3::ZERO, |crease| crease * dot(share, crease)),
            (Some(support), None) => along_ground(share, support.normal),
            (None, Some(wall)) => without(share, wall),
            (None, None) => share,
        }
    }

    /// Moves by one bent share, if it can (B35).
    fn take(&mut self, bent: Vec3, rotation: Quat) -> Result<(), Halt> {
        let before = self.report.position;
        let mut trial = Position { rotation, ..before };
        if let Some(support) = &self.support {
            trial.origin.z += lift(support, self.centre(), self.request.shape.sphere().radius);
        }
        trial.origin += bent;
        let unstuck = match self.find_ground(trial)? {
            Some(accepted) => {
                self.report.position = accepted.site.entered(accepted.position);
                self.report.plane = accepted.plane;
                self.report.over_level = accepted.site.floor.is_none_or(|floor| floor.is_level);
                differs(&before, &accepted.position)
            }
            None => {
                self.block();
                self.walking && self.report.plane.is_some()
            }
        };
        let hit = self.report.hit_normal;
        self.report.wall = hit.and_then(|normal| direction(Vec3 { z: 0.0, ..normal }));
        if self.has(State::GRAVITY) {
            self.count_stuck(unstuck);
        }
        self.support = self.report.plane;
        self.walking = self.support.is_some_and(|plane| plane.is_walkable());
        Ok(())
    }

    /// Where a trial comes to rest, or none if it is blocked (B36).
    fn find_ground(&mut self, mut trial: Position) -> Result<Option<Accepted>, Halt> {
        let shape = self.request.shape;
        let (reach, least_upward) = if self.walking {
            (shape.walking_reach(), WALKABLE)
        } else {
            (shape.reach(SLIDING_REACH), LANDABLE)
        };
        let probes = self.support.is_some() && !self.has(State::MISSILE);
        let keeps_to_walkable = probes && self.walking && self.has(State::EDGE_SLIDE);
        for _ in 0..TRIES {
            let Some(site) = Site::of(self.ground, self.request, self.level, &trial)? else {
                break;
            };
            let accept = |z, plane| {
                let mut position = trial;
                position.origin.z = z;
                Ok(Some(Accepted {
                    position,
                    site,
                    plane,
                }))
            };
            let z = trial.origin.z;
            let Some(floor) = site.floor else {
                return accept(z, None);
            };
            let (gap, normal) = (z - floor.rest, floor.plane.normal);
            // Retail quirk (B36): a walker does not feel a steep slope, and can step inside it.
            if gap * normal.z <= EPSILON && (floor.plane.is_walkable() || !self.walking) {
                if self.support.is_none() {
                    (self.report.hit_normal, self.report.hit_world) = (Some(normal), true);
                }
                return accept(floor.touched(z), Some(floor.plane));
            } else if probes && gap <= reach && normal.z >= least_upward {
                return accept(floor.rest, Some(floor.plane));
            } else if !keeps_to_walkable {
                return accept(z, None);
            } else if gap > reach || self.slide(&mut trial, &floor).is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Moves a trial sideways at a steep triangle, if that has an edge to follow (B37).
    fn slide(&mut self, trial: &mut Position, steep: &Floor) -> Option<()> {
        let edge = cross(steep.plane.normal, self.report.plane?.normal);
        let across = direction(Vec3::new(-edge.y, edge.x, 0.0))?;
        let crossing = dot(across, trial.origin - self.report.position.origin);
        // Retail quirk (B37): at the foot of a slope this drives the trial further in.
        trial.origin -= across * crossing.abs();
        self.report.hit_normal = Some(if crossing <= 0.0 { across } else { -across });
        Some(())
    }

    /// Stays put, on the previous plane if that is still near (B38).
    fn block(&mut self) {
        let (centre, radius) = (self.centre(), self.request.shape.sphere().radius);
        let near = |plane: &Plane| plane.distance(centre).abs() < radius + EPSILON;
        self.report.stopped |= self.report.plane.is_some();
        self.report.plane = self.report.plane.filter(near);
        self.report.hit_normal.get_or_insert(UP);
    }

    /// Gives a body that keeps failing to fall something to stand on (B38).
    fn count_stuck(&mut self, unstuck: bool) {
        let count = (self.report.stuck_count + 1).min(STUCK_FAST);
        self.report.stuck_count = if unstuck { 0 } else { count };
        if self.report.stuck_count == STUCK_FAST {
            let foot = self.centre().z - self.request.shape.sphere().radius;
            self.report.plane = Some(Plane::level(foot));
            if self.support.is_none() {
                (self.report.hit_normal, self.report.hit_world) = (Some(UP), true);
            }
        }
    }
}

/// Whether a body has moved or turned by more than ε.
fn differs(a: &Position, b: &Position) -> bool {
    let (p, q) = (<[f32; 4]>::from(a.rotation), <[f32; 4]>::from(b.rotation));
    !is_negligible(a.origin - b.origin) || (0..4).any(|k| (p[k] - q[k]).abs() > EPSILON)
}
