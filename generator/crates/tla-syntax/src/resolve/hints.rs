//! Explains a name that is not in scope, or is given the wrong number of arguments.
//! The likeliest cause comes first: order of definition, a missing `EXTENDS`, a habit, a typo.

use super::scope::Meaning;
use super::{Resolver, count};
use crate::{Diagnostic, Name, library};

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
        let mut error = Diagnostic::error(
            name.span,
            format!("`{}` is not defined", shown.trim_end_matches('.')),
        );
        if self.unknown.len() > MAX_HINTED_NAMES {
            return error;
        }
        if self.module.open_definitions.iter().any(|open| open == text) {
            let params = if arity == 0 {
                String::new()
            } else {
                format!("({})", vec!["_"; arity].join(", "))
            };
            error.message = format!("`{text}` is used in its own definition");
            return error.with_hint(format!(
                "write `RECURSIVE {text}{params}` before the definition"
            ));
        }
        if let Some(later) = self
            .module
            .introduced
            .iter()
            .find(|later| later.text == text && later.span > name.span)
        {
            error.message = format!("`{text}` is used before it is defined");
            return error.with_hint(format!(
                "it is introduced {}; move that above its first use",
                self.place(later.span, name.span)
            ));
        }
        error.with_hint(self.remedy(text, arity))
    }

    fn remedy(&self, text: &str, arity: usize) -> String {
        if let Some(hint) = borrowed(text) {
            return hint.to_owned();
        }
        if let Some(module) = library::home_of(text) {
            return format!("add `{module}` to `EXTENDS`");
        }
        if let Some((prefix, _)) = text.split_once('!')
            && self.lookup(prefix).is_none()
        {
            return format!(
                "`{prefix}` is not an instance; the names of an extended module take no prefix"
            );
        }
        self.similar_name(text).unwrap_or_else(|| match arity {
            0 => "declare it with `CONSTANT` or `VARIABLE`, bind it or define it; a string takes double quotes".to_owned(),
            _ => "no built-in module has it, so define it above its first use".to_owned(),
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
        (distance <= text.len() / 4)
            .then(|| format!("`{name}` is in scope; is that what you meant?"))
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
        let given_text = if given == 0 {
            "none".to_owned()
        } else {
            given.to_string()
        };
        let error = Diagnostic::error(
            name.span,
            format!(
                "`{text}` takes {}, but is given {given_text}",
                count(taken, "argument")
            ),
        );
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
                    self.place(def.name_span, name.span)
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
