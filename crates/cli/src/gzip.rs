//! Reading a gzipped input as the plain file that it holds.

use std::io::{self, Read, Take};

use flate2::read::MultiGzDecoder;

use crate::output;

/// How many times its own size an input may inflate to. Real captures and logs stay under 20, and
/// a file made to exhaust its reader reaches 1,000.
const MAX_RATIO: u64 = 200;

/// What any input may inflate to, however well it packs.
const ALWAYS_ALLOWED_BYTES: u64 = 64 << 20;

/// Whether a file that starts with `head` is gzipped.
pub(crate) fn recognises(head: &[u8]) -> bool {
    head.starts_with(&[0x1F, 0x8B])
}

/// The plain bytes of one gzip file, or of several that were joined.
pub(crate) struct Inflated<R> {
    /// What is left of the `Take` counts the packed bytes that have been read.
    decoder: MultiGzDecoder<Take<R>>,
    name: String,
    inflated: u64,
    cut_off: bool,
}

impl<R: Read> Inflated<R> {
    pub(crate) fn new(packed: R, name: String) -> Self {
        Self {
            decoder: MultiGzDecoder::new(packed.take(u64::MAX)),
            name,
            inflated: 0,
            cut_off: false,
        }
    }
}

impl<R: Read> Read for Inflated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.cut_off {
            return Ok(0);
        }
        let count = match self.decoder.read(buffer) {
            // A sniffer that is killed leaves such a file, which is as good as a plain one cut off.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.cut_off = true;
                output::warn(format_args!(
                    "{}: the gzip archive is cut off; what came before was read",
                    self.name
                ));
                0
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                let cause = format!("this is a gzip archive, but a damaged one: {error}");
                return Err(io::Error::other(cause));
            }
            read => read?,
        };
        self.inflated += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.inflated > ALWAYS_ALLOWED_BYTES.max(packed.saturating_mul(MAX_RATIO)) {
            return Err(io::Error::other(format!(
                "it inflates past the limit of {MAX_RATIO} times its size; unpack it first"
            )));
        }
        Ok(count)
    }
}
