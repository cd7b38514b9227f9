//! Where each page and data file lives, and how one page links to another.
//! All links are relative, so the site works under any sub-path.

use std::fmt::Write;

use board::{BoardId, Cell, Variant};

use crate::shared::query::Query;

pub(crate) const LEADERBOARD: &str = "index.html";
pub(crate) const COMPARE: &str = "compare.html";
#[cfg(feature = "ssr")]
pub(crate) const SPECS: &str = "specs.html";
pub(crate) const DIFF: &str = "diff.html";
pub(crate) const PLAYGROUND: &str = "playground.html";
#[cfg(feature = "ssr")]
pub(crate) const FINDINGS: &str = "findings.html";
#[cfg(feature = "ssr")]
pub(crate) const BOARDS_DATA: &str = "data/boards.json";
pub(crate) const WORKER: &str = "assets/worker.js";

/// The way from a page up to the top of the site.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Root {
    depth: usize,
}

impl Root {
    pub(crate) fn of(page: &str) -> Self {
        let depth = page.matches('/').count();
        Self { depth }
    }

    /// A link to an address.
    pub(crate) fn to(self, address: &str) -> String {
        "../".repeat(self.depth) + address
    }

    /// A link to a view of a page.
    pub(crate) fn to_view(self, page: &str, pairs: &[(&str, &str)]) -> String {
        self.to(page) + &Query::of(pairs).to_search()
    }
}

pub(crate) fn model(board: &str, entry: &str) -> String {
    format!("models/{board}/{}.html", segment(entry))
}

pub(crate) fn system(id: &str) -> String {
    format!("systems/{}.html", segment(id))
}

pub(crate) fn cell(board: &str, entry: &str, system: &str) -> String {
    format!("cells/{board}/{}/{}.html", segment(entry), segment(system))
}

/// The page that says how an entry's best run on a fork treats one patch.
pub(crate) fn patch(entry: &str, fork: &str, patch: &str) -> String {
    let [entry, fork, patch] = [entry, fork, patch].map(segment);
    format!("cells/forks/{entry}/{fork}/{patch}.html")
}

/// The page that shows a cell's scores as they count in a view: its own, or its repair's.
pub(crate) fn cell_as(board: BoardId, entry: &str, shown: &Cell, variant: Variant) -> String {
    let has_page = board != BoardId::Published && variant == Variant::Repaired;
    match shown.best().filter(|best| has_page && best.is_repaired()) {
        Some(best) => run(&spec_key(entry, &shown.system, best.number, variant)),
        None => cell(board.as_str(), entry, &shown.system),
    }
}

pub(crate) fn spec_key(entry: &str, system: &str, number: u32, variant: Variant) -> String {
    let ending = match variant {
        Variant::Original => "",
        Variant::Repaired => "_repaired",
    };
    let (entry, system) = (segment(entry), segment(system));
    format!("{entry}/{system}/run_{number}{ending}")
}

pub(crate) fn search_data(shard: usize) -> String {
    format!("data/search/{shard}.json")
}

pub(crate) fn run(key: &str) -> String {
    format!("cells/evaluated/{key}.html")
}

pub(crate) fn spec_data(key: &str) -> String {
    format!("data/specs/{key}.json")
}

#[cfg(feature = "ssr")]
pub(crate) fn report_data(key: &str) -> String {
    format!("data/reports/{key}.json")
}

pub(crate) fn task_data(system: &str) -> String {
    format!("data/tasks/{}.json", segment(system))
}

/// A name as one part of a path, safe in both a file name and a URL.
/// Distinct names stay distinct, and none climbs out of its folder.
pub(crate) fn segment(name: &str) -> String {
    let mut safe = String::new();
    for (index, byte) in name.bytes().enumerate() {
        if byte.is_ascii_alphanumeric() || b"_-".contains(&byte) || (byte == b'.' && index > 0) {
            safe.push(char::from(byte));
        } else {
            let _ = write!(safe, "~{byte:02x}");
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder() {
        assert_eq!(segment("gpt-5.4_mini"), "gpt-5.4_mini");
        assert_eq!(segment("../a b?"), "~2e.~2fa~20b~3f");
        assert_ne!(segment("a/b"), segment("a~2fb"));
    }
}
