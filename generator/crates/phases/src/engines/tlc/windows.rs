//! Has TLC answer the questions of P3. Each question is an initial state from which TLC tries one
//! step, so that an action needs one JVM for each choice of constants.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use task::formulas::Formula;
use task::text::tuple;
use tla_check::{Action, Value};

use super::driver::{Driver, elements, task_formula};
use super::{Java, TlcEnding};
use crate::conformance::{self, Demand, Fault, Question};
use crate::evidence;
use crate::machine::{Halt, State};

/// A kind of step that TLC looks for. A question makes one or more.
enum Sought {
    /// One to this observation. It must exist.
    Reaching(State),
    /// One to any observation but these. It must not.
    Leaving(Vec<State>),
    /// One that the rule with this number forbids. It must not either.
    Forbidden(usize),
}

pub(super) fn decide(java: &dyn Java, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
    let mut answers =
        conformance::answer(questions).unwrap_or_else(|_| vec![None; questions.len()]);
    let mut rest: Vec<_> = questions.iter().enumerate().collect();
    while let Some(&(_, first)) = rest.first() {
        let batch: Vec<_>;
        (batch, rest) = rest
            .into_iter()
            .partition(|(_, it)| std::ptr::eq(it.machine, first.machine));
        let rows = batch.iter().flat_map(|&(at, question)| {
            sought(question)
                .into_iter()
                .map(move |it| (at, question, it))
        });
        let rows: Vec<_> = rows.collect();
        let run = driver(&rows).run(java, &[])?;
        if run.ending != TlcEnding::Ok {
            // TLC stops at its first error, which costs the mark. The rest is evidence only.
            if answers.iter().all(Option::is_none) {
                answers[batch[0].0] = Some(Fault::Error(evidence::problem(run.message(), None)));
            }
            continue;
        }
        let met = run
            .printed
            .iter()
            .filter_map(|line| line.strip_prefix("met ")?.parse().ok());
        let met: BTreeSet<usize> = met.collect();
        let wrong = rows
            .iter()
            .enumerate()
            .filter(|(row, (.., it))| met.contains(row) != matches!(it, Sought::Reaching(_)));
        let wrong: BTreeSet<_> = wrong.map(|(_, (at, ..))| *at).collect();
        for (at, _) in batch {
            answers[at] = wrong
                .contains(&at)
                .then(|| answers[at].take().unwrap_or(Fault::Unexplained));
        }
    }
    Ok(answers)
}

fn sought(question: &Question) -> Vec<Sought> {
    let exactly = |needed: &[State], allowed| {
        let reaching = needed.iter().cloned().map(Sought::Reaching);
        reaching.chain([Sought::Leaving(allowed)]).collect()
    };
    match &question.demand {
        Demand::Reaches(post) => vec![Sought::Reaching(post.clone())],
        Demand::ReachesOnly(post) => vec![Sought::Leaving(vec![post.clone()])],
        Demand::Obeys(rule) => vec![Sought::Forbidden(*rule)],
        Demand::Exactly(posts) => exactly(posts, posts.clone()),
        Demand::NextTakes(steps) => {
            // Which differences the other disjuncts and actions make up for is the built-in engine's word.
            let machine = question.machine;
            let (withheld, outside) =
                conformance::next_differences(question, steps).unwrap_or_default();
            let differences = withheld.into_iter().chain(outside);
            let mut excused: Vec<_> = differences
                .filter(|it| conformance::is_excused(question, steps, it))
                .collect();
            excused.push(machine.mask(&question.pre));
            let needed: Vec<_> = steps
                .iter()
                .filter(|it| !excused.contains(it))
                .cloned()
                .collect();
            let helpers = other_disjuncts(question).filter(|it| is_helper(question, it));
            excused.extend(
                machine
                    .observed_steps(helpers, &question.from)
                    .unwrap_or_default(),
            );
            exactly(&needed, [&needed[..], &excused].concat())
        }
    }
}

