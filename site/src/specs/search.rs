//! A search through the specs' texts. It requests the index, and then the specs that may match, a
//! few at a time.

use std::ops::Range;

use leptos::prelude::*;
use submission::Submission;

use super::index::{Shard, holds, shard_of, trigrams};
use crate::shared::address;
use crate::shared::catalogue::{Catalogue, SpecLabel};
use crate::shared::remote::{Remote, RequestStatus};
use crate::shared::text::counted;
use crate::shared::widgets::Link;
use crate::source::{Line, highlighted_lines};

/// The specs that one request of the reader looks through.
const BATCH: usize = 12;

/// The matching lines of a spec after this many are folded.
const OPEN_LINES: usize = 3;

/// The trigrams at the start of a text narrow it enough.
const MOST_TRIGRAMS: usize = 12;

/// `needle` is in lower case, and `places` are those of the catalogue to look in.
#[component]
pub(super) fn Search(
    catalogue: StoredValue<Catalogue>,
    needle: Memo<String>,
    places: Memo<Vec<usize>>,
) -> AnyView {
    let wanted = Memo::new(move |_| Vec::from_iter(trigrams(&needle.read()).take(MOST_TRIGRAMS)));
    let index = Remote::<Shard>::new(move || {
        wanted
            .get()
            .into_iter()
            .map(|it| address::search_data(shard_of(it)))
            .collect()
    });
    let candidates = Memo::new(move |_| {
        let (shards, wanted) = (index.all()?, wanted.read());
        let may_match = |place: &usize| {
            shards
                .iter()
                .zip(wanted.iter())
                .all(|(shard, trigram)| holds(shard, *trigram, *place))
        };
        let specs = places.get().into_iter().filter(may_match);
        Some(Vec::from_iter(
            specs.map(|place| catalogue.read_value().0[place].clone()),
        ))
    });
    // How many to look through, which holds only for the text that it was raised for.
    let raised = RwSignal::new((String::new(), BATCH));
    let limit = move || {
        raised.with(|(text, limit)| {
            if *text == *needle.read() {
                *limit
            } else {
                BATCH
            }
        })
    };
    let texts = Remote::<Submission>::new(move || {
        let specs = candidates.get().into_iter().flatten().take(limit());
        specs.map(|spec| address::spec_data(&spec.key)).collect()
    });
    let hits = Memo::new(move |_| {
        let (specs, needle) = (candidates.get().unwrap_or_default(), needle.read());
        let arrived = specs
            .into_iter()
            .zip(texts.each())
            .filter_map(|(spec, files)| Some((spec, files?.spec.clone())));
        Vec::from_iter(arrived.filter(|(_, text)| text.to_ascii_lowercase().contains(&*needle)))
    });
    let left = move || {
        candidates
            .read()
            .as_ref()
            .map_or(0, |all| all.len().saturating_sub(limit()))
    };
    let count = move || {
        candidates.read().as_ref().and(texts.all())?;
        let found = format!("Found in {}", counted(hits.read().len(), "spec"));
        Some(match left() {
            0 => found,
            left => format!("{found} so far, and {left} more may hold it"),
        })
    };
    let list = move || {
        let needle = &needle.get();
        let hit = |(spec, text): &(SpecLabel, String)| view! { <Hit spec text needle /> };
        hits.read().iter().map(hit).collect_view()
    };
    let more = move |_| raised.set((needle.get(), limit() + BATCH));
    view! {
        <p class="quiet" role="status">{count}</p>
        <ul class="hits">{list}</ul>
        <RequestStatus status=index.status() />
        <RequestStatus status=texts.status() />
        <button type="button" id="more" class="after" hidden=move || left() == 0 on:click=more>"Search further"</button>
    }
    .into_any()
}

/// The lines of a spec that hold the needle.
#[component]
fn Hit<'a>(spec: &'a SpecLabel, text: &'a str, needle: &'a str) -> AnyView {
    let lower = text.to_ascii_lowercase();
    let marks = |line: &str| -> Vec<Range<usize>> {
        let found = line.match_indices(needle);
        found
            .map(|(start, found)| start..start + found.len())
            .collect()
    };
    let lines = lower.split('\n').map(marks).enumerate();
    let lines: Vec<_> = lines.filter(|(_, marks)| !marks.is_empty()).collect();
    let (page, tokens) = (address::run(&spec.key), highlighted_lines(text));
    let line = |(index, marks): &(usize, Vec<Range<usize>>)| {
        view! {
            <a class="line" href=format!("{page}#L{}", index + 1)>
                <span class="number">{index + 1}</span>
                <Line tokens=&tokens[*index] marks />
            </a>
        }
    };
    let (first, rest) = lines.split_at(OPEN_LINES.min(lines.len()));
    let rest = (!rest.is_empty()).then(|| {
        view! { <details class="fold"><summary>{counted(rest.len(), "more line")}</summary>{rest.iter().map(line).collect_view()}</details> }
    });
    let first = first.iter().map(line).collect_view();
    let title =
        view! { <Link href=page text=format!("{} on {}", spec.entry.name, spec.system.name) /> };
    let about = view! { <p class="quiet">{format!("{}, {}", spec.run, counted(lines.len(), "matching line"))}</p> };
    view! { <li><header>{title}{about}</header><div class="listing">{first}{rest}</div></li> }
        .into_any()
}
