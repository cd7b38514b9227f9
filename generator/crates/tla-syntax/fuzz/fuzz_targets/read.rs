//! Feeds any text to the spec and configuration readers.
//! They must not panic, and what they return must be safe to use.

#![no_main]

#[path = "../../tests/suite/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| invariants::read_every_way(text));
