//! Views as CSV, JSON, Markdown and LaTeX.

use board::{Format, Ranking, View};

fn export(name: &str, format: Format) -> String {
    let mut board = crate::board(&[("a", &[[1.0, 1.0, 0.5, 0.0]])]);
    board.entries[0].name = name.into();
    let ranking = Ranking::new(&board, &View::default());
    ranking.export(&board, &ranking.rows.iter().collect::<Vec<_>>(), format)
}

#[test]
fn csv_holds_no_live_formula_and_names_its_view() {
    assert_eq!(
        export("=SUM(1,\"2\")", Format::Csv).lines().nth(1).unwrap(),
        "1,a,\"'=SUM(1,\"\"2\"\")\",,model,ranked,0.4750,1.0000,1.0000,0.5000,0.0000,0.4750,\
         published,repaired,best,0.1500,0.1500,0.3500,0.3500,,,,,,1,1,,,1,0,,,,,0.0000"
    );
}

#[test]
fn a_formula_after_another_separator_is_not_live_either() {
    assert_eq!(board::inert_text("a;=1\t @b; c-d"), "a;'=1\t' @b; c-d");
    assert_eq!(board::inert_text("\r+1"), "\r'+1");
}

#[test]
fn markup_in_a_name_stays_text() {
    let markdown = export("<b>|[x](y)\n#", Format::Markdown);
    assert!(
        markdown.contains(r"| 1 | \<b\>\|\[x\](y) \# |  | 47.5 |"),
        "{markdown}"
    );
    assert!(markdown.contains("repaired specs"));
    let latex = export(r"\emph{a_b} 5% & ^", Format::Latex);
    let row = r"1 & \textbackslash{}emph\{a\_b\} 5\% \& \textasciicircum{} &  & 47.5";
    assert!(latex.contains(row), "{latex}");
}

#[test]
fn a_pasted_table_has_a_header_a_rule_and_its_rows() {
    let markdown = export("a", Format::Markdown);
    let lines: Vec<_> = markdown.lines().take(4).collect();
    let expected = [
        "| Rank | Entry | Organisation | Overall | P1 Syntax | P2 Runtime | P3 Conformance | P4 Invariants | 95% interval | Rank range | Output tokens | Note |",
        "| --: | :-- | :-- | --: | --: | --: | --: | --: | --: | --: | --: | :-- |",
        "| 1 | a |  | 47.5 | 100.0 | 100.0 | 50.0 | 0.0 | -- | -- | -- |  |",
        "",
    ];
    assert_eq!(lines, expected);
    let latex = export("a", Format::Latex);
    let lines: Vec<_> = latex.lines().skip(1).collect();
    let expected = [
        r"\begin{tabular}{rllrrrrrrrrl}",
        r"\hline",
        r"Rank & Entry & Organisation & Overall & P1 Syntax & P2 Runtime & P3 Conformance & P4 Invariants & 95\% interval & Rank range & Output tokens & Note \\",
        r"\hline",
        r"1 & a &  & 47.5 & 100.0 & 100.0 & 50.0 & 0.0 & -- & -- & -- &  \\",
        r"\hline",
        r"\end{tabular}",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn json_keeps_names_and_full_precision() {
    let json: serde_json::Value = export("\"x\"", Format::Json).parse().unwrap();
    assert_eq!(json["rows"][0]["name"], "\"x\"");
    assert_eq!(json["rows"][0]["systems"]["s0"], 0.15 + 0.15 + 0.175);
}

#[test]
fn every_format_has_the_interval_the_rank_range_the_tokens_and_why_a_row_has_no_rank() {
    let mut board = crate::board(&[("a", &[[1.0; 4], [0.5; 4]]), ("part", &[[1.0; 4]])]);
    let (input, output) = (9, 4321);
    board.entries[0].cells[0].runs[0].tokens = Some(board::Tokens { input, output });
    let ranking = Ranking::new(&board, &View::default());
    for (format, ranges) in [
        (Format::Csv, ",0.5000,1.0000,1,1,1,1,9,"),
        (Format::Json, "\"high\": "),
        (Format::Markdown, "| 50.0 to 100.0 | 1 to 1 |"),
        (Format::Latex, "& 50.0 to 100.0 & 1 to 1 &"),
    ] {
        let text = ranking.export(&board, &Vec::from_iter(&ranking.rows), format);
        for part in [ranges, "4321", "has results for 1 of the 2 systems"] {
            assert!(text.contains(part), "{part} in {text}");
        }
    }
}
