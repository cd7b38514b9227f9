//! What is written about a repair: the prompt for a model, the manifest and the report.

use std::fmt::Write;

use board::Problem;
use board::RepairStatus;
use phases::evidence::described;
use serde_json::{Map, Value as Json, json};

use crate::changes;
use crate::guard::{self, FORBIDDEN, Finding};
use crate::repair::Repair;

/// The version of the manifest.
const FORMAT: u32 = 1;
/// How many errors are listed.
const SHOWN: usize = 20;

impl Repair<'_> {
    pub fn status(&self) -> RepairStatus {
        match self.edit_count() {
            0 if self.is_needed() => RepairStatus::Unrepairable,
            edits => RepairStatus::after(edits),
        }
    }

    /// Each use of a rule is one edit, and so is each run of lines that a model changed.
    pub fn edit_count(&self) -> usize {
        self.kept().edits.len()
    }

    /// How it went, in one line, with the first error that is left.
    pub fn summary(&self) -> String {
        let (status, edits) = (self.status(), self.edit_count());
        let left = self.remaining().first().map(described);
        match (edits, left) {
            (0, None) => status.to_string(),
            (0, Some(left)) => format!("{status}: {left}"),
            (_, None) => format!("repaired ({status}, edits: {edits})"),
            (_, Some(left)) => format!("repaired in part ({status}, edits: {edits}): {left}"),
        }
    }

    /// What to ask a model for, given all that has been tried.
    pub fn prompt(&self) -> String {
        let draft = self.latest();
        let mut text = include_str!("prompt.md").to_owned();
        text.extend(FORBIDDEN.map(|(_, edit)| format!("- {edit}\n")));
        let (spec, errors) = (draft.submission.in_fences(), listed(&draft.problems));
        let _ = write!(text, "\n## Specification\n\n{spec}## Errors\n\n{errors}");
        if let Some(refusal) = self.refusals.last().filter(|_| self.is_last_refused) {
            let _ = write!(text, "\nYour last reply was refused: {refusal}.\n");
        }
        text + "\nReply with the whole module in a `tla` block, and the whole cfg in a `cfg` block.\n"
    }

    /// The content of `repair_manifest.json`.
    pub fn manifest(&self) -> Json {
        let kept = self.kept();
        let rules = FORBIDDEN.iter().map(|(rule, _)| (*rule).to_owned());
        let checks: Map<_, _> = rules.zip(self.findings().map(|it| json!(it))).collect();
        json!({
            "format": FORMAT,
            "applied": !kept.edits.is_empty(),
            "status": self.status(),
            "p1_passed": kept.parses,
            "p2_passed": self.is_complete(),
            "edit_count": kept.edits.len(),
            "ops": kept.edits,
            "model": self.accepted_offer().map(|(_, model)| model),
            "checks": checks,
            "refused": self.refusals,
        })
    }

    /// The content of `repair_report.md`.
    pub fn report(&self) -> String {
        let (original, kept) = (&self.original, self.kept());
        let module = original.submission.module();
        let (status, count) = (self.status(), self.edit_count());
        let mut text = format!("# Repair of `{module}`\n\nStatus: {status}. Edits: {count}.\n");
        if let Some((_, model)) = self.accepted_offer() {
            let _ = writeln!(text, "The edits marked `model` are by {model}.");
        }
        let edits = kept
            .edits
            .iter()
            .map(|it| format!("- {} at {}: {}\n", it.rule, it.location, it.summary));
        let refusals = self.refusals.iter().map(|it| format!("- {it}\n"));
        let plain = |lines: String| fenced("text", &lines);
        let sections = [
            ("Errors before", plain(listed(&original.problems))),
            ("Edits", plain(edits.collect())),
            ("Errors that remain", plain(listed(&self.remaining()))),
            ("Refused replies", plain(refusals.collect())),
            ("Forbidden edits", self.findings_table()),
            (
                "Diff",
                fenced(
                    "diff",
                    &changes::diff(&original.submission, &kept.submission),
                ),
            ),
        ];
        for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
            let _ = write!(text, "\n## {title}\n\n{body}");
        }
        text
    }

    /// The errors that are left. If the rules' text was not kept, they are those that stopped the
    /// rules, each on the nearest line of the original that reads the same.
    fn remaining(&self) -> Vec<Problem> {
        if self.kept().parses {
            return self.kept().problems.clone();
        }
        let [old, new] =
            [&self.original, &self.ruled].map(|it| it.submission.spec.lines().map(str::trim));
        let mut problems = self.ruled.problems.clone();
        for place in problems.iter_mut().filter_map(|it| it.location.as_mut()) {
            let text = new.clone().nth((place.line as usize).saturating_sub(1));
            let same = (1_u32..).zip(old.clone()).filter(|it| Some(it.1) == text);
            let nearest = same.map(|it| it.0).min_by_key(|it| it.abs_diff(place.line));
            place.line = nearest.unwrap_or(place.line);
        }
        problems
    }

    /// Each step was checked against the one before. This is what holds of all of them together.
    fn findings(&self) -> [Finding; 7] {
        let (original, kept) = (&self.original.submission, self.submission());
        let findings = guard::compare(original, kept, self.accepted_offer().is_none());
        findings.map(|finding| match finding {
            _ if original == kept => Finding::Verified,
            // A rule renames an action that clashes, in a text that could not be read before.
            Finding::Broken(_) => Finding::Unverified,
            other => other,
        })
    }

    fn findings_table(&self) -> String {
        if self.edit_count() == 0 {
            return String::new();
        }
        let mut table = "| Rule | A repair may not | Check |\n|---|---|---|\n".to_owned();
        for ((rule, edit), finding) in FORBIDDEN.iter().zip(self.findings()) {
            let result = match finding {
                Finding::Verified => "verified",
                _ => "unverified",
            };
            let _ = writeln!(table, "| {rule} | {edit} | {result} |");
        }
        table
    }
}

/// A block in which the spec's text is not Markdown, or nothing if there is no text.
fn fenced(label: &str, text: &str) -> String {
    match text.is_empty() {
        true => String::new(),
        false => task::fenced(label, text),
    }
}

fn listed(problems: &[Problem]) -> String {
    let line = |problem: &Problem| {
        let hints = problem.hints.iter().map(|hint| format!(" ({hint})"));
        format!("- {}{}\n", described(problem), hints.collect::<String>())
    };
    problems.iter().take(SHOWN).map(line).collect()
}
