//! Resolves operator and function definitions, `RECURSIVE` and `LET`.
//! A definition is in scope in its own body only if it is a function or was declared `RECURSIVE`.

use super::scope::{Frame, Meaning, Target};
use super::{INVALID, NO_BODY, Resolver};
use crate::ast::{Binder, Body, Definition, Item, Node, Signature};
use crate::kind::count;
use crate::{Def, DefId, DefKind, Diagnostic, ExprId, ExprKind, Level, LocalId, Name};

impl Resolver {
    pub(super) fn new_def(
        &mut self,
        name: &Name,
        kind: DefKind,
        params: Vec<LocalId>,
        body: ExprId,
    ) -> DefId {
        let id = DefId(self.spec.defs.len() as u32);
        self.unowned.push(id);
        self.spec.defs.push(Def {
            name: name.text.clone(),
            module: self.module.name.clone(),
            library: self.module.library,
            kind,
            params,
            instance_params: 0,
            body,
            recursive: false,
            nested: self.module.depth > 0,
            level: Level::Constant,
            span: self
                .spec
                .exprs
                .get(body.index())
                .map_or(name.span, |body| name.span.to(body.span)),
            name_span: name.span,
        });
        id
    }

    /// One entry of a `RECURSIVE`.
    pub(super) fn announce(&mut self, Signature { name, arity }: &Signature) {
        if self.module.undefined.is_empty() {
            self.module.section_start = self.spec.defs.len();
        }
        let params = self.anonymous_params(*arity, name.span);
        let def = self.new_def(name, DefKind::Operator, params, NO_BODY);
        self.spec.defs[def.index()].recursive = true;
        self.module.undefined.push((def, self.module.depth));
        self.declare(name, Meaning::Def(Target::direct(def)), false);
    }

    pub(super) fn check_recursive_defined(&mut self) {
        let depth = self.module.depth;
        while let Some((def, _)) = self
            .module
            .undefined
            .pop_if(|(_, declared)| *declared == depth)
        {
            let Def {
                name, name_span, ..
            } = &self.spec[def];
            let error = Diagnostic::error(
                *name_span,
                format!("`{name}` is declared `RECURSIVE` here, and no definition of it follows"),
            );
            self.spec.defs[def.index()].body = self.invalid(error);
        }
    }

    pub(super) fn definition(&mut self, definition: &Definition) {
        self.module
            .open_definitions
            .push(definition.name.text.clone());
        match &definition.body {
            Body::Operator(body) => self.operator_definition(definition, body),
            Body::Function(binders, body) => self.function_definition(definition, binders, body),
            Body::Instance(instance) => self.instance(
                instance,
                Some(&definition.name),
                &definition.params,
                definition.local,
            ),
        }
        self.module.open_definitions.pop();
    }

    fn operator_definition(&mut self, definition: &Definition, body: &Node) {
        let name = &definition.name;
        let (params, frame) = self.within(Frame::default(), |this| {
            this.bind_params(&definition.params)
        });
        let is_new = self.lookup(&name.text).is_none() && !frame.names.contains_key(&name.text);
        let (((body, labels), announced), _) = self.within(frame, |this| {
            let announced = if is_new {
                None
            } else {
                this.announced(definition, &params)
            };
            (this.with_labels(|this| this.expression(body)), announced)
        });
        let def = announced.unwrap_or_else(|| self.new_def(name, DefKind::Operator, params, body));
        self.labels.insert(def, labels);
        self.complete(def, definition, body);
        if is_new {
            self.declare(name, Meaning::Def(Target::direct(def)), definition.local);
        }
    }

    fn function_definition(&mut self, definition: &Definition, binders: &[Binder], body: &Node) {
        let name = &definition.name;
        let (bounds, frame) = self.within(Frame::default(), |this| this.bounds(binders));
        let is_new = self.lookup(&name.text).is_none() && !frame.names.contains_key(&name.text);
        let (announced, frame) = self.within(frame, |this| {
            if is_new {
                None
            } else {
                this.announced(definition, &[])
            }
        });
        let def =
            announced.unwrap_or_else(|| self.new_def(name, DefKind::Function, Vec::new(), NO_BODY));
        self.spec.defs[def.index()].kind = DefKind::Function;
        if is_new {
            self.declare(name, Meaning::Def(Target::direct(def)), definition.local);
        }
        let ((body, labels), _) = self.within(frame, |this| {
            this.with_labels(|this| this.under(&bounds, body))
        });
        let body = self.push(ExprKind::Function(bounds, body), definition.span);
        self.labels.insert(def, labels);
        self.complete(def, definition, body);
    }

    /// The `RECURSIVE` declaration that a definition of a name already in scope must answer.
    fn announced(&mut self, definition: &Definition, params: &[LocalId]) -> Option<DefId> {
        let name = &definition.name;
        let meaning = self.lookup(&name.text);
        let mut undefined = self.module.undefined.iter();
        let Some(&(def, depth)) =
            undefined.find(|(def, _)| meaning == Some(Meaning::Def(Target::direct(*def))))
        else {
            self.report_clash(name, false);
            return None;
        };
        let declared = self.spec[def].params.len();
        let problem = if depth != self.module.depth {
            "it must be defined in the same `LET`, or outside any, as it is declared".to_owned()
        } else if declared != params.len() {
            format!(
                "it is declared with {} and defined with {}",
                count(declared, "parameter"),
                params.len()
            )
        } else if definition.params.last().is_some_and(|last| last.arity > 0) {
            "its parameters cannot be operators".to_owned()
        } else {
            self.spec.defs[def.index()].params = params.to_vec();
            return Some(def);
        };
        self.error(
            name.span,
            format!("`{}` is `RECURSIVE`: {problem}", name.text),
        );
        if depth == self.module.depth {
            let body = self.push(INVALID, name.span);
            self.complete(def, definition, body);
        }
        None
    }

    fn complete(&mut self, id: DefId, definition: &Definition, body: ExprId) {
        let def = &mut self.spec.defs[id.index()];
        (def.body, def.span, def.name_span) = (body, definition.span, definition.name.span);
        let Some(position) = self.module.undefined.iter().position(|&(def, _)| def == id) else {
            return;
        };
        self.module.undefined.remove(position);
        self.levels.announced.push(id);
        if self.module.undefined.is_empty() {
            self.levels
                .sections
                .push(self.module.section_start..self.spec.defs.len());
        }
    }

    pub(super) fn let_in(&mut self, items: &[Item], body: &Node) -> ExprKind {
        self.scoped(|this| {
            let first = this.unowned.len();
            this.module.depth += 1;
            items.iter().for_each(|item| this.item(item));
            this.check_recursive_defined();
            this.module.depth -= 1;
            let defs = this.unowned.split_off(first);
            ExprKind::Let(defs, this.expression(body))
        })
    }

    /// Resolves an assumption, theorem or proof step, and defines its name if it has one.
    pub(super) fn statement(
        &mut self,
        name: Option<&Name>,
        body: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let Some(name) = name else { return body(self) };
        let (body, labels) = self.with_labels(body);
        let def = self.new_def(name, DefKind::Fact, Vec::new(), body);
        self.labels.insert(def, labels);
        self.declare(name, Meaning::Def(Target::direct(def)), false);
        body
    }
}
