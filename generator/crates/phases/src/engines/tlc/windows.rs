//! Has TLC answer the questions of P3. Each question is an initial state from which TLC tries one
//! step, so that an action needs one JVM for each choice of constants.

use std::collections::BTreeSet;

use task::formulas::Formula;
use task::text::tuple;

use super::driver::{Driver, elements, task_formula};
use super::{Java, TlcEnding};
use crate::conformance::{self, Demand, Fault, Question};
use crate::evidence;
use crate::machine::{Halt, States};

pub(super) fn decide(java: &dyn Java, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
    let mut answers =
        conformance::answer(questions).unwrap_or_else(|_| vec![None; questions.len()]);
    let mut rest: Vec<_> = questions.iter().enumerate().collect();
    while let Some(&(_, first)) = rest.first() {
        let batch;
        (batch, rest) = rest
            .into_iter()
            .partition(|(_, it)| std::ptr::eq(it.machine, first.machine));
        let run = driver(&batch).run(java, &[])?;
        if run.ending != TlcEnding::Ok {
            // TLC stops at its first error, which costs the mark. The rest is evidence only.
            if batch.iter().all(|&(at, _)| answers[at].is_none()) {
                answers[batch[0].0] = Some(Fault::Error(evidence::problem(run.message(), None)));
            }
            continue;
        }
        let met = run
            .printed
            .iter()
            .filter_map(|line| line.strip_prefix("met ")?.parse().ok());
        let met: BTreeSet<usize> = met.collect();
        for (at, question) in batch {
            let is_fault = met.contains(&at) != question.is_window();
            answers[at] = is_fault.then(|| answers[at].take().unwrap_or(Fault::Unexplained));
        }
    }
    Ok(answers)
}

/// The run prints `met N` for each step that question N looks for: the recorded one for a window,
/// and an impossible one otherwise.
fn driver<'a>(batch: &[(usize, &'a Question<'a>)]) -> Driver<'a> {
    let first = batch[0].1;
    let task = first.machine.subject.task;
    let action = task.contract().action(first.action).1;
    let mut driver = Driver::of_machine(first.machine);

    let mut states = States::default();
    let mut number = |state: &_| states.insert_full(std::rc::Rc::clone(state)).0 + 1;
    let rows = batch.iter().map(|(at, question)| {
        let (kind, detail) = match &question.demand {
            Demand::Reaches(post) => (1, number(post)),
            Demand::ReachesOnly(post) => (2, number(post)),
            Demand::Refuses => (3, 0),
            Demand::Obeys(rule) => (4, *rule),
        };
        let from = tuple(question.from.iter().map(&mut number));
        format!(
            "\n  <<{at}, {from}, {}, {kind}, {detail}>>",
            tuple(&question.args)
        )
    });
    let rows = tuple(rows);
    let states = tuple(
        states
            .iter()
            .map(|state| format!("\n  {}", tuple(state.iter()))),
    );
    driver.data += &format!("Questions == {rows}\nStates == {states}\n");

    let args = elements("Run_Question[3]", action.parameters.len());
    let rules = (0..action.forbidden.len()).map(|rule| {
        // A rule without primes is asked about only where it holds of the recorded state.
        let formula = match Formula::Forbidden(first.action, rule) {
            formula if task.formulas.has_primes(formula) => task_formula(formula, &args),
            _ => "TRUE".to_owned(),
        };
        format!("\n    [] Run_Question[4] = 4 /\\ Run_Question[5] = {rule} -> {formula}")
    });
    let module = format!(
        "VARIABLE Run_Question
Run_States == Run_Data!States
Run_Init ==
  \\E Run_all \\in {{Run_Data!Questions}} : \\E Run_at \\in DOMAIN Run_all :
    /\\ Run_Question = Run_all[Run_at]
    /\\ \\E Run_from \\in DOMAIN Run_Question[2] :
         \\E Run_state \\in {{Run_States[Run_Question[2][Run_from]]}} : {assign}
Run_IsSought ==
  CASE Run_Question[4] = 1 -> Run_Observed' = Run_States[Run_Question[5]]
    [] Run_Question[4] = 2 -> Run_Observed' # Run_States[Run_Question[5]]
    [] Run_Question[4] = 3 -> TRUE{rules}
Run_Next ==
  /\\ {call}
  /\\ {all}' = {all}'
  /\\ Run_Aid!SayIf(Run_IsSought, \"met\", Run_Question[1])
  /\\ FALSE",
        assign = driver.assign("Run_state"),
        rules = rules.collect::<String>(),
        call = driver.call(first.action, &args),
        all = tuple(driver.variables()),
    );
    driver.define(&module);
    driver.configure("INIT Run_Init NEXT Run_Next");
    driver
}
