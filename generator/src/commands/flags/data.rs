//! The flag that names the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::store::Data;

#[derive(clap::Args)]
pub(crate) struct DataArgs {
    /// Your systems, submissions and published tables, laid over the built-in ones [default: ./data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataArgs {
    /// For a command that reads. A folder that is named must exist, so that a typo is noticed.
    pub(crate) fn open(&self) -> Result<Data> {
        if let Some(path) = &self.data {
            ensure!(
                path.exists(),
                "the data folder {} does not exist",
                path.display()
            );
        }
        self.open_for_adding()
    }

    /// For a command that adds to the folder, which comes into being with the first write.
    pub(crate) fn open_for_adding(&self) -> Result<Data> {
        Data::open(self.data.as_deref().unwrap_or(Path::new("data")))
    }
}
