//! Faulty versions of a reference, which a task must tell from it: those that its author wrote, and
//! mechanical ones.

mod layout;
mod mechanical;
mod written;

pub use mechanical::{MechanicalMutant, Mutation, mechanical};
pub(crate) use written::Mutants;
pub use written::{FILE, Mutant, MutantKind, Slip};
