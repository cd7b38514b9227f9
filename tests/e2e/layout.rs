//! The shape of the source: no modules of a crate import each other, at any level.

use std::collections::{BTreeMap, BTreeSet};

use e2e::{files_under, root};

/// A path from the crate's root, such as `store::files`. The root's is empty.
type Path = Vec<String>;
/// Each module of a crate, with the paths that it names.
type Modules = BTreeMap<Path, Vec<Path>>;
type Imports = BTreeSet<(Path, Path)>;

fn modules(sources: impl IntoIterator<Item = (String, String)>) -> Modules {
    let module = |(file, text): (String, String)| {
        let parts = file.strip_suffix(".rs")?.split('/');
        let parts = parts.filter(|part| !["lib", "main", "mod"].contains(part));
        let path: Path = parts.map(String::from).collect();
        (!path.contains(&"tests".into())).then(|| (path, named_paths(&text)))
    };
    sources.into_iter().filter_map(module).collect()
}

/// Every `a::b` outside comments and tests, with `a::{b, c}` spelled out.
fn named_paths(text: &str) -> Vec<Path> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let code = Vec::from_iter(lines).join(" ").replace("::", "§");
    let (mut paths, mut groups) = (Vec::new(), vec![String::new()]);
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && !"_§".contains(c)) {
        let (word, end) = piece.split_at(piece.char_indices().last().unwrap().0);
        let path = format!("{}{word}", groups.last().unwrap());
        if !word.is_empty() && path.contains('§') && !path.ends_with('§') {
            paths.push(path.split('§').map(String::from).collect());
        }
        match end {
            "{" if word.ends_with('§') => groups.push(path),
            "}" if groups.len() > 1 => drop(groups.pop()),
            _ => {}
        }
    }
    paths
}

/// The module that defines what a path names, through any re-exports. None for another crate's.
fn home(modules: &Modules, from: &Path, path: &[String]) -> Option<Path> {
    let mut at = from.clone();
    for (index, part) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(part)].concat();
        match &**part {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ => {
                let mut named = modules.get(&at)?.iter().filter(|_| at != *from);
                let source = named.find(|other| other.last() == Some(part));
                return source.map_or(Some(at.clone()), |it| home(modules, &at, it));
            }
        }
    }
    Some(at)
}

/// Who imports whom. An import between two folders also counts as one between those folders, and a
/// folder imports each child that its `mod.rs` uses or re-exports.
fn imports(modules: &Modules) -> Imports {
    let mut imports = Imports::new();
    for (from, paths) in modules {
        for to in paths.iter().filter_map(|path| home(modules, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let side = |path: &Path| path.iter().take(shared + 1).cloned().collect();
            if *from != to {
                imports.insert((side(from), side(&to)));
            }
        }
    }
    imports
}

/// The imports that lie on a circle, or between two.
fn circles(mut imports: Imports) -> Vec<String> {
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == before {
            let line = |(from, to): (Path, Path)| [from.join("::"), to.join("::")].join(" -> ");
            return imports.into_iter().map(line).collect();
        }
    }
}

fn crate_at(folder: &str) -> Modules {
    let files = files_under(&root().join(folder).join("src")).into_iter();
    modules(files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into())))
}

fn circles_in(sources: &[(&str, &str)]) -> Vec<String> {
    let owned = sources.iter().map(|it| (it.0.to_owned(), it.1.to_owned()));
    circles(imports(&modules(owned)))
}

#[test]
fn a_circle_is_found_through_a_folder_and_a_re_export() {
    let sources = [
        ("lib.rs", "pub use a::{deep::Thing, other};"),
        ("a/mod.rs", "mod deep;"),
        ("a/deep.rs", "fn f() { super::super::b::g() }"),
        ("b.rs", "use crate::{Thing, c};"),
        ("c.rs", "// crate::b is not used here"),
    ];
    assert_eq!(circles_in(&sources), ["a -> b", "b -> a"]);
}

#[test]
fn a_circle_is_found_between_a_module_and_its_descendants() {
    let sources = [
        ("a/mod.rs", "struct Shared; fn f() { b::g() }"),
        ("a/b.rs", "fn g() { super::c::deep::h() }"),
        ("a/c/mod.rs", "mod deep;"),
        ("a/c/deep.rs", "use crate::a::Shared;"),
    ];
    let circle = ["a -> a::b", "a::b -> a::c", "a::c -> a"];
    assert_eq!(circles_in(&sources), circle);
}

#[test]
fn no_modules_import_each_other() {
    let mut found = Vec::new();
    let inner = root().join("generator/crates").read_dir().unwrap();
    let inner = inner.map(|folder| folder.unwrap().path().display().to_string());
    let outer = "generator generator/xtask site site/app site/worker tests".split(' ');
    for folder in inner.chain(outer.map(String::from)) {
        let imports = imports(&crate_at(&folder));
        found.extend(circles(imports).iter().map(|it| format!("{folder}: {it}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn only_the_commands_and_the_publisher_know_the_original_benchmark() {
    let imports = imports(&crate_at("generator")).into_iter();
    let importers = imports.filter_map(|(from, to)| (to == ["upstream"]).then(|| from.concat()));
    assert_eq!(Vec::from_iter(importers), ["commands", "publish"]);
}
