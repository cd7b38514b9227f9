//! P1 against SANY, with one process for each spec.

use std::fs;
use std::path::Path;

use e2e::Sandbox;

use crate::measure::{Cost, heading};
use crate::peers::{Tlc, absolute};

pub(crate) fn run(tlc: &Tlc, table: &Path) {
    let (table, sandbox) = (absolute(table), Sandbox::new());
    let rows = fs::read_to_string(&table).unwrap();
    let names = rows
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next());
    let (mut count, mut ours, mut theirs) = (0, 0.0, 0.0);
    for spec in names.map(|name| table.with_file_name("").join(name)) {
        let own = Cost::of(sandbox.command("check --syntax --json").arg(&spec));
        let sany = tlc.parse(&spec);
        // SANY exits with 0 after a semantic error.
        let sany_accepts = sany.succeeded && !sany.stdout.contains("*** Errors");
        assert_eq!(own.succeeded, sany_accepts, "{}", spec.display());
        count += 1;
        ours += own.seconds;
        theirs += sany.seconds;
    }
    heading("P1", &["Specs", "Ours, s", "SANY, s", "Times SANY"]);
    println!(
        "| {count} | {ours:.2} | {theirs:.1} | {:.0} |",
        theirs / ours
    );
}
