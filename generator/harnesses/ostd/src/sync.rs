//! ostd's lock files, included as they are, with read-only probes of their private fields.

// These lints concern the included files, which are not ours to change.
#![allow(dead_code, mismatched_lifetime_syntaxes, clippy::all)]

use guard::{LocalIrqDisabled, PreemptDisabled};
use queue_lock::SpinLock;

use crate::threads::{pause, Point};

pub mod guard {
    include!(concat!(env!("OSTD_SYNC"), "/guard.rs"));
}

// The wait queue's own spinlock has the real atomics: no thread pauses while it holds that lock.
pub mod queue_lock {
    include!(concat!(env!("OSTD_SYNC"), "/spin.rs"));
}

pub mod spin {
    include!(concat!(env!("OSTD_SYNC"), "/spin.rs"));

    use crate::atomics as core;
    impl<T, G> SpinLock<T, G> {
        pub fn peek(&self) -> bool {
            self.inner.lock.peek()
        }
    }
}

pub mod wait {
    include!(concat!(env!("OSTD_SYNC"), "/wait.rs"));

    impl WaitQueue {
        pub fn peek(&self) -> Vec<Arc<Waker>> {
            self.wakers.lock().iter().cloned().collect()
        }

        pub fn peek_is_empty(&self) -> bool {
            self.is_empty()
        }
    }

    impl Waker {
        pub fn peek(&self) -> bool {
            self.has_woken.load(Ordering::SeqCst)
        }

        pub fn owner(&self) -> &Arc<Task> {
            &self.task
        }
    }
}

pub mod mutex {
    include!(concat!(env!("OSTD_SYNC"), "/mutex.rs"));

    use crate::atomics as core;
    impl<T> Mutex<T> {
        pub fn peek(&self) -> bool {
            self.lock.peek()
        }

        pub fn queue(&self) -> &super::wait::WaitQueue {
            &self.queue.0
        }
    }
}

pub mod rwmutex {
    include!(concat!(env!("OSTD_SYNC"), "/rwmutex.rs"));

    use crate::atomics as core;
    impl<T> RwMutex<T> {
        /// The writer, upgradeable-reader and being-upgraded bits, and the reader count.
        pub fn peek(&self) -> ([bool; 3], usize) {
            let word = self.lock.peek();
            let bits = [WRITER, UPGRADEABLE_READER, BEING_UPGRADED];
            (bits.map(|bit| word & bit != 0), word % BEING_UPGRADED)
        }

        pub fn queue(&self) -> &super::wait::WaitQueue {
            &self.queue.0
        }
    }
}

/// The real wait queue, with a pause before each wake call.
struct WaitQueue(wait::WaitQueue);

impl WaitQueue {
    const fn new() -> Self {
        Self(wait::WaitQueue::new())
    }

    fn wait_until<R>(&self, condition: impl FnMut() -> Option<R>) -> R {
        self.0.wait_until(condition)
    }

    fn is_empty(&self) -> bool {
        self.0.peek_is_empty()
    }

    fn wake_one(&self) -> bool {
        pause(Point::WakeOne);
        self.0.wake_one()
    }

    fn wake_all(&self) -> usize {
        pause(Point::WakeAll);
        self.0.wake_all()
    }
}
