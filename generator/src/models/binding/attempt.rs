//! Has a model write one YAML file: asks, checks the answer, and asks again with what was wrong.
//! Each reply is stored as it comes, so an errand that is taken up again pays for none twice.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use task::{InputError, Submission};

use super::journal::Journal;
use crate::models::providers::Model;
use crate::store::files::write_atomically;
use crate::store::sources;
use crate::terminal::exit::fault;

/// The most replies that one errand may ask for.
const CALLS: usize = 4;

pub(super) struct Errand<'a> {
    pub(super) model: &'a Model,
    pub(super) prompt: String,
    /// A key that the file must have, by which it is found in a reply.
    pub(super) key: &'static str,
    /// Where the prompt and the replies are kept.
    pub(super) folder: PathBuf,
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
    /// Makes it the submission's binding and writes it, if it is usable. Says whether it is.
    pub(crate) fn store(&self, submission: &mut Submission, path: &Path) -> Result<bool> {
        if self.is_usable {
            write_atomically(path, &self.text)?;
            submission.binding = Some(self.text.clone());
        }
        Ok(self.is_usable)
    }

    /// Adds a fault, with the line that it is about.
    pub(super) fn blame(&mut self, error: &InputError) {
        let line = error.line.and_then(|line| line.checked_sub(1));
        let line = line.and_then(|line| self.text.lines().nth(line as usize));
        let quote = line.map(|line| format!("\n  The line is: {}", line.trim()));
        (self.faults).push(format!("{error}{}", quote.unwrap_or_default()));
    }

    fn addendum(&self) -> String {
        let text = self.text.trim_end();
        let mut addendum = format!(
            "\n## Your previous attempt\n\n```yaml\n{text}\n```\n\n## What is wrong with it\n\n"
        );
        for fault in &self.faults {
            let _ = writeln!(addendum, "- {fault}");
        }
        addendum + "\nReply with the whole corrected block, as before.\n"
    }
}

impl Errand<'_> {
    /// The last usable attempt, or else the last of all. Only a provider's failure is an error.
    pub(super) fn run(&self, check: impl Fn(&str) -> Attempt) -> Result<Attempt> {
        let mut journal = self.journal()?;
        let mut attempts: Vec<Attempt> = Vec::new();
        while attempts.len() < CALLS {
            if attempts.len() == journal.calls.len() {
                if !self.model.has_budget(journal.spent()) {
                    break;
                }
                self.ask(&mut journal, attempts.last())?;
            }
            let reply = &journal.calls[attempts.len()].reply;
            let attempt = match reply.is_empty() {
                true => Attempt {
                    faults: vec!["the reply has no text".to_owned()],
                    ..Attempt::default()
                },
                false => check(&Submission::yaml_in_reply(reply, self.key)),
            };
            let is_repeat = attempts.last().is_some_and(|it| it.text == attempt.text);
            let is_final = attempt.faults.is_empty() || is_repeat || reply.is_empty();
            attempts.push(attempt);
            if is_final {
                break;
            }
        }
        let usable = attempts.iter().rfind(|attempt| attempt.is_usable);
        Ok(usable.or(attempts.last()).cloned().unwrap_or_default())
    }

    /// The replies so far. Those to another prompt, or of another model, do not count.
    fn journal(&self) -> Result<Journal> {
        let mut journal = Journal::read(&self.folder)?;
        let asked = format!("{}\n{}", self.model.profile.identity(), self.prompt);
        let hash = sources::sha256(asked.as_bytes());
        if journal.prompt_sha256 != hash {
            journal.prompt_sha256 = hash;
            journal.calls.clear();
            journal.failed = Default::default();
            write_atomically(&self.folder.join("prompt.md"), &self.prompt)?;
        }
        Ok(journal)
    }

    fn ask(&self, journal: &mut Journal, previous: Option<&Attempt>) -> Result<()> {
        let addendum = previous.map(Attempt::addendum).unwrap_or_default();
        let prompt = format!("{}{addendum}", self.prompt);
        let answer = self.model.ask(&prompt, journal.spent());
        journal.add(addendum, &self.model.profile, &answer);
        journal.write(&self.folder)?;
        answer.map(drop).map_err(fault)
    }
}
