//! Writes the viewer: one HTML file that holds its code and its film.
//!
//! The film goes in as gzip in base64, so no text from an input is ever part of the markup.
//! `page/film.js` reads what is written here.

use std::io::{self, Read, Write};

use acmotion::Transform;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use replay::label;
use serde_json::{Map, Value, json};

use crate::error::{MAX_PAGE_MEGABYTES, within};
use crate::film::{Performer, Sample, numbers};
use crate::{Cast, Error, Film};

const TEMPLATE: &str = include_str!("../page/index.html");
const STYLE: &str = include_str!("../page/style.css");
const THREE: &str = include_str!("../vendor/three.min.js");
const THREE_LICENCE: &str = include_str!("../vendor/three.LICENSE");

macro_rules! modules {
    ($($name:literal)*) => {
        [$((concat!("#page/", $name, ".js"), include_str!(concat!("../page/", $name, ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = &modules!(
    "address" "batch" "card" "chooser" "controls" "dom" "figures" "film" "ground" "lanes" "main"
    "marks" "palette" "panel" "paths" "player" "rows" "scenery" "stage" "tags" "timeline" "track"
);

/// The track's units: half millimetres, and parts of a unit quaternion and of a blend.
const PER_METRE: f64 = 2000.0;
const PER_ROTATION: f64 = 16384.0;
const PER_BLEND: f64 = 255.0;

/// Writes the page for `film`, under the heading `title`.
pub fn write_page(film: &Film, cast: &Cast, title: &str, out: &mut dyn Write) -> Result<(), Error> {
    Ok(out.write_all(&page(film, cast, title, MAX_PAGE_MEGABYTES)?)?)
}

/// Whether a file is a page that [`write_page`] wrote, in any version.
pub fn is_own_page(file: impl Read) -> io::Result<bool> {
    let mut bytes = Vec::new();
    (file.take(MAX_PAGE_MEGABYTES as u64 * 1_000_000)).read_to_end(&mut bytes)?;
    let has_film = |page: &str| page.contains("\n<script type=\"text/plain\" id=\"data-tracks\">");
    Ok(bytes.starts_with(b"<!doctype html>") && str::from_utf8(&bytes).is_ok_and(has_film))
}

/// The whole page, whose size is known only once it is compressed.
fn page(film: &Film, cast: &Cast, title: &str, megabytes: usize) -> Result<Vec<u8>, Error> {
    let mut out = Vec::new();
    let (head, tail) = TEMPLATE
        .split_once("<!-- embedded -->")
        .expect("the template has the slot");
    writeln!(out, "{head}<style>\n{STYLE}</style>")?;
    writeln!(
        out,
        "<!-- This page includes three.js.\n\n{THREE_LICENCE}-->"
    )?;
    writeln!(out, "<script type=\"importmap\">{}</script>", import_map())?;

    let story = serde_json::to_vec(&story(film, cast, title)).map_err(io::Error::from)?;
    let parts = film.reels.iter().flat_map(|reel| &reel.parts);
    let frames: Vec<u8> = parts
        .flat_map(|&part| numbers(part))
        .flat_map(f32::to_le_bytes)
        .collect();
    let mut tracks = Vec::new();
    for actor in &film.actors {
        tracks = postcard::to_extend(&track(&actor.samples), tracks).map_err(io::Error::other)?;
    }
    for (id, bytes) in [("story", story), ("frames", frames), ("tracks", tracks)] {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&bytes)?;
        let text = BASE64_STANDARD.encode(packed.finish()?);
        writeln!(
            out,
            "<script type=\"text/plain\" id=\"data-{id}\">{text}</script>"
        )?;
    }
    out.extend(tail.as_bytes());
    within(megabytes, out.len().div_ceil(1_000_000), "MB")?;
    Ok(out)
}

/// Each module as a `data:` address, so that they import one another with no bundler or server.
fn import_map() -> Value {
    let address = |&(name, source): &(&str, &str)| {
        let named = format!("{source}\n//# sourceURL={}", name.trim_start_matches('#'));
        let address = format!(
            "data:text/javascript;base64,{}",
            BASE64_STANDARD.encode(named)
        );
        (name.to_owned(), Value::from(address))
    };
    let imports: Map<_, _> = MODULES
        .iter()
        .chain(&[("#vendor/three.js", THREE)])
        .map(address)
        .collect();
    json!({ "imports": imports })
}

fn story(film: &Film, cast: &Cast, title: &str) -> Value {
    let actor = |actor: &Performer| {
        let reports = actor.reports.iter().map(|report| {
            let (theirs, ours) = (
                <[f32; 3]>::from(report.theirs),
                report.ours.map(<[f32; 3]>::from),
            );
            json!({ "theirs": theirs, "ours": ours })
        });
        json!({
            "id": label::object(actor.id),
            "name": actor.name,
            "chapter": actor.chapter,
            "reports": reports.collect::<Value>(),
        })
    };
    let reels = film
        .reels
        .iter()
        .map(|reel| [reel.part_count, reel.parts.len()]);
    json!({
        "title": film.title(title),
        "caveats": cast.caveats(film),
        "notes": film.notes,
        "times": film.times,
        "steps": film.steps,
        "units": { "metre": PER_METRE, "blend": PER_BLEND },
        "actors": film.actors.iter().map(actor).collect::<Value>(),
        "reels": reels.collect::<Vec<_>>(),
        "models": cast.models,
        "shapes": cast.shapes,
        "terrain": film.terrain.values().collect::<Vec<_>>(),
        "story": film.story,
    })
}

type Columns<const N: usize> = [Vec<i32>; N];

/// The columns that `page/track.js` names. Only what is ever held has a second root.
fn track(samples: &[Sample]) -> (Columns<8>, Columns<7>, Columns<7>) {
    let figures = || {
        samples
            .iter()
            .map(|sample| sample.figure.unwrap_or_default())
    };
    let is_held = figures().any(|figure| figure.smooth_root.is_some());
    let smooth = figures()
        .filter(|_| is_held)
        .map(|figure| figure.smooth_root.unwrap_or(figure.root));
    (
        columns(samples.iter().map(row)),
        columns(figures().map(|figure| root_row(figure.root))),
        columns(smooth.map(root_row)),
    )
}

/// Each column as differences, which are small and repeat.
fn columns<const N: usize>(rows: impl Iterator<Item = [i32; N]>) -> Columns<N> {
    let mut columns = [const { Vec::new() }; N];
    let mut last = [0; N];
    for row in rows {
        for ((column, value), last) in columns.iter_mut().zip(row).zip(last) {
            column.push(value.wrapping_sub(last));
        }
        last = row;
    }
    columns
}

fn whole(value: f32, unit: f64) -> i32 {
    (f64::from(value) * unit).round() as i32
}

/// An index that is absent is -1.
fn row(sample: &Sample) -> [i32; 8] {
    let index = |index: Option<u32>| index.map_or(-1, u32::cast_signed);
    let figure = sample.figure.unwrap_or_default();
    let frame = figure.shown.map_or(0, |shown| shown.frame);
    let (following, blend) = figure
        .shown
        .and_then(|shown| shown.following)
        .unwrap_or((frame, 0.0));
    [
        sample.moment.cast_signed(),
        i32::from(sample.root_glides)
            | i32::from(sample.pose_glides) << 1
            | i32::from(figure.grounded) << 2
            | i32::from(figure.smooth_root.is_some()) << 3,
        index(sample.figure.map(|figure| figure.look)),
        index(figure.shown.map(|shown| shown.reel)),
        frame.cast_signed(),
        following.wrapping_sub(frame).cast_signed(),
        whole(blend, PER_BLEND),
        figure.queue_frame.wrapping_sub(frame).cast_signed(),
    ]
}

fn root_row(root: Transform) -> [i32; 7] {
    let numbers = numbers(root);
    std::array::from_fn(|at| whole(numbers[at], if at < 3 { PER_METRE } else { PER_ROTATION }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_past_its_size_is_refused_with_a_way_out() {
        let page = |title: &str| page(&Film::default(), &Cast::default(), title, 1);
        assert!(page("").is_ok());
        let noise: String = (0..40_000_u64)
            .map(|n| (n * n).wrapping_mul(0x9E37_79B9_7F4A_7C15).to_string())
            .collect();
        let message = page(&noise).unwrap_err().to_string();
        assert!(
            message.contains("more than 1 MB") && message.contains("--id"),
            "{message}"
        );
    }
}
