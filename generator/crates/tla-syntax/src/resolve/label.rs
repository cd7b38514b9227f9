//! Checks labels, and remembers them for references such as `Inv!label`.
//! A label's parameters must be exactly the names bound since the enclosing label or definition.

use super::expression::bound_names;
use super::scope::Meaning;
use super::{Label, LabelScope, Resolver};
use crate::ast::Node;
use crate::{Bound, ExprId, LocalId, Name};

impl Resolver {
    /// Does the work, and collects the labels directly inside it.
    pub(super) fn with_labels<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Label>) {
        self.label_scopes.push(LabelScope::default());
        let result = work(self);
        (result, self.label_scopes.pop().unwrap_or_default().labels)
    }

    /// Resolves the body of a construct that binds `bounds`.
    pub(super) fn under(&mut self, bounds: &[Bound], body: &Node) -> ExprId {
        let Some(scope) = self.label_scopes.last_mut() else {
            return self.expression(body);
        };
        let outer = scope.bound.len();
        scope.bound.extend(bound_names(bounds));
        let body = self.expression(body);
        if let Some(scope) = self.label_scopes.last_mut() {
            scope.bound.truncate(outer);
        }
        body
    }

    pub(super) fn label(&mut self, name: &Name, params: &[Name], body: &Node) -> ExprId {
        let (body, inner) = self.with_labels(|this| this.expression(body));
        let local = |param: &Name| match self.lookup(&param.text) {
            Some(Meaning::Local(local)) => Some(local),
            _ => None,
        };
        let params: Option<Vec<_>> = params.iter().map(local).collect();
        if let Some(problem) = self.label_problem(name, params.as_deref()) {
            self.error(name.span, format!("the label `{}` {problem}", name.text));
        } else if let (Some(scope), Some(params)) = (self.label_scopes.last_mut(), params) {
            scope.labels.push(Label {
                name: name.text.clone(),
                params,
                body,
                inner,
            });
        }
        body
    }

    fn label_problem(&self, name: &Name, params: Option<&[LocalId]>) -> Option<String> {
        let Some(scope) = self.label_scopes.last() else {
            return Some("must be inside a definition, or a statement that has a name".to_owned());
        };
        let is_exact = |params: &[LocalId]| {
            params.len() == scope.bound.len()
                && scope.bound.iter().all(|bound| params.contains(bound))
        };
        if self
            .sequents
            .iter()
            .skip(1)
            .any(|&has_declared| has_declared)
        {
            Some("cannot follow a `NEW` in a nested `ASSUME ... PROVE`".to_owned())
        } else if !self.old_values.is_empty() {
            Some("cannot be inside an `EXCEPT`".to_owned())
        } else if scope.labels.iter().any(|label| label.name == name.text) {
            Some("is used twice".to_owned())
        } else if !params.is_some_and(is_exact) {
            let names: Vec<_> = scope
                .bound
                .iter()
                .map(|&bound| self.spec[bound].name.as_str())
                .collect();
            Some(format!(
                "must have the bound names in scope as its parameters: ({})",
                names.join(", ")
            ))
        } else {
            None
        }
    }
}
