//! Follows each import of `src/` to the file that defines the name, and finds the files that import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names of a path from the crate's root, such as `["module", "project"]`.
type ModulePath = Vec<String>;

#[derive(Default)]
struct SourceFile {
    /// Each path that a `use` or the code names, from the crate's root.
    paths: Vec<ModulePath>,
    /// What each name that a `use` brings in stands for.
    imported: BTreeMap<String, ModulePath>,
}

type Crate = BTreeMap<ModulePath, SourceFile>;

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&read_crate());
    assert!(circles.is_empty(), "move what these files share into a file of its own:\n{}", circles.join("\n"));
}

/// The table at the top of docs/architecture.md lists the folders in order.
#[test]
fn a_folder_imports_only_from_those_above_it_in_the_docs() {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md")).unwrap();
    let first_table = page.split("\n## ").next().unwrap();
    let rows = first_table.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/`"));
    let layers: Vec<&str> = rows.map(|(folder, _)| folder).collect();
    let layer_of = |path: &ModulePath| layers.iter().position(|layer| path.first().is_some_and(|name| name == layer));
    assert!(layers.len() > 10);

    for (module, file) in read_crate() {
        let Some(own_layer) = layer_of(&module) else { continue };
        for path in &file.paths {
            assert!(layer_of(path) <= Some(own_layer), "{} imports {}", module.join("/"), path.join("::"));
        }
    }
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let files = [
        ("shop", "mod cart; mod till; pub(crate) use till::{self as counter, Till};"),
        ("shop/cart", "use crate::{shop::Till};"),
        ("shop/till", "fn total() { super::cart::sum() }"),
    ];
    let mut source = Crate::new();
    for (name, text) in files {
        let module: ModulePath = name.split('/').map(String::from).collect();
        source.insert(module.clone(), read_file(&module, text));
    }
    assert_eq!(circles(&source), ["shop/cart, shop/till"]);
}

fn read_crate() -> Crate {
    let mut source = Crate::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut source);
    source
}

fn read_folder(folder: &Path, parent: &[String], source: &mut Crate) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut module = parent.to_vec();
        match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "main" => continue,
            "mod" | "lib" => {}
            name => module.push(name.to_owned()),
        }
        if path.is_dir() {
            read_folder(&path, &module, source);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let file = read_file(&module, &fs::read_to_string(&path).unwrap());
            source.insert(module, file);
        }
    }
}

fn read_file(module: &[String], text: &str) -> SourceFile {
    let without_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> = without_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n");

    let mut file = SourceFile::default();
    let is_in_path = |character: char| character.is_alphanumeric() || character == '_' || character == ':';
    for statement in code.split(';') {
        let (code, tree) = match statement.rsplit_once("use ") {
            Some((before, tree))
                if !before.ends_with(is_in_path) && tree.contains("::") && !tree.contains(['"', '(']) =>
            {
                (before, tree)
            }
            _ => (statement, ""),
        };
        for written in paths_in_use_tree(tree) {
            let (written, alias) = written.split_once(" as ").unwrap_or((&written, ""));
            let path = from_root(module, written);
            let name = if alias.is_empty() { path.last().cloned().unwrap_or_default() } else { alias.to_owned() };
            file.imported.insert(name, path.clone());
            file.paths.push(path);
        }
        for word in code.split(|character| !is_in_path(character)) {
            // `pub(in crate::module)` imports nothing.
            if (word.starts_with("crate::") || word.starts_with("super::")) && !code.contains(&format!("(in {word})")) {
                file.paths.push(from_root(module, word));
            }
        }
    }
    file
}

/// `a::{b, c::{d}}` gives `a::b` and `a::c::d`.
fn paths_in_use_tree(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), vec![String::new()]);
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let name = piece.trim_end_matches(['{', ',', '}']).trim();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// A path into another crate comes out as an unknown name in `module` itself, which is harmless.
fn from_root(module: &[String], written: &str) -> ModulePath {
    let mut path = module.to_vec();
    for name in written.split("::") {
        match name {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(name.to_owned()),
        }
    }
    path
}

fn defining_file(source: &Crate, path: &[String]) -> ModulePath {
    let length = (0..=path.len()).rfind(|&length| source.contains_key(&path[..length])).unwrap_or_default();
    let (module, rest) = path.split_at(length);
    match rest.first().and_then(|name| source.get(module)?.imported.get(name)) {
        Some(original) if !path.starts_with(original) => defining_file(source, &[original, &rest[1..]].concat()),
        _ => module.to_vec(),
    }
}

/// Each group of files that all lead to one another. A `mod.rs` may use the files in its own folder.
fn circles(source: &Crate) -> Vec<String> {
    let mut imports: BTreeMap<&ModulePath, BTreeSet<ModulePath>> = BTreeMap::new();
    for (module, file) in source {
        let files = file.paths.iter().map(|path| defining_file(source, path));
        imports.insert(module, files.filter(|imported| !imported.starts_with(module)).collect());
    }

    let mut reachable: BTreeMap<&ModulePath, BTreeSet<&ModulePath>> = BTreeMap::new();
    for module in source.keys() {
        let (mut pending, mut seen) = (vec![module], BTreeSet::new());
        while let Some(next) = pending.pop() {
            pending.extend(imports.get(next).into_iter().flatten().filter(|&imported| seen.insert(imported)));
        }
        reachable.insert(module, seen);
    }

    let mut circles = BTreeSet::new();
    for (&module, reached) in &reachable {
        let members = reached.iter().filter(|&other| reachable.get(other).is_some_and(|back| back.contains(module)));
        let names: Vec<String> = members.map(|member| member.join("/")).collect();
        if !names.is_empty() {
            circles.insert(names.join(", "));
        }
    }
    circles.into_iter().collect()
}
