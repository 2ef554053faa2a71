//! Imports point only down the list in `src/lib.rs`.

use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The groups of `mod` lines, from the top layer down.
fn layers() -> Vec<Vec<String>> {
    let root = std::fs::read_to_string(Path::new(SOURCE).join("lib.rs")).unwrap();
    let module = |line: &str| Some(line.strip_prefix("mod ")?.trim_end_matches(';').to_owned());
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

/// The first name of each `crate::a::…`, and each one of a `crate::{a, b}`.
fn imports(source: &str) -> Vec<&str> {
    let is_outside_name = |c: char| !c.is_ascii_lowercase() && c != '_';
    let paths = source
        .split("crate::")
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

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let layers = layers();
    assert!(layers.len() > 5, "{layers:?}");
    for (depth, layer) in layers.iter().enumerate() {
        let below = layers[depth + 1..].concat();
        for module in layer {
            let files = files(&Path::new(SOURCE).join(module));
            assert!(!files.is_empty(), "{module} has no source");
            for file in files {
                for import in imports(&std::fs::read_to_string(&file).unwrap()) {
                    let is_allowed = import == module || below.iter().any(|it| it == import);
                    assert!(is_allowed, "{} imports {import}", file.display());
                }
            }
        }
    }
}
