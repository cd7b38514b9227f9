//! One section for each phase: its verdict, what went wrong, and a table of what was checked.
//! Whatever passed is folded.

use board::{
    ActionReport, ConformanceReport, Coverage, DefinitionReport, InvariantsReport, Outcome,
    PropertyKind, PropertyReport, RuntimeReport, SyntaxReport, Verdict,
};
use leptos::prelude::*;

use super::context::{ActionSource, Card, Cards, EvidenceContext, Place, Problems};
use super::counterexample::Counterexample;
use super::faults::finding_id;
use super::findings::FindingCard;
use crate::shared::text::{self, counted, grouped};
use crate::shared::widgets::{Bar, Link, Prose, Table, VerdictMark, columns};
use crate::source::Code;

/// The failed checks of a phase after this many are folded.
const OPEN_CHECKS: usize = 5;

#[component]
fn Phase<'a>(index: usize, outcome: &'a Outcome, content: AnyView) -> AnyView {
    let (verdict, reason) = (outcome.verdict, outcome.reason.as_deref());
    view! {
        <section class="phase" id=format!("p{}", index + 1)>
            <header><h2>{text::phase(index)}</h2><VerdictMark verdict /></header>
            <div>{reason.map(|reason| view! { <p><Prose text=reason /></p> })}{content}</div>
        </section>
    }
    .into_any()
}

/// One thing that was checked: its name, the cells between that and its verdict, and its outcome.
type Check<'a> = (&'a str, Vec<AnyView>, Outcome);

/// The checks that failed, and under a fold those that passed. `noun` is their plural.
#[component]
fn Checks<'a>(noun: &'static str, headings: &'a [&'a str], checks: Vec<Check<'a>>) -> AnyView {
    let row = |(name, cells, outcome): Check| {
        let reason = outcome
            .reason
            .as_deref()
            .map(|reason| view! { <small><Prose text=reason /></small> });
        let name = view! { <code>{name.to_owned()}</code> }.into_any();
        let verdict = view! { <VerdictMark verdict=outcome.verdict />{reason} }.into_any();
        [name].into_iter().chain(cells).chain([verdict]).collect()
    };
    let table = |checks: Vec<Check>, label: String| {
        let (columns, rows): (_, Vec<_>) =
            (columns(headings), checks.into_iter().map(row).collect());
        (!rows.is_empty()).then(|| view! { <Table label columns rows /> })
    };
    let all = checks.len();
    let (passed, mut failed): (Vec<_>, Vec<_>) =
        checks.into_iter().partition(|it| it.2.verdict.scores());
    let rest = failed.split_off(OPEN_CHECKS.min(failed.len()));
    let more = format!("{} more did not pass", rest.len());
    let rest = table(rest, format!("More {noun} that did not pass"));
    let summary = format!("{} of {all} {noun} passed", passed.len());
    let passed = table(passed, format!("The {noun} that passed"));
    view! {
        {table(failed, format!("The {noun} that did not pass"))}
        {rest.map(|table| view! { <details><summary>{more}</summary>{table}</details> })}
        {passed.map(|table| view! { <details class="passed"><summary>{summary}</summary>{table}</details> })}
    }
    .into_any()
}

#[component]
pub(super) fn Syntax<'a>(context: EvidenceContext, report: &'a SyntaxReport) -> AnyView {
    let check = |definition: &'a DefinitionReport| {
        let verdict = if definition.stands_alone {
            Verdict::Pass
        } else {
            Verdict::Fail
        };
        let place = view! { <Link href=format!("#L{}", definition.line) text=format!("Line {}", definition.line) /> }.into_any();
        (&*definition.name, vec![place], verdict.into())
    };
    let checks = report.definitions.iter().map(check).collect();
    let passes = "The module parses, and its names, arities and levels are right.";
    let content = view! {
        <Problems context problems=&report.errors />
        {(report.outcome.verdict == Verdict::Pass).then(|| view! { <p class="quiet">{passes}</p> })}
        <Checks noun="definitions" headings=&["Definition", "Where", "Stands alone"] checks />
    };
    view! { <Phase index=0 outcome=&report.outcome content=content.into_any() /> }.into_any()
}

