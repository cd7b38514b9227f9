//! Holds a collection to the limits on size while it is being built.

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{MAX_ELEMENTS, MAX_WEIGHT};
use crate::value::Value;

pub(super) fn check_count(elements: u64) -> Result<()> {
    if elements > MAX_ELEMENTS as u64 {
        Err(Error::new(ErrorKind::ValueTooLarge))
    } else {
        Ok(())
    }
}

/// The parts of a collection in the making, held to the limits as they come.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) values: Vec<Value>,
    pub(super) weight: u64,
}

impl Parts {
    pub(super) fn for_about(count: u64) -> Parts {
        Parts {
            values: Vec::with_capacity(count.min(1024) as usize),
            weight: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, value: Value) -> Result<()> {
        self.weight += u64::from(value.weight());
        if self.weight > u64::from(MAX_WEIGHT) {
            return Err(Error::new(ErrorKind::ValueTooLarge));
        }
        self.values.push(value);
        Ok(())
    }
}
