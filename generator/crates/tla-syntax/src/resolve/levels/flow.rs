//! Computes the level of one expression from those of its parts.
//! A limit on an operand is passed back to the parameters in it, and so to every caller.

use rustc_hash::FxHashSet;

use super::operands::{self, Operand, describe};
use crate::resolve::Resolver;
use crate::resolve::level_state::{Input, Limit};
use crate::{DefId, DefKind, Diagnostic, ExprId, ExprKind, Level, LocalId};

/// A level, and the inputs that could raise it.
#[derive(Default)]
struct Flow {
    level: Level,
    inputs: Vec<Input>,
}

impl Resolver {
    pub(super) fn level_expression(&mut self, id: ExprId, params: &FxHashSet<LocalId>) {
        let kind = self.spec[id].kind.clone();
        let mut flow = match &kind {
            ExprKind::Variable(_) => Flow {
                level: Level::State,
                inputs: Vec::new(),
            },
            ExprKind::Constant(constant, args) => {
                self.applied_input(Input::Constant(*constant), args)
            }
            ExprKind::Local(local, args) if params.contains(local) => {
                self.applied_input(Input::Local(*local), args)
            }
            ExprKind::Local(local, args) => self.joined(
                self.levels.declared.get(local).copied().unwrap_or_default(),
                args,
            ),
            ExprKind::Call(def, _) if self.understates(id, *def) => Flow::default(),
            ExprKind::Call(def, args) => self.call_flow(id, *def, args),
            ExprKind::Lambda(own, body) => self.body_flow(*body, own),
            _ if !self.is_expression(id) => self.joined(Level::Constant, &kind.children()),
            _ => self.primitive_flow(id, &kind),
        };
        flow.inputs.sort_unstable();
        flow.inputs.dedup();
        self.spec.exprs[id.index()].level = flow.level;
        self.levels.inputs[id.index()] = flow.inputs;
    }

    fn join(&self, flow: &mut Flow, part: ExprId) {
        flow.level = flow.level.max(self.spec[part].level);
        flow.inputs.extend(&self.levels.inputs[part.index()]);
    }

    fn joined(&self, level: Level, parts: &[ExprId]) -> Flow {
        let mut flow = Flow {
            level,
            inputs: Vec::new(),
        };
        parts.iter().for_each(|&part| self.join(&mut flow, part));
        flow
    }

    /// The flow of a body, as seen from outside its parameters.
    fn body_flow(&self, body: ExprId, params: &[LocalId]) -> Flow {
        let mut flow = self.joined(Level::Constant, &[body]);
        flow.inputs
            .retain(|input| !matches!(input, Input::Local(local) if params.contains(local)));
        flow
    }

    fn applied_input(&mut self, input: Input, args: &[ExprId]) -> Flow {
        for (position, &arg) in args.iter().enumerate() {
            self.pass(arg, input, position);
        }
        let mut flow = self.joined(Level::Constant, args);
        flow.inputs.push(input);
        flow
    }

    /// Records that an operator input is given `arg` at a position.
    fn pass(&mut self, arg: ExprId, operator: Input, position: usize) {
        let level = self.spec[arg].level;
        let given = self.limit(operator).given.entry(position).or_default();
        *given = level.max(*given);
        for input in self.levels.inputs[arg.index()].clone() {
            self.limit(input).passed_to.insert((operator, position));
        }
    }

    fn limit(&mut self, input: Input) -> &mut Limit {
        self.levels.limits.entry(input).or_default()
    }

    fn primitive_flow(&mut self, id: ExprId, kind: &ExprKind) -> Flow {
        let (own_level, operands) = operands::of(kind);
        let mut flow = Flow {
            level: own_level.unwrap_or_default(),
            inputs: Vec::new(),
        };
        for Operand {
            expr,
            highest,
            is_domain,
        } in operands
        {
            // SANY checks a domain, but does not hold the parameters in it to the limit.
            let fits = if is_domain {
                self.spec[expr].level <= highest
            } else {
                self.constrain(expr, highest, own_level.is_some())
            };
            if !fits {
                self.level_error(
                    id,
                    operands::too_high(kind, self.spec[expr].level, self.spec[id].span),
                );
            }
            if own_level.is_none() {
                self.join(&mut flow, expr);
            }
        }
        if self.instance_of(id).is_none() {
            self.diagnostics
                .extend(operands::temporal_fault(&self.spec, id));
        }
        flow
    }

