//! How often P3's evidence points at the fault: for each mechanical mutant with a finding, whether
//! the commonest finding names the edited line.

use std::thread;

use e2e::{files_under, root, systems};
use phases::{Builtin, Phase, score_phase};
use task::Task;
use task::mutants::mechanical;

use crate::measure::heading;

/// The systems on whose mutants the ranking of suspects was tuned.
const TUNED: [&str; 5] = ["etcd", "locksvc", "mutex", "raftkvs", "zookeeper"];

/// Mutants with a finding; those whose line it names first; those whose line is among its suspects.
type Counts = [usize; 3];

/// What a mutation writes where it drops a condition or an update. The ranking suspects these more,
/// which would flatter it here, so the mutants without one are counted apart too.
const PLACEHOLDERS: [&str; 3] = ["TRUE", "FALSE", "@"];

pub(crate) fn run() {
    let columns = [
        "System",
        "Mutants with a finding",
        "Line named first",
        "Line among the suspects",
    ];
    heading("Where P3's findings point", &columns);
    for (title, is_tuned) in [
        ("All that were not tuned on", false),
        ("All that were tuned on", true),
    ] {
        let mut totals = [Counts::default(); 2];
        for id in systems()
            .into_iter()
            .filter(|id| TUNED.contains(&&**id) == is_tuned)
        {
            let name = id.clone();
            let work = thread::Builder::new()
                .stack_size(tla_check::STACK_SIZE)
                .spawn(move || count(&id));
            let counts = work.unwrap().join().unwrap();
            print_row(&name, counts[0]);
            for (total, count) in totals
                .as_flattened_mut()
                .iter_mut()
                .zip(counts.as_flattened())
            {
                *total += count;
            }
        }
        print_row(title, totals[0]);
        print_row("Those that leave no placeholder", totals[1]);
    }
}

/// Of all the mutants, and of those that leave no placeholder.
fn count(id: &str) -> [Counts; 2] {
    let files = files_under(&root().join("data/systems").join(id)).into_iter();
    let texts = files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()));
    let task = Task::load(id, &texts.collect()).unwrap();
    let mut counts = [Counts::default(); 2];
    for mutant in mechanical(task.reference()) {
        let report = score_phase(Phase::Conformance, &task, &mutant.submission, &Builtin);
        let findings = report
            .conformance
            .actions
            .iter()
            .flat_map(|action| &action.findings);
        if let Some(finding) = findings.rev().max_by_key(|finding| finding.count) {
            let is_first = finding.location.iter().any(|it| it.line == mutant.line);
            let is_suspected = is_first || finding.suspects.iter().any(|it| it.line == mutant.line);
            let groups = if PLACEHOLDERS.contains(&&*mutant.new) {
                1
            } else {
                2
            };
            for [all, first, suspected] in &mut counts[..groups] {
                *all += 1;
                *first += usize::from(is_first);
                *suspected += usize::from(is_suspected);
            }
        }
    }
    counts
}

fn print_row(title: &str, [all, first, suspected]: Counts) {
    let [first, suspected] = [first, suspected].map(|count| 100.0 * count as f64 / all as f64);
    println!("| {title} | {all} | {first:.1}% | {suspected:.1}% |");
}
