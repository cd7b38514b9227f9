//! What a search remembers: for each state its fingerprint and its parent, and the bytes of the
//! states that wait in the queue.

use std::collections::VecDeque;

const CHUNK_STATES: usize = 32;
const NO_PARENT: u32 = u32::MAX;

/// Consecutive states of the queue: the unit of work.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) levels: Vec<u32>,
    pub(super) bytes: Vec<u8>,
}

/// States are numbered in the order in which they are found, which is that of the queue.
#[derive(Default)]
pub(super) struct Store {
    fingerprints: Vec<u64>,
    parents: Vec<u32>,
    queue: VecDeque<Chunk>,
}

impl Store {
    pub(super) fn len(&self) -> u32 {
        self.parents.len() as u32
    }

    pub(super) fn add(&mut self, fingerprint: u64, parent: Option<u32>, level: u32, bytes: &[u8]) {
        self.fingerprints.push(fingerprint);
        self.parents.push(parent.unwrap_or(NO_PARENT));
        let chunk = match self.queue.back_mut() {
            Some(chunk) if chunk.levels.len() < CHUNK_STATES => chunk,
            _ => self.queue.push_back_mut(Chunk::default()),
        };
        chunk.levels.push(level);
        chunk.bytes.extend_from_slice(bytes);
        if chunk.levels.len() == CHUNK_STATES {
            chunk.bytes.shrink_to_fit();
        }
    }

    /// Up to this many chunks from the front of the queue.
    pub(super) fn take(&mut self, chunks: usize) -> Vec<Chunk> {
        self.queue.drain(..chunks.min(self.queue.len())).collect()
    }

    pub(super) fn fingerprint(&self, state: u32) -> u64 {
        self.fingerprints[state as usize]
    }

    /// The states of a shortest behaviour that ends in this one.
    pub(super) fn path_to(&self, state: u32) -> Vec<u32> {
        let parent =
            |&state: &u32| Some(self.parents[state as usize]).filter(|&it| it != NO_PARENT);
        let mut path: Vec<u32> = std::iter::successors(Some(state), parent).collect();
        path.reverse();
        path
    }
}
