//! Ranks a board as a reader asks to see it. This is cheap enough to redo at every slider move;
//! the statistics that cost more are separate calls on the result.

use crate::families::Families;
use crate::weights::TIE;
use crate::{Board, BoardId, Entry, Pick, Scores, Tokens, Variant, Weights};

/// What a reader chooses. The default is the canonical view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub weights: Weights,
    pub variant: Variant,
    pub pick: Pick,
    /// The ids of the systems that count. A system's id stands for all its forks. If it names none
    /// that could, they all do.
    pub systems: Vec<String>,
}

impl View {
    /// The view that a board opens on.
    pub fn of(board: BoardId) -> Self {
        let variant = board.default_variant();
        Self {
            variant,
            ..Self::default()
        }
    }
}

/// A board under a view.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub view: View,
    /// The systems that count, as indices into [`Board::systems`].
    pub systems: Vec<usize>,
    /// Every entry: group by group, each from the highest score.
    pub rows: Vec<Row>,
    pub(crate) families: Families,
}

/// One entry under a view.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// An index into [`Board::entries`].
    pub entry: usize,
    pub group: Group,
    /// One more than the number of entries in its group that score higher. Ties share it.
    pub rank: Option<u32>,
    /// The places gained against the canonical weights, in the same view.
    pub change: i32,
    /// The mean over the counted systems on which it has a result, if there are any. The forks of
    /// one system are averaged first.
    pub overall: Option<f64>,
    pub phases: Scores,
    /// On the board of forks, the share of the patches that it read, averaged in the same way.
    pub read: Option<f64>,
    /// For each of [`Ranking::systems`], its scores. A missing or incomplete cell has none.
    pub cells: Vec<Option<Scores>>,
    /// The tokens of a cell's spec, as a mean over the cells that recorded them.
    pub tokens: Option<Tokens>,
}

/// Whom an entry is ranked against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Group {
    Ranked,
    /// Some of its cells were measured through a binding, which can flatter a spec.
    Bound,
    /// An agent that could have looked up the references wrote or repaired some of its specs.
    Unconfined,
    /// Nobody, for this reason.
    Unranked(String),
}

impl Group {
    /// Why its entry has no rank, if it has none.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Unranked(reason) => Some(reason),
            _ => None,
        }
    }

    /// Its place among the groups, which are shown one after another.
    pub fn order(&self) -> u8 {
        match self {
            Self::Ranked => 0,
            Self::Bound => 1,
            Self::Unconfined => 2,
            Self::Unranked(_) => 3,
        }
    }
}

impl Ranking {
    pub fn new(board: &Board, view: &View) -> Self {
        let systems = counted_systems(board, view);
        let ids: Vec<&str> = systems.iter().map(|&i| &*board.systems[i].id).collect();
        let families = Families::new(systems.iter().map(|&i| board.systems[i].family()));
        let row = |(index, entry)| Row::new(index, entry, &ids, &families, board.id, view);
        let rows = board.entries.iter().enumerate().map(row).collect();
        let mut ranking = Self {
            view: view.clone(),
            systems,
            rows,
            families,
        };
        ranking.assign_ranks();
        ranking
    }

    /// How many systems count, if all the forks of one are taken as one.
    pub fn independent_systems(&self) -> usize {
        self.families.count
    }

    /// The row of an entry, given its index into [`Board::entries`].
    pub fn row(&self, entry: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.entry == entry)
    }

    /// The rows of each group that has ranks.
    pub(crate) fn groups(&self) -> [Vec<&Row>; 3] {
        [Group::Ranked, Group::Bound, Group::Unconfined]
            .map(|group| self.rows.iter().filter(|row| row.group == group).collect())
    }

    fn assign_ranks(&mut self) {
        let ranks_under = |weights| {
            let mut ranks = vec![None; self.rows.len()];
            for rows in self.groups() {
                let scores: Vec<f64> = rows.iter().map(|r| r.phases.overall(weights)).collect();
                for (row, rank) in rows.iter().zip(ranks_of(&scores)) {
                    ranks[row.entry] = Some(rank);
                }
            }
            ranks
        };
        let (ranks, canonical) = (
            ranks_under(self.view.weights),
            ranks_under(Weights::CANONICAL),
        );
        for (row, (rank, canonical)) in self.rows.iter_mut().zip(ranks.into_iter().zip(canonical)) {
            row.rank = rank;
            row.change = canonical.unwrap_or(0) as i32 - rank.unwrap_or(0) as i32;
        }
        // Tied rows keep the order of the board, whatever rounding did to their scores.
        self.rows.sort_by_key(|row| {
            let score = row.overall.map_or(-1, |overall| (overall / TIE) as i64);
            (row.group.order(), row.rank.map_or(-score, i64::from))
        });
    }
}

impl Row {
    /// Its overall score on each of [`Ranking::systems`].
    pub fn by_system(&self, weights: Weights) -> impl Iterator<Item = Option<f64>> {
        let cells = self.cells.iter();
        cells.map(move |cell| cell.map(|scores| scores.overall(weights)))
    }

