//! A limit on the values that outlast an evaluation, which no budget of steps bounds.

use std::cell::Cell;

use crate::limits::MAX_KEPT_WEIGHT;

/// How many more parts a store may hold.
pub(crate) struct Room(Cell<u64>);

impl Default for Room {
    fn default() -> Room {
        Room(Cell::new(MAX_KEPT_WEIGHT))
    }
}

impl Room {
    pub(crate) fn lift_limit(&self) {
        self.0.set(u64::MAX);
    }

    /// Whether there is room for `added` parts in the place of `removed`. If so, it is taken.
    pub(super) fn exchange(&self, removed: u32, added: u32) -> bool {
        let left = self.0.get().saturating_add(removed.into());
        let left = left.checked_sub(added.into());
        left.inspect(|&left| self.0.set(left)).is_some()
    }

    pub(super) fn take(&self, parts: u32) -> bool {
        self.exchange(0, parts)
    }
}
