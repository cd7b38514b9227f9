//! The page that puts any two specs in a diff.

use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use submission::Submission;

use crate::shared::address;
use crate::shared::catalogue::{Catalogue, SpecLabel};
use crate::shared::query::{Query, Url};
use crate::shared::remote::Remote;
use crate::shared::widgets::{Choices, Picker, Switch, link, paragraph};
use crate::source::{Layout, SpecDiff};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DiffData {
    pub(crate) catalogue: Catalogue,
    /// The keys and files of the two specs that the page opens on.
    pub(crate) opening: Option<[(String, Submission); 2]>,
}

pub(crate) fn differ_app(data: DiffData) -> AnyView {
    let Some([first, second]) = data.opening else {
        return paragraph("notice", "There are no specs to compare.");
    };
    let url = Url::new(Query::default());
    let catalogue = Arc::new(data.catalogue);
    let (old, old_picker) = side(url, ("From", "a"), catalogue.clone(), first);
    let (new, new_picker) = side(url, ("To", "b"), catalogue, second);
    let layout = url.key("layout");
    let diff = move || {
        let (old, new) = (old.get()?.spec.clone(), new.get()?.spec.clone());
        let layout = if layout.get() == "unified" {
            Layout::Unified
        } else {
            Layout::SideBySide
        };
        Some(view! { <SpecDiff old new layout /> })
    };
    view! {
        <div class="pair">{old_picker}{new_picker}</div>
        <div class="toolbar needs-js">
            <Switch url label="Layout" key="layout" choices=["side-by-side", "unified"] />
        </div>
        {old.status()}
        {new.status()}
        {diff}
    }
    .into_any()
}

/// One of the two specs, and the picker that chooses it.
fn side(
    url: Url,
    (label, key): (&'static str, &'static str),
    catalogue: Arc<Catalogue>,
    (opening, opening_files): (String, Submission),
) -> (Remote<Submission>, AnyView) {
    let choice = |spec: &SpecLabel| {
        let name = format!("{} · {} · {}", spec.system.name, spec.entry.name, spec.run);
        (spec.key.clone(), name)
    };
    let choices = Signal::stored(catalogue.0.iter().map(choice).collect::<Choices>());
    let (value, opening_address) = (url.key(key), address::spec_data(&opening));
    let chosen = Memo::new(move |_| {
        let known = catalogue.spec(&value.read());
        known.map_or(&opening, |spec| &spec.key).clone()
    });
    let files = Remote::new(move || Some(address::spec_data(&chosen.read())));
    files.insert(opening_address, opening_files);
    let evidence = move || link(address::run(&chosen.read()), "Scores and evidence");
    let picker =
        view! { <div><Picker url label key choices chosen /><p class="quiet">{evidence}</p></div> };
    (files, picker.into_any())
}
