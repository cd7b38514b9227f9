//! Runs TLC in its tool mode, and reads the numbered messages that it prints.

use std::collections::BTreeMap;

use board::{Location, Problem};
use task::text::one_line;

use super::{Java, guard, jar};
use crate::evidence;

const START: &str = "@!@!@STARTMSG ";
const END: &str = "@!@!@ENDMSG";
/// The severities of an error and of a bug in TLC.
const ERROR: u32 = 1;
const BUG: u32 = 2;

/// The numbers of TLC's messages.
mod code {
    /// An exception, whether the spec caused it or not.
    pub(super) const GENERAL: u32 = 1000;
    pub(super) const OUT_OF_MEMORY: [u32; 3] = [1001, 1002, 1003];
    /// TLC could not read or write its own files of states.
    pub(super) const DISK: [u32; 9] = [2125, 2127, 2129, 2160, 2161, 2163, 2167, 2174, 2175];
    /// An assumption or a postcondition is false, or cannot be evaluated. TLC has one exit status
    /// for all four.
    pub(super) const ASSUMPTION: [u32; 4] = [2104, 2105, 2404, 2405];
    pub(super) const INVARIANT_VIOLATED: [u32; 2] = [2107, 2110];
    pub(super) const PROPERTY_VIOLATED: [u32; 3] = [2108, 2112, 2116];
    pub(super) const DEADLOCK: u32 = 2114;
    /// These only introduce a counterexample.
    pub(super) const BEHAVIOUR_FOLLOWS: [u32; 2] = [2121, 2264];
    pub(super) const STATE: [u32; 4] = [2122, 2216, 2217, 2218];
    pub(super) const FINISHED: u32 = 2186;
    pub(super) const STATISTICS: u32 = 2199;
    pub(super) const PARSING_FAILED: u32 = 3002;
}

/// What came of one run of TLC.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TlcRun {
    pub ending: TlcEnding,
    pub distinct_states: Option<u64>,
    /// TLC's own words for whatever went wrong.
    pub problem: Option<Problem>,
    /// The states of its counterexample, as it printed them.
    pub states: Vec<String>,
    /// The lines that the spec printed.
    pub printed: Vec<String>,
}

