//! One section for each phase: its verdict, a table of what was checked, and what went wrong.

use board::{
    ActionReport, Behaviour, ConformanceReport, Coverage, InvariantsReport, Outcome, PropertyKind,
    PropertyReport, RuntimeReport, SyntaxReport, Verdict,
};
use leptos::prelude::*;

use super::behaviour::behaviour_view;
use super::findings::{finding_id, finding_view};
use super::{Reading, line_link};
use crate::shared::text::{self, counted, grouped};
use crate::shared::widgets::{Bar, Table, VerdictMark, columns, link, paragraph, prose};

fn section(phase: usize, outcome: &Outcome, parts: Vec<AnyView>) -> AnyView {
    let (verdict, reason) = (outcome.verdict, outcome.reason.as_deref());
    view! {
        <section class="phase" id=format!("p{}", phase + 1)>
            <header><h2>{text::phase(phase)}</h2><VerdictMark verdict /></header>
            <div>{reason.map(|reason| view! { <p>{prose(reason)}</p> })}{parts}</div>
        </section>
    }
    .into_any()
}

fn table(label: &str, headings: &[&str], rows: Vec<Vec<AnyView>>) -> Option<AnyView> {
    let columns = columns(headings);
    (!rows.is_empty()).then(|| view! { <Table label columns rows /> }.into_any())
}

fn name(name: &str) -> AnyView {
    view! { <code>{name.to_owned()}</code> }.into_any()
}

fn outcome(outcome: &Outcome) -> AnyView {
    let (verdict, reason) = (outcome.verdict, outcome.reason.as_deref());
    let reason = reason.map(|reason| view! { <small>{prose(reason)}</small> });
    view! { <VerdictMark verdict />{reason} }.into_any()
}

/// A fault that comes with the behaviour that leads to it.
fn exhibit(
    reading: Reading,
    title: (&str, &'static str),
    about: Option<AnyView>,
    way: Option<&Behaviour>,
) -> AnyView {
    let (subject, kind) = title;
    let id = format!("{}-{subject}", kind.to_ascii_lowercase());
    let way = way.map(|way| behaviour_view(reading, id.clone(), way));
    view! {
        <article class="finding" id=id>
            <header><h3>{name(subject)}" "<span class="kind">{kind}</span></h3></header>
            {about}
            {way}
        </article>
    }
    .into_any()
}

pub(super) fn syntax(reading: Reading, report: &SyntaxReport) -> AnyView {
    let mut parts = reading.problems(&report.errors);
    if report.outcome.verdict == Verdict::Pass {
        parts.push(paragraph(
            "quiet",
            "The module parses, and its names, arities and levels are right.",
        ));
    }
    let rows = report.definitions.iter().map(|definition| {
        let verdict = if definition.stands_alone {
            Verdict::Pass
        } else {
            Verdict::Fail
        };
        let place = line_link(definition.line);
        vec![name(&definition.name), place, outcome(&verdict.into())]
    });
    parts.extend(table(
        "Definitions",
        &["Definition", "Where", "Stands alone"],
        rows.collect(),
    ));
    section(0, &report.outcome, parts)
}

pub(super) fn runtime(reading: Reading, report: &RuntimeReport) -> AnyView {
    let mut parts = reading.problems(&report.errors);
    let row = |action: &Coverage| {
        let place = reading.place(&action.location).into_any();
        vec![
            name(&action.name),
            place,
            grouped(action.fired).into_any(),
            outcome(&action.outcome),
        ]
    };
    let rows = report.actions.iter().map(row).collect();
    parts.extend(table(
        "Action coverage",
        &["Action", "Where", "#Fired", "Verdict"],
        rows,
    ));
    if report.distinct_states > 0 {
        let states = counted(report.distinct_states as usize, "distinct state");
        parts.push(paragraph("quiet", format!("The search met {states}.")));
    }
    for action in &report.actions {
        if let Some(error) = &action.error {
            let (title, error) = ((&*action.name, "Error"), Some(reading.problem(error)));
            parts.push(exhibit(reading, title, error, action.behaviour.as_ref()));
        }
    }
    if let Some(way) = &report.deadlock {
        let about = paragraph(
            "sentence",
            "A state has no successor. This is reported, not scored.",
        );
        parts.push(exhibit(
            reading,
            ("Next", "Deadlock"),
            Some(about),
            Some(way),
        ));
    }
    section(1, &report.outcome, parts)
}

pub(super) fn conformance(reading: Reading, report: &ConformanceReport) -> AnyView {
    let mut parts = reading.problems(&report.errors);
    let headings = ["Action", "#Windows passed", "Verdict", "Findings"];
    let rows = report.actions.iter().map(action_row).collect();
    parts.extend(table("Conformance by action", &headings, rows));
    for action in &report.actions {
        let findings = action.findings.iter().enumerate();
        parts.extend(findings.map(|(i, finding)| finding_view(reading, &action.name, i, finding)));
    }
    section(2, &report.outcome, parts)
}

fn action_row(action: &ActionReport) -> Vec<AnyView> {
    let (passed, all) = (action.windows_passed, action.windows);
    let score = (all > 0).then(|| f64::from(passed) / f64::from(all));
    let windows = format!("{} of {}", grouped(passed.into()), grouped(all.into()));
    let findings = match action.findings.len() {
        0 => text::DASH.into_any(),
        count => link(
            format!("#{}", finding_id(&action.name, 0)),
            counted(count, "finding"),
        ),
    };
    let windows = view! { <span class="gauge">{windows}<Bar score /></span> }.into_any();
    vec![
        name(&action.name),
        windows,
        outcome(&action.outcome),
        findings,
    ]
}

pub(super) fn invariants(reading: Reading, report: &InvariantsReport) -> AnyView {
    let rows = report.properties.iter().map(property_row).collect();
    let headings = ["Property", "Kind", "#States seen", "Verdict"];
    let mut parts = Vec::from_iter(table("Properties", &headings, rows));
    for property in &report.properties {
        let error = property.error.as_ref().map(|error| reading.problem(error));
        let way = property.counterexample.as_ref();
        if error.is_some() || way.is_some() {
            parts.push(exhibit(
                reading,
                (&property.name, "Counterexample"),
                error,
                way,
            ));
        }
    }
    section(3, &report.outcome, parts)
}

fn property_row(property: &PropertyReport) -> Vec<AnyView> {
    let kind = match property.kind {
        PropertyKind::Safety => "Safety",
        PropertyKind::Liveness => "Liveness",
    };
    let seen = grouped(property.observations).into_any();
    vec![
        name(&property.name),
        kind.into_any(),
        seen,
        outcome(&property.outcome),
    ]
}
