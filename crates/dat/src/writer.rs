//! Writing a container, one record at a time.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Cursor, Seek, SeekFrom, Write};

use binrw::BinWrite;

use crate::blocks::{FIRST_BLOCK, FREE, LINK_SIZE};
use crate::directory::{FAN_OUT, NODE_SIZE, node_bytes};
use crate::header::{DataSet, HEADER_OFFSET, Header};
use crate::limits::MAX_FILE_SIZE;
use crate::{DatEntry, DatError, ITERATION_ID, MAX_RECORD_SIZE};

const BUFFER_SIZE: usize = 64 << 10;

/// Whether a portal file of `size` bytes has a header that [`DatWriter::finish`] gives: the root
/// comes last but for the free block, which the bundles of version 0.1.0 lack.
pub(crate) fn is_own_header(header: Header, size: usize) -> bool {
    let block = DataSet::Portal.block_size();
    let root_end = u64::from(header.root) + (NODE_SIZE.div_ceil(block - LINK_SIZE) * block) as u64;
    (0..=1).any(|free_blocks: u32| {
        root_end + u64::from(free_blocks) * block as u64 == size as u64
            && header == Header::new(DataSet::Portal, size as u32, header.root, free_blocks)
    })
}

/// A whole container in memory, from each record's id and bytes.
pub fn to_bytes<R: AsRef<[u8]>>(
    records: impl IntoIterator<Item = (u32, R)>,
) -> Result<Vec<u8>, DatError> {
    let mut writer = DatWriter::new(Cursor::new(Vec::new()))?;
    for (id, bytes) in records {
        writer.add(id, bytes.as_ref())?;
    }
    Ok(writer.finish()?.into_inner())
}

/// Streams records into a new `client_portal.dat`, in any order, holding only their directory
/// entries. Equal calls give equal bytes.
///
/// A record that is refused leaves the writer as it was. The file is not a container until
/// [`finish`](Self::finish) has gone back to write its header.
///
/// ```
/// use dat::{Dat, DatWriter};
///
/// let file = std::io::Cursor::new(Vec::new());
/// let mut writer = DatWriter::new(file)?.iteration(2072);
/// writer.add(0x0300_0001, &[1, 2, 3])?;
/// let portal = Dat::new(writer.finish()?.into_inner())?;
/// assert_eq!(portal.iteration()?, Some(2072));
/// # Ok::<(), dat::DatError>(())
/// ```
#[derive(Debug)]
#[must_use = "the file has no header until `finish`"]
pub struct DatWriter<W: Write> {
    out: BufWriter<W>,
    set: DataSet,
    size: usize,
    iteration: u32,
    entries: BTreeMap<u32, DatEntry>,
}

impl<W: Write + Seek> DatWriter<W> {
    /// Starts a container at the beginning of `out`, which needs no buffer of its own.
    pub fn new(out: W) -> Result<Self, DatError> {
        let mut out = BufWriter::with_capacity(BUFFER_SIZE, out);
        out.rewind()
            .and_then(|()| out.write_all(&[0; FIRST_BLOCK]))
            .map_err(DatError::Write)?;
        Ok(Self {
            out,
            set: DataSet::Portal,
            size: FIRST_BLOCK,
            iteration: 1,
            entries: BTreeMap::new(),
        })
    }

    /// Starts a `client_cell_1.dat` instead, for [`CellDat`](crate::CellDat) to read.
    pub fn for_cells(out: W) -> Result<Self, DatError> {
        Ok(Self {
            set: DataSet::Cell,
            ..Self::new(out)?
        })
    }

    /// Sets the patch number of the file, and of the records added from here on. It is 1 at first.
    pub fn iteration(self, iteration: u32) -> Self {
        Self { iteration, ..self }
    }

    /// Adds a record.
    pub fn add(&mut self, id: u32, bytes: &[u8]) -> Result<(), DatError> {
        self.admit(id, bytes)?;
        self.store(id, bytes, false)
    }

    /// Adds a record, compressed if that makes it smaller.
    #[cfg(feature = "zlib")]
    pub fn add_compressed(&mut self, id: u32, bytes: &[u8]) -> Result<(), DatError> {
        self.admit(id, bytes)?;
        let packed = crate::zlib::pack(bytes).map_err(DatError::Write)?;
        let smaller = packed.len() < bytes.len();
        self.store(id, if smaller { &packed } else { bytes }, smaller)
    }