impl TlcRun {
    /// The words of [`Self::problem`], without its place, which may be in a text of the run's own.
    pub(super) fn message(&self) -> &str {
        self.problem.as_ref().map_or("", |it| &it.message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlcEnding {
    Ok,
    Assumption,
    Invariant,
    Deadlock,
    /// A temporal or action property is violated.
    Property,
    /// The spec or its cfg cannot be evaluated.
    Error,
}

struct Message {
    code: u32,
    severity: u32,
    text: String,
}

impl Message {
    /// Whether this error says nothing about the spec.
    fn is_tool_fault(&self) -> bool {
        let exception = self.text.split("The exception was a ").nth(1);
        match self.code {
            code::GENERAL => exception.is_some_and(|class| class.starts_with("java.io.")),
            code::PARSING_FAILED => true,
            it => code::OUT_OF_MEMORY.contains(&it) || code::DISK.contains(&it),
        }
    }
}

/// The one place where TLC is started. `modules` must lead, through `files`, to all that it loads.
pub(super) fn run(
    java: &dyn Java,
    args: &[&str],
    modules: &[String],
    files: &BTreeMap<String, String>,
) -> Result<TlcRun, String> {
    guard::check(modules, files, |name| java.has_module(name))?;
    let args = [&["-tool", "-metadir", "states"], args].concat();
    let run = read(&jar::run(java, "tlc2.TLC", &args, files)?)?;
    if let (TlcEnding::Error | TlcEnding::Assumption, Some(error)) = (run.ending, &run.problem) {
        jar::check_error(java, files, error)?;
    }
    Ok(run)
}

fn read(output: &str) -> Result<TlcRun, String> {
    let (messages, printed) = split(output);
    let is_error = |it: &&Message| {
        [ERROR, BUG].contains(&it.severity) && !code::BEHAVIOUR_FOLLOWS.contains(&it.code)
    };
    let errors: Vec<_> = messages.iter().filter(is_error).collect();
    let has_ended = !errors.is_empty() || messages.iter().any(|it| it.code == code::FINISHED);
    if errors.iter().any(|it| it.is_tool_fault()) || !has_ended {
        let said = printed.iter().filter(|line| !is_chatter(line)).take(12);
        let said = said.chain(errors.iter().map(|it| &it.text));
        return Err(format!(
            "TLC could not finish: {}",
            one_line(&said.cloned().collect::<Vec<_>>().join(" "))
        ));
    }
    // TLC can print its success after an error, so only the errors count.
    let ending = errors
        .first()
        .map_or(TlcEnding::Ok, |first| match first.code {
            code::DEADLOCK => TlcEnding::Deadlock,
            it if code::ASSUMPTION.contains(&it) => TlcEnding::Assumption,
            it if code::INVARIANT_VIOLATED.contains(&it) => TlcEnding::Invariant,
            it if code::PROPERTY_VIOLATED.contains(&it) => TlcEnding::Property,
            _ => TlcEnding::Error,
        });
    let statistics = messages.iter().rfind(|it| it.code == code::STATISTICS);
    let states = messages.iter().filter(|it| code::STATE.contains(&it.code));
    Ok(TlcRun {
        ending,
        distinct_states: statistics.and_then(|it| number_before(&it.text, " distinct")),
        problem: errors
            .first()
            .map(|first| evidence::problem(one_line(&first.text), location(&first.text))),
        states: states.map(|it| it.text.trim().to_owned()).collect(),
        printed: printed
            .into_iter()
            .filter(|line| !is_chatter(line))
            .collect(),
    })
}

/// The messages, which may nest, and the lines outside them.
fn split(output: &str) -> (Vec<Message>, Vec<String>) {
    let (mut messages, mut printed, mut open) = (Vec::<Message>::new(), Vec::new(), Vec::new());
    for line in output.lines() {
        if let Some(label) = line.strip_prefix(START) {
            let mut numbers = label.split([':', ' ']).map(|it| it.parse().unwrap_or(0));
            let (code, severity) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
            open.push(messages.len());
            messages.push(Message {
                code,
                severity,
                text: String::new(),
            });
        } else if line.starts_with(END) {
            open.pop();
        } else if open.is_empty() {
            printed.push(line.to_owned());
        } else if !line.contains(START) {
            open.iter()
                .for_each(|&at| messages[at].text += &format!("{line}\n"));
        }
    }
    (messages, printed)
}

/// Whether a line of SANY's only reports its progress.
pub(super) fn is_chatter(line: &str) -> bool {
    [
        "Parsing file",
        "Semantic processing",
        "Linting of",
        "***Parse Error***",
    ]
    .iter()
    .any(|start| line.starts_with(start))
}

/// Reads the first place of the form `line 1, col 2 to line 3, col 4 of module M`.
pub(super) fn location(text: &str) -> Option<Location> {
    let (before, after) = text.split_once(" of module ")?;
    let words = before
        .split([' ', ',', '\n'])
        .rev()
        .filter_map(|word| word.parse::<u32>().ok());
    let [last, end_line, column, line] = words.take(4).collect::<Vec<_>>()[..] else {
        return None;
    };
    let module = after
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()?;
    Some(Location {
        file: format!("{module}.tla"),
        line,
        column,
        end_line,
        end_column: last + 1,
    })
}

fn number_before(text: &str, word: &str) -> Option<u64> {
    text.split_once(word)?
        .0
        .rsplit(' ')
        .next()?
        .replace(',', "")
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(code: u32, severity: u32, text: &str) -> String {
        format!("{START}{code}:{severity} @!@!@\n{text}\n{END} {code} @!@!@\n")
    }

    #[test]
    fn an_error_rules_out_a_pass_even_if_success_follows() {
        let output = message(
            1000,
            ERROR,
            "Bad at line 3, col 5 to line 3, col 9 of module Gate.",
        ) + &message(
            2193,
            0,
            "Model checking completed. No error has been found.",
        ) + &message(
            code::STATISTICS,
            0,
            "9 states generated, 1,204 distinct states found",
        ) + &message(code::FINISHED, 0, "Finished");
        let run = read(&output).unwrap();
        assert_eq!(
            (run.ending, run.distinct_states),
            (TlcEnding::Error, Some(1204))
        );
        let place = run.problem.unwrap().location.unwrap();
        assert_eq!(
            (place.file.as_str(), place.line, place.column),
            ("Gate.tla", 3, 5)
        );
    }

    #[test]
    fn a_run_that_breaks_off_or_runs_out_of_memory_is_no_verdict() {
        assert!(read("Error: Could not find or load main class").is_err());
        assert!(read(&message(1001, ERROR, "Java ran out of memory.")).is_err());
    }

    #[test]
    fn a_failing_disk_is_not_blamed_on_the_spec() {
        let thrown = |class| {
            let text = format!("TLC threw an unexpected exception.\nThe exception was a {class}");
            read(&message(code::GENERAL, ERROR, &text)).map(|run| run.ending)
        };
        assert!(thrown("java.io.EOFException").is_err());
        assert_eq!(thrown("java.lang.RuntimeException"), Ok(TlcEnding::Error));
        assert!(read(&message(2127, ERROR, "No space left on device")).is_err());
    }
}
