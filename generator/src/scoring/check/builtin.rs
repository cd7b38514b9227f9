//! `check` with the built-in engine: reads the spec, searches it, and words the outcome.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;
use tla_check::{Claim, Options, Outcome, Statistics, Verdict};
use tla_syntax::{
    Config, Def, Diagnostic, Expr, ExprKind, Level, Rejection, Severity, Source, SourceMap, Spec,
};

use super::request::{
    ACCEPTED, ASSUMPTION, Check, DEADLOCK, ERROR, MAX_MODULE_BYTES, NO_FAULT, REJECTED, file_name,
};
use crate::store::files;
use crate::terminal::{CheckVerdict, Finding, Note, counts};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

const UNDECIDED: &str = "The built-in engine cannot decide this; that says nothing about the spec.";
const SIMULATED: &str = "No fault found on these walks. They check no temporal property.";
const STOPPED: &str = "No fault found, but the search stopped at its limit, with states left.";

pub(super) fn examine(check: &Check) -> Result<Finding> {
    let spec = match read_spec(check)? {
        Ok(spec) => spec,
        Err(rejection) => {
            return Ok(refusal(check, &rejection, CheckVerdict::Rejected, REJECTED));
        }
    };
    let warnings = notes(check, &spec.warnings, &spec.sources);
    if check.syntax {
        return Ok(Finding::new(CheckVerdict::Ok, ACCEPTED, warnings));
    }
    let config = match read_config(check)? {
        Ok(config) => config,
        Err(rejection) => {
            let summary = "The configuration is rejected.";
            return Ok(refusal(check, &rejection, CheckVerdict::Error, summary));
        }
    };
    let outcome = tla_check::check(&spec, &config, &options(check), progress());
    let mut finding = conclude(check, outcome, &spec, &config);
    finding.notes.extend(warnings);
    note_java_override(check, &spec, &mut finding);
    finding
        .notes
        .extend(notes(check, &config.warnings, &config.sources));
    Ok(finding)
}

/// TLC would run a `.class` file beside a module in place of its definitions. Their text may then
/// be a mere stub, and a fault of it no fault of the spec.
fn note_java_override(check: &Check, spec: &Spec, finding: &mut Finding) {
    let own = spec.defs.iter().filter(|def| !def.library);
    let modules: BTreeMap<_, _> = own.rev().map(|def| (&def.module, def.name_span)).collect();
    for (module, span) in modules {
        if check.find(&format!("{module}.class")).is_none() {
            continue;
        }
        let message =
            format!("{module}.class may override the definitions of {module}, and is not run");
        let diagnostic = Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error(span, message)
        };
        let diagnostic = diagnostic.with_hint("move it away to have the TLA+ text judged alone");
        finding
            .notes
            .extend(notes(check, &[diagnostic], &spec.sources));
        let is_in_doubt = match finding.verdict {
            CheckVerdict::Ok | CheckVerdict::Bounded => false,
            CheckVerdict::Error => true,
            _ => (spec.defs.iter()).any(|def| def.module == *module && may_be_stub(spec, def)),
        };
        if is_in_doubt {
            (finding.verdict, finding.summary) = (CheckVerdict::ToolError, UNDECIDED.to_owned());
        }
    }
}

/// Whether a definition has one value, whatever its arguments and the state.
fn may_be_stub(spec: &Spec, def: &Def) -> bool {
    let reads_parameter =
        |expr: &Expr| matches!(&expr.kind, ExprKind::Local(id, _) if def.params.contains(id));
    !def.nested && def.level == Level::Constant && !spec.exprs.iter().any(reads_parameter)
}

fn read_spec(check: &Check) -> Result<Result<Spec, Rejection>> {
    let text = files::read_limited(&check.spec, MAX_MODULE_BYTES)?;
    let unreadable = RefCell::new(None);
    let load = |module: &str| {
        let name = format!("{module}.tla");
        let text = files::read_limited(&check.find(&name)?, MAX_MODULE_BYTES);
        Some(Source::new(
            name,
            text.map_err(|error| unreadable.replace(Some(error))).ok()?,
        ))
    };
    let spec = tla_syntax::analyze(&file_name(&check.spec), &text, &load);
    unreadable.into_inner().map_or(Ok(spec), Err)
}

fn read_config(check: &Check) -> Result<Result<Config, Rejection>> {
    let path = &check.config_path()?;
    Ok(tla_syntax::parse_config(
        &path.display().to_string(),
        &files::read_text(path)?,
    ))
}

