//! Has TLC decide P4: the safety properties together, then each liveness property under its fairness.

use std::collections::BTreeSet;

use task::formulas::Formula;
use task::properties::Claim;

use super::driver::{Driver, task_formula};
use super::liveness::{self, Calls};
use super::{Java, TlcEnding, TlcRun, bounded};
use crate::invariants::{self, Decided, Decision, Search};
use crate::machine::Halt;

pub(super) fn decide(java: &dyn Java, search: &Search) -> Vec<Decision> {
    let mut checker = Checker {
        java,
        search,
        decisions: search.all(Decided::Holds),
        open: (0..search.properties.len()).collect(),
        typed: search.typed_variables(),
        is_cut: false,
        calls: Calls::new(),
    };
    let builtin = invariants::decide(search);
    if let Err(halt) = checker.safety().and_then(|()| checker.liveness(&builtin)) {
        checker.close_all(&Decided::Halted(halt, None));
    }
    if checker.is_cut {
        // The built-in search can name the hidden variable that grows.
        let named = builtin.iter().find_map(|it| match &it.result {
            Decided::Halted(halt @ Halt::Hidden(_), _) => Some(halt.clone()),
            _ => None,
        });
        checker.close_all(&Decided::Halted(
            named.unwrap_or_else(|| search.too_many_observations()),
            None,
        ));
    }
    let mut decisions = checker.decisions;
    for (decision, builtin) in decisions.iter_mut().zip(builtin) {
        match (&mut decision.result, builtin.result) {
            (Decided::Violated(way), Decided::Violated(evidence)) => *way = evidence,
            (Decided::IllTyped(way), Decided::IllTyped(evidence)) => *way = evidence,
            _ => {}
        }
    }
    decisions
}

struct Checker<'a> {
    java: &'a dyn Java,
    search: &'a Search<'a>,
    decisions: Vec<Decision>,
    /// The positions, among the search's properties, of those that have not failed.
    open: BTreeSet<usize>,
    /// The variables whose types are checked, until one is broken.
    typed: Vec<usize>,
    /// Whether the search reached its limit on states.
    is_cut: bool,
    calls: Calls,
}

impl<'a> Checker<'a> {
    /// TLC stops at a violation, so it runs again without that property until none is left.
    fn safety(&mut self) -> Result<(), Halt> {
        while !self.open.is_empty() {
            let run = self.safety_driver().run(self.java, &[])?;
            self.note(&run);
            if run.ending == TlcEnding::Ok {
                self.is_cut = run
                    .distinct_states
                    .is_some_and(|states| states >= bounded::state_limit(self.search) as u64);
                break;
            }
            let said = run.message();
            if said.contains("Run_Types_") && !self.typed.is_empty() {
                self.typed.clear();
                self.close(self.search.properties.len(), Decided::IllTyped(None));
                continue;
            }
            let culprit = self
                .open
                .iter()
                .copied()
                .find(|at| said.contains(&format!("Run_Claim{at}_")));
            match culprit {
                Some(at) => self.close(at, self.result(&run)),
                None => self.close_all(&self.result(&run)),
            }
        }
        Ok(())
    }

    /// A search that was cut passes nothing, and is too large for TLC to check in time. It is then
    /// asked only to confirm a violation.
    fn liveness(&mut self, builtin: &[Decision]) -> Result<(), Halt> {
        for at in self.open.clone() {
            if self.is_cut && !matches!(builtin[at].result, Decided::Violated(_)) {
                continue;
            }
            if let Claim::LeadsTo(claim) = self.search.claim(at) {
                let property = self.search.properties[at];
                let driver = liveness::driver(self.search, property, claim, &self.calls);
                let run = driver.run(self.java, &[])?;
                if run.ending != TlcEnding::Ok {
                    self.close(at, self.result(&run));
                }
            }
        }
        Ok(())
    }

    fn result(&self, run: &TlcRun) -> Decided {
        match run.ending {
            TlcEnding::Invariant | TlcEnding::Property => Decided::Violated(None),
            _ => Decided::Halted(Halt::error(run.message(), None), None),
        }
    }

    fn note(&mut self, run: &TlcRun) {
        for &at in &self.open {
            self.decisions[at].observations = run.distinct_states.unwrap_or(0) as usize;
            self.decisions[at].is_witnessed |= run.printed.contains(&format!("witness {at}"));
        }
        let calls = run.printed.iter().filter_map(|line| {
            line.strip_prefix("call <<")?
                .strip_suffix(">>")?
                .split_once(", ")
        });
        self.calls.extend(
            calls.filter_map(|(action, args)| Some((action.parse().ok()?, args.to_owned()))),
        );
    }

    fn safety_driver(&self) -> Driver<'a> {
        let needs_calls = self
            .open
            .iter()
            .any(|&at| matches!(self.search.claim(at), Claim::LeadsTo(_)));
        let mut driver = bounded::driver(self.search, needs_calls);
        driver.limit_states(bounded::state_limit(self.search));
        driver.configure("INIT Run_Init NEXT Run_Next");
        if !self.typed.is_empty() {
            let types = self
                .typed
                .iter()
                .map(|&at| format!(" /\\ {}", task_formula(Formula::HasType(at), &[])));
            driver.define(&format!(
                "Run_Types_ == Run_Silent = Run_Silent{}",
                types.collect::<String>()
            ));
            driver.configure("INVARIANT Run_Types_");
        }
        for &at in &self.open {
            let property = self.search.properties[at];
            let witness = task_formula(Formula::Witness(property), &[]);
            let say = format!("Run_Aid!SayOnce({}, {witness}, \"witness\", {at})", at + 1);
            driver.define(&format!(
                "Run_Witness{at} == Run_Silent = Run_Silent /\\ {say}"
            ));
            driver.configure(&format!("INVARIANT Run_Witness{at}"));
            let claim = task_formula(Formula::Claim(property), &[]);
            let (keyword, formula) = match self.search.claim(at) {
                Claim::Always(_) => ("INVARIANT", format!("Run_Silent = Run_Silent /\\ {claim}")),
                Claim::Step(_) => ("PROPERTY", format!("[][{claim}]_Run_Observed")),
                Claim::LeadsTo(_) => continue,
            };
            driver.define(&format!("Run_Claim{at}_ == {formula}"));
            driver.configure(&format!("{keyword} Run_Claim{at}_"));
        }
        driver
    }

    fn close(&mut self, at: usize, result: Decided) {
        self.open.remove(&at);
        self.decisions[at].result = result;
    }

    fn close_all(&mut self, result: &Decided) {
        for at in self.open.clone() {
            self.close(at, result.clone());
        }
    }
}
