//! Rows of text, set in columns.

/// The first column is set to the left, and the others to the right. Commas part the headings.
pub(crate) fn table(headings: &str, mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, headings.split(',').map(String::from).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let fields = row.iter().zip(&widths).enumerate();
        let set = fields.map(|(column, (field, &width))| match column {
            0 => format!("{field:<width$}"),
            _ => format!("  {field:>width$}"),
        });
        set.collect::<String>() + "\n"
    };
    rows.iter().map(line).collect()
}
