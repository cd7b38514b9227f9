//! Asks a model for what the rules left. Its replies go into the run's `repair_calls.json`.

use anyhow::{Result, anyhow};
use repair::Repair;

use crate::models::conversation::{Topic, converse};
use crate::models::journal::{Call, Journal};
use crate::models::providers::Model;
use crate::store::StoredRun;
use crate::terminal::exit::fault;

struct Mending<'a, 't> {
    repair: &'a mut Repair<'t>,
    model: &'a Model,
    afresh: bool,
    /// Why the last reply held no answer.
    missing: Option<&'static str>,
}

/// Offers the model's replies to `repair` until it is complete. Stored ones come first, unless
/// the model is to be asked `afresh`.
pub(super) fn ask(model: &Model, repair: &mut Repair, run: &StoredRun, afresh: bool) -> Result<()> {
    let mut journal = Journal::open(run.folder()?.join("repair_calls.json"))?;
    let mut mending = Mending {
        repair,
        model,
        afresh,
        missing: None,
    };
    if let Some(failure) = converse(&mut mending, model, &mut journal)? {
        return Err(fault(failure));
    }
    mending
        .missing
        .map_or(Ok(()), |reason| Err(fault(anyhow!(reason))))
}

impl Topic for Mending<'_, '_> {
    fn max_replies(&self) -> usize {
        3
    }

    /// The spec differs from one prompt to the next, so each is stored whole.
    fn opening(&self) -> String {
        String::new()
    }

    fn next_addendum(&mut self) -> Option<String> {
        (!self.repair.is_complete()).then(|| self.repair.prompt())
    }

    fn reuses(&self, stored: &Call, addendum: &str) -> bool {
        !self.afresh
            && stored.confined == self.model.is_confined()
            && stored.addendum == addendum
            && stored.model == self.model.profile.identity()
            && self.model.profile.has_settings(&stored.settings)
    }

    fn receive(&mut self, call: &Call) {
        self.missing = call.missing();
        if self.missing.is_none() {
            self.repair.offer(&call.reply, &call.model);
        }
    }
}
