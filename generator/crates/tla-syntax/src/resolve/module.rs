//! Resolves a module: its `EXTENDS`, declarations, assumptions and inner modules.
//! What is left of it afterwards is its [`Interface`].

use std::rc::Rc;

use super::scope::{Entry, Frame, Interface, Meaning};
use super::{ModuleState, Resolver};
use crate::ast::{Item, Module, Signature, Statement};
use crate::{Assumption, ConstId, Declaration, ExprId, Name, VarId};

impl Resolver {
    pub(super) fn module(&mut self, module: &Module, library: bool) -> Rc<Interface> {
        let introduced = module
            .items
            .iter()
            .flat_map(introduced_names)
            .cloned()
            .collect();
        let state = ModuleState {
            name: module.name.text.clone(),
            library,
            introduced,
            ..ModuleState::default()
        };
        let outer = std::mem::replace(&mut self.module, state);
        let ((), frame) = self.within(Frame::default(), |this| {
            module.extends.iter().for_each(|name| this.extend(name));
            module.items.iter().for_each(|item| this.item(item));
            this.check_recursive_defined();
        });
        let assumptions = std::mem::replace(&mut self.module, outer).assumptions;
        Rc::new(Interface { frame, assumptions })
    }

    pub(super) fn require_module(&mut self, name: &Name) -> Option<Rc<Interface>> {
        let interface = self.find_module(&name.text);
        if interface.is_none() {
            self.error(
                name.span,
                format!("the module `{}` is not in scope here", name.text),
            );
        }
        interface
    }

    fn extend(&mut self, module: &Name) {
        let Some(interface) = self.require_module(module) else {
            return;
        };
        for (text, entry) in interface.exported() {
            self.inherit(
                &Name {
                    text: text.clone(),
                    span: module.span,
                },
                entry,
            );
        }
        for (name, inner) in &interface.frame.modules {
            self.frame()
                .modules
                .entry(name.clone())
                .or_insert_with(|| inner.clone());
        }
        for assumption in &interface.assumptions {
            if self
                .module
                .assumptions
                .iter()
                .all(|known| known.body != assumption.body)
            {
                self.module.assumptions.push(assumption.clone());
            }
        }
    }

    fn inherit(&mut self, name: &Name, entry: &Entry) {
        let first = self
            .frame()
            .names
            .entry(name.text.clone())
            .or_insert_with(|| entry.clone())
            .meaning
            .clone();
        let class =
            |meaning: &Meaning| (meaning.declared_symbol().is_some(), self.is_fact(meaning));
        if class(&first) != class(&entry.meaning) {
            self.report_clash(name, false);
        } else if first != entry.meaning {
            self.warn_repeated(name);
        }
    }

    pub(super) fn item(&mut self, item: &Item) {
        if !matches!(
            item,
            Item::Recursive(_) | Item::Definition(_) | Item::Instance { .. }
        ) {
            self.check_outside_recursive_section(item);
        }
        match item {
            Item::Variables(names) => names.iter().for_each(|name| self.variable(name)),
            Item::Constants(signatures) => signatures
                .iter()
                .for_each(|signature| self.constant(signature)),
            Item::Recursive(signatures) => signatures
                .iter()
                .for_each(|signature| self.announce(signature)),
            Item::Definition(definition) => self.definition(definition),
            Item::Instance { local, instance } => self.instance(instance, None, &[], *local),
            Item::Assume(statement) => self.assumption(statement),
            Item::Axiom(statement) => _ = self.constant_statement(statement),
            Item::Theorem(statement, proof) => self.theorem(statement, proof.as_ref()),
            Item::Usage(usage) => self.usage(usage),
            Item::Module(module) => self.inner_module(module),
        }
    }

    fn check_outside_recursive_section(&mut self, item: &Item) {
        let Some(&(def, _)) = self.module.undefined.first() else {
            return;
        };
        let span = match item {
            Item::Assume(statement) | Item::Axiom(statement) | Item::Theorem(statement, _) => {
                statement.span
            }
            Item::Usage(usage) => usage.span,
            Item::Module(module) => module.name.span,
            _ => introduced_names(item)[0].span,
        };
        let name = &self.spec[def].name;
        self.error(span, format!("only definitions may stand between `RECURSIVE {name}` and the definition of `{name}`"));
    }

    fn variable(&mut self, name: &Name) {
        if name.text == "@" {
            self.error(name.span, "`@` cannot be a variable");
        }
        let id = VarId(self.spec.variables.len() as u32);
        self.spec.variables.push(Declaration::new(name, 0));
        self.declare(name, Meaning::Variable(id), false);
    }

    fn constant(&mut self, Signature { name, arity }: &Signature) {
        let id = ConstId(self.spec.constants.len() as u32);
        self.spec.constants.push(Declaration::new(name, *arity));
        self.declare(name, Meaning::Constant(id), false);
    }

    fn constant_statement(&mut self, statement: &Statement) -> ExprId {
        let body = self.statement(statement.name.as_ref(), |this| {
            this.expression(&statement.body)
        });
        self.require_constant_assumption(body, statement.span);
        body
    }

    fn assumption(&mut self, statement: &Statement) {
        let body = self.constant_statement(statement);
        let name = statement.name.as_ref().map(|name| name.text.clone());
        self.module.assumptions.push(Assumption {
            name,
            body,
            span: statement.span,
        });
    }

    fn inner_module(&mut self, module: &Module) {
        let interface = self.module(module, self.module.library);
        let name = &module.name;
        if self.find_module(&name.text).is_some() {
            self.error(
                name.span,
                format!("there is already a module named `{}`", name.text),
            );
        }
        self.frame().modules.insert(name.text.clone(), interface);
    }
}

fn introduced_names(item: &Item) -> Vec<&Name> {
    match item {
        Item::Variables(names) => names.iter().collect(),
        Item::Constants(signatures) => signatures.iter().map(|signature| &signature.name).collect(),
        Item::Definition(definition) => vec![&definition.name],
        _ => Vec::new(),
    }
}
