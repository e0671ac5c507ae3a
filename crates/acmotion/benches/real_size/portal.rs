//! A made-up file of the real one's size (`docs/spec/files.md`, 7).

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use acmotion::dat::DatWriter;

use crate::records::{HUMAN, TABLES, animation, animation_id, setup, table};

const SETUPS: u32 = 6000;
const RECORDS: u32 = 80_000;
/// Textures and the like, which bring the file to 0.9 GB.
const FILLER_BYTES: usize = 11_400;

/// The file, which is written on first use.
pub(crate) fn path() -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("real-size.dat");
    if !path.exists() {
        let unfinished = path.with_extension("part");
        write(&unfinished).expect("writing the real-size file");
        fs::rename(unfinished, &path).expect("naming the real-size file");
    }
    path
}

fn write(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut dat = DatWriter::new(BufWriter::new(File::create(path)?))?;
    // The records that matter lie scattered among the rest, as years of patches leave them.
    for n in 0..RECORDS {
        match (n / 20, n % 20) {
            (index, 0) if index < TABLES => dat.add(HUMAN.0 + index, &table(index).to_bytes()?)?,
            (index, 1) if index % 2 == 0 => {
                dat.add(animation_id(index / 2).0, &animation(index / 2).to_bytes()?)?
            }
            (_, 2 | 3) if n / 10 < SETUPS => {
                dat.add(0x0200_0000 + n, &setup(0x0200_0000 + n).to_bytes()?)?
            }
            _ => dat.add(0x0600_0000 + n, &[n as u8; FILLER_BYTES])?,
        }
    }
    dat.finish()?;
    Ok(())
}
