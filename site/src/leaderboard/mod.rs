//! The leaderboard: the ranked table and its controls. The charts under it are a view of their own.

mod export;
mod figures;
mod headings;
mod motion;
mod order;
mod standings;
mod table;

use board::{Board, BoardId};
use leptos::prelude::*;

#[cfg(feature = "ssr")]
pub(crate) use self::figures::figures;
pub(crate) use self::figures::figures_app;
use self::standings::{RowKey, Standings};
use self::table::group_table;
use crate::controls::Lens;
use crate::controls::SystemPanel;
use crate::controls::WeightPanel;
use crate::shared::address::{self, Root};
use crate::shared::query::{Query, Url};
use crate::shared::widgets::{link, paragraph};

pub(crate) fn leaderboard_app(boards: Vec<Board>) -> AnyView {
    leaderboard(boards, Root::default(), Query::default())
}

/// The leaderboard as `query` asks for it, on a page that is `root` below the top.
pub(crate) fn leaderboard(boards: Vec<Board>, root: Root, query: Query) -> AnyView {
    let lens = Lens::new(boards, Url::new(query));
    let standings = Standings::new(lens, root);
    let [ranked, bound, unranked] = standings.tables();
    motion::slide_rows(ranked);
    view! {
        <div class="with-side">
            <section id="ranking" aria-labelledby="view-label" class:pending=move || standings.is_pending()>
                <header class="table-head">
                    <h2 id="view-label" aria-live="polite">{move || lens.label()}</h2>
                    {lens.switches()}
                </header>
                {group_table(standings, ranked, "ranked", "Ranked entries")}
                <p class="notice" hidden=move || !ranked.read().is_empty()>"No entry is ranked in this view."</p>
                {notes(standings)}
                {bound_group(standings, bound)}
                {unranked_group(standings, unranked)}
            </section>
            <div class="side needs-js">
                <WeightPanel lens />
                <SystemPanel lens />
                {filters(standings)}
            </div>
        </div>
    }
    .into_any()
}

/// What the ranges mean, and whose figures these are.
fn notes(standings: Standings) -> AnyView {
    let lens = standings.lens;
    let ranges = move || {
        let ranking = standings.settled.read();
        if ranking.systems.len() < 2 {
            return "spans the ranks over resampled systems, so one system alone gives none."
                .to_owned();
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
    let origin = move || match lens.id.get() {
        BoardId::Published => {
            let credit = lens.board().credit.clone().unwrap_or_default();
            paragraph(
                "credit",
                format!(
                    "These are the original benchmark’s figures, which come without specs. {credit}"
                ),
            )
        }
        BoardId::Evaluated => paragraph(
            "credit",
            "Scored by this tool, with evidence in every cell. P3 and P4 are measured differently on the published board, so the two are never ranked together.",
        ),
    };
    let compare = move || {
        let keys = ["board", "specs", "runs", "weights", "systems"];
        let page = lens.url.with(|query| {
            standings
                .root
                .to_view(address::COMPARE, &keys.map(|key| (key, query.get(key))))
        });
        link(page, "Compare two entries")
    };
    view! {
        <div class="notes">
            <p id="range-note"><b>"Rank range"</b>" "{ranges}</p>
            <p>
                <b>"Any weights"</b>
                " is the best and worst rank that any weighting gives. Arrows show places moved from the canonical weights. "
                {compare}
            </p>
            {origin}
        </div>
    }
    .into_any()
}

fn bound_group(standings: Standings, rows: Memo<Vec<RowKey>>) -> AnyView {
    view! {
        <div class="group" hidden=move || rows.read().is_empty()>
            <h3>"Through a binding"</h3>
            <p class="quiet">"A binding can flatter a spec, so these entries are ranked apart."</p>
            {group_table(standings, rows, "bound", "Entries ranked through a binding")}
        </div>
    }
    .into_any()
}

fn unranked_group(standings: Standings, rows: Memo<Vec<RowKey>>) -> AnyView {
    let is_open = move || standings.lens.id.get() == BoardId::Evaluated;
    view! {
        <details class="group" open=is_open hidden=move || rows.read().is_empty()>
            <summary>{move || format!("Not ranked ({})", rows.read().len())}</summary>
            {group_table(standings, rows, "unranked", "Entries that are not ranked")}
        </details>
    }
    .into_any()
}

fn filters(standings: Standings) -> AnyView {
    view! {
        <fieldset class="panel filters">
            <legend>"Show"</legend>
            {standings.organisation.picker("Organisation")}
            {standings.kind.picker("Kind")}
        </fieldset>
    }
    .into_any()
}
