//! The flag that names `models.yaml`.

use std::path::PathBuf;

use anyhow::Result;

use crate::models::providers::Models;

#[derive(clap::Args)]
pub(crate) struct ModelsArgs {
    /// The models and agents that can be asked [default: models.yaml, else config/models.yaml]
    #[arg(long, value_name = "FILE")]
    models_file: Option<PathBuf>,
}

impl ModelsArgs {
    pub(crate) fn open(&self) -> Result<Models> {
        Models::open(self.models_file.as_deref())
    }
}
