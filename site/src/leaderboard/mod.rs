//! The leaderboard: the ranked table and its controls. The charts under it are a view of their own.
//! Its bundle must stay small, so nothing that it shows is an `AnyView`: each would bring in a
//! second, asynchronous way to hydrate all that is inside it.

mod export;
mod figures;
mod headings;
mod motion;
mod order;
mod standings;
mod table;

use board::{Board, BoardId, Variant};
use leptos::prelude::*;

pub(crate) use self::figures::Figures;
use self::standings::{RowKey, Standings};
use self::table::GroupTable;
use crate::controls::SystemPanel;
use crate::controls::WeightPanel;
use crate::controls::{Selection, ViewSwitches};
use crate::shared::address::{self, Root};
use crate::shared::filter::FilterPicker;
use crate::shared::query::{Query, Url};

/// The leaderboard as `query` asks for it, on a page that is `root` below the top.
#[component]
pub(crate) fn Leaderboard(
    boards: Vec<Board>,
    #[prop(optional)] root: Root,
    #[prop(optional)] query: Query,
) -> impl IntoView {
    let selection = Selection::new(boards, Url::new(query));
    let standings = Standings::new(selection, root);
    let [ranked, bound, unconfined, unranked] = standings.tables();
    motion::slide_rows(ranked);
    view! {
        <div class="with-side">
            <section id="ranking" aria-labelledby="view-label" class:pending=move || standings.is_pending()>
                <header class="table-head">
                    <h2 id="view-label" aria-live="polite">{move || selection.label()}</h2>
                    <ViewSwitches selection />
                </header>
                <GroupTable standings rows=ranked group="ranked" label="Ranked entries" />
                <p class="notice" hidden=move || !ranked.read().is_empty()>"No entry is ranked in this view."</p>
                <Notes standings />
                <GroupApart standings rows=bound group="bound" title="Through a binding" why="A binding can flatter a spec" />
                <GroupApart standings rows=unconfined group="unconfined" title="Unconfined agents" why="An agent that can read the disk can look up the answer" />
                <UnrankedGroup standings rows=unranked />
            </section>
            <div class="side needs-js">
                <WeightPanel selection />
                <SystemPanel selection />
                <Filters standings />
            </div>
        </div>
    }
}

/// What the ranges mean, and whose figures these are.
#[component]
fn Notes(standings: Standings) -> impl IntoView {
    let selection = standings.selection;
    let ranges = move || {
        let ranking = standings.settled.read();
        if ranking.independent_systems() < 2 {
            return "spans the ranks over resampled systems, so one system alone gives none."
                .to_owned();
        }
        if ranking.independent_systems() < board::Difference::MIN_SYSTEMS {
            return "holds 95% of an entry’s ranks when the systems are resampled. Two systems are too few for a test.".to_owned();
        }
        let board::Neighbours { differing, pairs } = ranking.neighbours();
        let verb = if differing == 1 { "differs" } else { "differ" };
        let only = if differing > 0 && differing * 2 < pairs {
            "only "
        } else {
            ""
        };
        format!(
            "holds 95% of an entry’s ranks when the systems are resampled: {only}{differing} of the {pairs} neighbouring pairs {verb} in a paired t-test."
        )
    };
    let origin = move || {
        match selection.id.get() {
        BoardId::Published => match &selection.board().credit {
            Some(credit) => format!("These figures come without specs. {credit}"),
            None => "These figures were imported from tables, and come without specs.".to_owned(),
        },
        BoardId::Forks => "A fork is a system whose real code was changed in a few places, and recorded again. The forks of one system are averaged first.".to_owned(),
        BoardId::Evaluated => "Scored by this tool, with evidence in every cell. P3 and P4 are measured differently on the published board, so the two are never ranked together.".to_owned(),
    }
    };
    let has_equal_files = move || {
        selection.id.get() == BoardId::Published
            && selection.view.read().variant == Variant::Original
    };
    let compare = move || {
        let keys = ["board", "specs", "runs", "weights", "systems"];
        selection.url.with(|query| {
            standings
                .root
                .to_view(address::COMPARE, &keys.map(|key| (key, query.get(key))))
        })
    };
    view! {
        <div class="notes">
            <p id="range-note"><b>"Rank range"</b>" "{ranges}</p>
            <p>
                <b>"Any weights"</b>
                " is the best and worst rank that any weighting gives. Arrows show places moved from the canonical weights. "
                <a href=compare>"Compare two entries"</a>
            </p>
            <p id="csv-note" hidden=move || !has_equal_files()>
                <b>"The CSV files"</b>
                " of the original specs keep the original benchmark’s equal weights, so their overall scores and order are not those of the canonical weights. The Equal preset shows theirs."
            </p>
            <p class="credit">{origin}</p>
        </div>
    }
}

/// Entries that are ranked among themselves only.
#[component]
fn GroupApart(
    standings: Standings,
    rows: Memo<Vec<RowKey>>,
    group: &'static str,
    title: &'static str,
    why: &'static str,
) -> impl IntoView {
    view! {
        <div class="group" hidden=move || rows.read().is_empty()>
            <h3>{title}</h3>
            <p class="quiet">{format!("{why}, so these entries are ranked apart.")}</p>
            <GroupTable standings rows group label=title />
        </div>
    }
}

#[component]
fn UnrankedGroup(standings: Standings, rows: Memo<Vec<RowKey>>) -> impl IntoView {
    let is_open = move || standings.selection.id.get() != BoardId::Published;
    view! {
        <details id="unranked" class="group" open=is_open hidden=move || rows.read().is_empty()>
            <summary>{move || format!("Not ranked ({})", rows.read().len())}</summary>
            <GroupTable standings rows group="unranked" label="Entries that are not ranked" />
        </details>
    }
}

#[component]
fn Filters(standings: Standings) -> impl IntoView {
    view! {
        <fieldset class="panel filters">
            <legend>"Show"</legend>
            <FilterPicker filter=standings.organisation label="Organisation" />
            <FilterPicker filter=standings.kind label="Kind" />
        </fieldset>
    }
}