    /// Writes the record [`ITERATION_ID`] unless it was added, the directory, one free block and the
    /// header.
    pub fn finish(mut self) -> Result<W, DatError> {
        if !self.entries.contains_key(&ITERATION_ID) {
            // The number of patches, and then one run of them: its length negated, and its first.
            let patches = [self.iteration, self.iteration.wrapping_neg(), 1];
            self.add(ITERATION_ID, patches.map(u32::to_le_bytes).as_flattened())?;
        }
        let entries: Vec<_> = self.entries.values().copied().collect();
        let root = self.write_tree(&entries, entries.len().ilog(FAN_OUT))?;
        // DatReaderWriter takes a file with no free list for a new one, and writes over its records.
        // It also counts on the free blocks being the file's last.
        self.ensure_room(1)?;
        self.write_block(FREE, &[])?;
        let header = Header::new(self.set, self.size as u32, root, 1);
        self.write_header(header).map_err(DatError::Write)
    }

    fn admit(&self, id: u32, bytes: &[u8]) -> Result<(), DatError> {
        if self.entries.contains_key(&id) {
            return Err(DatError::Duplicate(id));
        }
        if bytes.len() > MAX_RECORD_SIZE {
            return Err(DatError::RecordTooLarge(id));
        }
        Ok(())
    }

    fn store(&mut self, id: u32, stored: &[u8], compressed: bool) -> Result<(), DatError> {
        let offset = self.write_chain(stored)?;
        let entry = DatEntry::new(id, offset, stored.len() as u32, self.iteration, compressed);
        self.entries.insert(id, entry);
        Ok(())
    }

    /// Writes the subtree that holds `entries`, with `height` levels below its root, and returns
    /// its offset. The fewest children share the entries evenly, so each is at least half full.
    fn write_tree(&mut self, mut entries: &[DatEntry], height: u32) -> Result<u32, DatError> {
        if height == 0 {
            return self.write_chain(&node_bytes(&[], entries));
        }
        let (mut children, mut own) = (Vec::new(), Vec::new());
        let count = (entries.len() + 1).div_ceil(FAN_OUT.pow(height));
        for left in (1..=count).rev() {
            let child = entries
                .split_off(..(entries.len() + 1) / left - 1)
                .unwrap_or_default();
            children.push(self.write_tree(child, height - 1)?);
            own.extend(entries.split_off_first());
        }
        self.write_chain(&node_bytes(&children, &own))
    }

    /// Writes `bytes` to consecutive blocks, at least one, and returns the offset of the first.
    fn write_chain(&mut self, bytes: &[u8]) -> Result<u32, DatError> {
        let block = self.set.block_size();
        let (first, count) = (self.size, bytes.len().div_ceil(block - LINK_SIZE).max(1));
        self.ensure_room(count)?;
        let mut pieces = bytes.chunks(block - LINK_SIZE);
        for left in (0..count).rev() {
            let link = if left > 0 { self.size + block } else { 0 };
            self.write_block(link as u32, pieces.next().unwrap_or_default())?;
        }
        Ok(first as u32)
    }

    fn ensure_room(&self, blocks: usize) -> Result<(), DatError> {
        if self.size + blocks * self.set.block_size() > MAX_FILE_SIZE {
            return Err(DatError::FileTooLarge);
        }
        Ok(())
    }

    fn write_block(&mut self, link: u32, data: &[u8]) -> Result<(), DatError> {
        const ZEROS: &[u8] = &[0; DataSet::Portal.block_size()];
        let block = self.set.block_size();
        self.size += block;
        [
            &link.to_le_bytes(),
            data,
            &ZEROS[LINK_SIZE + data.len()..block],
        ]
        .into_iter()
        .try_for_each(|part| self.out.write_all(part))
        .map_err(DatError::Write)
    }

    fn write_header(mut self, header: Header) -> io::Result<W> {
        let mut bytes = Cursor::new(Vec::new());
        header
            .write(&mut bytes)
            .expect("writing to memory cannot fail");
        self.out.seek(SeekFrom::Start(HEADER_OFFSET as u64))?;
        self.out.write_all(bytes.get_ref())?;
        self.out.flush()?;
        Ok(self.out.into_inner()?)
    }
}
