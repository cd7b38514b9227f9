//! The arguments that name a spec and its task.

use std::path::PathBuf;

use anyhow::Result;
use task::Task;

use crate::store::spec_file::SpecFile;
use crate::store::{Data, tasks};

#[derive(clap::Args)]
pub(crate) struct SpecArgs {
    /// A .tla file, or a model's reply that holds a module
    pub(crate) spec: PathBuf,
    /// The system that it models
    #[arg(long, value_name = "ID")]
    task: String,
    /// Its TLC configuration [default: the .cfg beside the spec, else the task's constants]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl SpecArgs {
    pub(crate) fn open(&self, data: &Data) -> Result<(Task, SpecFile)> {
        let task = tasks::load(data, &self.task)?;
        let file = SpecFile::read(&self.spec, self.config.as_deref(), task.module())?;
        Ok((task, file))
    }
}
