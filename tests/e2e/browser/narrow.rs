//! Windows of every width: what must stay in view does.

use super::browser;

#[test]
fn the_sliders_never_hide_a_phase() {
    let page = browser();
    let overflow = "const table = document.querySelector('.ranked').parentNode; return table.scrollWidth - table.clientWidth";
    for width in [1000, 1089, 1110, 1160, 1215, 1240, 1280] {
        assert_eq!(
            page.resize(width).open("").script(overflow, ()),
            0,
            "at {width} px"
        );
    }
}

#[test]
fn names_stay_in_view_while_a_table_scrolls_and_the_ranking_while_a_slider_moves() {
    let page = browser();
    let scroll = "const name = document.querySelector(arguments[0]);
        name.scrollIntoView({ block: 'center' });
        return (name.closest('.scroll').scrollLeft = 999) && name.closest('.scroll').scrollLeft > 0";
    page.resize(500).open("");
    for name in [".heat-map tbody th", ".ranked tbody .entry"] {
        assert!(
            page.script(scroll, name) == true && page.sees(name),
            "{name}"
        );
    }
    assert!(page.sees("#weight-1") && page.sees("#weight-4"));
}

#[test]
fn a_diff_on_a_phone_has_one_column_with_each_line_once() {
    let page = browser();
    let open = |width| {
        page.resize(width)
            .open("diff.html?b=faulty/spin/run_1")
            .shows(".added", "holding")
    };
    let changed = open(1280).texts(".removed, .added");
    let same = page.texts(".line:not(.removed, .added, .blank)").len();
    assert_eq!(open(500).texts(".removed, .added"), changed);
    assert_eq!(page.texts(".line:not(.removed, .added)").len() * 2, same);
    let edges = "return new Set([...document.querySelectorAll('.removed, .added')].map(line => line.offsetLeft)).size";
    assert_eq!(page.script(edges, ()), 1);
}
