//! The tests of the reader, as one binary so that it links once.

mod config;
mod conformance;
mod diagnostics;
mod invariants;
mod language;
mod layout;
mod limits;
mod printer;
mod properties;
mod tree;

use tla_syntax::{LibraryOnly, Rejection, Spec, analyze};

fn module(body: &str) -> String {
    format!("---- MODULE M ----\n{body}\n====\n")
}

fn read(body: &str) -> Result<Spec, Rejection> {
    let spec = analyze("M.tla", &module(body), &LibraryOnly)?;
    invariants::assert_well_scoped(&spec);
    Ok(spec)
}

fn accepted(body: &str) -> Spec {
    read(body).unwrap_or_else(|rejection| panic!("{body}\n{rejection}"))
}

fn rejected(body: &str) -> Rejection {
    read(body)
        .err()
        .unwrap_or_else(|| panic!("this should be refused:\n{body}"))
}
