//! Sets references against recorded calls, and so tells whether a spec read a fork's patches or
//! recited the original code.

mod deciding;
mod exact;
mod verdicts;
mod windows;

pub(crate) use self::deciding::{Deciding, deciding_windows};
pub use self::exact::replay_reference;
pub(crate) use self::verdicts::judge;
pub(crate) use self::windows::{Window, is_exact, subject, windows};
