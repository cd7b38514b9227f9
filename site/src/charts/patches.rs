//! Read, or recited? A square for each entry and each patch of the forks.

use board::{Board, Entry, PatchVerdict, Ranking, System, View};
use leptos::prelude::*;

use crate::shared::address::{self, Root};
use crate::shared::widgets::{Link, PatchMark, Section};

/// The board itself lists the entries after this many.
const MOST_ROWS: usize = 30;

const VERDICTS: [(PatchVerdict, &str); 3] = [
    (PatchVerdict::Read, "the spec follows the changed code"),
    (PatchVerdict::Recited, "it follows the original"),
    (PatchVerdict::Neither, "it follows neither"),
];

/// `board` is that of the forks. A cell counts as its best run, as that was written.
#[component]
pub(crate) fn ReadOrRecited<'a>(root: Root, board: &'a Board) -> Option<AnyView> {
    let ranking = Ranking::new(board, &View::of(board.id));
    let entries = ranking.rows.iter().map(|row| &board.entries[row.entry]);
    let entries = Vec::from_iter(entries.filter(|entry| !entry.kind.is_of_tasks()));
    entries.first()?;
    let rows = entries
        .iter()
        .take(MOST_ROWS)
        .map(|&entry| view! { <PatchRow root board entry /> });
    let rows = rows.collect_view();
    let key = VERDICTS.map(|(verdict, meaning)| {
        view! { <li><PatchMark verdict /><b>{verdict.name()}</b>{meaning}</li> }
    });
    let about = "We changed a few lines of real systems, and ran the changed code. Each square is one change, called a patch. A model that reads the code in front of it specifies the change. One that recites from memory specifies the original. Open a square for the evidence.";
    let more = match entries.len() > MOST_ROWS {
        true => format!("All {} entries on the forks board", entries.len()),
        false => "Their scores on the forks board".to_owned(),
    };
    let more = view! { <Link href=root.to_view(address::LEADERBOARD, &[("board", board.id.as_str())]) text=more /> };
    let section = view! {
        <Section id="patches" title="Does it read the code, or recite it?">
            <p class="sentence">{about}</p>
            <ul class="patch-key">{key}</ul>
            <ul class="patch-rows">{rows}</ul>
            <p class="links">{more}</p>
        </Section>
    };
    Some(section.into_any())
}

#[component]
fn PatchRow<'a>(root: Root, board: &'a Board, entry: &'a Entry) -> AnyView {
    let best = || entry.cells.iter().filter_map(|cell| cell.best());
    let counts = VERDICTS.map(|(verdict, _)| {
        let count: usize = best().map(|run| run.patches_with(verdict)).sum();
        format!("{count} {}", verdict.name())
    });
    let forks = board
        .systems
        .iter()
        .map(|fork| view! { <ForkSquares root entry fork /> });
    let name = view! { <Link href=root.to(&address::model(board.id.as_str(), &entry.id)) text=&entry.name /> };
    view! {
        <li data-entry=entry.id.clone()>
            <p>{name}<small>{counts.join(" · ")}</small></p>
            <div>{forks.collect_view()}</div>
        </li>
    }
    .into_any()
}

/// A private fork's squares have no names, and lead nowhere.
#[component]
fn ForkSquares<'a>(root: Root, entry: &'a Entry, fork: &'a System) -> AnyView {
    let best = entry.cell(&fork.id).and_then(|cell| cell.best());
    let patches = best.map_or(&[][..], |run| &run.patches);
    let square = |(id, verdict): &(String, PatchVerdict)| {
        let mark = view! { <PatchMark verdict=*verdict /> };
        let label = format!("{} {id}: {}", fork.name, verdict.name());
        if fork.private {
            return view! { <span role="img" title=label.clone() aria-label=label>{mark}</span> }
                .into_any();
        }
        let page = root.to(&address::patch(&entry.id, &fork.id, id));
        view! { <a href=page title=label.clone() aria-label=label>{mark}</a> }.into_any()
    };
    let squares = match patches {
        [] => view! { <small>"no spec"</small> }.into_any(),
        _ => patches.iter().map(square).collect_view().into_any(),
    };
    view! { <div class="fork"><div>{squares}</div><small>{fork.id.clone()}</small></div> }
        .into_any()
}
