//! The grammar of proofs and of `ASSUME ... PROVE`.
//! A step's level number, and not its indentation, says which proof it belongs to.

use super::{Parsed, Parser, fail};
use crate::ast::{Node, NodeKind, Proof, Step, StepKind, Usage};
use crate::token::Kind;
use crate::{Level, Name, Wanted};

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepLevel {
    Number(u64),
    /// `<*>`
    Same,
    /// `<+>`
    Deeper,
}

impl<'a> Parser<'a> {
    /// An expression or an `ASSUME ... PROVE`.
    pub(super) fn claim(&mut self) -> Parsed<Node> {
        if self.at_sequent(0) {
            self.nested(Self::sequent)
        } else {
            self.expression()
        }
    }

    fn at_sequent(&self, distance: usize) -> bool {
        matches!(self.ahead(distance).symbol(), "ASSUME" | "[]ASSUME")
    }

    fn sequent(&mut self) -> Parsed<Node> {
        let opener = self.bump()?;
        let boxed = opener.is("[]ASSUME");
        let mut clauses = self.list(Self::hypothesis)?;
        self.close(opener, if boxed { "[]PROVE" } else { "PROVE" })?;
        clauses.push(self.expression()?);
        Ok(self.node(opener.span, NodeKind::Sequent { boxed, clauses }))
    }

    fn hypothesis(&mut self) -> Parsed<Node> {
        let start = self.peek().span;
        if self.ahead(1).is("::") && self.at_sequent(2) {
            let name = self.name()?;
            self.bump()?;
            let body = Box::new(self.claim()?);
            return Ok(self.node(start, NodeKind::Label(name, Vec::new(), body)));
        }
        let is_new = self.eat("NEW")?;
        let keyword = self.peek();
        let level = match keyword.symbol() {
            "CONSTANT" => Some(Level::Constant),
            "VARIABLE" | "STATE" => Some(Level::State),
            "ACTION" => Some(Level::Action),
            "TEMPORAL" => Some(Level::Temporal),
            _ if is_new => None,
            _ => return self.claim(),
        };
        if level.is_some() {
            self.bump()?;
        }
        let level = level.unwrap_or_default();
        let signature = self.signature()?;
        if keyword.is("VARIABLE") && signature.arity > 0 {
            return fail(signature.name.span, "a variable takes no arguments");
        }
        let has_domain = level == Level::Constant && signature.arity == 0 && self.eat(r"\in")?;
        let domain = if has_domain {
            Some(Box::new(self.expression()?))
        } else {
            None
        };
        Ok(self.node(start, NodeKind::New(signature, level, domain)))
    }

    pub(super) fn optional_proof(&mut self) -> Parsed<Option<Proof>> {
        if !self.at_proof() {
            return Ok(None);
        }
        self.proof_levels.push(None);
        let proof = self.nested(Self::proof)?;
        self.proof_levels.pop();
        Ok(Some(proof))
    }

    fn at_proof(&self) -> bool {
        match (self.step_number(), self.proof_levels.last()) {
            (None, _) => matches!(self.peek().symbol(), "BY" | "PROOF" | "OBVIOUS" | "OMITTED"),
            (Some((StepLevel::Deeper, _)), _) | (_, None) => true,
            (Some((StepLevel::Number(level), _)), Some(&Some(current))) => level > current,
            _ => false,
        }
    }

    fn proof(&mut self) -> Parsed<Proof> {
        self.eat("PROOF")?;
        if self.at("BY") {
            return Ok(Proof::By(self.usage()?));
        }
        if self.eat("OBVIOUS")? || self.eat("OMITTED")? {
            return Ok(Proof::Trivial);
        }
        let mut steps: Vec<Step> = Vec::new();
        while !steps
            .last()
            .is_some_and(|step| matches!(step.kind, StepKind::Qed))
        {
            steps.push(self.step()?);
        }
        Ok(Proof::Steps(steps))
    }

    pub(super) fn usage(&mut self) -> Parsed<Usage> {
        let keyword = self.bump()?;
        let hide = keyword.is("HIDE");
        if !hide {
            self.eat("ONLY")?;
        }
        let mut modules = Vec::new();
        let facts = if self.at("DEF") {
            Vec::new()
        } else {
            self.references(&mut modules)?
        };
        let definitions = if self.eat("DEF")? {
            self.references(&mut modules)?
        } else {
            Vec::new()
        };
        Ok(Usage {
            hide,
            facts,
            definitions,
            modules,
            span: self.since(keyword.span),
        })
    }