    /// Limits the inputs of an expression, and says whether it keeps to the limit itself.
    pub(super) fn constrain(&mut self, id: ExprId, highest: Level, is_opaque: bool) -> bool {
        for input in &self.levels.inputs[id.index()] {
            let limit = self.levels.limits.entry(*input).or_default();
            limit.highest = Some(limit.highest.map_or(highest, |known| known.min(highest)));
            limit.is_opaque |= is_opaque;
        }
        self.spec[id].level <= highest
    }

    /// Whether this call is one that SANY takes for a constant, and SANY's levels are wanted.
    fn understates(&mut self, call: ExprId, def: DefId) -> bool {
        let def = &self.spec[def];
        let is_own_function = def.kind == DefKind::Function && def.body > call;
        let understates =
            !self.levels.is_exact && (is_own_function || def.library && def.name == "*");
        self.levels.has_understated |= understates;
        understates
    }

    fn call_flow(&mut self, id: ExprId, def: DefId, args: &[ExprId]) -> Flow {
        let crate::Def {
            body,
            recursive,
            level,
            ..
        } = self.spec[def];
        let params = self.spec[def].params.clone();
        let mut flow = self.body_flow(body, &params);
        flow.level = flow.level.max(level);
        for (position, (&param, &arg)) in params.iter().zip(args).enumerate() {
            if recursive || self.levels.inputs[body.index()].contains(&Input::Local(param)) {
                self.join(&mut flow, arg);
            }
            let fits = self.supply(param, arg, &params, args)
                && (!recursive || self.constrain(arg, Level::Action, false));
            if !fits {
                self.level_error(id, self.argument_error(id, def, position, arg));
            }
        }
        flow
    }

    /// Holds an argument to all that the uses of its parameter demand.
    fn supply(&mut self, param: LocalId, arg: ExprId, params: &[LocalId], args: &[ExprId]) -> bool {
        let Some(limit) = self.levels.limits.get(&Input::Local(param)).cloned() else {
            return true;
        };
        let mut fits = self.constrain(
            arg,
            limit.highest.unwrap_or(Level::Temporal),
            limit.is_opaque,
        );
        for (operator, position) in limit.passed_to {
            let sibling = params
                .iter()
                .zip(args)
                .find(|(param, _)| Input::Local(**param) == operator);
            match sibling.map(|(_, &sibling)| &self.spec[sibling].kind) {
                Some(ExprKind::Lambda(inner, _)) => {
                    fits &= inner
                        .get(position)
                        .copied()
                        .is_none_or(|inner| self.supply(inner, arg, &[], &[]))
                }
                Some(_) => {}
                None => self.pass(arg, operator, position),
            }
        }
        if let ExprKind::Lambda(inner, _) = &self.spec[arg].kind {
            let accepts = |(position, &inner)| {
                limit
                    .given
                    .get(&position)
                    .is_none_or(|&given| given <= self.highest(Input::Local(inner)))
            };
            fits &= inner.iter().enumerate().all(accepts);
        }
        fits
    }

    fn argument_error(&self, id: ExprId, def: DefId, position: usize, arg: ExprId) -> Diagnostic {
        let (def, arg) = (&self.spec[def], &self.spec[arg]);
        let problem = match arg.kind {
            ExprKind::Lambda(..) => {
                "is an operator that cannot take what it will be given".to_owned()
            }
            _ => format!("cannot be {}", describe(arg.level)),
        };
        let error = Diagnostic::error(
            self.spec[id].span,
            format!("argument {} of `{}` {problem}", position + 1, def.name),
        );
        if arg.level == Level::Action && !matches!(arg.kind, ExprKind::Lambda(..)) {
            error.with_hint("the definition primes this parameter, and nothing can be primed twice")
        } else {
            error
        }
    }

    fn instance_of(&self, id: ExprId) -> Option<crate::Span> {
        self.levels
            .instances
            .iter()
            .find(|(copied, _)| copied.contains(&id.index()))
            .map(|&(_, span)| span)
    }

    /// An error in a copied definition is the fault of the instance's substitutions.
    fn level_error(&mut self, id: ExprId, mut error: Diagnostic) {
        if let Some(span) = self.instance_of(id) {
            let message = format!(
                "with these substitutions, {} {}",
                error.message,
                self.place(error.span, span)
            );
            error = Diagnostic::error(span, message);
        }
        self.diagnostics.push(error);
    }
}
