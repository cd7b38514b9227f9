//! Which operators of the library run as native code.
//! The rest of the library is evaluated from its TLA+ text, like any other definition.

use tla_syntax::{Def, Spec};

use super::{Arithmetic, Collection, Edges, Fold, Graph, Native, Op, Sequence, Tool, Universe};
use crate::error::{Error, ErrorKind};

/// The modules whose text only declares its operators.
const WITHOUT_BODIES: [&str; 8] = [
    "Naturals",
    "Integers",
    "Reals",
    "Sequences",
    "FiniteSets",
    "TLC",
    "TLCExt",
    "Randomization",
];

/// Operators of community modules that TLC runs as Java, and whose text is a stub or has no end.
const JAVA_ONLY: [&str; 8] = [
    "NodeOfRingNetwork",
    "NodesOfDirectedMultiGraph",
    "PointOnLine",
    "SVGElemToString",
    "SVGSerialize",
    "DotDiGraph",
    "ChiSquare",
    "CausalOrder",
];

/// What stands in for a definition, if anything does. As in TLC, a copy of a library module
/// beside the spec is replaced too.
pub(super) fn native(spec: &Spec, def: &Def) -> Option<Op> {
    if def.nested {
        return None;
    }
    let (module, name) = (def.module.as_str(), def.name.as_str());
    // A user's own module may be called `Graphs` too, and define these names in its own way.
    let is_published = module.ends_with("Graphs") && {
        let has = |wanted| {
            spec.defs
                .iter()
                .any(|it| it.module == module && it.name == wanted)
        };
        ["Path", "SimplePath", "UndirectedSubgraph"]
            .into_iter()
            .all(has)
    };
    match module {
        "Naturals" | "Integers" | "Reals" => numbers(name),
        "Sequences" | "FiniteSets" => standard(name),
        "Bags" if def.library => bags(name),
        "TLCExt" if name == "TLCGetAndSet" => return None,
        "TLC" | "TLCExt" | "Randomization" => tools(name),
        // Only TLC's own code gives these a meaning, wherever their text comes from.
        _ if tla_syntax::reaches_files(module) => {
            Some(Op::Fault(Error::new(ErrorKind::ReachesFiles {
                operator: name.to_owned(),
                module: module.to_owned(),
            })))
        }
        "Graphs" if is_published => graphs(name, def.params.len(), Edges::Pairs),
        "UndirectedGraphs" if is_published => graphs(name, def.params.len(), Edges::Sets),
        "SVG" | "GraphViz" | "Statistics" | "VectorClocks" if JAVA_ONLY.contains(&name) => {
            Some(unsupported(def))
        }
        _ if def.library => community(name),
        _ => None,
    }
    .or_else(|| (def.library && WITHOUT_BODIES.contains(&module)).then(|| unsupported(def)))
}

fn unsupported(def: &Def) -> Op {
    let construct = format!("`{}` of the module {}", def.name, def.module);
    Op::Fault(Error::unsupported(construct))
}

fn numbers(name: &str) -> Option<Op> {
    let arithmetic = |operation| Op::Native(Native::Arithmetic(operation));
    Some(match name {
        "+" => arithmetic(Arithmetic::Add),
        "-" => arithmetic(Arithmetic::Subtract),
        "*" => arithmetic(Arithmetic::Multiply),
        "\\div" => arithmetic(Arithmetic::Divide),
        "%" => arithmetic(Arithmetic::Modulo),
        "^" => arithmetic(Arithmetic::Power),
        "-." => arithmetic(Arithmetic::Negate),
        "<" => Op::Less,
        "\\leq" => Op::AtMost,
        ">" => Op::Greater,
        "\\geq" => Op::AtLeast,
        ".." => Op::Range,
        "Nat" => Op::Infinite(Universe::Nat),
        "Int" => Op::Infinite(Universe::Int),
        _ => return None,
    })
}

