//! The operations that run as native code, in place of a definition of the library.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Native {
    Arithmetic(Arithmetic),
    Sequence(Sequence),
    Collection(Collection),
    Fold(Fold),
    Tool(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequence {
    Len,
    Head,
    Tail,
    Append,
    Concat,
    SubSeq,
    SelectSeq,
    SortSeq,
    SetToSortSeq,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    Cardinality,
    IsFiniteSet,
    Pair,
    Merge,
    Permutations,
    SetToSeq,
    SetToSeqs,
    KSubset,
    IsABag,
    BagSum,
    BagCardinality,
    Graph(Graph, Edges),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Graph {
    SimplePaths,
    AreConnected,
    IsStronglyConnected,
    Components,
}

/// How a graph writes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    Pairs,
    Sets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Set,
    Function,
    FunctionOnSet,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Assert,
    AssertEq,
    AssertError,
    Print,
    PrintT,
    ToString,
    /// The value of the first argument: for hints to TLC that change no value.
    Identity,
    /// `TLCCache` of a constant expression.
    Cache,
    ModelValue,
    Get,
    GetOrDefault,
    Set,
    RandomElement,
    RandomSubset,
    RandomSetOfSubsets,
}

impl Tool {
    /// Whether each evaluation counts, so that it may not be hoisted.
    pub(super) fn has_effect(self) -> bool {
        use Tool::*;
        matches!(
            self,
            Print | PrintT | Set | RandomElement | RandomSubset | RandomSetOfSubsets
        )
    }

    /// Whether its value depends on its arguments alone.
    pub(super) fn is_pure(self) -> bool {
        !self.has_effect() && !matches!(self, Tool::Get | Tool::GetOrDefault)
    }
}
