//! Every finding of the evaluated board, by system, cause and entry.

use std::collections::BTreeSet;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::shared::address::{self, Root};
use crate::shared::catalogue::{Fault, Label, SpecLabel, choices_of};
use crate::shared::filter::{Filter, FilterPicker};
use crate::shared::query::{Query, Url};
use crate::shared::text::{capitalised, counted};
use crate::shared::widgets::{Link, Prose};

/// The findings of a system after this many are folded.
const OPEN_ROWS: usize = 4;

/// A spec, and all that is wrong with it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FaultySpec {
    pub(crate) label: SpecLabel,
    pub(crate) faults: Vec<Fault>,
}

pub(crate) type Row<'a> = (&'a SpecLabel, &'a Fault);

pub(crate) fn rows(specs: &[FaultySpec]) -> impl Iterator<Item = Row<'_>> {
    specs
        .iter()
        .flat_map(|spec| spec.faults.iter().map(|fault| (&spec.label, fault)))
}

/// `specs` are in the catalogue's order, so those of a system come together.
#[component]
pub(crate) fn Findings(specs: Vec<FaultySpec>) -> AnyView {
    let url = Url::new(Query::default());
    let filter = |key, of: fn(&SpecLabel) -> &Label| {
        let choices = choices_of(specs.iter().map(|spec| of(&spec.label)));
        Filter::new(url, key, move || choices.clone())
    };
    let (system, entry) = (
        filter("system", |it| &it.system),
        filter("entry", |it| &it.entry),
    );
    let causes: BTreeSet<String> = rows(&specs).map(|(_, fault)| fault.cause.clone()).collect();
    let cause = Filter::new(url, "cause", move || {
        causes
            .iter()
            .map(|it| (it.clone(), capitalised(it)))
            .collect()
    });
    let results = move || {
        let is_wanted = |(spec, fault): &Row| {
            system.admits(&spec.system.id)
                && entry.admits(&spec.entry.id)
                && cause.admits(&fault.cause)
        };
        let found: Vec<Row> = rows(&specs).filter(is_wanted).collect();
        let systems: Vec<_> = found.chunk_by(|a, b| a.0.system == b.0.system).collect();
        let open = if systems.len() == 1 {
            usize::MAX
        } else {
            OPEN_ROWS
        };
        let sections = systems.into_iter().map(|rows| {
            let Label { id, name } = &rows[0].0.system;
            view! { <section class="of-system"><h2><Link href=address::system(id) text=name /></h2><FindingList root=Root::default() rows open /></section> }
        });
        view! { <p class="quiet" role="status">{counted(found.len(), "finding")}</p>{sections.collect_view()} }
    };
    view! {
        <div class="toolbar needs-js">
            <FilterPicker filter=system label="System" />
            <FilterPicker filter=cause label="Cause" />
            <FilterPicker filter=entry label="Entry" />
        </div>
        {results}
    }
    .into_any()
}

/// Findings with links to their evidence. Those after the first `open` are folded, and each spec's
/// first then comes before any spec's second.
#[component]
pub(crate) fn FindingList<'a>(root: Root, rows: &'a [Row<'a>], open: usize) -> AnyView {
    let item = |&(spec, fault): &Row| {
        let page = root.to(&format!("{}#{}", address::run(&spec.key), fault.anchor));
        view! {
            <li>
                <p>{spec.entry.name.clone()}<small>{spec.is_control.then_some("Control: ")}{spec.run.clone()}</small></p>
                <p><a href=page><code>{fault.subject.clone()}</code>" "{fault.cause.clone()}</a></p>
                <p><Prose text=&fault.summary /></p>
            </li>
        }
    };
    let list =
        |rows: &[Row]| view! { <ul class="findings">{rows.iter().map(item).collect_view()}</ul> };
    let mut rows = Vec::from_iter(
        rows.chunk_by(|a, b| a.0.key == b.0.key)
            .flat_map(|own| own.iter().copied().enumerate()),
    );
    if rows.len() > open {
        rows.sort_by_key(|(place, (spec, _))| (spec.is_control, *place > 0));
    }
    let rows = Vec::from_iter(rows.into_iter().map(|(_, row)| row));
    let (first, rest) = rows.split_at(open.min(rows.len()));
    let rest = (!rest.is_empty()).then(|| {
        view! { <details><summary>{counted(rest.len(), "more finding")}</summary>{list(rest)}</details> }
    });
    view! { {(!first.is_empty()).then(|| list(first))}{rest} }.into_any()
}
