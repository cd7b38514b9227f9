//! Atomics that pause the calling thread before each operation.
//! The included lock files see this module under the name `core`.

#[allow(unused_imports, reason = "only patched files use `mem`")]
pub use core::{cell, fmt, hint, marker, mem, ops};

pub mod sync {
    pub mod atomic {
        pub use core::sync::atomic::Ordering;

        pub use crate::atomics::{AtomicBool, AtomicUsize};
    }
}

use core::sync::atomic::{self, Ordering};

use crate::threads::{pause, Point};

macro_rules! pausing_atomic {
    ($name:ident, $value:ty, $($operation:ident -> $result:ty),*) => {
        pub struct $name(atomic::$name);

        #[allow(dead_code, reason = "which operations are used depends on the patches")]
        impl $name {
            pub const fn new(value: $value) -> Self {
                Self(atomic::$name::new(value))
            }

            /// Reads the value for the recorder, without a pause.
            pub fn peek(&self) -> $value {
                self.0.load(Ordering::SeqCst)
            }

            pub fn compare_exchange(
                &self,
                current: $value,
                new: $value,
                success: Ordering,
                failure: Ordering,
            ) -> Result<$value, $value> {
                pause(Point::Atomic("compare_exchange"));
                self.0.compare_exchange(current, new, success, failure)
            }

            $(pub fn $operation(&self, value: $value, order: Ordering) -> $result {
                pause(Point::Atomic(stringify!($operation)));
                self.0.$operation(value, order)
            })*
        }
    };
}

pausing_atomic!(AtomicBool, bool, store -> (), fetch_xor -> bool);
pausing_atomic!(
    AtomicUsize,
    usize,
    fetch_add -> usize,
    fetch_sub -> usize,
    fetch_or -> usize,
    fetch_and -> usize
);
