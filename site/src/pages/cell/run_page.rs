//! The page of one spec: its scores, its evidence, its text and its diffs.

use board::{Entry, Kind, ScoredSpec, Variant};
use leptos::prelude::*;

use super::heading::{CanonicalScores, CellHeading};
use super::listing::{Listing, Outline};
use super::pages::CellPages;
use super::runs::Runs;
use crate::evidence::Evidence;
use crate::pages::file::File;
use crate::pages::layout::{App, Page, Preformatted};
use crate::shared::address::{self, Root, spec_key};
use crate::shared::text::counted;
use crate::shared::widgets::{Link, Prose, Section};
use crate::source::{Layout, SpecDiff, is_oversized, lines_in_sight};

/// A listing or a diff with more lines than this starts folded.
const OPEN_LINES: usize = 100;

/// What a finding that is noted under a line adds to a listing, in lines.
const NOTE_LINES: usize = 4;

/// Two specs, each as its key and its text.
type Pair<'a> = [(String, &'a str); 2];

impl<'a> CellPages<'a> {
    pub(super) fn run_page(self, path: &str, spec: &'a ScoredSpec) -> File {
        let (title, lede) = (self.title(), self.lede(spec));
        let description = format!("{title}. {lede}");
        let page = Page {
            path,
            title: &title,
            description: &description,
            under: address::SPECS,
            has_app: true,
            ..Page::default()
        };
        page.render(self.setup, |root| {
            let (key, data) = (self.key(spec), self.evidence_data(spec));
            let listing = view! { <SpecSection spec /> };
            let (repair, reference) = (self.with_repair(spec.number), self.with_reference(spec));
            let story = spec.story.as_ref().map(|story| view! { <p class="sentence story"><b>{self.run_name(spec)}". "</b><Prose text=&story.text /></p> });
            let to_repair = repair.is_some().then(|| view! { <Link href="#repair" text="The repair" /> });
            let to_reference = reference.is_some().then(|| view! { <Link href="#reference" text="Diff against the reference" /> });
            view! {
                <CellHeading cell=self root lede />
                {story}
                <CanonicalScores marks=self.marks(spec) incomplete=spec.report.is_incomplete() />
                <p class="links jumps">
                    <a class="button" href=root.to_view(address::PLAYGROUND, &[("spec", &key)])>"Open in the playground"</a>
                    <a href="#p3">"Transitions"</a>
                    <a href="#p4">"Properties"</a>
                    <a href="#spec">"Spec"</a>
                    {to_repair}
                    {to_reference}
                </p>
                <Runs cell=self root />
                <App bundle="specs" name="cell" source=root.to(&address::report_data(&key))><Evidence data /></App>
                {repair.map(|pair| view! { <DiffSection root id="repair" title="The repair" pair /> })}
                {reference.map(|pair| view! { <DiffSection root id="reference" title="Against the reference" pair /> })}
                {listing}
            }
            .into_any()
        })
    }

    fn lede(self, spec: &ScoredSpec) -> String {
        let run = match self.entry.kind {
            Kind::Control => "A control, which is wrong on purpose".to_owned(),
            _ => format!("Run {} of {}", spec.number, self.cell.runs.len()),
        };
        let mut lede = match spec.variant {
            Variant::Original if self.entry.kind == Kind::Control => {
                format!("{run} and never ranked.")
            }
            Variant::Original => format!("{run}, as written."),
            Variant::Repaired => format!(
                "{run}, {}. Its P1 and P2 count as the original’s.",
                self.repair_outcome(spec)
            ),
        };
        if spec.report.bound {
            lede += " P3 and P4 saw it through a binding.";
        }
        if spec.report.is_incomplete() {
            lede += " The tool failed on it, so its scores are incomplete.";
        }
        lede
    }

    fn with_repair(self, number: u32) -> Option<Pair<'a>> {
        let [from, to] = [Variant::Original, Variant::Repaired].map(|it| self.spec(number, it));
        let (from, to) = (from?, to?);
        comparable([
            (self.key(from), &from.submission.spec),
            (self.key(to), &to.submission.spec),
        ])
        .filter(|_| from.submission.spec != to.submission.spec)
    }

    fn with_reference(self, spec: &'a ScoredSpec) -> Option<Pair<'a>> {
        let reference = self
            .reference
            .filter(|_| self.entry.kind != Kind::Reference)?;
        let key = spec_key(Entry::REFERENCE, &self.system.id, 1, Variant::Original);
        comparable([(key, reference), (self.key(spec), &spec.submission.spec)])
    }
}

fn comparable(pair: Pair) -> Option<Pair> {
    pair.iter()
        .all(|(_, text)| !is_oversized(text))
        .then_some(pair)
}

/// What is long starts folded, so that the page's length is that of what failed.
#[component]
fn FoldedIfLong(lines: usize, #[prop(optional)] notes: usize, content: AnyView) -> AnyView {
    if lines + notes * NOTE_LINES <= OPEN_LINES {
        return content;
    }
    view! { <details class="long"><summary>{format!("Show {}", counted(lines, "line"))}</summary>{content}</details> }.into_any()
}

#[component]
fn DiffSection<'a>(root: Root, id: &'static str, title: &'static str, pair: Pair<'a>) -> AnyView {
    let [(from, old), (to, new)] = pair;
    let wide = root.to_view(address::DIFF, &[("a", &from), ("b", &to)]);
    let lines = lines_in_sight(old, new);
    let content =
        view! { <SpecDiff old=old.to_owned() new=new.to_owned() layout=Layout::Unified /> }
            .into_any();
    view! {
        <Section id title>
            <p class="links needs-js"><Link href=wide text="Open side by side" /></p>
            <FoldedIfLong lines content />
        </Section>
    }
    .into_any()
}

#[component]
fn SpecSection<'a>(spec: &'a ScoredSpec) -> AnyView {
    let file = &*spec.report.file;
    let (text, report) = (&*spec.submission.spec, &spec.report);
    let content = if is_oversized(text) {
        let notice =
            view! { <p class="notice">"This spec is too large to highlight or compare."</p> };
        view! { {notice}<Preformatted text /> }.into_any()
    } else {
        view! { <div class="reader"><Outline text report /><Listing file text report /></div> }
            .into_any()
    };
    let stem = spec.submission.module();
    let companions = spec
        .submission
        .named_files(stem)
        .filter(|(name, _)| name != file);
    let companions = companions.map(|(name, text)| {
        view! { <details class="companion"><summary>{name}</summary><Preformatted text /></details> }
    });
    let companions = companions.collect_view();
    let lines = text.lines().count();
    let actions = report.conformance.actions.iter();
    let notes: usize = actions.map(|action| action.findings.len()).sum();
    view! { <Section id="spec" title="The spec"><FoldedIfLong lines notes content />{companions}</Section> }.into_any()
}
