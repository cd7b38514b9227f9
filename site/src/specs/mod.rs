//! The page of all specs, by entry and system, with a search through their text.

mod index;
mod search;

use leptos::prelude::*;

#[cfg(feature = "ssr")]
pub(crate) use self::index::SearchIndex;
use self::search::Search;
use crate::shared::address::{self, Root};
use crate::shared::catalogue::{Catalogue, Label, SpecLabel, choices_of};
use crate::shared::filter::{Filter, FilterPicker};
use crate::shared::query::{Query, Url};
use crate::shared::text::{self, counted};
use crate::shared::widgets::{Bar, Link, Table, columns};

#[component]
pub(crate) fn Specs(catalogue: Catalogue) -> AnyView {
    let url = Url::new(Query::default());
    let filter = |key, of: fn(&SpecLabel) -> &Label| {
        let choices = choices_of(catalogue.0.iter().map(of));
        Filter::new(url, key, move || choices.clone())
    };
    let (entry, system) = (
        filter("entry", |spec| &spec.entry),
        filter("system", |spec| &spec.system),
    );
    let catalogue = StoredValue::new(catalogue);
    let places = Memo::new(move |_| {
        let specs = &catalogue.read_value().0;
        let is_wanted = |&place: &usize| {
            entry.admits(&specs[place].entry.id) && system.admits(&specs[place].system.id)
        };
        Vec::from_iter((0..specs.len()).filter(is_wanted))
    });
    let search = url.key("q");
    let needle = Memo::new(move |_| search.read().trim().to_ascii_lowercase());
    let is_searching = Memo::new(move |_| !needle.read().is_empty());
    let results = move || match is_searching.get() {
        true => view! { <Search catalogue needle places /> },
        false => {
            let (places, catalogue) = (places.get(), &catalogue.read_value());
            view! { <SpecTable catalogue places /> }
        }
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
        {results}
    }
    .into_any()
}

#[component]
fn SpecTable<'a>(catalogue: &'a Catalogue, places: Vec<usize>) -> AnyView {
    let row = |spec: &SpecLabel| {
        let reference = catalogue
            .reference(&spec.system.id)
            .filter(|_| !spec.is_reference);
        let diff = reference.map(|reference| {
            let pair = [("a", &*reference.key), ("b", &*spec.key)];
            view! { <Link href=Root::default().to_view(address::DIFF, &pair) text="Against the reference" /> }.into_any()
        });
        let score = spec.overall;
        vec![
            view! { <Link href=address::run(&spec.key) text=&spec.entry.name /> }.into_any(),
            spec.system.name.clone().into_any(),
            spec.run.clone().into_any(),
            spec.lines.into_any(),
            view! { <span class="gauge">{text::score(score)}<Bar score /></span> }.into_any(),
            diff.into_any(),
        ]
    };
    let rows = places
        .iter()
        .map(|&place| row(&catalogue.0[place]))
        .collect();
    let columns = columns(&["Entry", "System", "Run", "#Lines", "#Overall", "Diff"]);
    view! {
        <p class="quiet" role="status">{counted(places.len(), "spec")}</p>
        <Table label="Specs" columns rows />
    }
    .into_any()
}
