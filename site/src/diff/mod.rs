//! The page that puts any two specs in a diff.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use submission::Submission;

use crate::shared::address;
use crate::shared::catalogue::{Catalogue, SpecLabel};
use crate::shared::query::{Query, Url};
use crate::shared::remote::{Remote, RequestStatus};
use crate::shared::widgets::{Choices, Link, Picker, Switch, Unknown};
use crate::source::{Layout, SpecDiff};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DiffData {
    pub(crate) catalogue: Catalogue,
    /// The keys and files of the two specs that the page opens on.
    pub(crate) opening: Option<[(String, Submission); 2]>,
}

#[component]
pub(crate) fn Diff(data: DiffData) -> AnyView {
    let Some([first, second]) = data.opening else {
        return view! { <p class="notice">"There are no specs to compare."</p> }.into_any();
    };
    let url = Url::new(Query::default());
    let catalogue = StoredValue::new(data.catalogue);
    let [old, new] =
        [("a", first), ("b", second)].map(|(key, opening)| Side::new(url, key, catalogue, opening));
    let layout = url.key("layout");
    let diff = move || {
        let (old, new) = (
            old.files.first()?.spec.clone(),
            new.files.first()?.spec.clone(),
        );
        let layout = if layout.get() == "unified" {
            Layout::Unified
        } else {
            Layout::SideBySide
        };
        Some(view! { <SpecDiff old new layout /> })
    };
    view! {
        <div class="pair">
            <SidePicker url label="From" side=old catalogue />
            <SidePicker url label="To" side=new catalogue />
        </div>
        <div class="toolbar needs-js">
            <Switch url label="Layout" key="layout" choices=&["side-by-side", "unified"] />
        </div>
        <RequestStatus status=old.files.status() />
        <RequestStatus status=new.files.status() />
        {diff}
    }
    .into_any()
}

/// One of the two specs.
#[derive(Clone, Copy)]
struct Side {
    /// Its key in the query.
    key: &'static str,
    chosen: Memo<String>,
    is_known: Memo<bool>,
    files: Remote<Submission>,
}

impl Side {
    fn new(
        url: Url,
        key: &'static str,
        catalogue: StoredValue<Catalogue>,
        (opening, opening_files): (String, Submission),
    ) -> Self {
        let (asked, opening_address) = (url.key(key), address::spec_data(&opening));
        let chosen = Memo::new(move |_| {
            if asked.read().is_empty() {
                opening.clone()
            } else {
                asked.get()
            }
        });
        let is_known = Memo::new(move |_| catalogue.read_value().spec(&chosen.read()).is_some());
        let files = Remote::new(move || {
            Vec::from_iter(is_known.get().then(|| address::spec_data(&chosen.read())))
        });
        files.insert(opening_address, opening_files);
        Self {
            key,
            chosen,
            is_known,
            files,
        }
    }
}

#[component]
fn SidePicker(
    url: Url,
    label: &'static str,
    side: Side,
    catalogue: StoredValue<Catalogue>,
) -> AnyView {
    let Side {
        key,
        chosen,
        is_known,
        ..
    } = side;
    let choice = |spec: &SpecLabel| {
        let name = format!("{} · {} · {}", spec.system.name, spec.entry.name, spec.run);
        (spec.key.clone(), name)
    };
    let choices = Signal::stored(
        catalogue
            .read_value()
            .0
            .iter()
            .map(choice)
            .collect::<Choices>(),
    );
    let note = move || {
        match (is_known.get(), chosen.get()) {
        (true, key) => {
            view! { <p class="quiet"><Link href=address::run(&key) text="Scores and evidence" /></p> }
                .into_any()
        }
        (false, key) => view! { <Unknown noun="spec" key /> }.into_any(),
    }
    };
    view! { <div><Picker url label key choices chosen />{note}</div> }.into_any()
}
