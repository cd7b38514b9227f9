//! Scores a TLA+ specification against a task in four phases. A score is a pure function of the two:
//! nothing here touches a file, a clock or a process. Call it on a stack of [`tla_check::STACK_SIZE`].

mod binding;
mod conformance;
mod engines;
pub mod evidence;
mod forking;
mod invariants;
mod limits;
mod machine;
mod marks;
mod patches;
mod reads;
mod runtime;
mod score;
mod syntax;
mod translations;
mod verify;
mod walks;

pub use binding::{
    BINDING_FILE, Review, Unbindable, binding_prompt, binding_refusal, binding_skeleton,
    needs_binding, review_binding, translation_prompt,
};
pub use engines::tlc::{AcceptedSpec, Java, Tlc, TlcEnding, TlcRun};
pub use engines::{Builtin, Engine};
pub use forking::{Unfit, choose_recordings};
pub use machine::Subject;
pub use patches::replay_reference;
pub use runtime::explore;
pub use score::{Phase, Progress, score, score_phase};
pub use translations::{Translations, review_translations};
pub use verify::{Check, Conclusion, Fate, check_recorded_types, checks, fate, mutation_score};
