//! The syntax tree of a module, before any name is looked up.
//! Operator symbols appear as names, in their standard spelling.

use crate::{Builtin, Level, Name, Span};

pub(crate) struct Module {
    pub name: Name,
    pub extends: Vec<Name>,
    pub items: Vec<Item>,
}

pub(crate) enum Item {
    Variables(Vec<Name>),
    Constants(Vec<Signature>),
    Recursive(Vec<Signature>),
    Definition(Definition),
    Instance {
        local: bool,
        instance: Instance,
    },
    Assume(Statement),
    /// Like an assumption, but never evaluated.
    Axiom(Statement),
    Theorem(Statement, Option<Proof>),
    Usage(Usage),
    Module(Module),
}

/// A name with the number of arguments that it takes: `x`, `F(_, _)` or `_ + _`.
pub(crate) struct Signature {
    pub name: Name,
    pub arity: usize,
}

pub(crate) struct Definition {
    pub local: bool,
    pub name: Name,
    pub params: Vec<Signature>,
    pub body: Body,
    pub span: Span,
}

pub(crate) enum Body {
    Operator(Node),
    Function(Vec<Binder>, Node),
    Instance(Instance),
}

pub(crate) struct Instance {
    pub module: Name,
    pub substitutions: Vec<(Name, Node)>,
    pub span: Span,
}

pub(crate) struct Statement {
    pub name: Option<Name>,
    pub body: Node,
    pub span: Span,
}

pub(crate) struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

pub(crate) enum NodeKind {
    /// Absent if it is too large.
    Integer(Option<i64>),
    Decimal,
    String(String),
    /// `x`, `Op(a)`, `I(a)!Op` or `Op!1`.
    Path(Vec<Segment>),
    /// A prefix, infix or postfix operator with its operands.
    Operation(Name, Vec<Node>),
    /// `[A]_v`, `<<A>>_v`, `WF_v(A)` or `SF_v(A)`.
    Subscripted(Builtin, Box<[Node; 2]>),
    Parenthesized(Box<Node>),
    Junction {
        conjunction: bool,
        bulleted: bool,
        items: Vec<Node>,
    },
    Product(Vec<Node>),
    If(Box<[Node; 3]>),
    Case(Vec<(Node, Node)>, Option<Box<Node>>),
    Let(Vec<Item>, Box<Node>),
    Binding(Binding, Vec<Binder>, Box<Node>),
    Set(Vec<Node>),
    Tuple(Vec<Node>),
    FunctionSet(Box<[Node; 2]>),
    Apply(Box<Node>, Vec<Node>),
    Record(Vec<(Name, Node)>),
    RecordSet(Vec<(Name, Node)>),
    Field(Box<Node>, Name),
    Except(Box<Node>, Vec<Replacement>),
    Label(Name, Vec<Name>, Box<Node>),
    /// `ASSUME ... PROVE ...`: the hypotheses, then the goal.
    Sequent {
        boxed: bool,
        clauses: Vec<Node>,
    },
    /// `NEW x \in S`, among the hypotheses of a sequent.
    New(Signature, Level, Option<Box<Node>>),
}

/// The constructs that bind names over a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binding {
    Forall,
    Exists,
    TemporalForall,
    TemporalExists,
    Choose,
    Filter,
    Map,
    Function,
    Lambda,
}

/// `x, y \in S`, `<<x, y>> \in S`, or either without a domain.
pub(crate) struct Binder {
    pub names: Vec<Name>,
    pub tuple: bool,
    pub domain: Option<Node>,
}

/// `![i].a = value`. Each step of the path is a list of arguments, and `.a` is `["a"]`.
pub(crate) struct Replacement {
    pub path: Vec<Vec<Node>>,
    pub value: Node,
}

/// What stands between two `!`.
pub(crate) struct Segment {
    pub selector: Selector,
    pub args: Vec<Node>,
    pub span: Span,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Selector {
    Name(String),
    /// `!3`, and `!<<` for the first.
    Operand(usize),
    /// `!>>`
    Right,
    /// `!(a, b)`, or `!@` without arguments.
    Body,
    /// `!:`
    Whole,
}

impl Node {
    pub(crate) fn name(name: Name) -> Node {
        let segment = Segment {
            selector: Selector::Name(name.text),
            args: Vec::new(),
            span: name.span,
        };
        Node {
            kind: NodeKind::Path(vec![segment]),
            span: name.span,
        }
    }

    /// The name and arguments of a path that has no `!`.
    pub(crate) fn as_call(&self) -> Option<(Name, &[Node])> {
        let NodeKind::Path(path) = &self.kind else {
            return None;
        };
        let [
            Segment {
                selector: Selector::Name(text),
                args,
                span,
            },
        ] = path.as_slice()
        else {
            return None;
        };
        Some((
            Name {
                text: text.clone(),
                span: *span,
            },
            args,
        ))
    }

    pub(crate) fn as_name(&self) -> Option<Name> {
        self.as_call()
            .filter(|(_, args)| args.is_empty())
            .map(|(name, _)| name)
    }
}

pub(crate) enum Proof {
    /// `OBVIOUS` or `OMITTED`
    Trivial,
    By(Usage),
    Steps(Vec<Step>),
}

/// The facts and definitions after `BY`, `USE` or `HIDE`.
pub(crate) struct Usage {
    pub hide: bool,
    pub facts: Vec<Node>,
    pub definitions: Vec<Node>,
    pub modules: Vec<Name>,
    pub span: Span,
}

pub(crate) struct Step {
    pub name: Option<Name>,
    /// Whether the level is written `<*>` or `<+>`.
    pub implicit_level: bool,
    pub kind: StepKind,
    pub proof: Option<Proof>,
    pub span: Span,
}

pub(crate) enum StepKind {
    Usage(Usage),
    Instance(Instance),
    Define(Vec<Definition>),
    /// `HAVE` or `WITNESS`
    Have(Vec<Node>),
    Take(Vec<Binder>),
    Pick(Vec<Binder>, Node),
    Case(Node),
    Assert {
        suffices: bool,
        claim: Node,
    },
    Qed,
}
