//! Reads a configuration file, which has TLA+'s tokens and a grammar of its own.
//! It accepts what TLC does, and says how to write the values that the format lacks.

use super::{Assignment, Config, ConfigValue, Meaning};
use crate::parser::{MAX_NESTING, invalid_token};
use crate::token::{Flaw, Kind, Token};
use crate::{Diagnostic, Name, Rejection, Severity, Source, Span, lexer};

const KEYWORDS: &[&str] = &[
    "SPECIFICATION",
    "INIT",
    "NEXT",
    "CONSTANT",
    "CONSTANTS",
    "INVARIANT",
    "INVARIANTS",
    "PROPERTY",
    "PROPERTIES",
    "CONSTRAINT",
    "CONSTRAINTS",
    "ACTION_CONSTRAINT",
    "ACTION_CONSTRAINTS",
    "SYMMETRY",
    "VIEW",
    "ALIAS",
    "POSTCONDITION",
    "POSTCONDITIONS",
    "CHECK_DEADLOCK",
    "_PERIODIC",
    "_RL_REWARD",
    "_POSSIBLE",
];

/// Reads the text of a `.cfg` file.
///
/// # Errors
/// Stops at the first thing that is not part of the format.
pub fn parse_config(file_name: &str, text: &str) -> Result<Config, Rejection> {
    let mut config = Config::default();
    let file = config.sources.add(Source::new(file_name, text));
    let mut tokens: Vec<_> = lexer::tokens(file, text, 0)
        .filter(|token| token.kind != Kind::Comment)
        .collect();
    // TLC takes the first text that is not a token for the end of the file.
    let invalid = tokens
        .iter()
        .position(|token| matches!(token.kind, Kind::Invalid(_)));
    let cut = invalid.and_then(|at| tokens.drain(at..).next());
    let end = text.trim_end().len();
    let end = cut.unwrap_or(Token {
        kind: Kind::End,
        span: Span::new(file, end, end),
        column: 0,
    });
    tokens.reverse();
    let mut parser = ConfigParser {
        text,
        tokens,
        end,
        last_taken: Span::default(),
        config,
    };
    match parser.sections() {
        Ok(()) => Ok(parser.finish()),
        Err(error) => Err(Rejection::new(parser.config.sources, vec![error])),
    }
}

struct ConfigParser<'a> {
    text: &'a str,
    /// The tokens still to be read, the next one last.
    tokens: Vec<Token>,
    end: Token,
    last_taken: Span,
    config: Config,
}

type Parsed<T> = Result<T, Diagnostic>;

impl<'a> ConfigParser<'a> {
    fn peek(&self) -> Token {
        self.tokens.last().copied().unwrap_or(self.end)
    }

