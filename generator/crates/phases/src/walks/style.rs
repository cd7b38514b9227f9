//! The leanings of one walk. Each walk has its own, so that some starve a process, and some hold a
//! message back while the rest of the system moves on.

use tla_check::{Random, Value};

/// The steps of a short walk and of a long one.
const SHORT: usize = 16;
const LONG: usize = 160;
/// The most calls that a walk postpones at a time.
const POSTPONED: usize = 6;

/// How often an action occurs in the recordings, was tried on walks, and was then enabled.
#[derive(Clone, Default)]
pub(super) struct Habit {
    pub(super) recorded: u64,
    pub(super) tried: u64,
    pub(super) enabled: u64,
}

pub(super) struct Style {
    /// For each action, its chance of being tried first.
    pub(super) weights: Vec<usize>,
    pub(super) length: usize,
    /// One enabled call in this many is postponed; none if it is 0.
    patience: usize,
    pub(super) postponed: Vec<Postponed>,
}

/// A call that the walk keeps trying, and does not take.
#[derive(Clone)]
pub(super) struct Postponed {
    pub(super) action: usize,
    pub(super) args: Vec<Value>,
    steps_left: usize,
}

impl Style {
    /// Takes each action about as often as the recordings do. That rations time-outs and losses,
    /// which are nearly always enabled and would keep any exchange from ending.
    pub(super) fn usual(habits: &[Habit], length: usize) -> Self {
        let all: u64 = habits.iter().map(|it| it.recorded + 1).sum();
        let weight = |habit: &Habit| {
            let share = 1 + 200 * (habit.recorded + 1) / all;
            let scarcity = 4 * (habit.tried + 1) / (habit.enabled + 1);
            (share * scarcity.min(80)) as usize
        };
        Self {
            weights: habits.iter().map(weight).collect(),
            length,
            patience: 0,
            postponed: Vec::new(),
        }
    }

    /// Mostly a short walk with strong leanings, and now and then a long one with mild ones.
    pub(super) fn random(habits: &[Habit], random: &mut Random) -> Self {
        let (length, factors) = match random.below(8) {
            0 => (LONG, [2, 4, 4, 8]),
            _ => (SHORT, [1, 8, 8, 40]),
        };
        let mut style = Self::usual(habits, length);
        style
            .weights
            .iter_mut()
            .for_each(|it| *it *= factors[random.below(4)]);
        style.patience = [0, 3, 6, 12][random.below(4)];
        style
    }

    /// Draws an action by its weight, and takes it out of the draw.
    pub(super) fn draw(weights: &mut [usize], random: &mut Random) -> Option<usize> {
        let (mut left, mut action) = (random.below(weights.iter().sum()), 0);
        while left >= *weights.get(action)? {
            left -= weights[action];
            action += 1;
        }
        weights[action] = 0;
        Some(action)
    }

    /// Whether an enabled call is postponed, from before or from now on. A message is then not lost
    /// either, and waits to the end of the walk. Any other call would block its process, so waits less.
    pub(super) fn postpones(&mut self, action: usize, args: &[Value], random: &mut Random) -> bool {
        let is_message = args.first().is_some_and(|it| it.weight() > 1);
        let is_same =
            |it: &Postponed| it.args.first() == args.first() && (is_message || it.action == action);
        if self.postponed.iter().any(is_same) {
            return true;
        }
        let has_room =
            self.postponed.len() < POSTPONED && self.postponed.iter().all(|it| it.action != action);
        let postpones = has_room && self.patience > 0 && random.below(self.patience) == 0;
        if postpones {
            let steps_left = if is_message {
                self.length
            } else {
                4 << random.below(4)
            };
            self.postponed.push(Postponed {
                action,
                args: args.to_vec(),
                steps_left,
            });
        }
        postpones
    }

    /// Counts one step of the walk.
    pub(super) fn advance(&mut self) {
        self.postponed.iter_mut().for_each(|it| it.steps_left -= 1);
        self.postponed.retain(|it| it.steps_left > 0);
    }
}
