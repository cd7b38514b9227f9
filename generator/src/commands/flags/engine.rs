//! The flags that choose who decides: the built-in engine, or the real SANY and TLC.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use phases::{Builtin, Engine, Tlc};

use crate::scoring::java::Jvm;
use crate::store::jar;

#[derive(Clone, clap::Args)]
pub(crate) struct EngineArgs {
    /// Who decides
    #[arg(long, value_enum, default_value = "builtin")]
    engine: Choice,
    /// The tla2tools.jar for `--engine tlc` [default: the one from `sysmobench setup`]
    #[arg(long, value_name = "JAR", env = "TLA2TOOLS_JAR")]
    tla_tools: Option<PathBuf>,
    /// Stop a run of SANY or TLC after this long, as a tool error
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    tlc_timeout: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Choice {
    /// The embedded engine
    Builtin,
    /// The real SANY and TLC, which need Java
    Tlc,
}

impl EngineArgs {
    pub(crate) fn open(&self) -> Result<Box<dyn Engine>> {
        Ok(match self.jvm()? {
            Some(jvm) => Box::new(Tlc::new(jvm.for_short_runs())),
            None => Box::new(Builtin),
        })
    }

    /// SANY and TLC, if they were asked for.
    pub(crate) fn tlc(&self) -> Result<Option<Tlc<Jvm>>> {
        Ok(self.jvm()?.map(Tlc::new))
    }

    fn jvm(&self) -> Result<Option<Jvm>> {
        if self.engine != Choice::Tlc {
            return Ok(None);
        }
        let installed = || jar::installed().ok().filter(|jar| jar.is_file());
        let jar = self.tla_tools.clone().or_else(installed).context(
            "`--engine tlc` needs tla2tools.jar: run `sysmobench setup`, pass --tla-tools, or set TLA2TOOLS_JAR",
        )?;
        Jvm::new(&jar, Duration::from_secs(self.tlc_timeout)).map(Some)
    }
}
