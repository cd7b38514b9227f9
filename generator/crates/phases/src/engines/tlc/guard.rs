//! Keeps TLC from a spec through which it could reach files or run commands. It may load the
//! library's modules and the spec's own, and nothing else that its jar holds.

use std::collections::{BTreeMap, BTreeSet};

use tla_syntax::{LIBRARY, reaches_files};

/// Checks `modules`, and those that they lead to in `files`.
pub(super) fn check(
    modules: &[String],
    files: &BTreeMap<String, String>,
    is_in_jar: impl Fn(&str) -> bool,
) -> Result<(), String> {
    let mut pending: Vec<_> = modules.iter().map(String::as_str).collect();
    let mut seen = BTreeSet::new();
    while let Some(module) = pending.pop() {
        // A module that the spec lacks can come from the jar alone. And TLC runs the jar's code in
        // place of a module with the same name, whatever the spec's own text of it says.
        let is_foreign = is_in_jar(module) && LIBRARY.iter().all(|it| it.name != module);
        if is_foreign || reaches_files(module) {
            return Err(format!(
                "TLC is not run on a spec with the module `{module}`, which could reach files: \
                 only the library's modules and the spec's own are allowed, under names that the jar does not have"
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
        let jar = ["Naturals", "TLC", "_TLCTrace", "Later"];
        check(&["Main".to_owned()], &files.into(), |name| {
            jar.contains(&name)
        })
    }

    #[test]
    fn a_module_outside_the_library_is_refused_however_it_is_reached() {
        for (body, module) in [
            ("EXTENDS Naturals, (* and *) TLC,\n  Json", "`Json`"),
            ("X == LET J == INSTANCE _TLCTrace IN 1", "`_TLCTrace`"),
            ("---- MODULE CSV ----\n====", "`CSV`"),
            ("EXTENDS Later", "`Later`"),
            ("---- MODULE Later ----\n====", "`Later`"),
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
