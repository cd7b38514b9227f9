//! What the value of an expression depends on: some variables, and some names bound outside it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Inputs, Native, Node, Op, Place, Program};

/// The frames around a part of the expression.
#[derive(Clone, Copy, Default)]
struct Frames {
    /// Those that the expression makes itself.
    own: u32,
    /// Those of its scope that the part cannot see, as in the body of a `LET` operator.
    skipped: u32,
}

impl Frames {
    /// The frames around the one that is `up` from here.
    fn up(self, up: u32) -> Frames {
        Frames {
            own: self.own.saturating_sub(up),
            skipped: self.skipped + up.saturating_sub(self.own),
        }
    }

    fn with(self, more: u32) -> Frames {
        let own = self.own + more;
        Frames { own, ..self }
    }

    fn outside(self, place: Place) -> Option<Place> {
        let up = place.up.checked_sub(self.own)? + self.skipped;
        Some(Place { up, ..place })
    }
}

impl Inputs {
    /// `None` if more than one state matters, or if evaluating the expression has an effect.
    pub(crate) fn of(expression: &Node, program: &Program) -> Option<Inputs> {
        Inputs::collect(expression, program, false)
    }

    /// The same for an action. The variables are those that it mentions, primed or not, and one of
    /// an instantiated module counts in place of the expression that replaces it.
    pub(crate) fn of_action(action: &Node, program: &Program) -> Option<Inputs> {
        Inputs::collect(action, program, true)
    }

    fn collect(expression: &Node, program: &Program, is_action: bool) -> Option<Inputs> {
        let mut variables = BTreeSet::new();
        let (mut values, mut slots) = (BTreeSet::new(), BTreeSet::new());
        let mut entered = FxHashSet::default();
        let mut pending = vec![(expression, Frames::default())];
        while let Some((node, frames)) = pending.pop() {
            match &node.op {
                Op::Variable(variable) => variables.extend([*variable]),
                Op::Bound(place) => values.extend(frames.outside(*place)),
                Op::Slot(place) | Op::CallSlot(place) => slots.extend(frames.outside(*place)),
                Op::Call(call) if entered.insert(std::ptr::from_ref(program.body(call))) => {
                    let home = call.up.map_or(Frames::default(), |up| frames.up(up));
                    pending.push((program.body(call), home.with(1)));
                }
                Op::Native(Native::Tool(tool)) if !tool.is_pure() => return None,
                Op::Mapped { variable, .. } if is_action => {
                    variables.insert(*variable);
                    continue;
                }
                Op::Watched(..) | Op::Enabled(_) => return None,
                Op::Prime | Op::Unchanged | Op::BoxAction | Op::AngleAction if !is_action => {
                    return None;
                }
                _ => {}
            }
            let inside = |(at, it)| (it, frames.with(u32::from(node.has_frame_at(at))));
            pending.extend(node.args.iter().enumerate().map(inside));
        }
        Some(Inputs {
            variables: variables.into_iter().collect(),
            values: values.into_iter().collect(),
            slots: slots.into_iter().collect(),
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.variables.len() + self.values.len() + self.slots.len()
    }
}
