//! The evidence for every lost point of one report, phase by phase.
//! The cell page and the playground show it alike.

mod context;
mod counterexample;
mod data;
mod faults;
mod findings;
mod patches;
mod phases;
mod picture;
mod picture_file;
mod states;
mod stepper;

use leptos::prelude::*;

use self::context::EvidenceContext;
pub(crate) use self::data::{EvidenceData, Guide};
#[cfg(feature = "ssr")]
pub(crate) use self::faults::{faults, finding_id, problems};
use self::patches::Patches;
#[cfg(feature = "ssr")]
pub(crate) use self::patches::WindowTable;
use self::phases::{Conformance, Invariants, Runtime, Syntax};
use crate::shared::query::{Query, Url};

/// The phases that failed come first. `url` is the page's, where it has one already.
#[component]
pub(crate) fn Evidence(data: EvidenceData, #[prop(optional)] url: Option<Url>) -> AnyView {
    let context = EvidenceContext::new(&data, url.unwrap_or_else(|| Url::new(Query::default())));
    let report = &data.report;
    let sections = [
        view! { <Syntax context report=&report.syntax /> },
        view! { <Runtime context report=&report.runtime /> },
        view! { <Conformance context report=&report.conformance /> },
        view! { <Invariants context report=&report.invariants /> },
    ];
    let mut sections: Vec<_> = report.outcomes().into_iter().zip(sections).collect();
    sections.sort_by_key(|(outcome, _)| outcome.verdict.scores());
    let sections = sections.into_iter().map(|(_, section)| section);
    let channels = &data.guide.chart.channels;
    let patches = view! { <Patches patches=&report.patches channels /> };
    view! { <div id="evidence" class="evidence">{patches}{sections.collect_view()}</div> }
        .into_any()
}
