//! Has TLC decide P4: the safety properties together, then each liveness property under its fairness.

use std::collections::BTreeSet;

use task::formulas::Formula;
use task::properties::{Claim, LeadsTo};
use task::text::tuple;
use tla_check::Fairness;

use super::driver::{Driver, elements, task_formula};

use super::{Java, TlcEnding, TlcRun};
use crate::invariants::{self, Decided, Decision, Search};
use crate::limits;
use crate::machine::Halt;

pub(super) fn decide(java: &dyn Java, search: &Search) -> Vec<Decision> {
    let mut checker = Checker {
        java,
        search,
        decisions: search.all(Decided::Holds),
        open: (0..search.properties.len()).collect(),
        typed: search.typed_variables(),
        is_cut: false,
        calls: BTreeSet::new(),
    };
    if let Err(halt) = checker.safety().and_then(|()| checker.liveness()) {
        checker.close_all(&Decided::Halted(halt, None));
    }
    let builtin = invariants::decide(search);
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
    /// Each action with the arguments that it was seen to take, as TLA+ text.
    calls: BTreeSet<(usize, String)>,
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
                    .is_some_and(|states| states >= self.state_limit() as u64);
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

    fn liveness(&mut self) -> Result<(), Halt> {
        for at in self.open.clone() {
            if let Claim::LeadsTo(claim) = self.search.claim(at) {
                let run = self.liveness_driver(at, claim).run(self.java, &[])?;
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
        let mut driver = self.machine_driver(needs_calls);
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

    fn liveness_driver(&self, at: usize, claim: &LeadsTo) -> Driver<'a> {
        let contract = self.search.machine.subject.task.contract();
        let mut driver = self.machine_driver(false);
        let mut spec =
            "Run_Spec ==\n  /\\ Run_Init\n  /\\ [][Run_Next]_<<Run_Variables, Run_Silent>>"
                .to_owned();
        if self.has_silent_steps() {
            spec += "\n  /\\ []<>(Run_Silent = 0)";
        }
        for &action in &self.search.actions {
            let Some(fairness) = claim.fairness.of(contract.action(action).0) else {
                continue;
            };
            let calls = self
                .calls
                .iter()
                .filter(|(it, _)| *it == action)
                .map(|(_, args)| args.as_str());
            driver.data += &format!(
                "Calls{action} == {{{}}}\n",
                calls.collect::<Vec<_>>().join(", ")
            );
            let condition = self.fairness(&mut driver, action, fairness);
            spec += &format!("\n  /\\ \\A Run_args \\in Run_Data!Calls{action} : {condition}");
        }
        let property = self.search.properties[at];
        let args = elements("Run_each", claim.each.len());
        let [whenever, eventually] = [Formula::Whenever(property), Formula::Claim(property)]
            .map(|it| task_formula(it, &args));
        let instances = task_formula(Formula::Instances(property), &[]);
        driver.define(&spec);
        driver.define(&format!("Run_Claim == \\A Run_each \\in {instances} : (Run_Silent = Run_Silent /\\ {whenever}) ~> {eventually}"));
        driver.configure("SPECIFICATION Run_Spec PROPERTY Run_Claim");
        driver
    }

    /// The fairness of one call, `Run_args`. With silent steps, a call counts as enabled where it is
    /// after a few of them.
    fn fairness(&self, driver: &mut Driver, action: usize, fairness: Fairness) -> String {
        let step = format!("Run_Fair{action}(Run_args)");
        driver.define(&format!(
            "{step} == {}",
            self.call(driver, action, "Run_args")
        ));
        let progress = match self.search.machine.subject.shows_all() {
            true => "Run_Observed",
            false => "Run_Variables",
        };
        if !self.has_silent_steps() {
            let strength = if fairness == Fairness::Weak {
                "WF"
            } else {
                "SF"
            };
            return format!("{strength}_{progress}({step})");
        }
        let within = |steps: usize| format!("Run_Enabled{action}_{steps}(Run_args)");
        driver.define(&format!("{} == ENABLED <<{step}>>_{progress}", within(0)));
        for steps in 1..=limits::SILENT_STEPS {
            let (now, later) = (within(0), within(steps - 1));
            driver.define(&format!(
                "{} == {now} \\/ ENABLED (Run_SilentStep /\\ {later}')",
                within(steps)
            ));
        }
        let (enabled, taken) = (
            within(limits::SILENT_STEPS),
            format!("[]<><<{step}>>_{progress}"),
        );
        match fairness {
            Fairness::Weak => format!("[]<>(Run_Silent = 0 /\\ ~{enabled}) \\/ {taken}"),
            Fairness::Strong => format!("<>[](Run_Silent # 0 \\/ ~{enabled}) \\/ {taken}"),
        }
    }

    /// The machine within its bounds. `Run_Silent` counts the silent steps since the last action.
    fn machine_driver(&self, says_calls: bool) -> Driver<'a> {
        let (search, machine) = (self.search, self.search.machine);
        let mut driver = Driver::of_machine(machine);
        let starts = tuple(
            search
                .starts
                .iter()
                .map(|origin| tuple(origin.state.iter())),
        );
        driver.data += &format!("Starts == {starts}\n");
        driver.define(&format!(
            "VARIABLE Run_Silent\nRun_Variables == {}",
            tuple(driver.variables())
        ));
        let start = driver.assign("Run_Data!Starts[Run_at]");
        driver.define(&format!(
            "Run_Init == Run_Silent = 0 /\\ \\E Run_at \\in DOMAIN Run_Data!Starts : {start}"
        ));

        let mut next = "Run_Next ==\n  \\/ FALSE".to_owned();
        for &action in &search.actions {
            let declared = machine.subject.task.contract().action(action).1;
            let args: Vec<_> = (0..declared.parameters.len())
                .map(|at| format!("Run_arg{at}"))
                .collect();
            next += "\n  \\/ ";
            for (at, arg) in args.iter().enumerate() {
                next += &format!(
                    "\\E {arg} \\in {} : ",
                    task_formula(Formula::Domain(action, at), &args[..at])
                );
            }
            next += &format!("{} /\\ Run_Silent' = 0", driver.call(action, &args));
            if says_calls {
                next += &format!(
                    " /\\ Run_Aid!SayIfNew(\"call\", <<{action}, {}>>)",
                    tuple(&args)
                );
            }
        }
        if self.has_silent_steps() {
            self.define_silent_step(&mut driver);
            let most = limits::SILENT_STEPS;
            next += &format!(
                "\n  \\/ Run_Silent # {most} /\\ Run_SilentStep /\\ Run_Silent' = Run_Aid!Plus(Run_Silent, 1)"
            );
        }
        driver.define(&next);
        driver.define(&format!(
            "Run_Bounds == {}",
            task_formula(Formula::Constraint(search.bounds), &[])
        ));
        driver.configure("CONSTRAINT Run_Bounds");
        driver.limit_states(self.state_limit());
        driver
    }

    fn define_silent_step(&self, driver: &mut Driver) {
        let others = driver.disjuncts(None, self.search.machine.actions.callers.iter().flatten());
        driver.define(&format!(
            "Run_SilentStep == {others} /\\ Run_Observed' = Run_Observed"
        ));
    }

    /// A call of the action with the arguments in the tuple `args`, if those are in its domains.
    fn call(&self, driver: &Driver, action: usize, args: &str) -> String {
        let declared = self.search.machine.subject.task.contract().action(action).1;
        let args = elements(args, declared.parameters.len());
        let in_domain = args.iter().enumerate().map(|(at, arg)| {
            format!(
                "{arg} \\in {} /\\ ",
                task_formula(Formula::Domain(action, at), &args[..at])
            )
        });
        in_domain.collect::<String>() + &driver.call(action, &args)
    }

    fn has_silent_steps(&self) -> bool {
        self.search.machine.may_step_silently()
    }

    /// TLC counts states, not observations.
    fn state_limit(&self) -> usize {
        match self.search.machine.has_hidden_variables() {
            true => 3 * self.search.observations,
            false => self.search.observations,
        }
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
