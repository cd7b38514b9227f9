//! What is scored: a module, with its cfg, its binding and the helper modules that it needs. The
//! command line, the data folder, the pages and the playground all hold it in this one shape.

mod markdown;
mod modules;
mod reply;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tla_syntax::{Rejection, Source, Spec};

pub use self::markdown::fenced;

/// The name of a binding's file, beside the spec.
pub const BINDING_FILE: &str = "binding.yaml";

/// A spec to score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub spec: String,
    #[serde(default, with = "empty_if_none")]
    pub config: Option<String>,
    /// The text of its binding, if it is not written in the contract's vocabulary.
    #[serde(default, with = "empty_if_none")]
    pub binding: Option<String>,
    /// Other modules that the spec extends or instantiates, by name. Library modules need not be here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub modules: BTreeMap<String, String>,
}

impl Submission {
    pub fn new(spec: impl Into<String>, config: Option<String>) -> Self {
        Self {
            spec: spec.into(),
            config,
            ..Self::default()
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
        let files = self.named_files(self.module());
        let modules = files.filter(|(name, _)| name.ends_with(".tla"));
        modules
            .map(|(name, text)| (name, text.to_owned()))
            .collect()
    }

    /// The spec and its cfg, as a reply would have them.
    pub fn in_fences(&self) -> String {
        let mut text = fenced("tla", self.spec.trim_end()) + "\n";
        // A reply without a module is the spec as a whole, so its cfg is there already.
        let is_whole_reply = tla_syntax::module_name(&self.spec).is_none();
        if let Some(config) = &self.config
            && !(is_whole_reply && self.spec.contains(config.trim()))
        {
            text += &(fenced("cfg", config.trim_end()) + "\n");
        }
        text
    }

    /// Each text with the name of its file in a folder, where the spec and its cfg are named `stem`.
    pub fn named_files(&self, stem: &str) -> impl Iterator<Item = (String, &str)> + use<'_> {
        let helpers = self.modules.iter();
        let helpers = helpers.map(|(name, text)| (format!("{name}.tla"), Some(text)));
        let own = [
            (format!("{stem}.tla"), Some(&self.spec)),
            (format!("{stem}.cfg"), self.config.as_ref()),
            (BINDING_FILE.to_owned(), self.binding.as_ref()),
        ];
        let all = helpers.chain(own);
        all.filter_map(|(name, text)| Some((name, text?.as_str())))
    }

    /// Reads back what [`Self::named_files`] lists, if there is a spec. `read` gives the text of a
    /// file by its name, if there is such a file.
    pub fn from_folder<E>(
        stem: &str,
        read: impl Fn(&str) -> Result<Option<String>, E>,
    ) -> Result<Option<Self>, E> {
        let Some(spec) = read(&format!("{stem}.tla"))? else {
            return Ok(None);
        };
        let mut submission = Self::new(spec, read(&format!("{stem}.cfg"))?);
        submission.binding = read(BINDING_FILE)?;
        submission.gather_modules(|name| read(&format!("{name}.tla")))?;
        Ok(Some(submission))
    }

    /// Makes the helper modules those that the spec needs, directly or through one another, and
    /// that `find` has the text of.
    pub fn gather_modules<E>(
        &mut self,
        find: impl FnMut(&str) -> Result<Option<String>, E>,
    ) -> Result<(), E> {
        self.modules = modules::needed_by(&self.spec, find)?;
        Ok(())
    }

    /// Keeps, of its own helper modules and then these, the ones that the spec needs.
    pub fn choose_modules(&mut self, mut offered: BTreeMap<String, String>) {
        offered.append(&mut self.modules);
        let find = |name: &str| Ok::<_, std::convert::Infallible>(offered.remove(name));
        let Ok(()) = self.gather_modules(find);
    }

    /// Takes in the texts of some `.tla` files. The last that no other module needs becomes the
    /// spec, and those that the spec needs become its helpers.
    pub fn add_modules(&mut self, mut texts: Vec<String>) {
        let all = texts
            .iter()
            .chain([&self.spec])
            .chain(self.modules.values());
        let needed: Vec<_> = all.flat_map(|text| modules::imports(text)).collect();
        let name = |text: &str| tla_syntax::module_name(text).map(str::to_owned);
        // A reply may start with the very helper that its spec needs.
        let is_helper = |text: &str| {
            name(text)
                .is_some_and(|it| needed.contains(&it) && !modules::imports(text).contains(&it))
        };
        if let Some(root) = texts.iter().rposition(|text| !is_helper(text)) {
            let former = std::mem::replace(&mut self.spec, texts.remove(root));
            texts.insert(0, former);
        }
        let named = texts
            .into_iter()
            .filter_map(|text| Some((name(&text)?, text)));
        self.modules.extend(named);
        self.choose_modules(BTreeMap::new());
    }

    pub fn analyze(&self) -> Result<Spec, Rejection> {
        let load = |module: &str| {
            let text = self.modules.get(module)?;
            Some(Source::new(format!("{module}.tla"), text))
        };
        tla_syntax::analyze(&format!("{}.tla", self.module()), &self.spec, &load)
    }
}

/// In JSON, as in a text field, a file that is not there is empty.
mod empty_if_none {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(
        text: &Option<String>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.serialize_str(text.as_deref().unwrap_or_default())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<String>, D::Error> {
        Ok(Some(String::deserialize(from)?).filter(|text| !text.trim().is_empty()))
    }
}
