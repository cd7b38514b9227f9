//! Temporal properties. A violation is a behaviour that satisfies the spec's fairness and the
//! property's negation: a fair cycle in the product of the state graph and an automaton.

mod automaton;
mod components;
mod formula;
mod graph;
mod product;
mod translate;

pub(crate) use formula::{FormulaId, Formulas, has_bit};
pub use graph::{FairGraph, Lasso};
pub(crate) use product::StepGraph;
pub(crate) use translate::{Atom, Translator, has_structure, tautology};
