//! Original against repaired: how much of each score is owed to mending the spec.

use board::{Ranking, Variant, View};
use leptos::prelude::*;

use super::{Scene, dumbbell};

pub(crate) fn repair_chart(scene: Scene) -> AnyView {
    let [original, repaired] = [Variant::Original, Variant::Repaired].map(|variant| {
        let view = View {
            variant,
            ..scene.ranking.view.clone()
        };
        Ranking::new(scene.board, &view)
    });
    let pairs = scene.rows.iter().filter_map(|row| {
        let overall = |ranking: &Ranking| ranking.row(row.entry)?.overall;
        Some((
            &*scene.entry(row).name,
            overall(&original)?,
            overall(&repaired)?,
        ))
    });
    dumbbell(
        "Original against repaired",
        "Overall score as written, and with P3 and P4 measured after repair.",
        ["Entry", "Original", "Repaired"],
        &pairs.collect::<Vec<_>>(),
    )
}
