//! Makes the site's bundles small. Functions that the linker must keep, but whose work is never
//! wanted, become traps, and wasm-opt then removes whatever only they used.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use wasm_encoder::{CodeSection, Function, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

use crate::shell::{Run, command};

/// The worker is built for speed instead.
const BUNDLES: [&str; 3] = ["ranks", "figures", "specs"];

/// Similar functions side by side compress better.
const WASM_OPT: &str = "-Oz --reorder-functions-by-name --strip-debug --strip-producers";

pub(crate) fn bundles(folder: &Path) -> Result<()> {
    for name in BUNDLES {
        let file = folder.join(format!("{name}_bg.wasm"));
        let snipped = fs::read(&file)
            .map_err(Into::into)
            .and_then(|module| snip(&module));
        fs::write(
            &file,
            snipped.with_context(|| format!("cannot shrink {}", file.display()))?,
        )?;
        command("wasm-opt", WASM_OPT)
            .arg(&file)
            .arg("-o")
            .arg(&file)
            .run()?;
    }
    Ok(())
}

/// Leptos gives every erased view a second, asynchronous way to hydrate, which the site never
/// takes. A panic ends in a trap anyway, and its message goes nowhere.
fn is_unwanted(function: &str) -> bool {
    // The compiler merges equal functions under one of their names. Only the futures' own state
    // machines are sure to be like no other, so their helpers and destructors stay.
    let unhashed = function.rsplit_once("::h").map_or("", |(name, _)| name);
    let is_async_hydration = unhashed.ends_with("::hydrate_async::{{closure}}");
    let panics = [
        "panicking::",
        "option::unwrap_failed",
        "option::expect_failed",
        "result::unwrap_failed",
    ];
    let (owner, path) = function.split_once("::").unwrap_or_default();
    let is_core = owner == "core" || owner.starts_with("core[");
    is_async_hydration || (is_core && panics.iter().any(|start| path.starts_with(start)))
}

/// The module, with a trap for the body of each unwanted function.
fn snip(module: &[u8]) -> Result<Vec<u8>> {
    let payloads = Parser::new(0)
        .parse_all(module)
        .collect::<Result<Vec<_>, _>>()?;
    let (mut unwanted, mut imported, mut bodies) = (HashSet::new(), 0, Vec::new());
    for payload in &payloads {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.clone().into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            Payload::CustomSection(section) => unwanted.extend(unwanted_in(section.as_known())?),
            _ => {}
        }
    }
    let mut trap = Function::new([]);
    trap.instructions().unreachable().end();
    let mut code = CodeSection::new();
    for (body, index) in bodies.into_iter().zip(imported..) {
        if unwanted.contains(&index) {
            code.function(&trap);
        } else {
            code.raw(body);
        }
    }
    let mut snipped = Module::new();
    for payload in &payloads {
        if matches!(payload, Payload::CodeSectionStart { .. }) {
            snipped.section(&code);
        } else if let Some((id, range)) = payload.as_section() {
            snipped.section(&RawSection {
                id,
                data: &module[range],
            });
        }
    }
    Ok(snipped.finish())
}

/// The indices of the unwanted functions, if this is the section of names.
fn unwanted_in(section: KnownCustom) -> Result<Vec<u32>> {
    let mut indices = Vec::new();
    if let KnownCustom::Name(parts) = section {
        for part in parts {
            if let Name::Function(functions) = part? {
                for function in functions {
                    let function = function?;
                    indices.extend(is_unwanted(function.name).then_some(function.index));
                }
            }
        }
    }
    Ok(indices)
}
