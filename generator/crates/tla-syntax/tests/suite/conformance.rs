//! Compares the reader with SANY's recorded verdicts, exports and grammar corpus.
//! All records but the probes are other people's, under the folder that `SYSMOBENCH_SHARED` names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tla_syntax::{Rejection, Source, Spec, Symbol, analyze};

use crate::accepted;
use crate::invariants::assert_well_scoped;

/// Cases that the corpus marks as errors, and that SANY's grammar accepts as this one does.
const TOLERATED: &[&str] = &[
    "Invalid Use of LOCAL in LET/IN",
    "Invalid Use of LOCAL in Proof",
    "Empty Tuple Quantification",
];

/// Cases that the corpus marks as valid, and that SANY refuses as this reader does.
const REFUSED: &[&str] = &[
    "Cartesian Product as Parameter",
    "Conjunct Inside Ambiguous Case",
    "Decimal No Leading Zero",
    "Mistaken Set Filter Tuples",
    "Negative Prefix Op on RHS of Infix",
    "Nonfix Double Exclamation",
    "Nonfix Minus",
    "Nonfix Submodule Excl",
    "Step Expression Requiring Lookahead",
    "String with comment start",
    "Unicode Conjunct Inside Ambiguous Case",
];

fn records() -> PathBuf {
    let shared = std::env::var_os("SYSMOBENCH_SHARED").expect("SYSMOBENCH_SHARED is set");
    in_workspace(shared).join("conformance")
}

fn in_workspace(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../..")
        .join(path)
}

fn text_of(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn rows(table: &Path) -> Vec<Vec<String>> {
    text_of(table)
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

fn read_file(path: &Path) -> Result<Spec, Rejection> {
    let beside = |name: &str| {
        let file = path.with_file_name(format!("{name}.tla"));
        file.exists()
            .then(|| Source::new(file.to_string_lossy(), text_of(&file)))
    };
    analyze(&path.to_string_lossy(), &text_of(path), &beside)
}

/// The first fault looked for after parsing is a header that does not match the file's name.
fn is_grammatical(text: &str) -> bool {
    let rejection = analyze("no such name.tla", text, &tla_syntax::LibraryOnly).unwrap_err();
    rejection.diagnostics[0]
        .message
        .contains("its file is named for")
}

/// Checks each verdict. Gives how many errors are located, and how many have a recorded line.
fn check_table(records: &Path, name: &str) -> (usize, usize) {
    let (mut locatable, mut located) = (0, 0);
    for row in rows(&records.join(name)) {
        let (file, is_refused) = (&row[0], row[2] == "rejected");
        match read_file(&records.join(file)) {
            Ok(spec) if !is_refused => assert_well_scoped(&spec),
            Ok(_) => panic!("{file} should be refused"),
            Err(rejection) => {
                assert!(is_refused && !rejection.is_limit(), "{rejection}");
                let line = rejection.sources.start(rejection.diagnostics[0].span).line;
                let mut named = row[4]
                    .split_whitespace()
                    .map(|named| named.parse::<u32>().unwrap());
                locatable += usize::from(!row[4].is_empty());
                located += usize::from(named.any(|named| named.abs_diff(line) <= 1));
            }
        }
    }
    (located, locatable)
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn specs_written_by_models() {
    assert_eq!(check_table(&records(), "llm-syntax.tsv"), (511, 518));
}

#[test]
fn probes() {
    let folder = in_workspace("tests/fixtures/conformance");
    assert_eq!(check_table(&folder, "probes.tsv"), (36, 37));
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn the_semantic_tests_of_sany() {
    assert_eq!(check_table(&records(), "sany-corpus.tsv"), (109, 109));
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn library_modules_export_the_recorded_names() {
    let records = records();
    for row in rows(&records.join("module-exports.tsv")) {
        let spec = accepted(&format!("EXTENDS {}", row[0]));
        let export = |(name, symbol): (&String, &Symbol)| match *symbol {
            Symbol::Def(def) => format!("{name}/{}", spec[def].params.len()),
            _ => name.clone(),
        };
        let exports: BTreeSet<_> = spec.scope.iter().map(export).collect();
        assert_eq!(
            exports,
            row[1].split(' ').map(str::to_owned).collect(),
            "{}",
            row[0]
        );
        assert_eq!(spec.warnings, []);
    }
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn the_grammar_corpus() {
    let records = records();
    let folders = ["sany-corpus/syntax", "sany-corpus/syntax/unicode"]
        .map(|folder| fs::read_dir(records.join(folder)).unwrap());
    let files = folders
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let mut cases = 0;
    let mut disagreements = Vec::new();
    for text in files.map(|file| text_of(&file)) {
        // A case is a title, a module and a tree, each after a rule that ends in three bars.
        for case in text.split("|||\n").skip(1).collect::<Vec<_>>().chunks(3) {
            let (title, module) = (case[0], case[1].trim_end_matches('-'));
            let is_among = |names: &[&str]| names.iter().any(|name| title.starts_with(name));
            let is_valid = if title.contains(":error") {
                is_among(TOLERATED)
            } else {
                !is_among(REFUSED)
            };
            disagreements.extend((is_grammatical(module) != is_valid).then(|| title.to_owned()));
            cases += 1;
        }
    }
    assert!(
        cases > 300 && disagreements.is_empty(),
        "of {cases}: {disagreements:#?}"
    );
}
