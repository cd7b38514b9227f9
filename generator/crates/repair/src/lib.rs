//! Mends a spec that fails P1 or meets an error in P2: by rules, then by whatever a model offers.
//! The edits are counted and the forbidden ones are refused here, not taken on trust.

mod changes;
mod code;
mod config;
mod fix;
mod guard;
mod layout;
mod lets;
mod mistake;
mod names;
mod record;
mod renaming;
mod repair;
mod runtime;
mod scopes;
mod spelling;
mod syntax;
#[cfg(test)]
mod tests;
mod writes;

pub use repair::Repair;
