//! Loads a module with all that it depends on, then resolves them, dependencies first.
//! As in SANY, every file is parsed before any name is looked up.

use crate::parser::{self, MAX_NESTING, ParsedFile};
use crate::resolve::Resolver;
use crate::{Diagnostic, FileId, LIBRARY, Loader, Name, Rejection, Source, SourceMap, Span, Spec};

/// Reads a module and all that it needs. The stem of `file_name` must be the module's name.
///
/// # Errors
/// Refuses what SANY refuses, and what exceeds a limit of this crate.
pub fn analyze(file_name: &str, text: &str, loader: &dyn Loader) -> Result<Spec, Rejection> {
    let (resolver, root) = resolve(Source::new(file_name, text), loader)?;
    if resolver.has_errors() {
        Err(resolver.into_rejection())
    } else {
        Ok(resolver.finish(&root))
    }
}

/// The resolver after the root module or the first faulty one, and the root module's name.
pub(crate) fn resolve(root: Source, loader: &dyn Loader) -> Result<(Resolver, String), Rejection> {
    let file = root.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let name = file
        .rsplit_once('.')
        .map_or(file, |(stem, _)| stem)
        .to_owned();
    let mut files = Files {
        loader,
        sources: SourceMap::default(),
        parsed: Vec::new(),
        words: Vec::new(),
        open: Vec::new(),
    };
    if let Err(error) = files.add(&name, root, false) {
        return Err(Rejection::new(files.sources, vec![error]));
    }
    let mut resolver = Resolver::new(files.sources);
    files
        .words
        .into_iter()
        .for_each(|word| resolver.intern_word(word));
    for (file, library) in &files.parsed {
        if !resolver.has_errors() {
            resolver.add_file(&file.module, *library);
        }
    }
    Ok((resolver, name))
}

struct Files<'a> {
    loader: &'a dyn Loader,
    sources: SourceMap,
    /// Dependencies first, each with whether it is built in.
    parsed: Vec<(ParsedFile, bool)>,
    words: Vec<Span>,
    /// The modules whose dependencies are being loaded.
    open: Vec<String>,
}

impl Files<'_> {
    fn add(&mut self, name: &str, source: Source, library: bool) -> Result<(), Diagnostic> {
        let id = self.sources.add(source);
        let mut file = parser::parse(id, self.sources.file(id).text())?;
        let header = &file.module.name;
        if header.text != name {
            let error = Diagnostic::error(
                header.span,
                format!(
                    "the module is named `{}`, but its file is named for `{name}`",
                    header.text
                ),
            );
            return Err(error.with_hint(format!(
                "rename the module to `{name}`, or the file to `{}.tla`",
                header.text
            )));
        }
        self.words.append(&mut file.words);
        self.open.push(name.to_owned());
        file.dependencies
            .iter()
            .try_for_each(|dependency| self.require(dependency))?;
        self.open.pop();
        self.parsed.push((file, library));
        Ok(())
    }

    fn require(&mut self, Name { text: name, span }: &Name) -> Result<(), Diagnostic> {
        if self
            .parsed
            .iter()
            .any(|(file, _)| file.module.name.text == *name)
        {
            return Ok(());
        }
        if let Some(first) = self.open.iter().position(|open| open == name) {
            let cycle = self.open[first..].join(" -> ");
            return Err(Diagnostic::error(
                *span,
                format!("modules depend on each other in a circle: {cycle} -> {name}"),
            ));
        }
        if self.open.len() > MAX_NESTING {
            return Err(Diagnostic::limit(
                *span,
                format!("modules depend on each other more than {MAX_NESTING} levels deep"),
            ));
        }
        if let Some(source) = self.loader.load(name) {
            return self.add(name, source, false);
        }
        match LIBRARY.iter().find(|module| module.name == name) {
            Some(module) => self.add(name, Source::new(format!("{name}.tla"), module.text), true),
            None => match appended_module(self.sources.file(FileId::default()), name) {
                Some(source) => self.add(name, source, false),
                None => Err(crate::library::missing(name, *span)),
            },
        }
    }
}

/// A module that follows the root module in the same file. Its lines keep their numbers.
fn appended_module(root: &Source, name: &str) -> Option<Source> {
    let lines = root.text().split_inclusive('\n');
    let header = lines
        .clone()
        .position(|line| line.starts_with('-') && crate::module_name(line) == Some(name))?;
    let text = std::iter::repeat_n("\n", header)
        .chain(lines.skip(header))
        .collect::<String>();
    Some(Source::new(root.name(), text))
}
