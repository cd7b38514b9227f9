//! The modules that every spec can use without a file beside it.
//! Their text is in `library/`; the names and arities are those of the originals.

use std::sync::LazyLock;

use crate::ast::Item;
use crate::{Diagnostic, DiagnosticKind, FileId, Span, parser};

#[derive(Clone, Copy, Debug)]
pub struct LibraryModule {
    pub name: &'static str,
    pub text: &'static str,
    pub kind: ModuleKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleKind {
    /// TLC ships it. The others can be written beside a spec for TLC to load.
    Standard,
    /// One of the CommunityModules that any spec may want.
    Common,
    /// One for a special field, or for proofs. No hint suggests it.
    Special,
}

macro_rules! library {
    ($($kind:ident: $($name:ident)*;)*) => {
        &[$($(LibraryModule {
            name: stringify!($name),
            text: include_str!(concat!("../library/", stringify!($name), ".tla")),
            kind: ModuleKind::$kind,
        }),*),*]
    };
}

pub const LIBRARY: &[LibraryModule] = library! {
    Standard: Naturals Integers Sequences FiniteSets TLC Bags Reals Randomization TLCExt Json;
    Common: SequencesExt FiniteSetsExt Functions Folds BagsExt Bitwise;
    Special: Graphs UndirectedGraphs Relation Combinatorics DyadicRationals
        TLAPS NaturalsInduction WellFoundedInduction FiniteSetTheorems SequenceTheorems
        FunctionTheorems SequencesExtTheorems FiniteSetsExtTheorems FoldsTheorems BagsTheorems;
};

/// Modules that SANY finds in TLC's jar or the CommunityModules, and that are not built in here.
const ELSEWHERE: &str = "CSV DifferentialEquations FiniteSetsExt_theorems \
    FiniteSetsExt_theorems_proofs GraphViz HTML IOUtils RealTime SVG ShiViz Statistics Toolbox \
    VectorClocks _DotTrace _JsonTrace _Possible _TLAPlusCounterExample _TLCActionTrace _TLCTESpec \
    _TLCTrace _TLCTracePlain";

/// Whether the operators of a module with this name read or write files, or run commands.
pub fn reaches_files(module: &str) -> bool {
    matches!(module, "Json" | "IOUtils" | "CSV")
}

fn suggested() -> impl Iterator<Item = &'static LibraryModule> {
    LIBRARY.iter().filter(|it| it.kind != ModuleKind::Special)
}

pub(crate) fn missing(name: &str, span: Span) -> Diagnostic {
    let beside = format!("put `{name}.tla` beside the spec");
    if ELSEWHERE.split(' ').any(|known| known == name) {
        return Diagnostic::limit(span, format!("the module `{name}` is not built in"))
            .with_hint(beside);
    }
    let names: Vec<_> = suggested().map(|module| module.name).collect();
    Diagnostic::new(span, DiagnosticKind::UnknownModule(name.to_owned())).with_hint(format!(
        "{beside}, or use a built-in one: {}",
        names.join(", ")
    ))
}

/// The built-in module that defines a name for others to use.
pub(crate) fn home_of(name: &str) -> Option<&'static str> {
    static HOMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let mut homes = Vec::new();
        for module in suggested() {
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
