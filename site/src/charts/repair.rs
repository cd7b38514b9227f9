//! Original against repaired: how much of each score is owed to mending the spec.

use board::{Ranking, Variant, View};
use leptos::prelude::*;

use super::dumbbell::Dumbbell;
use super::rows::ChartRows;

#[component]
pub(crate) fn RepairChart<'a>(chart: ChartRows<'a>) -> AnyView {
    let [original, repaired] = [Variant::Original, Variant::Repaired].map(|variant| {
        let view = View {
            variant,
            ..chart.ranking.view.clone()
        };
        Ranking::new(chart.board, &view)
    });
    let pairs = chart.rows.iter().filter_map(|row| {
        let overall = |ranking: &Ranking| ranking.row(row.entry)?.overall;
        Some((
            &*chart.entry(row).name,
            overall(&original)?,
            overall(&repaired)?,
        ))
    });
    let pairs: Vec<_> = pairs.collect();
    let caption = "Overall score as written, and with P3 and P4 measured after repair.";
    let headings = ["Entry", "Original", "Repaired"];
    view! { <Dumbbell title="Original against repaired" caption headings pairs=&pairs /> }
        .into_any()
}