    fn new(
        index: usize,
        entry: &Entry,
        systems: &[&str],
        families: &Families,
        board: BoardId,
        view: &View,
    ) -> Self {
        let judged = |id: &&str| entry.cell(id).filter(|cell| !cell.is_incomplete());
        let mut judged: Vec<_> = systems.iter().map(judged).collect();
        let lacks_mean = |cell: &crate::Cell| view.pick == Pick::Mean && !cell.has_mean();
        let stopped = judged.iter().flatten().any(|cell| lacks_mean(cell));
        if stopped {
            // The other cells are those that had no perfect run, so their mean is biased too.
            judged.fill(None);
        }
        let scores = |cell: &crate::Cell| cell.scores(view.variant, view.pick);
        let cells: Vec<_> = judged.iter().map(|cell| cell.map(scores)).collect();
        let phases = Scores::mean(families.scores(&cells));
        let share_read = |cell: &Option<&crate::Cell>| cell.map(|it| it.share_read(view.pick));
        let read = (board == BoardId::Forks)
            .then(|| families.mean(&Vec::from_iter(judged.iter().map(share_read))));
        let covered = judged.iter().flatten().count();
        let mut runs = judged.iter().flatten().flat_map(|cell| cell.counted_runs());
        let group = match &entry.unranked {
            Some(reason) => Group::Unranked(reason.clone()),
            None if stopped => {
                Group::Unranked("has no mean, since it stopped at perfect runs".to_owned())
            }
            None if covered < systems.len() || covered == 0 => {
                Group::Unranked(shortfall(entry, systems, covered))
            }
            None if runs.any(|run| run.is_unconfined(entry.kind, view.variant)) => {
                Group::Unconfined
            }
            None if judged.iter().flatten().any(|cell| cell.is_bound()) => Group::Bound,
            None => Group::Ranked,
        };
        let tokens = judged.iter().flatten().filter_map(|cell| match view.pick {
            Pick::Best => cell.best()?.tokens,
            Pick::Mean => mean_tokens(cell.counted_runs().filter_map(|run| run.tokens)),
        });
        Self {
            entry: index,
            group,
            rank: None,
            change: 0,
            overall: (covered > 0).then(|| phases.overall(view.weights)),
            phases,
            read: read.flatten(),
            cells,
            tokens: mean_tokens(tokens),
        }
    }
}

/// Why an entry that has results for only `covered` of the systems has no rank.
fn shortfall(entry: &Entry, systems: &[&str], covered: usize) -> String {
    let cells = systems.iter().filter_map(|id| entry.cell(id));
    let incomplete = cells.filter(|cell| cell.is_incomplete());
    let incomplete: Vec<&str> = incomplete.map(|cell| &*cell.system).collect();
    let mut reason = format!("has results for {covered} of the {} systems", systems.len());
    if !incomplete.is_empty() {
        reason += &format!("; incomplete on {}", incomplete.join(", "));
    }
    reason
}

/// For each score from 0 to 1, one more than the number of higher ones.
pub(crate) fn ranks_of(scores: &[f64]) -> Vec<u32> {
    // The bootstrap spends its time here, and plain integers sort fastest: each holds a score in
    // units of `TIE`, with its index in the low bits.
    const INDEX_BITS: u32 = 23;
    let pack = |(score, index): (&f64, u64)| ((score * TIE.recip()) as u64) << INDEX_BITS | index;
    let mut order: Vec<u64> = scores.iter().zip(0..).map(pack).collect();
    order.sort_unstable_by(|a, b| b.cmp(a));
    let mut ranks = vec![0; scores.len()];
    let mut higher = 0;
    for packed in &order {
        while order[higher] >> INDEX_BITS > (packed >> INDEX_BITS) + 1 {
            higher += 1;
        }
        ranks[(packed % (1 << INDEX_BITS)) as usize] = higher as u32 + 1;
    }
    ranks
}

fn counted_systems(board: &Board, view: &View) -> Vec<usize> {
    let traced = (0..board.systems.len()).filter(|&i| board.systems[i].traced);
    let is_chosen = |&i: &usize| {
        let system = &board.systems[i];
        let mut named = view.systems.iter();
        named.any(|id| *id == system.id || id == system.family())
    };
    let chosen: Vec<usize> = traced.clone().filter(is_chosen).collect();
    if chosen.is_empty() {
        traced.collect()
    } else {
        chosen
    }
}

fn mean_tokens(all: impl Iterator<Item = Tokens>) -> Option<Tokens> {
    let (mut input, mut output, mut count) = (0.0, 0.0, 0.0);
    for tokens in all {
        input += tokens.input as f64;
        output += tokens.output as f64;
        count += 1.0;
    }
    (count > 0.0).then(|| Tokens {
        input: f64::round(input / count) as u64,
        output: f64::round(output / count) as u64,
    })
}
