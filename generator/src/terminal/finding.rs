//! What `check` has found, as text or as JSON. Any engine can fill one in.

use board::Problem;
use serde::Serialize;
use serde_json::json;
use task::yaml::FORMAT;
use tla_check::{Statistics, Trace};
use tla_syntax::{Diagnostic, Severity, SourceMap};

use crate::terminal::exit::Exit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CheckVerdict {
    Ok,
    Rejected,
    Assumption,
    Invariant,
    Deadlock,
    Liveness,
    Error,
    Bounded,
    ToolError,
}

pub(crate) struct Finding {
    pub(crate) verdict: CheckVerdict,
    /// The verdict as a sentence.
    pub(crate) summary: String,
    pub(crate) notes: Vec<Note>,
    /// The invariant or property that is violated.
    pub(crate) property: Option<String>,
    pub(crate) statistics: Option<Statistics>,
    pub(crate) trace: Trace,
    pub(crate) printed: Vec<String>,
    /// Present if SANY or TLC decided.
    pub(crate) tlc: Option<TlcWords>,
}

/// What TLC gives in place of statistics and a trace.
#[derive(Default)]
pub(crate) struct TlcWords {
    pub(crate) distinct_states: Option<u64>,
    /// The states of its counterexample, as it printed them.
    pub(crate) states: Vec<String>,
}

/// A diagnostic that no longer needs its sources.
#[derive(Serialize)]
pub(crate) struct Note {
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    severity: &'static str,
    message: String,
    hints: Vec<String>,
    #[serde(skip)]
    drawn: String,
}

impl Note {
    pub(crate) fn new(diagnostic: &Diagnostic, sources: &SourceMap, path: String) -> Note {
        let start = sources.start(diagnostic.span);
        Note {
            drawn: super::diagnostic(diagnostic, sources, &path),
            file: Some(path),
            line: Some(start.line),
            column: Some(start.column),
            severity: if diagnostic.severity == Severity::Warning {
                "warning"
            } else {
                "error"
            },
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
        }
    }

    /// An error of SANY's or TLC's, with the path and the text of the file that it names, if known.
    pub(crate) fn quoting(problem: &Problem, path: Option<String>, text: Option<&str>) -> Note {
        let at = problem.location.as_ref();
        let file = path.or(at.map(|at| at.file.clone()));
        let excerpt = at
            .zip(file.as_ref())
            .map(|(at, file)| format!("\n{}", super::excerpt(file, text, at)));
        Note {
            drawn: format!("error: {}{}", problem.message, excerpt.unwrap_or_default()),
            file,
            line: at.map(|at| at.line),
            column: at.map(|at| at.column),
            severity: "error",
            message: problem.message.clone(),
            hints: problem.hints.clone(),
        }
    }
}

impl Finding {
    pub(crate) fn new(
        verdict: CheckVerdict,
        summary: impl Into<String>,
        notes: Vec<Note>,
    ) -> Finding {
        Finding {
            verdict,
            summary: summary.into(),
            notes,
            property: None,
            statistics: None,
            trace: Trace::default(),
            printed: Vec::new(),
            tlc: None,
        }
    }

    pub(crate) fn exit(&self) -> Exit {
        match self.verdict {
            CheckVerdict::Ok | CheckVerdict::Bounded => Exit::Done,
            CheckVerdict::ToolError => Exit::Fault,
            _ => Exit::FellShort,
        }
    }

    /// Absent for a syntax check and for a simulation, which count no distinct states.
    fn counted(&self) -> Option<Statistics> {
        self.statistics
            .filter(|it| it.distinct_states > 0 || it.generated_states == 0)
    }

    pub(crate) fn json(&self) -> String {
        let mut json = json!({
            "format": FORMAT,
            "engine": "builtin",
            "verdict": self.verdict,
            "property": self.property,
            "distinct_states": self.counted().map(|it| it.distinct_states),
            "generated_states": self.statistics.map(|it| it.generated_states),
            "depth": self.statistics.map(|it| it.depth),
            "collision_probability": self.counted().map(|it| it.collision_probability()),
            "diagnostics": self.notes,
            "trace": (!self.trace.steps.is_empty()).then(|| self.trace.to_itf()),
            "printed": self.printed,
        });
        if let Some(tlc) = &self.tlc {
            json["engine"] = json!("tlc");
            json["distinct_states"] = json!(tlc.distinct_states);
            json["tlc_trace"] = json!(tlc.states);
        }
        format!("{json:#}\n")
    }

    pub(crate) fn text(&self) -> String {
        let mut parts = vec![self.printed.join("\n")];
        parts.extend(self.notes.iter().map(|note| note.drawn.clone()));
        parts.push(super::trace(&self.trace));
        let mut closing = vec![self.summary.clone()];
        if let Some(tlc) = &self.tlc {
            parts.extend_from_slice(&tlc.states);
            if let Some(count) = tlc.distinct_states {
                closing.push(format!("States: {count} distinct."));
            }
        }
        let searched = self.statistics.filter(|it| it.generated_states > 0);
        closing.extend(searched.as_ref().map(counts));
        let counted = self.counted().filter(|it| it.distinct_states > 0);
        if let Some(counted) = counted.filter(|_| self.exit() == Exit::Done) {
            let chance = counted.collision_probability();
            closing.push(format!(
                "The chance that a fingerprint collision hid a state is {chance:.1e}."
            ));
        }
        parts.push(closing.join("\n"));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }
}

/// The size of a search, in a line.
pub(crate) fn counts(statistics: &Statistics) -> String {
    let unless_none = |count: u64, noun| match count {
        0 => String::new(),
        _ => format!("{count} {noun}, "),
    };
    let distinct = unless_none(statistics.distinct_states, "distinct");
    let queued = unless_none(statistics.queued_states, "in the queue");
    let (generated, depth) = (statistics.generated_states, statistics.depth);
    format!("States: {distinct}{generated} generated, {queued}depth {depth}.")
}
