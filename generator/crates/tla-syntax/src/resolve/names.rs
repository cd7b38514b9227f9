//! Looks names up and declares them, and says when a second meaning for one is an error.
//! TLA+ has no shadowing, but two like declarations or imports of a name only earn a warning.

use std::mem::discriminant;
use std::rc::Rc;

use super::Resolver;
use super::primitive::Primitive;
use super::scope::{Entry, Frame, Interface, Meaning};
use crate::ast::Signature;
use crate::{Declaration, DefKind, Diagnostic, DiagnosticKind, LocalId, Name, Origin, Span};

impl Resolver {
    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        self.frames
            .iter()
            .rev()
            .find_map(|frame| frame.names.get(name))
    }

    pub(super) fn lookup(&self, name: &str) -> Option<Meaning> {
        Primitive::named(name)
            .map(Meaning::Primitive)
            .or_else(|| Some(self.entry(name)?.meaning.clone()))
    }

    pub(super) fn find_module(&self, name: &str) -> Option<Rc<Interface>> {
        let inner = self
            .frames
            .iter()
            .rev()
            .find_map(|frame| frame.modules.get(name));
        inner.or_else(|| self.modules.get(name)).cloned()
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a module is open")
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Frame::default(), work).0
    }

    /// Does the work with `frame` innermost, and hands the frame back.
    pub(super) fn within<T>(
        &mut self,
        frame: Frame,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Frame) {
        self.frames.push(frame);
        let result = work(self);
        (result, self.frames.pop().unwrap_or_default())
    }

    /// The arity of each parameter.
    pub(super) fn arities(&self, meaning: &Meaning) -> Vec<usize> {
        match meaning {
            Meaning::Constant(constant) => vec![0; self.spec[*constant].arity],
            Meaning::Local(local) => vec![0; self.spec[*local].arity],
            Meaning::Primitive(primitive) => vec![0; primitive.arity()],
            Meaning::Def(target) => {
                let passed = target
                    .instance_params
                    .iter()
                    .filter(|param| param.passed)
                    .count();
                let own = self.spec[target.def]
                    .params
                    .iter()
                    .skip(passed)
                    .map(|&param| self.spec[param].arity);
                target
                    .instance_params
                    .iter()
                    .map(|param| param.arity)
                    .chain(own)
                    .collect()
            }
            Meaning::Variable(_) | Meaning::Instance | Meaning::Step { .. } => Vec::new(),
        }
    }

    pub(super) fn bind(&mut self, name: &Name, arity: usize) -> LocalId {
        let local = self.new_local(Declaration::new(name, arity));
        self.declare(name, Meaning::Local(local), false);
        local
    }

    pub(super) fn bind_params(&mut self, params: &[Signature]) -> Vec<LocalId> {
        params
            .iter()
            .map(|param| self.bind(&param.name, param.arity))
            .collect()
    }

    /// Gives a name a meaning, unless it has one.
    pub(super) fn declare(&mut self, name: &Name, meaning: Meaning, local: bool) {
        match self.lookup(&name.text) {
            None => {
                self.frame().names.insert(
                    name.text.clone(),
                    Entry {
                        meaning,
                        local,
                        span: name.span,
                    },
                );
            }
            Some(first) if first == meaning => {}
            Some(first) if self.may_repeat(&first, &meaning) => self.warn_repeated(name),
            Some(_) => self.report_clash(name, matches!(meaning, Meaning::Local(_))),
        }
    }

    fn may_repeat(&self, first: &Meaning, second: &Meaning) -> bool {
        let both_new = |a, b| self.levels.is_declared(a) && self.levels.is_declared(b);
        let is_alike = match (first, second) {
            (Meaning::Local(first), Meaning::Local(second)) => both_new(*first, *second),
            _ => {
                discriminant(first) == discriminant(second)
                    && self.is_fact(first) == self.is_fact(second)
            }
        };
        is_alike && self.arities(first).len() == self.arities(second).len()
    }

    pub(super) fn is_fact(&self, meaning: &Meaning) -> bool {
        matches!(meaning, Meaning::Def(target) if self.spec[target.def].kind == DefKind::Fact)
    }

    pub(super) fn warn_repeated(&mut self, name: &Name) {
        let Some(first) = self.entry(&name.text) else {
            return;
        };
        let message = format!(
            "`{}` already has a meaning, given {}, and that one is kept",
            name.text,
            self.origin(first, name.span)
        );
        self.diagnostics
            .push(Diagnostic::warning(name.span, message));
    }

    pub(super) fn report_clash(&mut self, name: &Name, is_bound: bool) {
        let Some(first) = self.entry(&name.text) else {
            return self.error(
                name.span,
                format!("`{}` is built into TLA+ and cannot be redefined", name.text),
            );
        };
        let hint = match &first.meaning {
            _ if is_bound => {
                "TLA+ has no shadowing: a parameter or bound name must differ from every name in scope"
            }
            Meaning::Def(target) if self.spec[target.def].library => {
                "use the module's operator, or give yours another name"
            }
            _ => "a name has one meaning: rename one of the two, or remove it",
        };
        let kind = DiagnosticKind::Redefined {
            name: name.text.clone(),
            origin: self.origin(first, name.span),
        };
        let error = Diagnostic::new(name.span, kind);
        self.diagnostics.push(error.with_hint(hint));
    }

    fn origin(&self, entry: &Entry, from: Span) -> Origin {
        match &entry.meaning {
            Meaning::Def(target) if self.spec[target.def].library => {
                Origin::Library(self.spec[target.def].module.clone())
            }
            _ => self.place(entry.span, from),
        }
    }
}