    fn peek_text(&self) -> &'a str {
        &self.text[self.peek().span.range()]
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.peek().is(symbol);
        if is_next {
            self.take();
        }
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{symbol}`")))
        }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let Token { kind, span, .. } = self.peek();
        let error = match kind {
            Kind::Invalid(flaw) => return self.invalid(flaw),
            Kind::End => Diagnostic::error(
                span,
                format!("expected {wanted}, found the end of the file"),
            ),
            _ => Diagnostic::error(
                span,
                format!("expected {wanted}, found `{}`", self.peek_text()),
            ),
        };
        let example = match self.peek().symbol() {
            "<<" => "<<1, 2>>",
            ".." => "1..3",
            "-" => "-1",
            "[" | "|->" | ":>" => "[a |-> 1]",
            "==" => return error.with_hint("a constant is given its value with a single `=`"),
            "," => {
                return error
                    .with_hint("entries are separated by spaces or line breaks, without commas");
            }
            _ => return error,
        };
        error.with_hint(format!(
            "a configuration holds only natural numbers, strings, Booleans, model values and sets of these; \
             define `Value == {example}` in the module, and write `Name <- Value` here"
        ))
    }

    fn invalid(&self, flaw: Flaw) -> Diagnostic {
        invalid_token(self.end.span, flaw, &self.text[self.end.span.range()])
    }

    fn finish(mut self) -> Config {
        if let Kind::Invalid(flaw) = self.end.kind {
            let warning = Diagnostic {
                severity: Severity::Warning,
                ..self.invalid(flaw)
            };
            self.config
                .warnings
                .push(warning.with_hint("the rest of the file is ignored, as TLC ignores it"));
        }
        self.config
    }

    fn sections(&mut self) -> Parsed<()> {
        while !self.tokens.is_empty() {
            if !self.at_section_end() {
                return Err(
                    self.expected("a keyword such as `SPECIFICATION`, `CONSTANTS` or `INVARIANT`")
                );
            }
            let keyword = self.take();
            self.section(&keyword)?;
        }
        Ok(())
    }

    fn section(&mut self, keyword: &Name) -> Parsed<()> {
        match keyword.text.as_str() {
            "SPECIFICATION" => self.single(keyword, |config| &mut config.specification),
            "INIT" => self.single(keyword, |config| &mut config.init),
            "NEXT" => self.single(keyword, |config| &mut config.next),
            "SYMMETRY" => self.single(keyword, |config| &mut config.symmetry),
            "VIEW" => self.single(keyword, |config| &mut config.view),
            "ALIAS" => self.single(keyword, |config| &mut config.alias),
            "INVARIANT" | "INVARIANTS" => self.several(|config| &mut config.invariants),
            "PROPERTY" | "PROPERTIES" => self.several(|config| &mut config.properties),
            "CONSTRAINT" | "CONSTRAINTS" => self.several(|config| &mut config.constraints),
            "ACTION_CONSTRAINT" | "ACTION_CONSTRAINTS" => {
                self.several(|config| &mut config.action_constraints)
            }
            "POSTCONDITION" | "POSTCONDITIONS" => self.several(|config| &mut config.postconditions),
            "_POSSIBLE" => self.several(|config| &mut config.possible),
            "CONSTANT" | "CONSTANTS" => self.constants(),
            "CHECK_DEADLOCK" => self.check_deadlock(keyword),
            other => Err(Diagnostic::limit(
                keyword.span,
                format!("TLC's experimental `{other}` is not supported"),
            )),
        }
    }

    fn at_section_end(&self) -> bool {
        self.tokens.is_empty() || KEYWORDS.contains(&self.peek_text())
    }

    fn take(&mut self) -> Name {
        let token = self.tokens.pop().unwrap_or(self.end);
        self.last_taken = token.span;
        token.to_name(self.text)
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.peek().kind == Kind::Name && !self.at_section_end() {
            Ok(self.take())
        } else {
            Err(self.expected("a name"))
        }
    }

    /// TLC knows an operator symbol by one of its spellings only.
    fn name_or_symbol(&mut self) -> Parsed<Name> {
        match (self.peek().operator().map(|it| it.name()), self.peek_text()) {
            (None, _) => self.name(),
            (Some(standard), written) if standard == written => Ok(self.take()),
            (Some(standard), written) => Err(Diagnostic::error(
                self.peek().span,
                format!("in a configuration, `{written}` must be written `{standard}`"),
            )),
        }
    }

    fn single(&mut self, keyword: &Name, slot: fn(&mut Config) -> &mut Option<Name>) -> Parsed<()> {
        let name = self.name()?;
        slot(&mut self.config)
            .replace(name)
            .map_or(Ok(()), |_| Err(twice(keyword)))
    }

    fn several(&mut self, list: fn(&mut Config) -> &mut Vec<Name>) -> Parsed<()> {
        while !self.at_section_end() {
            let name = self.name()?;
            list(&mut self.config).push(name);
        }
        Ok(())
    }

    fn check_deadlock(&mut self, keyword: &Name) -> Parsed<()> {
        if !matches!(self.peek_text(), "TRUE" | "FALSE") {
            return Err(self.expected("`TRUE` or `FALSE`"));
        }
        let value = self.take().text == "TRUE";
        self.config
            .check_deadlock
            .replace(value)
            .map_or(Ok(()), |_| Err(twice(keyword)))
    }

    fn constants(&mut self) -> Parsed<()> {
        while !self.at_section_end() {
            let assignment = self.assignment()?;
            self.config.constants.push(assignment);
        }
        Ok(())
    }

    fn assignment(&mut self) -> Parsed<Assignment> {
        let name = self.target()?;
        let arguments = if self.eat("(") {
            Some(self.values(")", 0)?)
        } else {
            None
        };
        let is_override = arguments.is_none() && self.eat("<-");
        if !is_override && !self.eat("=") {
            return Err(self.expected("`=` or `<-`"));
        }
        let mut module = None;
        if self.eat("[") {
            module = Some(self.name()?);
            self.expect("]")?;
        }
        let meaning = match arguments {
            _ if is_override => Meaning::Override(self.name_or_symbol()?),
            Some(arguments) => Meaning::ValueAt(arguments, self.value(0)?),
            None => Meaning::Value(self.value(0)?),
        };
        let span = name.span.to(self.last_taken);
        Ok(Assignment {
            name,
            module,
            meaning,
            span,
        })
    }

    /// A name, an operator symbol that is given a meaning, or `Instance!Name`.
    fn target(&mut self) -> Parsed<Name> {
        let is_symbol = matches!(self.tokens[..], [.., sign, first] if first.operator().is_some() && sign.is("<-"));
        let mut name = if is_symbol {
            self.name_or_symbol()?
        } else {
            self.name()?
        };
        while self.eat("!") {
            let part = self.name()?;
            name = Name {
                text: format!("{}!{}", name.text, part.text),
                span: name.span.to(part.span),
            };
        }
        Ok(name)
    }

    fn values(&mut self, closer: &str, depth: usize) -> Parsed<Vec<ConfigValue>> {
        let mut values = vec![self.value(depth)?];
        while self.eat(",") {
            values.push(self.value(depth)?);
        }
        self.expect(closer)?;
        Ok(values)
    }

    fn value(&mut self, depth: usize) -> Parsed<ConfigValue> {
        let Token { kind, span, .. } = self.peek();
        if self.eat("{") {
            if depth == MAX_NESTING {
                return Err(Diagnostic::limit(
                    span,
                    format!("sets are nested more than {MAX_NESTING} levels deep"),
                ));
            }
            return Ok(ConfigValue::Set(if self.eat("}") {
                Vec::new()
            } else {
                self.values("}", depth + 1)?
            }));
        }
        let value = match (kind, self.peek_text()) {
            (Kind::Number, text) => match text.parse::<i32>() {
                Ok(number) => ConfigValue::Int(number.into()),
                Err(_) => {
                    return Err(self.expected(&format!("a decimal number up to {}", i32::MAX)));
                }
            },
            // TLC leaves the escapes of a configuration's strings as they are written.
            (Kind::String, text) => ConfigValue::String(self.intern(&text[1..text.len() - 1])),
            (_, text @ ("TRUE" | "FALSE")) => ConfigValue::Bool(text == "TRUE"),
            (_, text) if kind == Kind::Name || self.peek().is_reserved_word() => {
                ConfigValue::ModelValue(self.intern(text))
            }
            _ => return Err(self.expected("a value")),
        };
        self.take();
        Ok(value)
    }

    fn intern(&mut self, text: &str) -> String {
        if !self.config.strings.iter().any(|known| known == text) {
            self.config.strings.push(text.to_owned());
        }
        text.to_owned()
    }
}

fn twice(keyword: &Name) -> Diagnostic {
    Diagnostic::error(keyword.span, format!("`{}` is given twice", keyword.text))
}
