//! Writes a TLA+ module out of a binding's formulas and pieces of the spec, and keeps where each
//! line came from, so that no message points into a text that the user has never seen.

use board::Location;
use task::InputError;
use task::text::{applied, blank};
use task::yaml::Text;
use tla_syntax::{Def, Rejection, Span, Spec};

use super::file::{FILE, refusal};

#[derive(Default)]
pub(super) struct Module {
    name: &'static str,
    text: String,
    origins: Vec<Origin>,
    /// The name of each of the binding's formulas, and the line of this module that closes it.
    formulas: Vec<(String, u32)>,
}

struct Origin {
    /// The line of the binding that it serves.
    line: u32,
    /// The file and line of the spec that it repeats, column for column.
    copied: Option<(String, u32)>,
}

impl Module {
    pub(super) fn new(name: &'static str, heading: &str) -> Self {
        let mut module = Self {
            name,
            ..Self::default()
        };
        module.push(&format!("---- MODULE {name} ----\n{heading}"), 1);
        module
    }

    pub(super) fn text(&self) -> String {
        format!("{}====\n", self.text)
    }

    /// Adds lines that are all blamed on one line of the binding.
    pub(super) fn push(&mut self, text: &str, line: u32) {
        for content in text.lines() {
            self.add(content, Origin { line, copied: None });
        }
    }

    /// Defines `name` as a formula of the binding.
    pub(super) fn define(&mut self, name: &str, parameters: &[String], body: &Text) {
        self.push(&format!("{} == (", applied(name, parameters)), body.line);
        for (line, content) in (body.line..).zip(body.text.lines()) {
            self.push(&format!("  {content} "), line);
        }
        self.push(")", body.line);
        let closing = self.origins.len() as u32;
        self.formulas.push((name.to_owned(), closing));
    }

    /// Repeats a piece of the spec. It keeps its columns, so that its bullets still line up.
    pub(super) fn copy(&mut self, spec: &Spec, span: Span, line: u32) {
        let (file, start) = (spec.sources.file(span.file), spec.sources.start(span));
        let before = file
            .line(start.line)
            .chars()
            .take(start.column as usize - 1);
        let text = blank(before) + spec.sources.text(span);
        for (number, content) in (start.line..).zip(text.lines()) {
            let copied = Some((file.name().to_owned(), number));
            self.add(content, Origin { line, copied });
        }
    }

    /// Resolves the module, and refuses a formula that reaches outside its own parentheses.
    pub(super) fn analyze(
        &self,
        analyze: impl FnOnce(&str, &str) -> Result<Spec, Rejection>,
    ) -> Result<Spec, InputError> {
        let spec = analyze(&format!("{}.tla", self.name), &self.text()).map_err(|rejection| {
            let first = &crate::evidence::problems(&rejection)[0];
            let at = first.location.as_ref().and_then(|it| self.origin(it));
            refusal(at.map_or(1, |origin| origin.line), &first.message).with_hints(&first.hints)
        })?;
        for (name, closing) in &self.formulas {
            let def = spec.definition(name).map(|def| &spec[def]);
            if def.is_none_or(|def| spec.sources.end(def.span).line != *closing) {
                let line = self.origins[*closing as usize - 1].line;
                return Err(refusal(line, "this is more than one expression"));
            }
        }
        Ok(spec)
    }

    /// The place in the spec or in `binding` that a place in this module stands for.
    pub(super) fn trace_back(&self, location: Location, binding: &str) -> Location {
        match self.origin(&location) {
            None => location,
            Some(Origin {
                copied: Some((file, line)),
                ..
            }) => Location {
                file: file.clone(),
                line: *line,
                end_line: line + location.end_line - location.line,
                ..location
            },
            Some(origin) => whole_line(binding, origin.line),
        }
    }

    fn origin(&self, location: &Location) -> Option<&Origin> {
        let is_here = location.file.strip_suffix(".tla") == Some(self.name);
        let at = (location.line as usize).clamp(1, self.origins.len()) - 1;
        is_here.then(|| &self.origins[at])
    }

    fn add(&mut self, content: &str, origin: Origin) {
        self.text.push_str(content);
        self.text.push('\n');
        self.origins.push(origin);
    }
}

/// A formula that [`Module::define`] wrote, in the result of [`Module::analyze`].
pub(super) fn formula<'s>(spec: &'s Spec, name: &str) -> &'s Def {
    &spec[spec.definition(name).expect("checked by the analysis")]
}

/// A line of the binding, without its indentation.
pub(super) fn whole_line(binding: &str, line: u32) -> Location {
    let text = binding.lines().nth((line as usize).saturating_sub(1));
    let text = text.unwrap_or_default().trim_end();
    let width = |text: &str| text.chars().count() as u32;
    Location {
        file: FILE.to_owned(),
        line,
        column: width(text) - width(text.trim_start()) + 1,
        end_line: line,
        end_column: width(text) + 1,
    }
}
