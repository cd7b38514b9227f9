//! The ways of asking for a spec: what the model is shown, and what it is told of its faults.

use std::path::Path;

use anyhow::{Result, ensure};
use phases::Phase;
use task::{Material, SOURCE_PLACEHOLDER, Task};

use crate::store::Data;
use crate::store::sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub(crate) enum Method {
    /// Shows the source; up to three calls, with the syntax errors of the last
    DirectCall,
    /// Shows the source; up to four calls, with the syntax and run-time errors of the last
    AgentBased,
    /// As direct_call, but shows example traces and no source
    TraceBased,
    /// As direct_call, but shows neither source nor traces
    NoSource,
}

/// A task's prompt under one method.
pub(crate) struct Prompt {
    pub(super) method: Method,
    /// What is stored: the text with a placeholder for the source.
    pub(super) template: String,
    source: Option<String>,
    pub(super) source_sha256: Option<String>,
}

impl Method {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::DirectCall => "direct_call",
            Self::AgentBased => "agent_based",
            Self::TraceBased => "trace_based",
            Self::NoSource => "no_source",
        }
    }

    /// The most replies that one run may ask for.
    pub(crate) fn calls(self) -> usize {
        if self == Self::AgentBased { 4 } else { 3 }
    }

    /// The last phase whose faults are fed back. P3 and P4 never are: they are the exam.
    pub(super) fn checked_up_to(self) -> Phase {
        match self {
            Self::AgentBased => Phase::Runtime,
            _ => Phase::Syntax,
        }
    }

    pub(crate) fn shows_source(self) -> bool {
        self.material() == Material::Source
    }

    /// What it shows of the system.
    pub(crate) fn material(self) -> Material {
        match self {
            Self::DirectCall | Self::AgentBased => Material::Source,
            Self::TraceBased => Material::ExampleTraces,
            Self::NoSource => Material::Nothing,
        }
    }
}

impl From<Method> for board::Method {
    fn from(method: Method) -> Self {
        method.name().to_owned().into()
    }
}

impl Prompt {
    /// `checkout` holds the system's source, or a folder with it that is named after the system.
    /// `only` picks one of the task's source files.
    pub(crate) fn new(
        task: &Task,
        method: Method,
        data: &Data,
        checkout: Option<&Path>,
        only: Option<&str>,
    ) -> Result<Self> {
        ensure!(
            method != Method::TraceBased || task.has_examples(),
            "{} has no traces in examples/ for `trace_based` to show",
            data.system_origin(task.id())
        );
        let mut prompt = Self {
            method,
            template: task.prompt_template(method.material()),
            source: None,
            source_sha256: None,
        };
        if method.shows_source() {
            let files = sources::chosen(task, only)?;
            let own = checkout.map(|folder| folder.join(task.system_id()));
            let own = own.filter(|own| files.iter().all(|file| own.join(&file.path).exists()));
            let folder = own.as_deref().or(checkout);
            prompt.source = Some(sources::section(task, files, data, folder)?);
            prompt.source_sha256 = Some(sources::hash(files));
        }
        Ok(prompt)
    }

    /// What is sent.
    pub(crate) fn text(&self) -> String {
        match &self.source {
            Some(source) => self.template.replacen(SOURCE_PLACEHOLDER, source, 1),
            None => self.template.clone(),
        }
    }

    pub(super) fn sha256(&self) -> String {
        sources::sha256(self.text().as_bytes())
    }
}
