//! Turns syntax trees into one resolved [`Spec`], checking names and arities as SANY does.
//! Expressions are added children first, so a pass over their ids needs no recursion.

mod copy;
mod definition;
mod expression;
mod finish;
mod hints;
mod instance;
mod label;
mod level_state;
mod levels;
mod module;
mod names;
mod path;
mod primitive;
mod proof;
mod resolver;
mod scope;
mod selector;

pub(crate) use resolver::Resolver;
use resolver::{INVALID, Label, LabelScope, MAX_EXPRESSIONS, ModuleState, NO_BODY, Shape};
