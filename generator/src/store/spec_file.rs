//! Reads a spec that a user names on the command line, with its cfg and the modules beside it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use phases::{BINDING_FILE, Unbindable};
use task::{InputError, Submission, Task};

use crate::store::MAX_SPEC_BYTES;
use crate::store::files;

pub(crate) struct SpecFile {
    pub(crate) submission: Submission,
    /// The whole text, if the file was a model's reply rather than a module.
    pub(crate) reply: Option<String>,
    path: PathBuf,
    config_path: Option<PathBuf>,
    binding_path: Option<PathBuf>,
}

impl SpecFile {
    /// Anything but a `.tla` file is read as a reply, which should hold the module `module`. The cfg
    /// is the one named, else the one in the file's own fenced block, else the one beside the spec.
    pub(crate) fn read(path: &Path, config: Option<&Path>, module: &str) -> Result<Self> {
        let text = files::read_text(path)?;
        let is_module = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("tla"));
        let mut submission = match is_module {
            true => Submission::from_module_file(&text, module),
            false => Submission::from_reply(&text, module),
        };
        let is_reply = !is_module || submission.spec != text;
        let beside = Some(path.with_extension("cfg"));
        let beside = beside.filter(|beside| submission.config.is_none() && beside.is_file());
        let config_path = config.map(Path::to_owned).or(beside);
        if let Some(path) = &config_path {
            submission.set_config(&files::read_text(path)?);
        }
        // A larger spec is not parsed, here or by the scoring, which refuses it.
        if !is_reply && text.len() as u64 <= MAX_SPEC_BYTES {
            submission.gather_modules(|name| {
                let beside = path.with_file_name(format!("{name}.tla"));
                let read = || files::read_limited(&beside, MAX_SPEC_BYTES);
                files::is_file_as_spelt(&beside).then(read).transpose()
            })?;
        }
        Ok(Self {
            submission,
            reply: is_reply.then_some(text),
            path: path.to_owned(),
            config_path,
            binding_path: None,
        })
    }

    /// Takes the spec's binding from a file, unless that is refused. Whatever is wrong with the spec
    /// itself is left for scoring to report.
    pub(crate) fn bind(&mut self, path: &Path, task: &Task) -> Result<()> {
        self.submission.binding = Some(files::read_text(path)?);
        self.binding_path = Some(path.to_owned());
        if let Err(Unbindable::Refused(error)) = phases::review_binding(task, &self.submission) {
            let file = path.display().to_string();
            bail!(InputError { file, ..error });
        }
        Ok(())
    }

    /// What to call, in a message, the file that a report names.
    pub(crate) fn label(&self, file: &str) -> String {
        if let Some(path) = self.binding_path.as_ref().filter(|_| file == BINDING_FILE) {
            return path.display().to_string();
        }
        let inside = || format!("{file} in {}", self.path.display());
        match &self.config_path {
            Some(path) if file.ends_with(".cfg") => path.display().to_string(),
            _ if self.reply.is_some() || file.ends_with(".cfg") => inside(),
            _ if file == format!("{}.tla", self.submission.module()) => {
                self.path.display().to_string()
            }
            _ => self.path.with_file_name(file).display().to_string(),
        }
    }
}
