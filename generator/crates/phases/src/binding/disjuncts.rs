//! Finds the disjuncts of a spec's `Next`, and names each so that a binding can list it.

use std::ops::Range;

use task::text::applied;
use tla_syntax::{Builtin, Def, DefId, ExprId, ExprKind, Level, LocalId, Spec, Symbol};

/// Definitions are not entered once there are this many leaves, since nested ones can multiply.
const MOST_LEAVES: usize = 1_000;

/// The expressions from the body of `Next` down to one of its disjuncts.
pub(super) type Way = Vec<ExprId>;

pub(super) struct Disjuncts {
    /// In the order of the text. A definition that `Next` calls twice is here twice.
    pub(super) named: Vec<Disjunct>,
    /// The disjuncts that have none inside them.
    pub(super) leaves: Vec<Way>,
}

/// A definition that `Next` takes, or `Name!k`, the k-th disjunct in the text of one.
pub(super) struct Disjunct {
    pub(super) name: String,
    /// It goes on through the quantifiers that the disjunct starts with.
    pub(super) way: Way,
    /// The position in `way` of the disjunct itself.
    pub(super) depth: usize,
    /// The definition's parameters, then the quantified names.
    pub(super) slots: Vec<Slot>,
    pub(super) leaves: Range<usize>,
}

/// Something that `Next` chooses, and that a binding may tie to an argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    /// The position in the way of the call or the quantifier.
    pub(super) depth: usize,
    pub(super) local: LocalId,
    /// What the call passes, for a parameter.
    pub(super) passed: Option<ExprId>,
}

impl Disjunct {
    /// How many of the slots are parameters.
    pub(super) fn arity(&self) -> usize {
        self.slots.iter().filter(|it| it.passed.is_some()).count()
    }

    pub(super) fn signature(&self, spec: &Spec) -> String {
        applied(&self.name, self.slots.iter().map(|it| &spec[it.local].name))
    }
}

impl Disjuncts {
    pub(super) fn of(spec: &Spec, next: DefId) -> Self {
        let mut finder = Finder {
            spec,
            way: Vec::new(),
            found: Self {
                named: Vec::new(),
                leaves: Vec::new(),
            },
        };
        finder.definition(&spec[next].name, spec[next].body);
        finder.found
    }

    /// The first disjunct of each name.
    pub(super) fn distinct(&self) -> impl Iterator<Item = &Disjunct> {
        let named = self.named.iter().enumerate();
        named
            .filter(|(at, it)| self.named[..*at].iter().all(|other| other.name != it.name))
            .map(|(_, it)| it)
    }
}

struct Finder<'a> {
    spec: &'a Spec,
    way: Way,
    found: Disjuncts,
}

