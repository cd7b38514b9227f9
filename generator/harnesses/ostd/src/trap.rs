//! A stand-in for `ostd::trap`. The wait queue disables interrupts whenever it takes its own
//! spinlock, which gives the harness a place to pause before `enqueue`.

pub mod irq {
    use crate::{
        sync::guard::GuardTransfer,
        task::atomic_mode::InAtomicMode,
        threads::{last_point, pause, Point},
    };

    pub struct DisabledLocalIrqGuard;

    pub fn disable_local() -> DisabledLocalIrqGuard {
        // The queue's lock is also taken by the wake calls and by the recorder's probe.
        if !matches!(last_point(), None | Some(Point::WakeOne | Point::WakeAll)) {
            pause(Point::Enqueue);
        }
        DisabledLocalIrqGuard
    }

    impl GuardTransfer for DisabledLocalIrqGuard {
        fn transfer_to(&mut self) -> Self {
            Self
        }
    }

    impl InAtomicMode for DisabledLocalIrqGuard {}
}
