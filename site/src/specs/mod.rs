//! The spec explorer: every spec by entry and system, with a search through their text.
//! The texts are requested only once the reader searches.

use std::ops::Range;

use leptos::prelude::*;

use crate::shared::address::{self, Root};
use crate::shared::catalogue::{Catalogue, Label, SpecLabel};
use crate::shared::filter::{Filter, FilterPicker};
use crate::shared::query::{Query, Url};
use crate::shared::remote::Remote;
use crate::shared::text::{self, counted};
use crate::shared::widgets::{Bar, Table, columns, link, paragraph};
use crate::source::{highlighted_lines, line_view};

/// The matching lines that are shown for one spec.
const MOST_LINES: usize = 3;

pub(crate) fn explorer_app(catalogue: Catalogue) -> AnyView {
    let url = Url::new(Query::default());
    let filter = |key, of: fn(&SpecLabel) -> &Label| {
        let choices = catalogue.choices(of);
        Filter::new(url, key, move || choices.clone())
    };
    let entry = filter("entry", |spec| &spec.entry);
    let system = filter("system", |spec| &spec.system);
    let search = url.key("q");
    let is_searching = move || !search.read().trim().is_empty();
    let texts =
        Remote::<Vec<String>>::new(move || is_searching().then(|| address::SEARCH_DATA.to_owned()));
    let results = move || {
        let specs = catalogue.0.iter().enumerate();
        let specs = specs
            .filter(|(_, spec)| entry.admits(&spec.entry.id) && system.admits(&spec.system.id));
        if !is_searching() {
            return Some(spec_table(
                &catalogue,
                specs.map(|(_, spec)| spec).collect(),
            ));
        }
        let (texts, needle) = (texts.get()?, search.read().trim().to_ascii_lowercase());
        let hits = specs.filter_map(|(index, spec)| hit(spec, texts.get(index)?, &needle));
        Some(hit_list(hits.collect()))
    };
    let on_input = move |event| url.replace(&[("q", &event_target_value(&event))]);
    view! {
        <div class="toolbar needs-js">
            <div class="field wide">
                <label for="q">"Search the specs"</label>
                <input id="q" type="search" placeholder="UNCHANGED, votedFor, WF_" prop:value=search on:input=on_input />
            </div>
            <FilterPicker filter=entry label="Entry" />
            <FilterPicker filter=system label="System" />
        </div>
        {texts.status()}
        {results}
    }
    .into_any()
}

fn spec_table(catalogue: &Catalogue, specs: Vec<&SpecLabel>) -> AnyView {
    let row = |spec: &&SpecLabel| {
        let reference = catalogue
            .reference(&spec.system.id)
            .filter(|_| !spec.is_reference);
        let diff = reference.map(|reference| {
            let pair = [("a", &*reference.key), ("b", &*spec.key)];
            link(
                Root::default().to_view(address::DIFF, &pair),
                "Against the reference",
            )
        });
        let score = Some(spec.overall);
        vec![
            link(address::run(&spec.key), &spec.entry.name),
            spec.system.name.clone().into_any(),
            spec.run.clone().into_any(),
            spec.lines.into_any(),
            view! { <span class="gauge">{text::score(score)}<Bar score /></span> }.into_any(),
            diff.into_any(),
        ]
    };
    let rows = specs.iter().map(row).collect();
    let columns = columns(&["Entry", "System", "Run", "#Lines", "#Overall", "Diff"]);
    view! {
        <p class="quiet" role="status">{counted(specs.len(), "spec")}</p>
        <Table label="Specs" columns rows />
    }
    .into_any()
}

fn hit_list(hits: Vec<AnyView>) -> AnyView {
    view! {
        <p class="quiet" role="status">{format!("Found in {}", counted(hits.len(), "spec"))}</p>
        <ul class="hits">{hits}</ul>
    }
    .into_any()
}

/// The first lines of a spec that hold the needle, which is in lower case.
fn hit(spec: &SpecLabel, text: &str, needle: &str) -> Option<AnyView> {
    let lower = text.to_ascii_lowercase();
    let marks = |line: &str| -> Vec<Range<usize>> {
        let found = line.match_indices(needle);
        found
            .map(|(start, found)| start..start + found.len())
            .collect()
    };
    let lines = lower.split('\n').map(marks).enumerate();
    let lines: Vec<_> = lines.filter(|(_, marks)| !marks.is_empty()).collect();
    lines.first()?;
    let (page, tokens) = (address::run(&spec.key), highlighted_lines(text));
    let shown = lines.iter().take(MOST_LINES).map(|(index, marks)| {
        view! {
            <a class="line" href=format!("{page}#L{}", index + 1)>
                <span class="number">{index + 1}</span>
                {line_view(&tokens[*index], marks)}
            </a>
        }
    });
    let shown = shown.collect_view();
    let title = link(page, format!("{} on {}", spec.entry.name, spec.system.name));
    let about = paragraph(
        "quiet",
        format!("{}, {}", spec.run, counted(lines.len(), "matching line")),
    );
    Some(
        view! { <li><header>{title}{about}</header><div class="listing">{shown}</div></li> }
            .into_any(),
    )
}
