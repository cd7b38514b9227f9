//! What `check` does: one spec, with the files that lie around it, under either engine.

mod builtin;
mod request;
mod tlc;

use anyhow::{Result, ensure};
use phases::Tlc;

use crate::scoring::java::Jvm;
use crate::terminal::Finding;
pub(crate) use request::Check;

impl Check {
    pub(crate) fn run(&self, tlc: Option<&Tlc<Jvm>>) -> Result<Finding> {
        for folder in &self.library {
            let path = folder.display();
            ensure!(folder.is_dir(), "the library {path} is not a folder");
        }
        match tlc {
            Some(tlc) => tlc::examine(self, tlc),
            None => builtin::examine(self),
        }
    }
}
