//! One build: scores what changed, and writes the boards and the site.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use board::BoardId;
use walkdir::WalkDir;

use super::archive;
use super::pages::Site;
use super::staging::Staging;
use super::tables::{CellRows, write_ranking, write_runs};
use crate::scoring::{CellEvidence, Evaluation, Evaluator, OWN_BOARDS};
use crate::store::RepositoryUrl;
use crate::upstream::tables::{self, Cells, Tables};

const LARGE_OUTPUT_MB: u64 = 800;

/// Where the output goes, and how its site is set up.
pub(crate) struct Target<'a> {
    pub(crate) out: &'a Path,
    /// The folder of the app, if the built-in one is not wanted.
    pub(crate) bundle: Option<&'a Path>,
    /// Whether a build with the app is to follow, so that its absence needs no note.
    pub(crate) awaits_app: bool,
    /// Where the site is served, for the 404 page.
    pub(crate) base_path: Option<&'a str>,
    pub(crate) repository: Option<&'a RepositoryUrl>,
}

pub(crate) fn build(evaluator: &Evaluator, target: &Target) -> Result<()> {
    let published = evaluator.data.published()?.tables();
    let staging = Staging::begin(target.out)?;
    let site = Site::new(target.bundle, target.repository.map(RepositoryUrl::as_str))?;
    if !target.awaits_app {
        site.note_what_is_missing();
    }
    let write_cell = |evidence: &CellEvidence| {
        let scored = evidence.scored;
        site.list_cell(evidence);
        staging.add(&(&site, evidence), || {
            let archive = archive::files(scored, &folder(evidence.board))?;
            Ok(archive.into_iter().chain(site.cell_files(evidence)))
        })?;
        let figures = tables::best_figures(scored);
        let cell = (scored.entry.clone(), scored.cell.system.clone(), figures);
        Ok((cell, CellRows::new(scored)))
    };
    let (mut boards, mut evaluations, mut runs) = (vec![published], Vec::new(), Vec::new());
    for (evaluation, cells) in evaluator.evaluate(&OWN_BOARDS, write_cell)? {
        let (cells, rows): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let mut by_entry: BTreeMap<String, Cells> = BTreeMap::new();
        for (entry, system, figures) in cells {
            by_entry.entry(entry).or_default().insert(system, figures);
        }
        boards.push(Tables::evaluated(evaluator.data, &evaluation, by_entry));
        runs.push((evaluation.board.id, rows));
        evaluations.push(evaluation);
    }
    staging.finish(&(&site, &boards, &evaluations, target.base_path), |out| {
        for tables in &boards {
            let folder = out.join(folder(tables.board.id));
            tables.write(&folder)?;
            write_ranking(&tables.board, &folder)?;
        }
        for (board, rows) in &runs {
            write_runs(*board, rows, &out.join(folder(*board)))?;
        }
        site.write_rest(out, &boards[0].board, &evaluations, target.base_path)
    })?;
    note_private_tasks(&evaluations);
    warn_if_large(target.out);
    Ok(())
}

fn note_private_tasks(evaluations: &[Evaluation]) {
    let systems = evaluations.iter().flat_map(|it| &it.board.systems);
    let private = Vec::from_iter(systems.filter(|it| it.private).map(|it| &*it.id));
    if !private.is_empty() {
        eprintln!(
            "note: the output has only the name and the scores of each task without `public: true` \
             ({}); `sysmobench serve --private` shows you their evidence",
            private.join(", ")
        );
    }
}

fn warn_if_large(out: &Path) {
    let walk = WalkDir::new(out).into_iter();
    let published = walk
        .filter_entry(|found| found.file_name() != ".git")
        .flatten();
    let sizes = published.filter_map(|found| Some(found.metadata().ok()?.len()));
    let megabytes = sizes.sum::<u64>() / 1_000_000;
    if megabytes >= LARGE_OUTPUT_MB {
        eprintln!(
            "warning: {} takes {megabytes} MB, and GitHub Pages publishes up to 1 GB; leave out \
             entries or systems, or use another host",
            out.display()
        );
    }
}

fn folder(board: BoardId) -> String {
    format!("boards/{}", board.as_str())
}
