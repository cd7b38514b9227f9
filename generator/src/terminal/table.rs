//! Rows of text, set in columns.

use comfy_table::{CellAlignment, Table, presets};

/// The first column is set to the left, and the others to the right. Commas part the headings.
pub(crate) fn table(headings: &str, mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, headings.split(',').map(String::from).collect());
    columns(rows, |column| column > 0)
}

/// The columns for which `holds_numbers` are set to the right.
pub(crate) fn columns(
    rows: impl IntoIterator<Item = Vec<String>>,
    holds_numbers: fn(usize) -> bool,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if holds_numbers(column.index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let lines = table.lines().map(|line| line.trim_end().to_owned() + "\n");
    lines.collect()
}
