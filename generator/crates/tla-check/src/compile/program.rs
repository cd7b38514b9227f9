//! A compiled spec: its definitions, assumptions and operators, and how they are gathered.

use std::collections::BTreeMap;
use std::rc::Rc;

use tla_syntax::{Config, ConstId, DefId, Span, Spec};

use super::compiler::Compiler;
use super::meanings::{Meanings, is_fact};
use super::{Call, Node};
use crate::error::Result;
use crate::value::{Symbols, Value};

pub(crate) struct Program {
    pub(crate) symbols: Symbols,
    pub(crate) variables: Vec<String>,
    /// The variables of instantiated modules, which an `ENABLED` may assign. They are numbered
    /// after the spec's own. Each has its definition, unless that needs arguments or a scope.
    mapped: Vec<Option<DefId>>,
    /// By the spec's ids.
    pub(crate) definitions: Vec<Definition>,
    /// The definitions and constants of the root module.
    pub(crate) operators: BTreeMap<String, Operator>,
    pub(crate) assumptions: Vec<Node>,
    /// The constants that have no value.
    pub(crate) unassigned: Vec<(String, Span)>,
    /// Whether the spec uses registers or counts, and so depends on the order of evaluation.
    pub(crate) is_sequential: bool,
}

pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) is_library: bool,
    /// Those of instances do not count.
    pub(crate) has_parameters: bool,
    pub(crate) span: Span,
    /// Absent if the definition is never called: it is replaced, or held in a `LET`'s frame.
    pub(crate) body: Option<Node>,
}

/// A definition or a constant of a model's root module. It belongs to that model alone.
#[derive(Clone)]
pub struct Operator {
    name: String,
    arity: usize,
    span: Span,
    /// Evaluated in a frame that holds the arguments, if there are any.
    pub(crate) node: Rc<Node>,
}

impl Operator {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn arity(&self) -> usize {
        self.arity
    }

    pub fn span(&self) -> Span {
        self.span
    }

    pub(crate) fn new(name: &str, arity: usize, node: Node) -> Operator {
        Operator {
            name: name.to_owned(),
            arity,
            span: node.span,
            node: Rc::new(node),
        }
    }
}

impl std::fmt::Debug for Operator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.name, self.arity)
    }
}

impl Program {
    pub(crate) fn new(
        spec: &Spec,
        config: &Config,
        symbols: &Symbols,
        values: &[(String, Value)],
    ) -> Result<Program> {
        symbols.rank(spec, config);
        let meanings = Meanings::new(spec, config, symbols, values)?;
        let mut compiler = Compiler::new(spec, &meanings, symbols);
        for (id, def) in (0..).map(DefId).zip(&spec.defs) {
            if !def.nested {
                compiler.define(id);
            }
        }
        let operator = |(name, &symbol): (&String, _)| {
            let (arity, node) = compiler.entry(symbol)?;
            Some((name.clone(), Operator::new(name, arity, node)))
        };
        let operators = (spec.scope.iter())
            .filter(|(_, symbol)| !is_fact(spec, **symbol))
            .filter_map(operator)
            .collect();
        let assumptions = spec.assumptions.iter();
        let assumptions = assumptions.map(|it| compiler.assumption(it.body)).collect();
        if let Some(error) = compiler.bad_number {
            return Err(error);
        }
        let unassigned = ((0..).map(ConstId).zip(&spec.constants))
            .filter(|(id, _)| meanings.of_constant(*id).is_none())
            .map(|(_, constant)| (constant.name.clone(), constant.span));
        let closed = |id: DefId| (!spec[id].nested && spec[id].params.is_empty()).then_some(id);
        let definitions = spec.defs.iter().zip(compiler.bodies);
        let definitions = definitions.map(|(def, body)| Definition {
            name: def.name.clone(),
            is_library: def.library,
            has_parameters: def.params.len() > def.instance_params,
            span: def.span,
            body,
        });
        Ok(Program {
            symbols: symbols.clone(),
            variables: spec.variables.iter().map(|it| it.name.clone()).collect(),
            mapped: compiler.mapped.into_iter().map(closed).collect(),
            definitions: definitions.collect(),
            operators,
            assumptions,
            unassigned: unassigned.collect(),
            is_sequential: compiler.is_sequential || !config.possible.is_empty(),
        })
    }

    /// The number of variables, with those of instantiated modules.
    pub(crate) fn assignable(&self) -> usize {
        self.variables.len() + self.mapped.len()
    }

    /// The expression that replaces a variable of an instantiated module, if it needs no scope.
    pub(crate) fn mapping(&self, mapped: usize) -> Option<&Node> {
        self.definitions[self.mapped[mapped]?.index()].body.as_ref()
    }

    pub(crate) fn callee(&self, call: &Call) -> &Definition {
        &self.definitions[call.definition as usize]
    }

    #[inline]
    pub(crate) fn body<'a>(&'a self, call: &'a Call) -> &'a Node {
        let body = call.part.as_deref().or(self.callee(call).body.as_ref());
        body.expect("a call is compiled only to a definition that has a body")
    }
}
