//! What `check` has found, as text or as JSON. Any engine can fill one in.

use serde::Serialize;
use serde_json::json;
use tla_check::{Statistics, Trace};
use tla_syntax::{Diagnostic, Severity, SourceMap};

use crate::exit::Exit;
use crate::files::FORMAT;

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
}

/// A diagnostic that no longer needs its sources.
#[derive(Serialize)]
pub(crate) struct Note {
    file: String,
    line: u32,
    column: u32,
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
            file: path,
            line: start.line,
            column: start.column,
            severity: if diagnostic.severity == Severity::Warning {
                "warning"
            } else {
                "error"
            },
            message: diagnostic.message.clone(),
            hints: diagnostic.hints.clone(),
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
        let json = json!({
            "format": FORMAT,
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
        format!("{json:#}\n")
    }

    pub(crate) fn text(&self) -> String {
        let mut parts = vec![self.printed.join("\n")];
        parts.extend(self.notes.iter().map(|note| note.drawn.clone()));
        parts.push(super::trace(&self.trace));
        let mut closing = vec![self.summary.clone()];
        closing.extend(
            self.statistics
                .filter(|it| it.generated_states > 0)
                .map(|it| counts(&it)),
        );
        if let Some(counted) = self
            .counted()
            .filter(|it| it.distinct_states > 0 && self.exit() == Exit::Done)
        {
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
    let Statistics {
        distinct_states,
        generated_states,
        queued_states,
        depth,
    } = statistics;
    let some = |count: u64, noun| {
        if count > 0 {
            format!("{count} {noun}, ")
        } else {
            String::new()
        }
    };
    let (distinct, queued) = (
        some(*distinct_states, "distinct"),
        some(*queued_states, "in the queue"),
    );
    format!("States: {distinct}{generated_states} generated, {queued}depth {depth}.")
}
