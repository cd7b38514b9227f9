//! The fingerprints of the states found so far. They are hashes already and lie in one array, so a
//! look-up touches one line of the cache, where a general hash table would touch two.

/// Marks a free slot. A state with this fingerprint is filed under the next one.
const FREE: u64 = 0;
const FEWEST_SLOTS: usize = 1 << 8;

pub(super) struct Seen {
    /// A power of two, at most three quarters full, probed linearly.
    slots: Vec<u64>,
    /// The number of the state in each slot, or nothing if no one will ask.
    numbers: Vec<u32>,
    count: usize,
}

impl Seen {
    pub(super) fn new(keeps_numbers: bool) -> Seen {
        Seen::with_slots(FEWEST_SLOTS, keeps_numbers)
    }

    fn with_slots(slots: usize, keeps_numbers: bool) -> Seen {
        Seen {
            slots: vec![FREE; slots],
            numbers: vec![0; if keeps_numbers { slots } else { 0 }],
            count: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// The slot that holds a fingerprint, or else the free one where it belongs.
    #[inline]
    fn find(&self, fingerprint: u64) -> Result<usize, usize> {
        let fingerprint = fingerprint.max(FREE + 1);
        // The low bits, since the least of a state's renamings tends to have high bits of zero.
        let mut slot = fingerprint as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                FREE => return Err(slot),
                found if found == fingerprint => return Ok(slot),
                _ => slot += 1,
            }
        }
    }

    #[inline]
    pub(super) fn contains(&self, fingerprint: u64) -> bool {
        self.find(fingerprint).is_ok()
    }

    /// Loads the slots of several fingerprints at once, so that their waits for memory overlap.
    #[inline]
    pub(super) fn warm(&self, fingerprints: impl Iterator<Item = u64>) {
        let slot = |fingerprint: u64| self.slots[fingerprint as usize & (self.slots.len() - 1)];
        std::hint::black_box(fingerprints.fold(0, |all, it| all ^ slot(it)));
    }

    pub(super) fn number(&self, fingerprint: u64) -> Option<u32> {
        self.numbers.get(self.find(fingerprint).ok()?).copied()
    }

    pub(super) fn insert(&mut self, fingerprint: u64, number: u32) {
        if self.count >= self.slots.len() / 4 * 3 {
            self.grow();
        }
        if let Err(slot) = self.find(fingerprint) {
            self.slots[slot] = fingerprint.max(FREE + 1);
            self.count += 1;
            if let Some(place) = self.numbers.get_mut(slot) {
                *place = number;
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Seen::with_slots(2 * self.slots.len(), !self.numbers.is_empty());
        let Seen { slots, numbers, .. } = std::mem::replace(self, larger);
        for (slot, &fingerprint) in slots.iter().enumerate().filter(|it| *it.1 != FREE) {
            self.insert(fingerprint, numbers.get(slot).copied().unwrap_or(0));
        }
    }
}
