//! Has TLC answer the questions of P3. Each question is an initial state from which TLC tries one
//! step, so that an action needs one JVM for each choice of constants.

use std::collections::BTreeSet;

use task::formulas::Formula;
use task::text::tuple;
use tla_check::Action;

use super::driver::{Driver, elements, task_formula};
use super::table::{self, Table};
use super::{Java, TlcEnding};
use crate::conformance::{self, Demand, Fault, Question};
use crate::evidence;
use crate::machine::{Halt, State};

/// What a question asks of the successors that TLC finds.
struct Sought {
    /// The observations that they are compared with. The first `needed` must all be reached.
    listed: Vec<State>,
    needed: usize,
    /// Whether no other observation may be.
    is_exclusive: bool,
}

/// What the run prints in place of a position in the list: for a successor that is not there or,
/// if the question is about a rule, that the rule forbids.
const OTHER: usize = 0;

pub(super) fn decide(java: &dyn Java, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
    let mut answers =
        conformance::answer(questions).unwrap_or_else(|_| vec![None; questions.len()]);
    let mut rest: Vec<_> = questions.iter().enumerate().collect();
    while let Some(&(_, first)) = rest.first() {
        let batch: Vec<_>;
        (batch, rest) = rest
            .into_iter()
            .partition(|(_, it)| std::ptr::eq(it.machine, first.machine));
        let mut table = Table::default();
        let asked = batch.iter().map(|&(at, question)| {
            let sought = sought(question);
            (at, table.row(question, &sought.listed), sought)
        });
        let asked: Vec<_> = asked.collect();
        let run = driver(first, table).run(java, &[])?;
        if run.ending != TlcEnding::Ok {
            // TLC stops at its first error, which costs the mark. The rest is evidence only.
            if answers.iter().all(Option::is_none) {
                answers[batch[0].0] = Some(Fault::Error(evidence::problem(run.message(), None)));
            }
            continue;
        }
        let met: BTreeSet<(usize, usize)> = run.printed.iter().filter_map(|it| met(it)).collect();
        for (at, row, sought) in asked {
            let is_wrong = (1..=sought.needed).any(|it| !met.contains(&(row, it)))
                || (sought.is_exclusive && met.contains(&(row, OTHER)));
            answers[at] = is_wrong.then(|| answers[at].take().unwrap_or(Fault::Unexplained));
        }
    }
    Ok(answers)
}

/// Reads `met <<row, position>>`.
fn met(line: &str) -> Option<(usize, usize)> {
    let pair = line.strip_prefix("met <<")?.strip_suffix(">>")?;
    let (row, position) = pair.split_once(", ")?;
    Some((row.parse().ok()?, position.parse().ok()?))
}

fn sought(question: &Question) -> Sought {
    let (needed, excused, is_exclusive) = match &question.demand {
        Demand::Reaches(post) => (vec![post.clone()], Vec::new(), false),
        Demand::ReachesOnly(post) => (Vec::new(), vec![post.clone()], true),
        Demand::Obeys(_) => (Vec::new(), Vec::new(), true),
        Demand::Exactly(posts) => (posts.clone(), Vec::new(), true),
        Demand::NextTakes(steps) => {
            let (needed, excused) = steps_of_next(question, steps);
            (needed, excused, true)
        }
    };
    Sought {
        needed: needed.len(),
        listed: [needed, excused].concat(),
        is_exclusive,
    }
}

/// The steps that the action's disjuncts of `Next` must take, and the others that they may. Which
/// differences the other disjuncts and actions make up for is the built-in engine's word.
fn steps_of_next(question: &Question, steps: &[State]) -> (Vec<State>, Vec<State>) {
    let machine = question.machine;
    let (withheld, outside) = conformance::next_differences(question, steps).unwrap_or_default();
    let differences = withheld.into_iter().chain(outside);
    let mut excused: Vec<_> = differences
        .filter(|it| conformance::is_excused(question, steps, it))
        .collect();
    excused.push(machine.mask(&question.pre));
    let needed = steps.iter().filter(|it| !excused.contains(it));
    let needed = needed.cloned().collect();
    let helpers = other_disjuncts(question).filter(|it| is_helper(question, it));
    let helped = machine.observed_steps(helpers, &question.from);
    excused.extend(helped.unwrap_or_default());
    (needed, excused)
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

/// The run prints the row and the position of each successor. All rows are about the action and the
/// machine of `first`.
fn driver<'a>(first: &'a Question<'a>, table: Table) -> Driver<'a> {
    let task = first.machine.subject.task;
    let action = task.contract().action(first.action).1;
    let mut driver = Driver::of_machine(first.machine);
    driver.data += &table.definitions();

    let args = elements("Run_Row[2]", action.parameters.len());
    let rules = (0..action.forbidden.len()).map(|rule| {
        // A rule without primes is asked about only where it holds of the recorded state.
        let formula = match Formula::Forbidden(first.action, rule) {
            formula if task.formulas.has_primes(formula) => task_formula(formula, &args),
            _ => "TRUE".to_owned(),
        };
        let mode = table::FIRST_RULE + rule;
        format!("IF Run_Row[4] = {mode} THEN Run_SayIf({formula}, {OTHER}) ELSE\n  ")
    });
    let off = other_disjuncts(first).filter(|it| !is_helper(first, it));
    let next = driver.disjuncts(Some(first.action), off);
    let module = format!(
        r#"VARIABLE Run_Question
Run_Rows == Run_Data!Rows
Run_States == Run_Data!States
Run_Values == Run_Data!Values
Run_Row == Run_Rows[Run_Question]
Run_State(Run_number) == [Run_at \in DOMAIN Run_States[Run_number] |-> Run_Values[Run_States[Run_number][Run_at]]]
Run_Init ==
  /\ Run_Question \in DOMAIN Run_Rows
  /\ \E Run_from \in DOMAIN Run_Row[1] : \E Run_state \in {{Run_State(Run_Row[1][Run_from])}} : {assign}
Run_SayIf(Run_condition, Run_at) == Run_Aid!SayIf(Run_condition, "met", <<Run_Question, Run_at>>)
Run_Positions == {{Run_at \in DOMAIN Run_Row[3] : Run_Observed' = Run_State(Run_Row[3][Run_at])}}
Run_Report ==
  {rules}\E Run_all \in {{Run_Positions}} :
    \E Run_at \in IF Run_all = {{}} THEN {{{OTHER}}} ELSE Run_all : Run_SayIf(TRUE, Run_at)
Run_Next ==
  /\ IF Run_Row[4] = {by_next} THEN {next} ELSE {call}
  /\ {all}' = {all}'
  /\ Run_Report
  /\ FALSE"#,
        assign = driver.assign("Run_state"),
        rules = rules.collect::<String>(),
        by_next = table::BY_NEXT,
        call = driver.call(first.action, &args),
        all = tuple(driver.variables()),
    );
    driver.define(&module);
    driver.configure("INIT Run_Init NEXT Run_Next");
    driver
}
