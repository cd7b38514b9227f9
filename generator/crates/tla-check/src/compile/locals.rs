//! Gives each local name a place in a frame.

use tla_syntax::{DefId, ExprId, LocalId};

use super::compiler::{Compiler, Operation, out_of_scope};
use super::frames::Home;
use super::{Call, Node, Op};

impl Compiler<'_> {
    /// Compiles something, and says whether it is closed: it uses no frame that is around it.
    pub(super) fn noting_closure<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer = std::mem::replace(&mut self.frames.outermost, u32::MAX);
        let result = inside(self);
        let is_closed = self.frames.outermost > self.frames.count;
        self.frames.outermost = self.frames.outermost.min(outer);
        (result, is_closed)
    }

    /// Compiles something inside a new frame, whose number it is given.
    fn in_frame<T>(&mut self, inside: impl FnOnce(&mut Self, u32) -> T) -> T {
        self.frames.count += 1;
        let frame = self.frames.count;
        let result = inside(self, frame);
        self.frames.count -= 1;
        result
    }

    pub(super) fn with_parameters<T>(
        &mut self,
        names: &[LocalId],
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if names.is_empty() {
            return inside(self);
        }
        self.in_frame(|this, frame| {
            for (index, name) in (0..).zip(names) {
                this.frames.locals[name.index()] = Some(Home::Slot { frame, index });
            }
            inside(this)
        })
    }

    pub(super) fn with_bound(&mut self, names: &[LocalId], body: ExprId) -> Node {
        self.in_frame(|this, frame| {
            for (index, name) in (0..).zip(names) {
                this.frames.locals[name.index()] = Some(Home::Bound { frame, index });
            }
            this.expression(body)
        })
    }

    /// Compiles something in the frame whose one slot is this recursive function.
    pub(super) fn with_itself<T>(&mut self, id: DefId, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame(|this, frame| {
            let outer = this
                .frames
                .nested
                .insert(id, Home::Slot { frame, index: 0 });
            let result = inside(this);
            match outer {
                Some(home) => this.frames.nested.insert(id, home),
                None => this.frames.nested.remove(&id),
            };
            result
        })
    }

    pub(super) fn let_in(&mut self, defs: &[DefId], body: ExprId) -> Operation {
        let spec = self.spec;
        let (values, operators): (Vec<DefId>, Vec<DefId>) =
            defs.iter().partition(|&&def| spec[def].params.is_empty());
        let arguments = self.in_frame(|this, frame| {
            let nested = &mut this.frames.nested;
            let slots = (0..).map(|index| Home::Slot { frame, index });
            nested.extend(values.iter().copied().zip(slots));
            nested.extend(operators.iter().map(|&def| (def, Home::Scope { frame })));
            for &def in &operators {
                let body = this.with_parameters(&spec[def].params, |this| this.definition(def));
                this.bodies[def.index()] = Some(body);
            }
            let mut arguments: Vec<Node> = values.iter().map(|&def| this.definition(def)).collect();
            arguments.push(this.expression(body));
            arguments
        });
        for def in defs {
            self.frames.nested.remove(def);
        }
        (Op::Let, arguments)
    }

    pub(super) fn local(&mut self, local: LocalId, arguments: &[ExprId]) -> Operation {
        let frames = &mut self.frames;
        let op = match frames.locals[local.index()] {
            Some(Home::Bound { frame, index }) => Op::Bound(frames.place(frame, index)),
            Some(Home::Slot { frame, index }) if arguments.is_empty() => {
                Op::Slot(frames.place(frame, index))
            }
            Some(Home::Slot { frame, index }) => Op::CallSlot(frames.place(frame, index)),
            _ => out_of_scope(),
        };
        (op, self.all(arguments))
    }

    /// The operation that reaches a definition from here, and how many arguments it takes.
    pub(super) fn callee(&mut self, id: DefId) -> (Op, usize) {
        let (def, frames) = (&self.spec[id], &mut self.frames);
        let up = match frames.nested.get(&id) {
            Some(&Home::Slot { frame, index }) => return (Op::Slot(frames.place(frame, index)), 0),
            Some(&Home::Scope { frame }) => Some(frames.reach(frame)),
            _ if def.nested => return (out_of_scope(), 0),
            _ => None,
        };
        let call = Call {
            definition: id.0,
            up,
            part: None,
        };
        (Op::Call(call), def.params.len())
    }
}
