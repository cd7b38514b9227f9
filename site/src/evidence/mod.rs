//! The evidence for every lost point of one report, phase by phase.
//! The cell page and the playground show it alike.

mod behaviour;
mod findings;
mod phases;
mod states;

use board::{Location, Problem, Report};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
pub(crate) use findings::finding_id;

use crate::shared::query::{Query, Url};
use crate::shared::widgets::{link, prose};

/// What a cell page needs to come to life.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EvidenceData {
    /// The spec's name in the report's locations.
    pub(crate) file: String,
    pub(crate) report: Report,
}

impl EvidenceData {
    /// The lines of the spec that a problem or a finding points to.
    pub(crate) fn faulty_lines(&self) -> Vec<u32> {
        let actions = self.report.conformance.actions.iter();
        let findings = actions.flat_map(|action| &action.findings);
        let problems = problems(&self.report).into_iter();
        let places = problems.map(|problem| &problem.location);
        let places = places
            .chain(findings.map(|finding| &finding.location))
            .flatten();
        let own = places.filter(|place| place.file == self.file);
        own.map(|place| place.line).collect()
    }
}

/// Every distinct problem of a report.
pub(crate) fn problems(report: &Report) -> Vec<&Problem> {
    let in_actions = report
        .runtime
        .actions
        .iter()
        .flat_map(|action| &action.error);
    let in_properties = report
        .invariants
        .properties
        .iter()
        .flat_map(|property| &property.error);
    let general = [
        &report.syntax.errors,
        &report.runtime.errors,
        &report.conformance.errors,
    ];
    let mut distinct = Vec::new();
    for problem in general
        .into_iter()
        .flatten()
        .chain(in_actions)
        .chain(in_properties)
    {
        if !distinct.contains(&problem) {
            distinct.push(problem);
        }
    }
    distinct
}

/// What every part of the evidence shares.
#[derive(Clone, Copy)]
struct Reading {
    url: Url,
    file: StoredValue<String>,
    shows_unchanged: Signal<bool>,
}

impl Reading {
    /// A link to a line of the spec, or the name of a place in another file.
    fn place(self, location: &Option<Location>) -> Option<AnyView> {
        let Location { file, line, .. } = location.as_ref()?;
        Some(if self.file.with_value(|spec| spec == file) {
            line_link(*line)
        } else {
            format!("{file}, line {line}").into_any()
        })
    }

    fn problem(self, problem: &Problem) -> AnyView {
        let hint = |hint: &String| view! { <small>{prose(hint)}</small> };
        view! {
            <p class="problem">
                <span class="place">{self.place(&problem.location)}</span>
                {prose(&problem.message)}
                {problem.hints.iter().map(hint).collect_view()}
            </p>
        }
        .into_any()
    }

    fn problems(self, problems: &[Problem]) -> Vec<AnyView> {
        problems
            .iter()
            .map(|problem| self.problem(problem))
            .collect()
    }
}

fn line_link(line: u32) -> AnyView {
    link(format!("#L{line}"), format!("Line {line}"))
}

pub(crate) fn cell_app(data: EvidenceData) -> AnyView {
    evidence(&data, Url::new(Query::default()))
}

pub(crate) fn evidence(data: &EvidenceData, url: Url) -> AnyView {
    let unchanged = url.key("unchanged");
    let reading = Reading {
        url,
        file: StoredValue::new(data.file.clone()),
        shows_unchanged: Signal::derive(move || unchanged.get() == "show"),
    };
    let report = &data.report;
    view! {
        <div class="evidence">
            {phases::syntax(reading, &report.syntax)}
            {phases::runtime(reading, &report.runtime)}
            {phases::conformance(reading, &report.conformance)}
            {phases::invariants(reading, &report.invariants)}
        </div>
    }
    .into_any()
}
