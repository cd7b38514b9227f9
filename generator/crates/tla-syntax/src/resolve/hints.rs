//! Explains a name that is not in scope, or is given the wrong number of arguments.
//! The likeliest cause comes first: order of definition, a missing `EXTENDS`, a habit, a typo.

use super::Resolver;
use super::scope::Meaning;
use crate::{Diagnostic, DiagnosticKind, Name, Suggestion, library};

/// Hints cost a search of the whole scope, and nobody reads this many.
const MAX_HINTED_NAMES: usize = 100;

/// Comparing two names takes the product of their lengths.
const MAX_COMPARED_LENGTH: usize = 64;

impl Resolver {
    pub(super) fn undefined(&mut self, name: &Name, arity: usize) -> Diagnostic {
        self.unknown.push((name.text.clone(), arity));
        let text = name.text.as_str();
        let shown = if text.contains('!') || text == "-." {
            text
        } else {
            self.spec.sources.text(name.span)
        };
        let kind = DiagnosticKind::Undefined(shown.trim_end_matches('.').to_owned());
        let error = Diagnostic::new(name.span, kind);
        if self.unknown.len() > MAX_HINTED_NAMES {
            return error;
        }
        if self.module.open_definitions.iter().any(|open| open == text) {
            let params = if arity == 0 {
                String::new()
            } else {
                format!("({})", vec!["_"; arity].join(", "))
            };
            let kind = DiagnosticKind::UsedInOwnDefinition {
                name: text.to_owned(),
                arguments: arity,
            };
            return Diagnostic::new(name.span, kind).with_hint(format!(
                "write `RECURSIVE {text}{params}` before the definition"
            ));
        }
        if let Some(later) = self
            .module
            .introduced
            .iter()
            .find(|later| later.text == text && later.span > name.span)
        {
            let kind = DiagnosticKind::UsedTooEarly(text.to_owned());
            return Diagnostic::new(name.span, kind).with_hint(format!(
                "it is introduced {}; move that above its first use",
                self.place(later.span, name.span)
            ));
        }
        self.with_remedy(error, text, arity)
    }

    fn with_remedy(&self, error: Diagnostic, text: &str, arity: usize) -> Diagnostic {
        if let Some(hint) = borrowed(text) {
            return error.with_hint(hint);
        }
        if let Some(module) = library::home_of(text) {
            return error.suggesting(Suggestion::Extend(module));
        }
        if let Some((prefix, _)) = text.split_once('!')
            && self.lookup(prefix).is_none()
        {
            return error.with_hint(format!(
                "`{prefix}` is not an instance; the names of an extended module take no prefix"
            ));
        }
        if let Some(name) = self.similar_name(text) {
            return error.suggesting(Suggestion::Rename(name));
        }
        error.with_hint(match arity {
            0 => "declare it with `CONSTANT` or `VARIABLE`, bind it or define it; a string takes double quotes",
            _ => "no built-in module has it, so define it above its first use",
        })
    }

    fn similar_name(&self, text: &str) -> Option<String> {
        let names = self.frames.iter().flat_map(|frame| frame.names.keys());
        let names = names.filter(|name| {
            name.starts_with(char::is_alphabetic)
                && name.len().max(text.len()) <= MAX_COMPARED_LENGTH
        });
        let lowercase = text.to_lowercase();
        let distances = names.map(|name| {
            (
                strsim::damerau_levenshtein(&name.to_lowercase(), &lowercase),
                name,
            )
        });
        let (distance, name) = distances.min()?;
        (distance <= text.len() / 4).then(|| name.clone())
    }

    pub(super) fn wrong_argument_count(
        &self,
        name: &Name,
        meaning: &Meaning,
        given: usize,
    ) -> Diagnostic {
        let text = &name.text;
        let taken = self.arities(meaning).len();
        if given == 0 && !text.starts_with(|first: char| first.is_alphanumeric() || first == '_') {
            return Diagnostic::error(
                name.span,
                format!("`{}` lacks an operand", self.spec.sources.text(name.span)),
            );
        }
        let library = match meaning {
            Meaning::Def(target) => Some(&self.spec[target.def]).filter(|def| def.library),
            _ => None,
        };
        let kind = DiagnosticKind::ArgumentCount {
            name: text.clone(),
            taken,
            given,
            library: library.map(|def| def.module.clone()),
        };
        let error = Diagnostic::new(name.span, kind);
        match meaning {
            _ if taken == 0 => error.with_hint(format!(
                "a function is applied with square brackets: `{text}[x]`"
            )),
            Meaning::Def(target) => {
                let def = &self.spec[target.def];
                let params: Vec<_> = def
                    .params
                    .iter()
                    .map(|&param| self.spec[param].name.as_str())
                    .collect();
                let origin = if def.library {
                    format!("in {}", def.module)
                } else {
                    self.place(def.name_span, name.span).to_string()
                };
                error.with_hint(format!(
                    "it is defined {origin} as `{}({})`",
                    def.name,
                    params.join(", ")
                ))
            }
            _ => error,
        }
    }
}

fn borrowed(name: &str) -> Option<&'static str> {
    Some(match name {
        "true" | "false" | "True" | "False" => "the Boolean values are `TRUE` and `FALSE`",
        "Bool" | "BOOL" | "Boolean" | "bool" => "the set of Boolean values is `BOOLEAN`",
        "String" | "string" => "the set of strings is `STRING`",
        "NULL" | "Null" | "null" | "NIL" | "Nil" | "nil" | "None" | "NONE" => {
            "TLA+ has no null: declare a `CONSTANT` with this name, or use a string"
        }
        "&&" => r"conjunction is written `/\`",
        "&" => r"conjunction is written `/\`; for the bitwise operator, add `Bitwise` to `EXTENDS`",
        "|" => {
            r"a set is filtered with `:`, and disjunction is `\/`; for the bitwise operator, add `Bitwise` to `EXTENDS`"
        }
        "||" => r"disjunction is written `\/`",
        ":=" => "a variable's next value is given by `x' = value`",
        "//" => r"a comment starts with `\*`, and integer division is `\div`",
        "/" => r"integer division is `\div`",
        "++" => r"sequences are joined by `\o`",
        "**" => "a power is written `a ^ b`",
        r"\subset" => r"the built-in subset relation is `\subseteq`",
        _ => return None,
    })
}
