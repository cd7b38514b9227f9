//! Tests of the engine through its public interface, and the helpers that they share.

mod conformance;
mod evaluator;
mod fairness;
mod library;
mod limits;
mod recorded;
mod search;
mod shortcuts;
mod values;

use tla_check::{Error, Evaluator, Model, Options, Outcome, STACK_SIZE, Symbols, Value, Verdict};
use tla_syntax::{Config, LibraryOnly, Spec};

const STEPS: u64 = 10_000_000;

fn spec_extending(modules: &str, body: &str) -> Spec {
    let text = format!("---- MODULE Case ----\nEXTENDS {modules}\n{body}\n====\n");
    tla_syntax::analyze("Case.tla", &text, &LibraryOnly).unwrap_or_else(|it| panic!("{it}\n{text}"))
}

fn spec(body: &str) -> Spec {
    spec_extending("Integers, Sequences, FiniteSets, TLC", body)
}

fn config(text: &str) -> Config {
    tla_syntax::parse_config("Case.cfg", text).unwrap()
}

fn model(spec: &Spec, configuration: &str) -> Model {
    Model::new(spec, &config(configuration), &Symbols::new()).unwrap()
}

fn constant(model: &Model, name: &str) -> Result<Value, Error> {
    Evaluator::new(model, STEPS).evaluate(&model.operator(name).unwrap(), &[], &[])
}

fn check(body: &str, configuration: &str, adjust: impl FnOnce(&mut Options)) -> Outcome {
    let mut options = Options::default();
    adjust(&mut options);
    tla_check::check(&spec(body), &config(configuration), &options, |_| {})
}

/// The verdict as the recorded tables spell it.
fn word(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "ok",
        Verdict::Bounded => "bounded",
        Verdict::Assumption(_) => "assumption",
        Verdict::Invariant(_) => "invariant",
        Verdict::Deadlock => "deadlock",
        Verdict::Liveness(_) => "liveness",
        Verdict::Error(_) => "error",
        Verdict::Undecided(_) => "tool_error",
    }
}

/// Runs on exactly the stack that the crate asks for.
fn with_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
    if let Err(panic) = thread.spawn(test).unwrap().join() {
        std::panic::resume_unwind(panic);
    }
}