#[component]
pub(super) fn Runtime<'a>(context: EvidenceContext, report: &'a RuntimeReport) -> AnyView {
    let check = |action: &'a Coverage| {
        let place = view! { <Place context location=action.location.as_ref() /> }.into_any();
        (
            &*action.name,
            vec![place, grouped(action.fired).into_any()],
            action.outcome.clone(),
        )
    };
    let checks = report.actions.iter().map(check).collect();
    let failing = report
        .actions
        .iter()
        .filter(|action| action.error.is_some());
    let errors = failing.enumerate().map(|(place, action)| {
        let id = format!("error-{}", action.name);
        let way = action.behaviour.as_ref().map(|behaviour| {
            view! { <Counterexample context id=id.clone() behaviour ending="error follows" reads=Vec::new() /> }
        });
        let content = view! { <Problems context problems=action.error.as_slice() />{way} };
        view! { <Card context id place subject=action.name.clone() kind="Error">{content}</Card> }.into_any()
    });
    let deadlock = report.deadlock.as_ref().map(|behaviour| {
        let id = "deadlock-Next".to_owned();
        let way = view! { <Counterexample context id=id.clone() behaviour ending="deadlock" reads=Vec::new() /> };
        let about = view! { <p class="sentence">"A state has no successor. This is reported, not scored."</p> };
        // It costs nothing, so it starts folded.
        view! { <Card context id place=usize::MAX subject="Next".to_owned() kind="Deadlock">{about}{way}</Card> }
    });
    let states = counted(report.distinct_states as usize, "distinct state");
    let content = view! {
        <Problems context problems=&report.errors />
        <Cards noun="error" cards=errors.collect() />
        <Checks noun="actions of Next" headings=&["Action", "Where", "#Fired", "Verdict"] checks />
        {(report.distinct_states > 0).then(|| view! { <p class="quiet">{format!("The search met {states}.")}</p> })}
        {deadlock}
    };
    view! { <Phase index=1 outcome=&report.outcome content=content.into_any() /> }.into_any()
}

#[component]
pub(super) fn Conformance<'a>(context: EvidenceContext, report: &'a ConformanceReport) -> AnyView {
    let check = |action: &'a ActionReport| {
        let (passed, all) = (action.windows_passed, action.windows);
        let score = (all > 0).then(|| f64::from(passed) / f64::from(all));
        let windows = format!("{} of {}", grouped(passed.into()), grouped(all.into()));
        let windows = view! { <span class="gauge">{windows}<Bar score /></span> }.into_any();
        let findings = match action.findings.len() {
            0 => text::DASH.into_any(),
            count => view! { <Link href=format!("#{}", finding_id(&action.name, 0)) text=counted(count, "finding") /> }.into_any(),
        };
        let source = view! { <ActionSource context action=&action.name /> }.into_any();
        (
            &*action.name,
            vec![windows, findings, source],
            action.outcome.clone(),
        )
    };
    let checks = report.actions.iter().map(check).collect();
    let findings = report.actions.iter().flat_map(|action| {
        let numbered = action.findings.iter().enumerate();
        numbered.map(|(index, finding)| (&*action.name, index, finding))
    });
    // Each action's first comes before any action's second.
    let mut findings = Vec::from_iter(findings);
    findings.sort_by_key(|(_, index, _)| *index);
    let findings = findings
        .into_iter()
        .enumerate()
        .map(|(place, (action, index, finding))| {
            view! { <FindingCard context action index place finding /> }.into_any()
        });
    let headings = &[
        "Action",
        "#Windows passed",
        "Findings",
        "Real code",
        "Verdict",
    ];
    let content = view! {
        <Problems context problems=&report.errors />
        <Cards noun="finding" cards=findings.collect() />
        <Checks noun="actions" headings checks />
    };
    view! { <Phase index=2 outcome=&report.outcome content=content.into_any() /> }.into_any()
}

#[component]
pub(super) fn Invariants<'a>(context: EvidenceContext, report: &'a InvariantsReport) -> AnyView {
    let check = |property: &'a PropertyReport| {
        let kind = match property.kind {
            PropertyKind::Safety => "Safety",
            PropertyKind::Liveness => "Liveness",
        };
        let seen = grouped(property.observations).into_any();
        (
            &*property.name,
            vec![kind.into_any(), seen],
            property.outcome.clone(),
        )
    };
    let checks = report.properties.iter().map(check).collect();
    let broken = report
        .properties
        .iter()
        .filter(|it| it.error.is_some() || it.counterexample.is_some());
    let cards = broken
        .enumerate()
        .map(|(place, property)| view! { <PropertyCard context place property /> }.into_any());
    let content = view! {
        <Cards noun="counterexample" cards=cards.collect() />
        <Checks noun="properties" headings=&["Property", "Kind", "#States seen", "Verdict"] checks />
    };
    view! { <Phase index=3 outcome=&report.outcome content=content.into_any() /> }.into_any()
}

/// What a property means, and the behaviour that breaks it.
#[component]
fn PropertyCard<'a>(
    context: EvidenceContext,
    place: usize,
    property: &'a PropertyReport,
) -> AnyView {
    let subject = property.name.clone();
    let id = format!("counterexample-{subject}");
    let is_expected = property.expect_violated;
    let meaning = view! {
        <p class="sentence"><Prose text=&property.meaning /></p>
        <p class="quote"><Code text=property.formula.clone() /></p>
        {is_expected.then(|| view! { <p class="quiet">"The real code breaks this property too, so a counterexample earns its mark."</p> })}
    };
    // What earns its mark starts folded.
    let place = if property.outcome.verdict.scores() {
        usize::MAX
    } else {
        place
    };
    let ending = if property.error.is_some() {
        "error follows"
    } else {
        "violation"
    };
    let way = property.counterexample.as_ref().map(|behaviour| {
        view! { <Counterexample context id=id.clone() behaviour ending reads=property.reads.clone() /> }
    });
    let content = view! { {meaning}<Problems context problems=property.error.as_slice() />{way} };
    view! { <Card context id place subject kind="Counterexample">{content}</Card> }.into_any()
}