fn standard(name: &str) -> Option<Op> {
    Some(Op::Native(match name {
        "Seq" => return Some(Op::Sequences),
        "Len" => Native::Sequence(Sequence::Len),
        "Head" => Native::Sequence(Sequence::Head),
        "Tail" => Native::Sequence(Sequence::Tail),
        "Append" => Native::Sequence(Sequence::Append),
        "\\o" => Native::Sequence(Sequence::Concat),
        "SubSeq" => Native::Sequence(Sequence::SubSeq),
        "SelectSeq" => Native::Sequence(Sequence::SelectSeq),
        "Cardinality" => Native::Collection(Collection::Cardinality),
        "IsFiniteSet" => Native::Collection(Collection::IsFiniteSet),
        _ => return None,
    }))
}

/// Those for which TLC tells a bag from other values.
fn bags(name: &str) -> Option<Op> {
    Some(Op::Native(Native::Collection(match name {
        "IsABag" => Collection::IsABag,
        "\\oplus" => Collection::BagSum,
        "BagCardinality" => Collection::BagCardinality,
        _ => return None,
    })))
}

fn tools(name: &str) -> Option<Op> {
    Some(Op::Native(match name {
        "Any" => return Some(Op::Infinite(Universe::Any)),
        ":>" => Native::Collection(Collection::Pair),
        "@@" => Native::Collection(Collection::Merge),
        "Permutations" => Native::Collection(Collection::Permutations),
        "SortSeq" => Native::Sequence(Sequence::SortSeq),
        "Assert" => Native::Tool(Tool::Assert),
        "AssertEq" => Native::Tool(Tool::AssertEq),
        "AssertError" => Native::Tool(Tool::AssertError),
        "Print" => Native::Tool(Tool::Print),
        "PrintT" => Native::Tool(Tool::PrintT),
        "ToString" => Native::Tool(Tool::ToString),
        "TLCCache" => Native::Tool(Tool::Cache),
        "RandomSetOfSubsets" => Native::Tool(Tool::RandomSetOfSubsets),
        "TLCEval" | "TLCNoOp" => Native::Tool(Tool::Identity),
        "TLCModelValue" => Native::Tool(Tool::ModelValue),
        "TLCGet" => Native::Tool(Tool::Get),
        "TLCGetOrDefault" => Native::Tool(Tool::GetOrDefault),
        "TLCSet" => Native::Tool(Tool::Set),
        "RandomElement" => Native::Tool(Tool::RandomElement),
        "RandomSubset" => Native::Tool(Tool::RandomSubset),
        _ => return None,
    }))
}

/// Those that TLC overrides in a way that shows: in the order of a fold, or in the cost.
fn community(name: &str) -> Option<Op> {
    Some(Op::Native(match name {
        "SetToSeq" => Native::Collection(Collection::SetToSeq),
        "SetToSeqs" => Native::Collection(Collection::SetToSeqs),
        "SetToSortSeq" => Native::Sequence(Sequence::SetToSortSeq),
        "kSubset" => Native::Collection(Collection::KSubset),
        "FoldSet" => Native::Fold(Fold::Set),
        "FoldSeq" | "FoldFunction" => Native::Fold(Fold::Function),
        "FoldFunctionOnSet" => Native::Fold(Fold::FunctionOnSet),
        "FoldLeft" => Native::Fold(Fold::Left),
        "FoldRight" => Native::Fold(Fold::Right),
        _ => return None,
    }))
}

fn graphs(name: &str, arity: usize, edges: Edges) -> Option<Op> {
    let question = match (name, arity) {
        ("SimplePath", 1) => Graph::SimplePaths,
        ("AreConnectedIn", 3) => Graph::AreConnected,
        ("IsStronglyConnected", 1) => Graph::IsStronglyConnected,
        ("ConnectedComponents", 1) if edges == Edges::Sets => Graph::Components,
        _ => return None,
    };
    Some(Op::Native(Native::Collection(Collection::Graph(
        question, edges,
    ))))
}
