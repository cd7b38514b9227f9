//! One line of a diff of states, and how it reads.

/// One place in a state, with what each of the compared states holds there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// The way to it: `log[2][1].term`; `waiters{}` for a member of a set, bag or queue; and
    /// `net{[to |-> 2, ...]}.term` for a field in which two attempts at one message differ.
    pub path: String,
    /// TLA+ text, in the order of the states. It is absent where a state has nothing there.
    pub values: Vec<Option<String>>,
    pub kind: LeafKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafKind {
    Value,
    /// A member of a set, bag or queue, which is added or removed.
    Member,
    /// A member that is sent or taken.
    Message,
    /// A field of a message that both later states sent.
    SentField,
}

impl Leaf {
    /// Whether the states differ here.
    pub fn is_changed(&self) -> bool {
        self.values.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// The variable that it is a part of.
    pub fn variable(&self) -> &str {
        self.path.split(['.', '[', '{']).next().unwrap_or_default()
    }

    /// The text of the member, if it is one.
    pub fn member(&self) -> Option<&str> {
        let is_member = matches!(self.kind, LeafKind::Member | LeafKind::Message);
        let text = self.values.iter().flatten().next();
        text.filter(|_| is_member).map(String::as_str)
    }

    /// Its path, with a member between the braces: `waiters{"t1"}`.
    pub fn label(&self) -> String {
        match (self.member(), self.path.strip_suffix('}')) {
            (Some(member), Some(opening)) => format!("{opening}{member}}}"),
            _ => self.path.clone(),
        }
    }

    /// What became of it in the state with this index, where a value would not say: `taken`.
    pub fn event(&self, state: usize) -> Option<&'static str> {
        let (was_there, is_there) = (self.values[0].is_some(), self.values[state].is_some());
        let [came, stayed_away, left] = match self.kind {
            LeafKind::Value => return (!is_there).then_some("absent"),
            LeafKind::SentField => return (!is_there).then_some("not yet sent"),
            LeafKind::Member => ["added", "not added", "removed"],
            LeafKind::Message => ["sent", "not sent", "taken"],
        };
        Some(match (was_there, is_there) {
            (true, _) if state == 0 => "present",
            (false, _) if state == 0 => "absent",
            (true, true) => "kept",
            (true, false) => left,
            (false, true) => came,
            (false, false) => stayed_away,
        })
    }

    /// For each state, the event or else the value.
    pub fn readings(&self) -> impl Iterator<Item = &str> {
        let values = self.values.iter().enumerate();
        values.map(|(state, value)| self.event(state).or(value.as_deref()).unwrap_or_default())
    }
}