/// The disjuncts of `Next` that do not take the question's action.
fn other_disjuncts<'a>(question: &Question<'a>) -> impl Iterator<Item = &'a Action> {
    let actions = &question.machine.actions;
    let own = &actions.callers[question.action];
    let all = actions.callers.iter().flatten().chain(&actions.others);
    all.filter(|it| own.iter().all(|own| own.span() != it.span()))
}

/// Whether a disjunct is a whole definition that the action uses too, and so cannot be switched off.
fn is_helper(question: &Question, disjunct: &Action) -> bool {
    let (machine, name) = (question.machine, disjunct.name());
    let mut own = machine.actions.callers[question.action].iter();
    !machine.is_mapped()
        && disjunct.site() != disjunct.span()
        && own.any(|it| it.calls().iter().any(|called| called == name))
}

/// The run prints `met N` for each step that row N looks for.
fn driver<'a>(rows: &[(usize, &'a Question<'a>, Sought)]) -> Driver<'a> {
    let first = rows[0].1;
    let task = first.machine.subject.task;
    let action = task.contract().action(first.action).1;
    let mut driver = Driver::of_machine(first.machine);

    // States have most of their values in common, so each is written as positions in one table.
    let (mut values, mut states) = (IndexSet::<Value>::new(), IndexSet::new());
    let mut number = |state: &State| {
        let positions = state
            .iter()
            .map(|value| values.insert_full(value.clone()).0 + 1);
        states.insert_full(tuple(positions)).0 + 1
    };
    let lines = rows.iter().enumerate().map(|(row, (_, question, sought))| {
        let (kind, detail) = match sought {
            Sought::Reaching(post) => (1, vec![number(post)]),
            Sought::Leaving(posts) => (2, posts.iter().map(&mut number).collect()),
            Sought::Forbidden(rule) => (3, vec![*rule]),
        };
        let from = tuple(question.from.iter().map(&mut number));
        let by_next = u8::from(matches!(question.demand, Demand::NextTakes(_)));
        format!(
            "\n  <<{row}, {from}, {}, {kind}, {}, {by_next}>>",
            tuple(&question.args),
            tuple(detail)
        )
    });
    let questions = tuple(lines);
    let states = tuple(states.iter().map(|state| format!("\n  {state}")));
    let values = tuple(values.iter().map(|value| format!("\n  {value}")));
    driver.data += &format!("Questions == {questions}\nStates == {states}\nValues == {values}\n");

    let args = elements("Run_Question[3]", action.parameters.len());
    let rules = (0..action.forbidden.len()).map(|rule| {
        // A rule without primes is asked about only where it holds of the recorded state.
        let formula = match Formula::Forbidden(first.action, rule) {
            formula if task.formulas.has_primes(formula) => task_formula(formula, &args),
            _ => "TRUE".to_owned(),
        };
        format!("\n    [] Run_Question[4] = 3 /\\ Run_Question[5][1] = {rule} -> {formula}")
    });
    let off = other_disjuncts(first).filter(|it| !is_helper(first, it));
    let next = driver.disjuncts(Some(first.action), off);
    let module = format!(
        "VARIABLE Run_Question
Run_States == Run_Data!States
Run_Values == Run_Data!Values
Run_State(Run_number) == [Run_at \\in DOMAIN Run_States[Run_number] |-> Run_Values[Run_States[Run_number][Run_at]]]
Run_Init ==
  \\E Run_all \\in {{Run_Data!Questions}} : \\E Run_at \\in DOMAIN Run_all :
    /\\ Run_Question = Run_all[Run_at]
    /\\ \\E Run_from \\in DOMAIN Run_Question[2] :
         \\E Run_state \\in {{Run_State(Run_Question[2][Run_from])}} : {assign}
Run_IsListed == \\E Run_at \\in DOMAIN Run_Question[5] : Run_Observed' = Run_State(Run_Question[5][Run_at])
Run_IsSought ==
  CASE Run_Question[4] = 1 -> Run_IsListed
    [] Run_Question[4] = 2 -> ~Run_IsListed{rules}
Run_Next ==
  /\\ IF Run_Question[6] = 1 THEN {next} ELSE {call}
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
