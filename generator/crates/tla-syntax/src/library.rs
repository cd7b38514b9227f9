//! The modules that every spec can use without a file beside it.
//! Their text is in `library/`; the names and arities are those of TLC and the CommunityModules.

use std::sync::LazyLock;

use crate::ast::Item;
use crate::{Diagnostic, DiagnosticKind, FileId, Span, parser};

#[derive(Clone, Copy, Debug)]
pub struct LibraryModule {
    pub name: &'static str,
    pub text: &'static str,
    /// Whether TLC ships the module. The others can be written beside a spec for TLC to load.
    pub standard: bool,
}

macro_rules! library {
    ($($name:literal standard: $standard:literal,)*) => {
        &[$(LibraryModule {
            name: $name,
            text: include_str!(concat!("../library/", $name, ".tla")),
            standard: $standard,
        }),*]
    };
}

pub const LIBRARY: &[LibraryModule] = library! {
    "Naturals" standard: true,
    "Integers" standard: true,
    "Sequences" standard: true,
    "FiniteSets" standard: true,
    "TLC" standard: true,
    "Bags" standard: true,
    "Reals" standard: true,
    "Randomization" standard: true,
    "TLCExt" standard: true,
    "Json" standard: true,
    "SequencesExt" standard: false,
    "FiniteSetsExt" standard: false,
    "Functions" standard: false,
    "Folds" standard: false,
    "BagsExt" standard: false,
    "Bitwise" standard: false,
};

/// Modules that SANY finds in TLC's jar or the CommunityModules, and that are not built in here.
const ELSEWHERE: &[&str] = &[
    "CSV",
    "Combinatorics",
    "DifferentialEquations",
    "DyadicRationals",
    "GraphViz",
    "Graphs",
    "HTML",
    "IOUtils",
    "RealTime",
    "Relation",
    "SVG",
    "ShiViz",
    "Statistics",
    "Toolbox",
    "UndirectedGraphs",
    "VectorClocks",
];

pub(crate) fn missing(name: &str, span: Span) -> Diagnostic {
    let beside = format!("put `{name}.tla` beside the spec");
    if ELSEWHERE.contains(&name) {
        return Diagnostic::limit(span, format!("the module `{name}` is not built in"))
            .with_hint(beside);
    }
    let names: Vec<_> = LIBRARY.iter().map(|module| module.name).collect();
    Diagnostic::new(span, DiagnosticKind::UnknownModule(name.to_owned())).with_hint(format!(
        "{beside}, or use a built-in one: {}",
        names.join(", ")
    ))
}

/// The built-in module that defines a name for others to use.
pub(crate) fn home_of(name: &str) -> Option<&'static str> {
    static HOMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let mut homes = Vec::new();
        for module in LIBRARY {
            let items = parser::parse(FileId::default(), module.text)
                .into_iter()
                .flat_map(|file| file.module.items);
            homes.extend(items.filter_map(|item| match item {
                Item::Definition(definition) if !definition.local => {
                    Some((definition.name.text, module.name))
                }
                _ => None,
            }));
        }
        homes
    });

    HOMES
        .iter()
        .find(|(defined, _)| defined == name)
        .map(|&(_, module)| module)
}
