//! The page of one spec: its scores, its evidence, its text and its diffs.

use board::{Entry, Kind, ScoredSpec, Variant};
use leptos::prelude::*;

use super::listing::{Listing, Outline};
use super::pages::{CellPages, spec_key, strip};
use crate::evidence::cell_app;
use crate::pages::file::File;
use crate::pages::layout::{App, Page, Preformatted};
use crate::shared::address::{self, Root};
use crate::shared::widgets::{Section, link, paragraph};
use crate::source::{Layout, SpecDiff, is_oversized};

impl CellPages<'_> {
    pub(super) fn run_page(self, path: &str, spec: &ScoredSpec) -> File {
        let (title, lede) = (self.title(), self.lede(spec));
        let description = format!("{title}. {lede}");
        let page = Page {
            path,
            title: &title,
            description: &description,
            under: address::SPECS,
            has_app: true,
            base: None,
        };
        page.render(self.interactive, |root| {
            let (key, data) = (self.key(spec), self.evidence_data(spec));
            let source = spec_section(&data.file, spec);
            let against_reference = self.reference_diff(root, spec);
            view! {
                {self.heading(root, lede)}
                {strip(self.marks(spec))}
                {jump_links(root, &key, against_reference.is_some())}
                {self.runs(root)}
                <App bundle="specs" name="cell" source=root.to(&address::report_data(&key))>{cell_app(data)}</App>
                {source}
                {self.repair_diff(root, spec.number)}
                {against_reference}
            }
            .into_any()
        })
    }

    fn lede(self, spec: &ScoredSpec) -> String {
        let state = match spec.variant {
            Variant::Original => "as written",
            Variant::Repaired => "repaired. Its P1 and P2 count as the original’s",
        };
        let mut lede = format!("Run {} of {}, {state}.", spec.number, self.cell.runs.len());
        if spec.report.bound {
            lede += " P3 and P4 saw it through a binding.";
        }
        if spec.report.is_incomplete() {
            lede += " The tool failed on it, so its scores are incomplete.";
        }
        lede
    }

    fn repair_diff(self, root: Root, number: u32) -> Option<AnyView> {
        let [from, to] = [Variant::Original, Variant::Repaired].map(|it| self.spec(number, it));
        let (from, to) = (from?, to?);
        let texts = [
            (self.key(from), &*from.submission.spec),
            (self.key(to), &to.submission.spec),
        ];
        diff_section(root, "repair", "The repair", texts)
    }

    fn reference_diff(self, root: Root, spec: &ScoredSpec) -> Option<AnyView> {
        let reference = self
            .reference
            .filter(|_| self.entry.kind != Kind::Reference)?;
        let key = spec_key(Entry::REFERENCE, &self.system.id, 1, Variant::Original);
        let texts = [(key, reference), (self.key(spec), &spec.submission.spec)];
        diff_section(root, "reference", "Against the reference", texts)
    }
}

/// The diff of two specs, each given by its key and its text.
fn diff_section(
    root: Root,
    id: &'static str,
    title: &'static str,
    [(from, old), (to, new)]: [(String, &str); 2],
) -> Option<AnyView> {
    if is_oversized(old) || is_oversized(new) {
        return None;
    }
    let wide = root.to_view(address::DIFF, &[("a", &from), ("b", &to)]);
    let (old, new) = (old.to_owned(), new.to_owned());
    let section = view! {
        <Section id title>
            <p class="links needs-js">{link(wide, "Open side by side")}</p>
            <SpecDiff old new layout=Layout::Unified />
        </Section>
    };
    Some(section.into_any())
}

fn jump_links(root: Root, key: &str, has_diff: bool) -> AnyView {
    let reference = has_diff.then(|| link("#reference".to_owned(), "Diff against the reference"));
    view! {
        <p class="links jumps">
            <a class="button" href=root.to_view(address::PLAYGROUND, &[("spec", key)])>"Open in the playground"</a>
            <a href="#p3">"Transitions"</a>
            <a href="#p4">"Properties"</a>
            <a href="#spec">"Spec"</a>
            {reference}
        </p>
    }
    .into_any()
}

fn spec_section(file: &str, spec: &ScoredSpec) -> AnyView {
    let (text, report) = (&*spec.submission.spec, &spec.report);
    let reader = if is_oversized(text) {
        let notice = paragraph("notice", "This spec is too large to highlight or compare.");
        [notice, view! { <Preformatted text /> }.into_any()].into_any()
    } else {
        view! { <div class="reader"><Outline text report /><Listing file text report /></div> }
            .into_any()
    };
    let files = &spec.submission;
    let fixed = [
        ("Configuration", &files.config),
        ("Binding", &files.binding),
    ];
    let fixed = fixed.map(|(name, text)| (name.to_owned(), text.clone()));
    let helpers = files.modules.iter();
    let helpers = helpers.map(|(name, text)| (format!("Module {name}"), Some(text.clone())));
    let companions = fixed.into_iter().chain(helpers).map(|(name, text)| {
        let text = text?;
        Some(view! { <details class="companion"><summary>{name}</summary><Preformatted text /></details> })
    });
    let companions: Vec<_> = companions.collect();
    view! { <Section id="spec" title="The spec">{reader}{companions}</Section> }.into_any()
}
