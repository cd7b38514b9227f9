//! A TLC configuration file, as written.
//! Its names are not looked up here, since that needs the spec.

mod entries;
mod parser;

pub use entries::{Assignment, Config, ConfigValue, Meaning};
pub use parser::parse_config;