impl Finder<'_> {
    /// Goes through the body of `Next`, or of the definition whose call ends the way.
    fn definition(&mut self, name: &str, body: ExprId) {
        let start = self.way.len();
        let parts = self.parts(body);
        for (number, part) in (1..).zip(&parts) {
            self.way.extend(part);
            let callee = self.callee(part[part.len() - 1]);
            let (entry, first_leaf) = (self.found.named.len(), self.found.leaves.len());
            let depth = self.way.len() - 1;
            match &callee {
                Some((name, def)) => {
                    self.name(name.clone(), depth);
                    if self.may_enter(*def) {
                        self.definition(name, self.spec[*def].body);
                    }
                }
                None if parts.len() > 1 => {
                    self.name(format!("{name}!{number}"), start.saturating_sub(1))
                }
                None if start == 0 => self.name(name.to_owned(), 0),
                None => {}
            }
            if self.found.leaves.len() == first_leaf {
                self.found.leaves.push(self.way.clone());
            }
            if let Some(named) = self.found.named.get_mut(entry) {
                named.leaves = first_leaf..self.found.leaves.len();
            }
            self.way.truncate(start);
        }
    }

    /// The ways from `id` to each of the disjuncts in its own text.
    fn parts(&self, id: ExprId) -> Vec<Way> {
        let spec = self.spec;
        let inner = match &spec[id].kind {
            ExprKind::Or(items) => items.clone(),
            ExprKind::And(items) if items.len() == 1 => items.clone(),
            ExprKind::And(items) if self.way.is_empty() => self.only_action(items),
            ExprKind::Exists(bounds, body) if bounds.iter().all(|it| it.domain.is_some()) => {
                vec![*body]
            }
            ExprKind::Let(defs, body) if defs.iter().all(|&def| self.is_plain(&spec[def])) => {
                vec![*body]
            }
            _ => Vec::new(),
        };
        if inner.is_empty() {
            return vec![vec![id]];
        }
        let parts = inner.into_iter().flat_map(|inner| self.parts(inner));
        parts.map(|part| [vec![id], part].concat()).collect()
    }

    /// The one conjunct that makes the step, where `Next` puts guards or `UNCHANGED` around it.
    fn only_action(&self, conjuncts: &[ExprId]) -> Vec<ExprId> {
        let acts = |&id: &ExprId| {
            self.spec[id].level >= Level::Action
                && !matches!(self.spec[id].kind, ExprKind::Builtin(Builtin::Unchanged, _))
        };
        let actions: Vec<_> = conjuncts.iter().copied().filter(acts).collect();
        match actions[..] {
            [only] if !matches!(self.spec[only].kind, ExprKind::Builtin(..)) => actions,
            _ => Vec::new(),
        }
    }

    /// Names the disjunct that ends the way. Its slots are those from the position `from` on.
    fn name(&mut self, name: String, from: usize) {
        let spec = self.spec;
        let (mut way, depth) = (self.way.clone(), self.way.len() - 1);
        if let ExprKind::Call(def, _) = spec[way[depth]].kind
            && self.may_enter(def)
        {
            let parts = self.parts(spec[def].body);
            let is_shared =
                |(at, id): &(usize, &ExprId)| parts.iter().all(|it| it.get(*at) == Some(id));
            let shared = parts[0].iter().enumerate().take_while(is_shared);
            way.extend(shared.map(|(_, id)| id));
        }
        let mut slots = Vec::new();
        for (at, &id) in way.iter().enumerate().skip(from) {
            let slot = |local, passed| Slot {
                depth: at,
                local,
                passed,
            };
            match &spec[id].kind {
                ExprKind::Call(def, args) if at == from && !spec[*def].library => {
                    let pairs = spec[*def].params.iter().zip(args);
                    slots.extend(pairs.map(|(&local, &arg)| slot(local, Some(arg))));
                }
                ExprKind::Exists(bounds, _) if at + 1 < way.len() => {
                    let locals = bounds.iter().flat_map(|bound| bound.pattern.locals());
                    slots.extend(locals.map(|&local| slot(local, None)));
                }
                _ => {}
            }
        }
        self.found.named.push(Disjunct {
            name,
            way,
            depth,
            slots,
            leaves: 0..0,
        });
    }

    /// The action that `id` calls, with the name that the root module has for it.
    fn callee(&self, id: ExprId) -> Option<(String, DefId)> {
        let ExprKind::Call(def, _) = self.spec[id].kind else {
            return None;
        };
        let in_scope = (self.spec.scope.iter()).find(|(_, symbol)| **symbol == Symbol::Def(def));
        let name = in_scope.map_or(&self.spec[def].name, |(name, _)| name);
        (!self.spec[def].library).then(|| (name.clone(), def))
    }

    fn may_enter(&self, id: DefId) -> bool {
        let def = &self.spec[id];
        self.found.leaves.len() < MOST_LEAVES
            && self.spec.definition(&def.name) == Some(id)
            && def.level >= Level::Action
            && self.is_plain(def)
            && def.params.iter().all(|&it| self.spec[it].arity == 0)
    }

    /// Whether a definition's text means the same in a module that extends the spec. That of an
    /// instantiated one, which shares its text with the original, does not.
    fn is_plain(&self, def: &Def) -> bool {
        let sharing = self.spec.defs.iter().filter(|it| it.span == def.span);
        !def.library && !def.recursive && sharing.count() == 1
    }
}
