//! Makes up for what an older jar lacks, and tells its limits from the faults of a spec.

use std::collections::BTreeMap;

use board::Problem;
use tla_syntax::{LIBRARY, LibraryModule, Source};

use super::Java;

type Files = BTreeMap<String, String>;

const ADVICE: &str = "name a newer one with --tla-tools";

/// The library modules that neither the jar nor the spec has.
fn supplied<'a>(
    java: &'a dyn Java,
    files: &'a Files,
) -> impl Iterator<Item = &'static LibraryModule> + 'a {
    let is_given = |module: &LibraryModule| files.contains_key(&file_name(module));
    LIBRARY
        .iter()
        .filter(move |it| !java.has_module(it.name) && !is_given(it))
}

fn file_name(module: &LibraryModule) -> String {
    format!("{}.tla", module.name)
}

pub(super) fn run(
    java: &dyn Java,
    class: &str,
    args: &[&str],
    files: &Files,
) -> Result<String, String> {
    let mut all = files.clone();
    all.extend(supplied(java, files).map(|it| (file_name(it), it.text.to_owned())));
    java.run(class, args, &all)
}

/// Fails if SANY may have refused `root` only because it predates Unicode in TLA+.
pub(super) fn check_refusal(root: &str, files: &Files, output: &str) -> Result<(), String> {
    let has_unicode = |text: &String| {
        let mut code = tla_syntax::lexemes(text)
            .into_iter()
            .filter(|it| !it.text.starts_with('"'));
        code.any(|it| !it.text.is_ascii())
    };
    let load = |module: &str| {
        let (name, text) = files.get_key_value(&format!("{module}.tla"))?;
        Some(Source::new(name, text))
    };
    let is_valid = |text: &String| tla_syntax::analyze(root, text, &load).is_ok();
    if output.contains("Lexical error")
        && files.values().any(has_unicode)
        && files.get(root).is_some_and(is_valid)
    {
        return Err(format!("this jar does not read Unicode in TLA+; {ADVICE}"));
    }
    Ok(())
}

/// Fails if an error of TLC's comes of something that its jar lacks.
pub(super) fn check_error(java: &dyn Java, files: &Files, error: &Problem) -> Result<(), String> {
    // The text of a standard module only stands in for code.
    let holds_error = |module: &&LibraryModule| {
        error
            .location
            .as_ref()
            .is_some_and(|at| at.file == file_name(module))
    };
    if let Some(module) = supplied(java, files).find(holds_error) {
        return Err(format!(
            "this jar has no code for the module {}; {ADVICE}",
            module.name
        ));
    }
    let configs = files.iter().filter(|(name, _)| name.ends_with(".cfg"));
    for config in configs.filter_map(|(name, text)| tla_syntax::parse_config(name, text).ok()) {
        let newer = [
            ("CHECK_DEADLOCK", config.check_deadlock.is_some()),
            ("ALIAS", config.alias.is_some()),
            ("POSTCONDITION", !config.postconditions.is_empty()),
            ("_POSSIBLE", !config.possible.is_empty()),
        ];
        let used: Vec<_> = newer
            .into_iter()
            .filter_map(|(keyword, is_used)| is_used.then_some(keyword))
            .collect();
        // It is either not read at all, or taken for one more name of the section before it.
        let is_name = |keyword: &&str| {
            error.message.contains(keyword) && error.message.contains("is not defined")
        };
        if !used.is_empty()
            && (error.message.contains("ConfigFileException") || used.iter().any(is_name))
        {
            return Err(format!(
                "this jar cannot read a configuration with {}; {ADVICE}",
                used.join(" and ")
            ));
        }
    }
    Ok(())
}
