//! Timings from a file, as rows of JSON or CSV.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use acmotion::dat::{Dat, Storage};
use acmotion::{
    AnimationId, HookPayload, MotionCommand, Numbering, Reel, Rig, RigError, Settings, TimedHook,
    Timing, Vec3,
};
use motion_table::RecordKind;
use serde::Serialize;

use crate::file::File;
use crate::{FileError, Id};

/// Why a table cannot be timed.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// It, or one of its animations, cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// It, or one of its animations, cannot be played.
    #[error(transparent)]
    Rig(#[from] RigError),
}

/// Prepares a file's tables one at a time. Each animation is read once, without its part frames.
#[expect(missing_debug_implementations, reason = "it holds the whole file")]
pub struct Tables<'a, B> {
    file: File<'a, B>,
    settings: Settings,
    reels: HashMap<AnimationId, Reel>,
}

impl<'a, B: Storage> Tables<'a, B> {
    /// Reads the file's directory.
    pub fn new(dat: &'a Dat<B>, settings: Settings) -> Result<Self, FileError> {
        Ok(Self {
            file: File::new(dat)?,
            settings,
            reels: HashMap::new(),
        })
    }

    /// The ids of the file's tables, in ascending order.
    pub fn ids(&self) -> Vec<u32> {
        self.file.ids(RecordKind::Table).collect()
    }

    /// One table. It plays without the animations that the file lacks, as in retail (P8).
    pub fn rig(&mut self, id: u32) -> Result<Arc<Rig>, TableError> {
        let table = self.file.table(id)?;
        for id in table.animations() {
            if !self.reels.contains_key(&id) && self.file.has(RecordKind::Animation, id.0) {
                self.reels
                    .insert(id, Reel::new(self.file.outline(id.0)?.animation)?);
            }
        }
        let reel = |id| self.reels.get(&id).cloned();
        Ok(Arc::new(Rig::lenient(&table, reel, self.settings)?))
    }
}

/// One route's timing, in names. `docs/timing.md` describes the fields.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the manual describes them")]
pub struct Row {
    pub table: Id,
    pub style: Cow<'static, str>,
    pub from: Cow<'static, str>,
    pub motion: Cow<'static, str>,
    pub style_id: MotionCommand,
    pub from_id: MotionCommand,
    pub motion_id: MotionCommand,
    pub speed: f32,
    pub seconds: Option<f64>,
    pub holds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold_reason: Option<String>,
    pub missing_link: bool,
    pub hooks: Vec<HookRow>,
    pub displacement: [f32; 3],
    pub rotation: [f32; 4],
    pub cycle: Option<CycleRow>,
}

/// A hook of a [`Row`].
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the manual describes them")]
pub struct HookRow {
    pub seconds: f64,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub animation: Id,
    pub frame: u32,
    pub payload: HookPayload,
}

/// The cycle of a [`Row`].
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the manual describes them")]
pub struct CycleRow {
    pub period: Option<f64>,
    pub velocity: [f32; 3],
    pub turn_rate: f32,
    pub hooks: Vec<HookRow>,
}

impl Row {
    /// The row of a timing that was made at `speed`.
    pub fn new(table: u32, timing: Timing, speed: f32, numbering: Numbering) -> Self {
        let route = timing.route;
        Self {
            table: Id(table),
            style: numbering.label(route.style),
            from: numbering.label(route.from),
            motion: numbering.label(route.motion),
            style_id: route.style,
            from_id: route.from,
            motion_id: route.motion,
            speed,
            seconds: timing.seconds.map(to_the_nanosecond),
            holds: timing.holds.is_some(),
            hold_reason: timing.holds.map(|hold| hold.to_string()),
            missing_link: timing.missing_link,
            hooks: hook_rows(&timing.hooks),
            displacement: components(timing.displacement.origin),
            rotation: <[f32; 4]>::from(timing.displacement.rotation).map(|c| c + 0.0),
            cycle: timing.cycle.map(|cycle| CycleRow {
                period: cycle.period.map(to_the_nanosecond),
                velocity: components(cycle.velocity),
                turn_rate: cycle.turn_rate + 0.0,
                hooks: hook_rows(&cycle.hooks),
            }),
        }
    }
}

fn to_the_nanosecond(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e9
}

/// Adding 0 turns -0 into 0.
fn components(vector: Vec3) -> [f32; 3] {
    <[f32; 3]>::from(vector).map(|c| c + 0.0)
}

fn hook_rows(hooks: &[TimedHook]) -> Vec<HookRow> {
    let row = |timed: &TimedHook| HookRow {
        seconds: to_the_nanosecond(timed.seconds),
        kind: timed.hook.kind().name(),
        animation: Id(timed.animation.0),
        frame: timed.frame,
        payload: timed.hook.payload,
    };
    hooks.iter().map(row).collect()
}

/// Writes rows as they come, so that a whole file's are never held at once.
pub trait Export {
    /// Writes one row.
    fn row(&mut self, row: &Row) -> io::Result<()>;

    /// Ends the output.
    fn finish(&mut self) -> io::Result<()>;
}

/// A JSON array, with a row on each line.
#[derive(Debug)]
pub struct JsonExport<W> {
    out: W,
    started: bool,
}

impl<W: Write> JsonExport<W> {
    /// Writes to `out`.
    pub fn new(out: W) -> Self {
        Self {
            out,
            started: false,
        }
    }
}

impl<W: Write> Export for JsonExport<W> {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        let started = std::mem::replace(&mut self.started, true);
        self.out.write_all(if started { b",\n" } else { b"[\n" })?;
        self.out.write_all(&serde_json::to_vec(row)?)
    }

    fn finish(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", if self.started { "\n]" } else { "[]" })
    }
}

/// CSV, with a header. A row's hooks share one cell, and their payloads are left out.
#[derive(Debug)]
pub struct CsvExport<W: Write>(csv::Writer<W>);

const CSV_HEADER: &str = "table style from motion style_id from_id motion_id speed seconds holds \
    missing_link hooks displacement_x displacement_y displacement_z rotation_w rotation_x rotation_y rotation_z \
    period velocity_x velocity_y velocity_z turn_rate cycle_hooks";

impl<W: Write> CsvExport<W> {
    /// Writes the header to `out`.
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(out);
        writer.write_record(CSV_HEADER.split(' '))?;
        Ok(Self(writer))
    }
}

impl<W: Write> Export for CsvExport<W> {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        let cell = |hooks: &[HookRow]| {
            let each = hooks
                .iter()
                .map(|hook| format!("{}@{}", hook.kind, hook.seconds));
            each.collect::<Vec<_>>().join(" ")
        };
        let cycle = row.cycle.as_ref();
        Ok(self.0.serialize((
            (row.table.to_string(), &row.style, &row.from, &row.motion),
            (row.style_id, row.from_id, row.motion_id),
            (row.speed, row.seconds, row.holds, row.missing_link),
            (cell(&row.hooks), row.displacement, row.rotation),
            cycle.and_then(|cycle| cycle.period),
            [0, 1, 2].map(|axis| cycle.map(|cycle| cycle.velocity[axis])),
            cycle.map(|cycle| cycle.turn_rate),
            cycle.map(|cycle| cell(&cycle.hooks)),
        ))?)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
