//! The B-tree that maps ids to records (files.md 2.3).

use std::{borrow::Cow, collections::HashSet, io::Cursor};

use binrw::{BinRead, BinWrite};

use crate::DatError;
use crate::blocks::Blocks;
use crate::error::{Fault, Place};
use crate::limits::MAX_DIRECTORY_DEPTH;

/// The most children of a node, which is one more than the most entries.
pub(crate) const FAN_OUT: usize = 62;
const COUNT_OFFSET: usize = FAN_OUT * 4;
const ENTRIES_OFFSET: usize = COUNT_OFFSET + 4;
const ENTRY_SIZE: usize = 24;
pub(crate) const NODE_SIZE: usize = ENTRIES_OFFSET + (FAN_OUT - 1) * ENTRY_SIZE;
const COMPRESSED: u16 = 0x1;
/// What a leaf has as its first child: 0 from the game, and filler from DatReaderWriter.
const NO_CHILD: [u32; 2] = [0, 0xCDCD_CDCD];

/// What the directory says about one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BinRead, BinWrite)]
#[brw(little)]
#[doc(alias = "BTEntry")]
pub struct DatEntry {
    flags: u16,
    version: u16,
    /// The record's id.
    pub id: u32,
    /// Where its first block is, in bytes from the start of the file.
    pub offset: u32,
    /// Its size as stored, in bytes.
    pub size: u32,
    /// When it was written, as Unix time.
    pub time: u32,
    /// The patch that wrote it.
    pub iteration: u32,
}

impl DatEntry {
    pub(crate) fn new(id: u32, offset: u32, size: u32, iteration: u32, compressed: bool) -> Self {
        let flags = if compressed { COMPRESSED } else { 0 };
        Self {
            flags,
            version: 1,
            id,
            offset,
            size,
            time: 0,
            iteration,
        }
    }

    /// Whether the record is stored compressed.
    pub fn is_compressed(&self) -> bool {
        self.flags & COMPRESSED != 0
    }
}

/// A node's bytes. A lookup decodes only the few entries that it compares.
struct Node<'a> {
    bytes: Cow<'a, [u8]>,
}

impl<'a> Node<'a> {
    fn read(blocks: Blocks<'a>, place: Place, offset: u32, depth: usize) -> Result<Self, DatError> {
        if depth > MAX_DIRECTORY_DEPTH {
            return Err(place.damage(offset as usize, Fault::TooDeep).into());
        }
        let node = Self {
            bytes: blocks.read(place, offset, NODE_SIZE)?,
        };
        match node.count() {
            ..FAN_OUT => Ok(node),
            count => Err(place
                .damage(offset as usize, Fault::EntryCount(count))
                .into()),
        }
    }

    fn word(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.bytes.as_chunks().0[index])
    }

    fn count(&self) -> usize {
        self.word(COUNT_OFFSET / 4) as usize
    }

    /// Only child 0 tells a leaf: the other slots of a leaf hold leftovers.
    fn child(&self, index: usize) -> Option<u32> {
        (!NO_CHILD.contains(&self.word(0))).then(|| self.word(index))
    }

    fn entries(&self) -> &[[u8; ENTRY_SIZE]] {
        &self.bytes[ENTRIES_OFFSET..].as_chunks().0[..self.count()]
    }
}

fn decode(entry: &[u8; ENTRY_SIZE]) -> DatEntry {
    DatEntry::read(&mut Cursor::new(entry)).expect("any bytes of an entry's size are an entry")
}

/// The bytes of a node. A leaf has no children.
pub(crate) fn node_bytes(children: &[u32], entries: &[DatEntry]) -> Vec<u8> {
    let mut slots = [0; FAN_OUT];
    slots[..children.len()].copy_from_slice(children);
    let mut node = Cursor::new(vec![0; NODE_SIZE]);
    (slots, entries.len() as u32, entries)
        .write_le(&mut node)
        .expect("writing to memory cannot fail");
    node.into_inner()
}

pub(crate) fn find(blocks: Blocks, root: u32, id: u32) -> Result<Option<DatEntry>, DatError> {
    let (mut next, mut depth) = (Some(root), 0);
    while let Some(offset) = next {
        depth += 1;
        let node = Node::read(blocks, Place::Lookup(id), offset, depth)?;
        match node
            .entries()
            .binary_search_by_key(&id, |entry| decode(entry).id)
        {
            Ok(index) => return Ok(Some(decode(&node.entries()[index]))),
            Err(index) => next = node.child(index),
        }
    }
    Ok(None)
}

pub(crate) fn list(blocks: Blocks, root: u32) -> Result<Vec<DatEntry>, DatError> {
    let mut walk = Walk {
        blocks,
        nodes: HashSet::new(),
        entries: Vec::new(),
        room: blocks.file.size(),
    };
    walk.visit(root, 1)?;
    Ok(walk.entries)
}

struct Walk<'a> {
    blocks: Blocks<'a>,
    nodes: HashSet<u32>,
    entries: Vec<DatEntry>,
    /// The bytes that no entry has claimed. Were records allowed to share blocks, reading all of a
    /// small file could take any amount of memory.
    room: usize,
}

impl Walk<'_> {
    fn visit(&mut self, offset: u32, depth: usize) -> Result<(), DatError> {
        let damage = |fault| Place::Directory.damage(offset as usize, fault);
        if !self.nodes.insert(offset) {
            return Err(damage(Fault::NodeMetTwice).into());
        }
        let node = Node::read(self.blocks, Place::Directory, offset, depth)?;
        for index in 0..=node.count() {
            if let Some(child) = node.child(index) {
                self.visit(child, depth + 1)?;
            }
            if let Some(entry) = node.entries().get(index) {
                self.push(decode(entry)).map_err(damage)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, entry: DatEntry) -> Result<(), Fault> {
        if self.entries.last().is_some_and(|last| last.id >= entry.id) {
            return Err(Fault::OutOfOrder(entry.id));
        }
        // A size beyond the whole file is that record's own fault, found when it is read.
        if entry.size as usize <= self.blocks.file.size() {
            self.room = self
                .room
                .checked_sub(entry.size as usize)
                .ok_or(Fault::Overlap)?;
        }
        self.entries.push(entry);
        Ok(())
    }
}
