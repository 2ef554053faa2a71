//! Imports point only down the lists in `src/lib.rs` and in the engine's `mod.rs` files, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The groups of `mod` lines in a file, from the top layer down.
fn layers(root: &Path) -> Vec<Vec<String>> {
    let root = std::fs::read_to_string(root).unwrap();
    let module = |line: &str| {
        let name = line.trim_start_matches("pub ").strip_prefix("mod ")?;
        Some(name.trim_end_matches(';').to_owned())
    };
    let groups = root
        .split("\n\n")
        .map(|group| group.lines().filter_map(module).collect::<Vec<_>>());
    groups.filter(|group| !group.is_empty()).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => Some(path.with_extension("rs"))
            .filter(|it| it.exists())
            .into_iter()
            .collect(),
    }
}

/// The first name of each `prefix::a::…`, and each one of a `prefix::{a, b}`.
fn imports<'a>(source: &'a str, prefix: &str) -> Vec<&'a str> {
    let is_outside_name = |c: char| !c.is_ascii_alphabetic() && c != '_';
    let paths = source
        .split(prefix)
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    paths
        .filter_map(|path| path.trim_start().split(is_outside_name).next())
        .filter(|it| !it.is_empty())
        .collect()
}

/// `root` declares the modules, and `prefix` is their path from anywhere in the crate.
fn assert_layered(root: &str, prefix: &str) {
    let root = Path::new(SOURCE).join(root);
    let (folder, layers) = (root.parent().unwrap(), layers(&root));
    assert!(layers.concat().len() > 1, "{layers:?}");
    for (depth, layer) in layers.iter().enumerate() {
        let below = layers[depth + 1..].concat();
        for module in layer {
            let files = files(&folder.join(module));
            assert!(!files.is_empty(), "{module} has no source");
            for file in files {
                let source = std::fs::read_to_string(&file).unwrap();
                let source = source.split("\nmod tests {").next().unwrap();
                let nesting = file.strip_prefix(folder).unwrap().components().count();
                let upwards = "super::".repeat(nesting - usize::from(file.ends_with("mod.rs")));
                for import in [imports(source, prefix), imports(source, &upwards)].concat() {
                    let is_allowed = import == module || below.iter().any(|it| it == import);
                    assert!(is_allowed, "{} imports {import}", file.display());
                }
            }
        }
    }
}

/// The source of each file, by its module's path, such as `crate::dashboard::view`.
type Modules = BTreeMap<String, String>;

fn modules_in(folder: &str) -> Modules {
    let module = |file: PathBuf| {
        let path = file.strip_prefix(SOURCE).unwrap().with_extension("");
        let names = path.iter().map(|it| it.to_str().unwrap());
        let names: Vec<_> = names.filter(|&it| it != "mod").collect();
        let source = std::fs::read_to_string(&file).unwrap();
        (format!("crate::{}", names.join("::")), source)
    };
    let all = files(&Path::new(SOURCE).join(folder)).into_iter();
    all.filter(|it| it.extension().is_some_and(|it| it == "rs"))
        .map(module)
        .collect()
}

/// Every `a::b` in the code, with `a::{b, c::{d}}` spelled out as `a::b` and `a::c::d`.
fn paths(source: &str) -> Vec<String> {
    let code = source.split("\nmod tests {").next().unwrap().lines();
    let code: Vec<_> = code.filter(|it| !it.trim().starts_with("//")).collect();
    let (mut found, mut open, mut word) = (Vec::new(), Vec::<String>::new(), String::new());
    for letter in code.join("\n").chars() {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            word.push(letter);
            continue;
        }
        let word = std::mem::take(&mut word);
        if letter == '{' && word.ends_with("::") {
            open.push(word);
            continue;
        }
        if !word.is_empty() {
            found.push(open.concat() + &word);
        }
        if letter == '}' {
            open.pop();
        }
    }
    found.retain(|path| path.contains("::"));
    found
}

/// The other files that a module names, directly or through a module that it has imported.
fn imported_by<'m>(module: &str, modules: &'m Modules) -> BTreeSet<&'m str> {
    let mut in_scope = BTreeMap::<String, String>::new();
    let mut imported = BTreeSet::new();
    for path in paths(&modules[module]) {
        let mut place = module.to_owned();
        for (depth, name) in path.split("::").enumerate() {
            place = match (name, in_scope.get(name).filter(|_| depth == 0)) {
                ("crate", _) => name.to_owned(),
                ("self", _) => place,
                ("super", _) => place.rsplit_once("::").unwrap().0.to_owned(),
                (_, Some(known)) => known.clone(),
                (_, None) => format!("{place}::{name}"),
            };
        }
        if modules.contains_key(&place) {
            in_scope.insert(place.rsplit("::").next().unwrap().to_owned(), place.clone());
        }
        let holds_it = |file: &&String| format!("{place}::").starts_with(&format!("{file}::"));
        imported.extend(modules.keys().rfind(holds_it).map(String::as_str));
    }
    imported.remove(module);
    imported
}

/// Modules of which each imports the next, and the last is the first again.
fn cycle_among(modules: &Modules) -> Option<Vec<&str>> {
    let mut left: BTreeMap<_, _> = (modules.keys())
        .map(|module| (module.as_str(), imported_by(module, modules)))
        .collect();
    // A module that imports none of those that are left is in no cycle.
    while let Some((&free, _)) =
        (left.iter()).find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it)))
    {
        left.remove(free);
    }
    let mut walk = vec![*left.keys().next()?];
    loop {
        let next = *left[walk.last()?]
            .iter()
            .find(|it| left.contains_key(*it))?;
        let start = walk.iter().position(|&it| it == next);
        walk.push(next);
        if let Some(start) = start {
            return Some(walk.split_off(start));
        }
    }
}

#[track_caller]
fn assert_no_cycle(folder: &str) {
    let modules = modules_in(folder);
    assert!(modules.len() > 5, "{folder} has too few files");
    assert_eq!(cycle_among(&modules), None);
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    assert_layered("lib.rs", "crate::");
}

#[test]
fn so_does_each_part_of_the_engine() {
    assert_layered("engine/mod.rs", "crate::engine::");
    let groups = "access business lifecycle pending records requests resuming server";
    for group in groups.split(' ') {
        let prefix = format!("crate::engine::{group}::");
        assert_layered(&format!("engine/{group}/mod.rs"), &prefix);
    }
}

#[test]
fn no_files_of_these_folders_import_each_other_in_a_circle() {
    assert_no_cycle("dashboard");
    assert_no_cycle("drill");
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    for (leaf, is_circle) in [
        ("use crate::top::page::Title;", true),
        ("use super::super::{other::{a, b}, page::{self}};", true),
        ("fn f() { super::super::page::show() }", true),
        ("use crate::top; fn f() { top::page::show() }", true),
        ("use crate::top::pages; // A longer name.", false),
        ("/// See [`crate::top::page`].", false),
        ("\nmod tests { use crate::top::page; }", false),
    ] {
        let modules = [
            ("crate::top", "mod page; mod view;"),
            ("crate::top::page", "use super::view::Leaf;"),
            ("crate::top::view", "mod leaf; pub use leaf::Leaf;"),
            ("crate::top::view::leaf", leaf),
        ];
        let modules = Modules::from(modules.map(|(name, source)| (name.into(), source.into())));
        let circle = ["page", "view", "view::leaf", "page"].map(|it| format!("crate::top::{it}"));
        let found = cycle_among(&modules).map(|it| it.join(" "));
        assert_eq!(found, is_circle.then(|| circle.join(" ")), "{leaf}");
    }
}
