//! What is scored: a module's text, with its cfg and the modules that it needs.

mod reply;

use std::collections::BTreeMap;

use tla_syntax::{Rejection, Source, Spec};

/// A spec to score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    pub spec: String,
    pub config: Option<String>,
    /// The text of its binding, if it is not written in the contract's vocabulary.
    pub binding: Option<String>,
    /// Other modules that the spec extends or instantiates, by name. Library modules need not be here.
    pub modules: BTreeMap<String, String>,
}

impl Submission {
    pub fn new(spec: impl Into<String>, config: Option<String>) -> Self {
        Self {
            spec: spec.into(),
            config,
            binding: None,
            modules: BTreeMap::new(),
        }
    }

    /// The name in the module's header. A spec is judged as if its file had this name.
    pub fn module(&self) -> &str {
        tla_syntax::module_name(&self.spec).unwrap_or("spec")
    }

    /// The text of the file that a report names.
    pub fn file(&self, name: &str) -> Option<&str> {
        match name.rsplit_once('.')? {
            (_, "cfg") => self.config.as_deref(),
            (_, "yaml") => self.binding.as_deref(),
            (module, _) if module == self.module() => Some(&self.spec),
            (module, _) => self.modules.get(module).map(String::as_str),
        }
    }

    /// The modules, by their file names.
    pub fn files(&self) -> BTreeMap<String, String> {
        let others = self
            .modules
            .iter()
            .map(|(name, text)| (name.as_str(), text));
        let all = others.chain([(self.module(), &self.spec)]);
        all.map(|(name, text)| (format!("{name}.tla"), text.clone()))
            .collect()
    }

    pub fn analyze(&self) -> Result<Spec, Rejection> {
        let load = |module: &str| {
            let text = self.modules.get(module)?;
            Some(Source::new(format!("{module}.tla"), text))
        };
        tla_syntax::analyze(&format!("{}.tla", self.module()), &self.spec, &load)
    }
}
