//! Asks SANY whether a module is TLA+. Its exit status is 0 even after semantic errors, so the
//! verdict is read from what it prints.

use std::collections::BTreeMap;

use board::{Location, Problem, SyntaxReport};
use task::Submission;
use task::text::one_line;

use super::jar;
use super::java::{Java, with_library};
use super::output::{is_chatter, location};
use crate::{evidence, syntax};

const CLASS: &str = "tla2sany.SANY";
/// It opens the output for each file.
const BANNER: &str = "****** SANY2";
/// It comes before the name of each module that has been parsed.
const LOADED: &str = "Semantic processing of module ";
const REFUSALS: [&str; 5] = [
    "*** Errors:",
    "***Parse Error***",
    "*** Abort messages:",
    "Fatal errors",
    "Lexical error",
];

pub(super) fn parse(java: &dyn Java, submission: &Submission) -> Result<SyntaxReport, String> {
    let root = format!("{}.tla", submission.module());
    let Err(errors) = read(java, &root, &with_library(submission.files()))? else {
        return Ok(syntax::accepted());
    };
    let units = tla_syntax::decompose(&submission.spec);
    let verdicts = stand_alone(java, &units)?;
    let definitions = units
        .iter()
        .zip(verdicts)
        .map(|(unit, verdict)| syntax::definition(unit, verdict));
    Ok(syntax::rejected(errors, definitions.collect()))
}

/// The modules that SANY loaded for the file `root`, or its errors.
pub(super) fn read(
    java: &dyn Java,
    root: &str,
    files: &BTreeMap<String, String>,
) -> Result<Result<Vec<String>, Vec<Problem>>, String> {
    let output = run(java, &[root], files)?.swap_remove(0);
    if is_refusal(&output) {
        jar::check_refusal(root, files, &output)?;
        return Ok(Err(errors(&output, root)));
    }
    let modules = output.lines().filter_map(|line| line.strip_prefix(LOADED));
    Ok(Ok(modules.map(|name| name.trim().to_owned()).collect()))
}

fn errors(output: &str, root: &str) -> Vec<Problem> {
    // A semantic error is a paragraph with its place, and then one with its cause.
    let listed = output
        .split_once(REFUSALS[0])
        .map_or("", |(_, listed)| listed);
    let paragraphs: Vec<_> = listed
        .split("*** Warnings")
        .next()
        .unwrap_or("")
        .split("\n\n")
        .collect();
    let located = paragraphs
        .windows(2)
        .filter(|pair| pair[0].trim().starts_with("line "));
    let problems: Vec<_> = located
        .map(|pair| evidence::problem(one_line(pair[1]), location(pair[0])))
        .collect();
    if !problems.is_empty() {
        return problems;
    }
    let lines = output.lines().skip(1).filter(|line| !is_chatter(line));
    let said: Vec<_> = lines
        .take_while(|line| !line.starts_with("Residual stack trace"))
        .collect();
    let message = one_line(&said.join(" "));
    let place = parse_error_place(&message, output, root);
    vec![evidence::problem(message, place)]
}

/// SANY takes many files at once, but stops at the first that it cannot parse.
fn stand_alone(java: &dyn Java, units: &[tla_syntax::Unit]) -> Result<Vec<bool>, String> {
    let names: Vec<_> = (0..units.len()).map(|at| format!("Unit{at}.tla")).collect();
    let files = units.iter().zip(&names).map(|(unit, file)| {
        let [old, new] = [unit.module.name(), file].map(|file| file.trim_end_matches(".tla"));
        (file.clone(), unit.module.text().replacen(old, new, 1))
    });
    let files = files.collect();
    let mut verdicts = Vec::new();
    while verdicts.len() < units.len() {
        let rest: Vec<_> = names[verdicts.len()..].iter().map(String::as_str).collect();
        verdicts.extend(
            run(java, &rest, &files)?
                .iter()
                .map(|output| !is_refusal(output)),
        );
    }
    Ok(verdicts)
}

/// The output for each file that SANY got to. There is at least one.
fn run(
    java: &dyn Java,
    roots: &[&str],
    files: &BTreeMap<String, String>,
) -> Result<Vec<String>, String> {
    let output = jar::run(java, CLASS, roots, files)?.replace('\r', "");
    let outputs: Vec<_> = output.split(BANNER).skip(1).map(str::to_owned).collect();
    let has_verdict = |output: &String| is_refusal(output) || output.contains(LOADED);
    if outputs.is_empty()
        || !outputs.iter().all(has_verdict)
        || output.contains("\n\tat ") && !is_refusal(&output)
    {
        return Err(format!(
            "SANY gave no verdict: {}",
            one_line(&output).chars().take(300).collect::<String>()
        ));
    }
    Ok(outputs)
}

fn is_refusal(output: &str) -> bool {
    REFUSALS.iter().any(|refusal| output.contains(refusal))
}

/// Reads `at line 2, column 1`.
fn parse_error_place(message: &str, output: &str, root: &str) -> Option<Location> {
    let after = message.split_once("at line ")?.1;
    let mut numbers = after
        .split([' ', ',', '.'])
        .filter_map(|word| word.parse().ok());
    let (line, column) = (numbers.next()?, numbers.next()?);
    let module = output
        .split_once("Could not parse module ")
        .and_then(|(_, rest)| rest.split(' ').next());
    Some(Location {
        file: module.map_or(root.to_owned(), |module| format!("{module}.tla")),
        line,
        column,
        end_line: line,
        end_column: column + 1,
    })
}
