//! Imports point only down the lists in `src/lib.rs` and `src/engine/mod.rs`.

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
    assert!(layers.len() > 5, "{layers:?}");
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

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    assert_layered("lib.rs", "crate::");
}

#[test]
fn so_does_each_part_of_the_engine() {
    assert_layered("engine/mod.rs", "crate::engine::");
}
