//! The grammar of modules: declarations, definitions and instances.
//! `LET` and proofs reuse the rules for definitions.

use super::{Parsed, Parser};
use crate::ast::{Body, Definition, Instance, Item, Module, Node, Signature, Statement};
use crate::operator::Fixity;
use crate::token::{Kind, MODULE_END, MODULE_START, SEPARATOR};
use crate::{Name, Wanted};

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Parsed<Module> {
        let outer_modules = self.inner_modules.len();
        self.expect(MODULE_START)?;
        let name = self.word()?;
        self.expect(SEPARATOR)?;
        let extends = if self.eat("EXTENDS")? {
            self.list(Self::module_reference)?
        } else {
            Vec::new()
        };
        let mut items = Vec::new();
        while !self.eat(MODULE_END)? {
            if !self.eat(SEPARATOR)? {
                items.push(self.item()?);
            }
        }
        self.inner_modules.truncate(outer_modules);
        self.inner_modules.push(name.text.clone());
        Ok(Module {
            name,
            extends,
            items,
        })
    }

    fn module_reference(&mut self) -> Parsed<Name> {
        let name = self.word()?;
        if !self.inner_modules.contains(&name.text) {
            self.dependencies.push(name.clone());
        }
        Ok(name)
    }

    fn item(&mut self) -> Parsed<Item> {
        Ok(match self.peek().symbol() {
            "VARIABLE" => Item::Variables(self.declarations(Self::name)?),
            "CONSTANT" => Item::Constants(self.declarations(Self::signature)?),
            "RECURSIVE" => Item::Recursive(self.declarations(Self::signature)?),
            "LOCAL" | "INSTANCE" if self.at("INSTANCE") || self.ahead(1).is("INSTANCE") => {
                Item::Instance {
                    local: self.eat("LOCAL")?,
                    instance: self.instance()?,
                }
            }
            "AXIOM" if self.text_of(self.peek()) == "AXIOM" => {
                Item::Axiom(self.statement(Self::expression)?)
            }
            "ASSUME" | "AXIOM" => Item::Assume(self.statement(Self::expression)?),
            "THEOREM" | "LEMMA" => {
                Item::Theorem(self.statement(Self::claim)?, self.optional_proof()?)
            }
            "USE" | "HIDE" if !self.ahead(1).is("ONLY") => Item::Usage(self.usage()?),
            MODULE_START => Item::Module(self.nested(Self::module)?),
            _ if self.at_definition() => Item::Definition(self.definition()?),
            _ => return Err(self.expected_item()),
        })
    }

    /// A keyword and the list that follows it.
    pub(super) fn declarations<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.bump()?;
        self.list(item)
    }

    fn statement(&mut self, body: fn(&mut Self) -> Parsed<Node>) -> Parsed<Statement> {
        let start = self.bump()?.span;
        if self.peek().kind == Kind::DefinitionStart && self.ahead(2).is("==") {
            self.skip();
        }
        let mut name = None;
        if self.ahead(1).is("==") {
            name = Some(self.name()?);
            self.bump()?;
        }
        let body = body(self)?;
        Ok(Statement {
            name,
            body,
            span: self.since(start),
        })
    }

    pub(super) fn signature(&mut self) -> Parsed<Signature> {
        if self.peek().fixed(Fixity::Prefix).is_some() {
            let name = self.take_name()?;
            self.expect("_")?;
            return Ok(Signature { name, arity: 1 });
        }
        if self.eat("_")? {
            return self.signature_after_operand();
        }
        let name = self.name()?;
        let mut arity = 0;
        if self.at("(") {
            let opener = self.bump()?;
            arity = self.list(|parser| parser.expect("_"))?.len();
            self.close(opener, ")")?;
        }
        Ok(Signature { name, arity })
    }

    fn signature_after_operand(&mut self) -> Parsed<Signature> {
        if self.peek().fixed(Fixity::Postfix).is_some() {
            return Ok(Signature {
                name: self.take_name()?,
                arity: 1,
            });
        }
        if self.peek().infix().is_none() {
            return Err(self.expected(Wanted::Described("an operator symbol after `_`")));
        }
        let name = self.take_name()?;
        self.expect("_")?;
        Ok(Signature { name, arity: 2 })
    }

    pub(super) fn at_definition(&self) -> bool {
        self.ahead(usize::from(self.at("LOCAL"))).kind == Kind::DefinitionStart
    }

    pub(super) fn definition(&mut self) -> Parsed<Definition> {
        let local = self.eat("LOCAL")?;
        let start = self.skip().span;
        let may_be_instance = self.peek().kind == Kind::Name && self.ahead(1).operator().is_none();
        let (name, params) = self.left_side()?;
        let body = if params.is_empty() && self.at("[") {
            self.function_body()?
        } else {
            self.expect("==")?;
            if may_be_instance && self.at("INSTANCE") {
                Body::Instance(self.instance()?)
            } else {
                Body::Operator(self.expression()?)
            }
        };
        Ok(Definition {
            local,
            name,
            params,
            body,
            span: self.since(start),
        })
    }

    fn left_side(&mut self) -> Parsed<(Name, Vec<Signature>)> {
        let operand = |name| Signature { name, arity: 0 };
        if self.peek().fixed(Fixity::Prefix).is_some() {
            return Ok((self.take_name()?, vec![operand(self.name()?)]));
        }
        let first = self.name()?;
        if self.peek().fixed(Fixity::Postfix).is_some() {
            return Ok((self.take_name()?, vec![operand(first)]));
        }
        if self.peek().infix().is_some() {
            return Ok((
                self.take_name()?,
                vec![operand(first), operand(self.name()?)],
            ));
        }
        let mut params = Vec::new();
        if self.at("(") {
            let opener = self.bump()?;
            params = self.list(Self::signature)?;
            self.close(opener, ")")?;
        }
        Ok((first, params))
    }

    fn function_body(&mut self) -> Parsed<Body> {
        let opener = self.bump()?;
        let binders = self.list(Self::bounded)?;
        self.close(opener, "]")?;
        self.expect("==")?;
        Ok(Body::Function(binders, self.expression()?))
    }

    pub(super) fn instance(&mut self) -> Parsed<Instance> {
        let start = self.expect("INSTANCE")?.span;
        let module = self.module_reference()?;
        let substitutions = if self.eat("WITH")? {
            self.list(Self::substitution)?
        } else {
            Vec::new()
        };
        Ok(Instance {
            module,
            substitutions,
            span: self.since(start),
        })
    }

    fn substitution(&mut self) -> Parsed<(Name, Node)> {
        let target = if self.peek().operator().is_some() {
            self.take_name()?
        } else {
            self.name()?
        };
        self.expect("<-")?;
        Ok((target, self.argument()?))
    }
}
