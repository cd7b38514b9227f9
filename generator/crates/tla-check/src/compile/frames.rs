//! The frames that hold local names: one for each binder, `LET` and call with arguments.

use rustc_hash::FxHashMap;
use tla_syntax::{DefId, Spec};

/// A place in the chain of frames: how many frames up, and which entry there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) up: u32,
    pub(crate) index: u32,
}

/// Where a name lives. Frames are counted from the outermost, which is 1.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Bound {
        frame: u32,
        index: u32,
    },
    Slot {
        frame: u32,
        index: u32,
    },
    /// A `LET` operator with parameters, which is called in the scope that ends at this frame.
    Scope {
        frame: u32,
    },
}

/// The frames around the expression at hand, and the names in them.
pub(super) struct Frames {
    pub(super) locals: Vec<Option<Home>>,
    pub(super) nested: FxHashMap<DefId, Home>,
    pub(super) count: u32,
    /// The outermost frame that the expression at hand refers to.
    pub(super) outermost: u32,
}

impl Frames {
    pub(super) fn new(spec: &Spec) -> Frames {
        Frames {
            locals: vec![None; spec.locals.len()],
            nested: FxHashMap::default(),
            count: 0,
            outermost: u32::MAX,
        }
    }

    /// How far up a frame is from here, noting that the expression at hand depends on it.
    pub(super) fn reach(&mut self, frame: u32) -> u32 {
        self.outermost = self.outermost.min(frame);
        self.count - frame
    }

    pub(super) fn place(&mut self, frame: u32, index: u32) -> Place {
        let up = self.reach(frame);
        Place { up, index }
    }
}
