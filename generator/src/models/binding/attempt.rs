//! Has a model write one YAML file, and tells it what the checks say of each attempt.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use task::{InputError, Submission};

use crate::models::conversation::{Topic, converse};
use crate::models::journal::{self, Call, Journal};
use crate::models::providers::Model;
use crate::store::files::write_atomically;
use crate::store::sources;
use crate::terminal::exit::fault;

/// A YAML file to ask for.
pub(super) struct YamlRequest<'a> {
    pub(super) prompt: String,
    /// A key that the file must have, by which it is found in a reply.
    pub(super) key: &'static str,
    pub(super) check: &'a dyn Fn(&str) -> Attempt,
    /// The answers so far.
    pub(super) attempts: Vec<Attempt>,
}

/// One answer, as it would be stored, and what the checks say of it.
#[derive(Clone, Default)]
pub(crate) struct Attempt {
    pub(crate) text: String,
    pub(crate) faults: Vec<String>,
    /// Whether a spec can be scored through it in spite of its faults.
    pub(crate) is_usable: bool,
}

impl Attempt {
    /// Adds a fault, with the line that it is about.
    pub(super) fn blame(&mut self, error: &InputError) {
        let line = error.line.and_then(|line| line.checked_sub(1));
        let line = line.and_then(|line| self.text.lines().nth(line as usize));
        let quote = line.map(|line| format!("\n  The line is: {}", line.trim()));
        (self.faults).push(format!("{error}{}", quote.unwrap_or_default()));
    }

    fn addendum(&self) -> String {
        let block = task::fenced("yaml", self.text.trim_end());
        let mut addendum =
            format!("\n## Your previous attempt\n\n{block}\n## What is wrong with it\n\n");
        for fault in &self.faults {
            let _ = writeln!(addendum, "- {fault}");
        }
        addendum + "\nReply with the whole corrected block, as before.\n"
    }
}

impl YamlRequest<'_> {
    /// The last usable attempt, or else the last of all. Only a provider's failure is an error.
    /// The prompt and the replies are kept in `folder`.
    pub(super) fn send(mut self, model: &Model, folder: &Path) -> Result<Attempt> {
        let mut journal = Journal::open(folder.join(journal::FILE))?;
        let asked = format!("{}\n{}", model.profile.identity(), self.prompt);
        let hash = sources::sha256(asked.as_bytes());
        // Replies to another prompt, or of another model, do not count.
        if journal.prompt_sha256 != hash {
            journal.prompt_sha256 = hash;
            journal.calls.clear();
            journal.failed = Default::default();
            write_atomically(&folder.join("prompt.md"), &self.prompt)?;
        }
        if let Some(failure) = converse(&mut self, model, &mut journal)? {
            return Err(fault(failure));
        }
        let usable = self.attempts.iter().rfind(|attempt| attempt.is_usable);
        Ok(usable.or(self.attempts.last()).cloned().unwrap_or_default())
    }
}

impl Topic for YamlRequest<'_> {
    fn max_replies(&self) -> usize {
        4
    }

    fn opening(&self) -> String {
        self.prompt.clone()
    }

    fn next_addendum(&mut self) -> Option<String> {
        match &self.attempts[..] {
            [] => Some(String::new()),
            [.., before, last] if before.text == last.text => None,
            [.., last] => (!last.faults.is_empty()).then(|| last.addendum()),
        }
    }

    fn receive(&mut self, call: &Call) {
        self.attempts.push(match call.missing() {
            Some(reason) => Attempt {
                faults: vec![format!("the reply has no text: {reason}")],
                ..Attempt::default()
            },
            None => (self.check)(&Submission::yaml_in_reply(&call.reply, self.key)),
        });
    }
}