fn options(check: &Check) -> Options {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut options = Options::default();
    // Each worker holds a copy of the model, so a count far beyond the cores only takes memory.
    options.workers = check.workers.get().min(4 * cores);
    options.max_states = check.max_states.unwrap_or(options.max_states);
    options.max_steps = check.max_steps.unwrap_or(options.max_steps);
    options.simulation = check.simulation;
    options
}

fn notes(check: &Check, diagnostics: &[Diagnostic], sources: &SourceMap) -> Vec<Note> {
    let note = |diagnostic: &Diagnostic| {
        let name = sources.file(diagnostic.span.file).name();
        let path = check.find(name).filter(|_| !name.ends_with(".cfg"));
        Note::new(
            diagnostic,
            sources,
            path.map_or(name.to_owned(), |it| it.display().to_string()),
        )
    };
    diagnostics.iter().map(note).collect()
}

fn refusal(check: &Check, rejection: &Rejection, verdict: CheckVerdict, summary: &str) -> Finding {
    let notes = notes(check, &rejection.diagnostics, &rejection.sources);
    if rejection.is_limit() {
        return Finding::new(CheckVerdict::ToolError, UNDECIDED, notes);
    }
    Finding::new(verdict, summary, notes)
}

fn conclude(check: &Check, outcome: Outcome, spec: &Spec, config: &Config) -> Finding {
    let note = |error: &tla_check::Error, severity, advice| {
        let (span, sources) = match (error.config_span(), error.span()) {
            (None, Some(span)) => (span, &spec.sources),
            (span, _) => (span.unwrap_or_default(), &config.sources),
        };
        let hints = [error.hint(), advice].into_iter().flatten();
        let diagnostic = Diagnostic {
            severity,
            hints: hints.map(str::to_owned).collect(),
            ..Diagnostic::error(span, error.message())
        };
        notes(check, &[diagnostic], sources)
    };
    let failure = |verdict, summary: &str, error, advice| {
        Finding::new(verdict, summary, note(error, Severity::Error, advice))
    };
    let violation = |verdict, kind: &str, Claim { name, span }: &Claim| {
        let diagnostic = Diagnostic::error(*span, format!("the {kind} `{name}` is violated"));
        let notes = notes(check, &[diagnostic], &spec.sources);
        Finding {
            property: Some(name.clone()),
            ..Finding::new(verdict, format!("The {kind} {name} is violated."), notes)
        }
    };
    let plain = |verdict, summary: &str| Finding::new(verdict, summary, Vec::new());
    let mut finding = match &outcome.verdict {
        Verdict::Ok => plain(CheckVerdict::Ok, NO_FAULT),
        Verdict::Bounded if check.simulation.is_some() => plain(CheckVerdict::Bounded, SIMULATED),
        Verdict::Bounded => plain(CheckVerdict::Bounded, STOPPED),
        Verdict::Deadlock => plain(CheckVerdict::Deadlock, DEADLOCK),
        Verdict::Invariant(claim) => violation(CheckVerdict::Invariant, "invariant", claim),
        Verdict::Liveness(claim) => violation(CheckVerdict::Liveness, "property", claim),
        Verdict::Assumption(error) => failure(CheckVerdict::Assumption, ASSUMPTION, error, None),
        Verdict::Error(error) => failure(CheckVerdict::Error, ERROR, error, None),
        Verdict::Undecided(error) => {
            let has_advice = error.reaches_files() || error.hint().is_some();
            let advice = (!has_advice).then_some("try `--engine tlc`");
            failure(CheckVerdict::ToolError, UNDECIDED, error, advice)
        }
    };
    let warnings = outcome.warnings.iter();
    (finding.notes).extend(warnings.flat_map(|it| note(it, Severity::Warning, None)));
    Finding {
        statistics: Some(outcome.statistics),
        trace: outcome.trace,
        printed: outcome.printed,
        ..finding
    }
}

fn progress() -> impl FnMut(&Statistics) {
    let (start, mut due) = (Instant::now(), PROGRESS_INTERVAL);
    move |statistics| {
        let elapsed = start.elapsed();
        if elapsed >= due {
            due = elapsed + PROGRESS_INTERVAL;
            eprintln!("After {} s. {}", elapsed.as_secs(), counts(statistics));
        }
    }
}
