//! Keeps TLC from a spec through which it could reach files or run commands.

use std::collections::{BTreeMap, BTreeSet};

/// TLC runs Java code in place of the operators of a module with such a name, whatever its text
/// says, and that code reaches outside the run. So it is with TLC's own modules, which start with `_`.
const NATIVE_MODULES: [&str; 6] = [
    "Json",
    "IOUtils",
    "CSV",
    "GraphViz",
    "Statistics",
    "TLCGetSet",
];

/// Refuses a native module among `modules`, or among those that they lead to in `files`.
pub(super) fn check(modules: &[String], files: &BTreeMap<String, String>) -> Result<(), String> {
    let mut pending: Vec<_> = modules.iter().map(String::as_str).collect();
    let mut seen = BTreeSet::new();
    while let Some(module) = pending.pop() {
        if module.starts_with('_') || NATIVE_MODULES.contains(&module) {
            return Err(format!(
                "TLC is not run on a spec with the module `{module}`, which could reach files"
            ));
        }
        if seen.insert(module)
            && let Some(text) = files.get(&format!("{module}.tla"))
        {
            pending.extend(named_modules(text));
        }
    }
    Ok(())
}

/// The modules that a text defines, extends or instantiates.
fn named_modules(text: &str) -> Vec<&str> {
    let words: Vec<_> = tla_syntax::lexemes(text).iter().map(|it| it.text).collect();
    let mut names = Vec::new();
    for (at, &word) in words.iter().enumerate() {
        let is_header = word.starts_with("----") && word.ends_with("MODULE");
        if is_header || matches!(word, "INSTANCE" | "EXTENDS") {
            names.extend(words.get(at + 1));
        }
        if word == "EXTENDS" {
            let pairs = words[at..].chunks_exact(2).skip(1);
            names.extend(pairs.take_while(|it| it[0] == ",").map(|it| it[1]));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks `Main`, beside which lies a module that extends `IOUtils`.
    fn check_main(body: &str) -> Result<(), String> {
        let files = [("Main", body), ("Shell", "EXTENDS Naturals, IOUtils")].map(|(name, body)| {
            let text = format!("---- MODULE {name} ----\n{body}\n====\n");
            (format!("{name}.tla"), text)
        });
        check(&["Main".to_owned()], &files.into())
    }

    #[test]
    fn a_native_module_is_refused_however_it_is_reached() {
        for (body, module) in [
            ("EXTENDS Naturals, (* and *) TLC,\n  Json", "`Json`"),
            ("X == LET J == INSTANCE _TLCTrace IN 1", "`_TLCTrace`"),
            ("---- MODULE CSV ----\n====", "`CSV`"),
            ("LOCAL INSTANCE Shell", "`IOUtils`"),
        ] {
            assert!(check_main(body).unwrap_err().contains(module), "{body}");
        }
    }

    #[test]
    fn a_name_that_stands_for_no_module_is_let_be() {
        let body = "EXTENDS TLC\nCONSTANTS A, CSV, _b \\* EXTENDS Json\nShell == \"INSTANCE Json\"";
        assert_eq!(check_main(body), Ok(()));
    }
}
