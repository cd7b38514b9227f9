//! Finds the shortcut for a node, from those of its arguments.

use std::cell::Cell;
use std::rc::Rc;

use super::shortcut::{Comparison, Leg, Path, Shortcut, Source, Test};
use super::{Native, Node, Op, Sequence, Shape};

impl Shortcut {
    pub(super) fn of(op: &Op, args: &[Node]) -> Shortcut {
        let shortcut = match op {
            Op::Apply | Op::Native(Native::Sequence(Sequence::Head)) => {
                Path::to_part(args).map(|path| Shortcut::Path(Rc::new(path)))
            }
            Op::And => {
                let tests = args.iter().map_while(|it| match &it.shortcut {
                    Shortcut::Test(test) => Some(Test::clone(test)),
                    _ => None,
                });
                let tests: Rc<[Test]> = tests.collect();
                (!tests.is_empty()).then_some(Shortcut::Tests(tests))
            }
            _ => Test::of(op, args).map(|test| Shortcut::Test(Rc::new(test))),
        };
        shortcut.unwrap_or(Shortcut::None)
    }
}

impl Source {
    fn of(node: &Node) -> Option<Source> {
        Some(match (&node.op, &node.shortcut) {
            (_, Shortcut::Path(path)) => Source::Path(path.clone()),
            (Op::Value(value), _) => Source::Value(value.clone()),
            (Op::Variable(variable), _) => Source::Variable(*variable),
            (Op::Bound(place), _) => Source::Bound(*place),
            (Op::Slot(place), _) => Source::Slot(*place),
            (Op::Mapped { variable, .. }, _) => Source::Mapped(*variable),
            (Op::Hoisted(cache), _) => Source::Hoisted(cache.clone()),
            _ => return None,
        })
    }
}

impl Path {
    fn of(node: &Node) -> Option<Path> {
        Some(match Source::of(node)? {
            Source::Path(path) => Path::clone(&path),
            whole => Path {
                whole,
                legs: Box::default(),
            },
        })
    }

    /// The arguments are a function and a key, or else a sequence.
    fn to_part(args: &[Node]) -> Option<Path> {
        let key = match args.get(1) {
            Some(key) => Some(Source::of(key)?),
            None => None,
        };
        let Path { whole, legs } = Path::of(args.first()?)?;
        let position = Cell::new(0);
        let legs = legs.into_iter().chain([Leg { key, position }]).collect();
        let path = Path { whole, legs };
        Some(path)
    }
}

impl Test {
    fn of(op: &Op, args: &[Node]) -> Option<Test> {
        let [left, right] = args else {
            return None;
        };
        let (comparison, is_negated) = match op {
            Op::Equal => (Comparison::Equal, false),
            Op::NotEqual => (Comparison::Equal, true),
            Op::Less => (Comparison::Less, false),
            Op::AtLeast => (Comparison::Less, true),
            Op::AtMost => (Comparison::AtMost, false),
            Op::Greater => (Comparison::AtMost, true),
            // Membership in a set that may be huge is decided from its expression.
            Op::In | Op::NotIn if right.shape != Shape::Set => {
                (Comparison::In, matches!(op, Op::NotIn))
            }
            _ => return None,
        };
        Some(Test {
            left: Path::of(left)?,
            right: Source::of(right)?,
            comparison,
            is_negated,
        })
    }
}