    fn references(&mut self, modules: &mut Vec<Name>) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        self.list(|parser| {
            if parser.eat("MODULE")? {
                modules.push(parser.name()?);
            } else {
                nodes.push(parser.expression()?);
            }
            Ok(())
        })?;
        Ok(nodes)
    }

    /// The level of the next token, and what follows its `>`, if it is a step number.
    fn step_number(&self) -> Option<(StepLevel, &'a str)> {
        let token = Some(self.peek()).filter(|token| token.kind == Kind::Step)?;
        let (level, rest) = self.text_of(token)[1..].split_once('>')?;
        let level = match level {
            "*" => StepLevel::Same,
            "+" => StepLevel::Deeper,
            digits => StepLevel::Number(digits.parse().unwrap_or(u64::MAX)),
        };
        Some((level, rest))
    }

    pub(super) fn at_step_reference(&self) -> bool {
        self.step_number()
            .is_some_and(|(_, rest)| is_step_name(rest) && !rest.ends_with('.'))
    }

    pub(super) fn step_reference(&mut self) -> Parsed<Name> {
        let number = self.step_number();
        let span = self.bump()?.span;
        let (level, name) = match (number, self.proof_levels.iter().flatten().next_back()) {
            (Some((StepLevel::Number(level), name)), Some(_))
            | (Some((StepLevel::Same, name)), Some(&level)) => (level, name),
            _ => return fail(span, "this step number names no step of an enclosing proof"),
        };
        Ok(Name {
            text: format!("<{level}>{name}"),
            span,
        })
    }

    fn step(&mut self) -> Parsed<Step> {
        let Some((written, rest)) = self.step_number() else {
            return Err(self.expected(Wanted::Described(
                "a proof step, or the `QED` that ends the proof",
            )));
        };
        let start = self.bump()?.span;
        let Some(level) = self.settle_level(written) else {
            return fail(
                start,
                "this step's level does not fit the proof that it is in",
            );
        };
        let name = is_step_name(rest).then(|| Name {
            text: format!("<{level}>{}", rest.trim_end_matches('.')),
            span: start,
        });
        let kind = self.step_kind()?;
        let span = self.since(start);
        let takes_proof = matches!(
            kind,
            StepKind::Pick(..) | StepKind::Case(_) | StepKind::Assert { .. } | StepKind::Qed
        );
        if !takes_proof && self.at_proof() {
            return fail(span, "this kind of step takes no proof");
        }
        let implicit_level = !matches!(written, StepLevel::Number(_));
        Ok(Step {
            name,
            implicit_level,
            kind,
            proof: self.optional_proof()?,
            span,
        })
    }

    /// The level of the innermost proof, if a step written so may belong to it.
    fn settle_level(&mut self, written: StepLevel) -> Option<u64> {
        let (current, outer) = self.proof_levels.split_last_mut()?;
        let least = outer
            .last()
            .copied()
            .flatten()
            .map_or(0, |level| level.saturating_add(1));
        match (written, *current) {
            (StepLevel::Number(level), None) if level >= least => Some(*current.insert(level)),
            (StepLevel::Same | StepLevel::Deeper, None) => Some(*current.insert(least)),
            (StepLevel::Number(level), Some(settled)) if level == settled => Some(level),
            (StepLevel::Same, settled) => settled,
            _ => None,
        }
    }

    fn step_kind(&mut self) -> Parsed<StepKind> {
        Ok(if self.at("USE") || self.at("HIDE") {
            StepKind::Usage(self.usage()?)
        } else if self.at("INSTANCE") {
            StepKind::Instance(self.instance()?)
        } else if self.eat("DEFINE")? || self.peek().kind == Kind::DefinitionStart {
            self.define_step()?
        } else if self.eat("QED")? {
            StepKind::Qed
        } else if self.eat("HAVE")? {
            StepKind::Have(vec![self.expression()?])
        } else if self.eat("WITNESS")? {
            StepKind::Have(self.list(Self::expression)?)
        } else if self.eat("TAKE")? {
            StepKind::Take(self.binders()?)
        } else if self.eat("PICK")? {
            let binders = self.binders()?;
            self.expect(":")?;
            StepKind::Pick(binders, self.expression()?)
        } else if self.eat("CASE")? {
            StepKind::Case(self.expression()?)
        } else {
            StepKind::Assert {
                suffices: self.eat("SUFFICES")?,
                claim: self.claim()?,
            }
        })
    }

    fn define_step(&mut self) -> Parsed<StepKind> {
        let mut definitions = Vec::new();
        while self.at_definition() {
            definitions.push(self.definition()?);
        }
        if definitions.is_empty() {
            Err(self.expected_item())
        } else {
            Ok(StepKind::Define(definitions))
        }
    }
}

fn is_step_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
}
