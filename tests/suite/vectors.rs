//! Every scenario under `tests/vectors/` gives the trace beside it.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use acmotion::{Dat, Settings};
use replay::scenario::Scenario;
use replay::trace::{Divergence, TraceWriter, compare};

use crate::support::project_path;

const SCENARIO: &str = ".scenario.jsonl";
const TRACE: &str = ".trace.jsonl";

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// Each case's path, less the ending. Either file makes a case, so that a lone one fails.
fn cases() -> Vec<String> {
    let folders = entries(&project_path("tests/vectors")).filter(|path| path.is_dir());
    let mut cases: Vec<_> = (folders.flat_map(|folder| entries(&folder)))
        .filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"))
        .map(|path| {
            path.to_str()
                .unwrap()
                .replace(SCENARIO, "")
                .replace(TRACE, "")
        })
        .collect();
    cases.sort();
    cases.dedup();
    cases
}

fn divergence(case: &str, settings: Settings) -> Result<Option<Divergence>, Box<dyn Error>> {
    let dat = Dat::new(fs::read(project_path("dat-fixtures/portal.dat"))?)?;
    let script = fs::read(format!("{case}{SCENARIO}"))?;
    let mut trace = Vec::new();
    Scenario::read(&script[..], settings.numbering())?.play(
        &dat,
        settings,
        &mut TraceWriter::new(&mut trace, &mut |_| {}),
    )?;
    Ok(compare(&fs::read(format!("{case}{TRACE}"))?[..], &trace[..])?.divergence)
}

fn failures(settings: Settings) -> Vec<String> {
    let failure = |case: &String| match divergence(case, settings) {
        Ok(divergence) => divergence.map(|divergence| format!("{case}: {divergence}")),
        Err(error) => Some(format!("{case}: {error}")),
    };
    cases().iter().filter_map(failure).collect()
}

fn assert_all_pass(settings: Settings) {
    let failures = failures(settings);
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn every_vector_passes_by_default() {
    assert_all_pass(Settings::default());
}

#[test]
fn every_vector_passes_with_the_retail_epsilon() {
    assert_all_pass(Settings::default().with_frame_epsilon(0.0002).unwrap());
}

#[test]
fn every_vector_passes_under_strict_retail() {
    assert_all_pass(Settings::strict_retail());
}

#[test]
fn the_vectors_catch_an_epsilon_of_half_a_frame() {
    let failures = failures(Settings::default().with_frame_epsilon(0.5).unwrap());
    assert!(
        failures
            .iter()
            .any(|failure| failure.contains("backwards: step"))
    );
}

#[test]
fn each_manifest_lists_the_cases_beside_it() {
    let cases = cases();
    for (folder, manifest, pointer) in [
        ("named", "manifest.json", "/named"),
        ("derived", "derived/manifest.json", ""),
    ] {
        let manifest = fs::read(project_path("tests/vectors").join(manifest)).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        let mut listed: Vec<_> = manifest
            .pointer(pointer)
            .unwrap()
            .as_object()
            .unwrap()
            .keys()
            .collect();
        listed.sort();
        let present: Vec<_> = (cases.iter().map(Path::new))
            .filter(|case| case.parent().unwrap().ends_with(folder))
            .map(|case| case.file_name().unwrap().to_str().unwrap())
            .collect();
        assert_eq!(listed, present);
    }
}
