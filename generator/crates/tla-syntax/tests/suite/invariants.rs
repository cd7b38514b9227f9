//! What must hold of the readers' results for any text at all.
//! The property tests and the fuzz target share it.

use std::collections::HashSet;

use tla_syntax::{
    DefId, ExprId, ExprKind, LibraryOnly, LocalId, Rejection, Severity, Spec, Symbol, analyze,
    decompose, highlight, lexemes, module_name, outline, parse_config,
};

pub(crate) fn read_every_way(text: &str) {
    let file_name = format!("{}.tla", module_name(text).unwrap_or("M"));
    match analyze(&file_name, text, &LibraryOnly) {
        Ok(spec) => assert_well_scoped(&spec),
        Err(rejection) => assert_located(&rejection),
    }
    if let Err(rejection) = parse_config("M.cfg", text) {
        assert_located(&rejection);
    }
    let mut end = 0;
    for (_, range) in highlight(text) {
        assert!(end <= range.start && text.get(range.clone()).is_some());
        end = range.end;
    }
    for lexeme in lexemes(text) {
        assert_eq!(text.get(lexeme.range), Some(lexeme.text));
    }
    for item in outline(text) {
        assert!(text.get(item.range).is_some());
    }
    // Each unit is a whole analysis, so one is enough to keep the pace.
    let first_lines: String = text.split_inclusive('\n').take(4).collect();
    for error in decompose(&first_lines)
        .into_iter()
        .filter_map(|unit| unit.error)
    {
        assert!(text.get(error.span.range()).is_some());
    }
}

fn assert_located(rejection: &Rejection) {
    assert_ne!(rejection.diagnostics[0].severity, Severity::Warning);
    for diagnostic in &rejection.diagnostics {
        let text = rejection.sources.file(diagnostic.span.file).text();
        assert!(text.get(diagnostic.span.range()).is_some(), "{rejection}");
    }
}

/// Checks that, from the root scope on, each call fits its definition and each name is in scope.
pub(crate) fn assert_well_scoped(spec: &Spec) {
    let mut walk = Walk {
        spec,
        locals: Vec::new(),
        lets: Vec::new(),
        pending: Vec::new(),
    };
    for symbol in spec.scope.values() {
        if let Symbol::Def(def) = *symbol {
            walk.pending.push(def);
        }
    }
    spec.assumptions
        .iter()
        .for_each(|assumption| walk.expression(assumption.body));
    let mut seen = HashSet::new();
    while let Some(def) = walk.pending.pop() {
        if seen.insert(def) {
            walk.under(&spec[def].params, spec[def].body);
        }
    }
}

struct Walk<'a> {
    spec: &'a Spec,
    locals: Vec<LocalId>,
    lets: Vec<DefId>,
    pending: Vec<DefId>,
}

impl Walk<'_> {
    fn under(&mut self, locals: &[LocalId], body: ExprId) {
        let outer = self.locals.len();
        self.locals.extend(locals);
        self.expression(body);
        self.locals.truncate(outer);
    }

    fn expression(&mut self, id: ExprId) {
        let spec = self.spec;
        let kind = &spec[id].kind;
        match kind {
            ExprKind::Variable(variable) => assert!(variable.index() < spec.variables.len()),
            ExprKind::Constant(constant, args) => assert_eq!(spec[*constant].arity, args.len()),
            ExprKind::Local(local, args) => {
                assert!(
                    self.locals.contains(local),
                    "`{}` is unbound",
                    spec[*local].name
                );
                assert_eq!(spec[*local].arity, args.len());
            }
            ExprKind::Call(def, args) => self.call(*def, args),
            ExprKind::Let(defs, body) => {
                self.lets.extend(defs);
                defs.iter()
                    .for_each(|&def| self.under(&spec[def].params, spec[def].body));
                self.expression(*body);
                return self.lets.truncate(self.lets.len() - defs.len());
            }
            _ => {}
        }
        let bound = bound_by(kind);
        kind.children()
            .into_iter()
            .for_each(|child| self.under(&bound, child));
    }

    fn call(&mut self, def: DefId, args: &[ExprId]) {
        let spec = self.spec;
        let arity = |&arg: &ExprId| match &spec[arg].kind {
            ExprKind::Lambda(params, _) => params.len(),
            _ => 0,
        };
        let wanted = spec[def].params.iter().map(|&param| spec[param].arity);
        assert!(
            args.iter().map(arity).eq(wanted),
            "a call does not fit `{}`",
            spec[def].name
        );
        if spec[def].nested {
            assert!(
                self.lets.contains(&def),
                "`{}` is out of scope",
                spec[def].name
            );
        } else {
            self.pending.push(def);
        }
    }
}

fn bound_by(kind: &ExprKind) -> Vec<LocalId> {
    use ExprKind::*;
    match kind {
        Forall(bounds, _) | Exists(bounds, _) | Map(bounds, _) | Function(bounds, _) => bounds
            .iter()
            .flat_map(|bound| bound.pattern.locals())
            .copied()
            .collect(),
        Choose(bound, _) | Filter(bound, _) => bound.pattern.locals().to_vec(),
        Lambda(locals, _) | TemporalForall(locals, _) | TemporalExists(locals, _) => locals.clone(),
        Except(_, updates) => updates.iter().filter_map(|update| update.old).collect(),
        _ => Vec::new(),
    }
}
