//! Holds the source to what docs/architecture.md says about it.

use std::collections::BTreeMap;
use std::path::Path;

/// The folders of `src/`, lowest first. `tests/import_circles.rs` checks that imports keep to that order.
const FOLDERS: [&str; 18] = [
    "text",
    "syntax",
    "schema",
    "module",
    "semantic",
    "rewrite",
    "refactor",
    "codemod",
    "engine",
    "declarative",
    "upgrade",
    "rules",
    "legacy",
    "catalogue",
    "workspace",
    "report",
    "lsp",
    "cli",
];

/// The name and the text, without its tests, of each file under a folder of `src/`.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(root.join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (name, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs"))
        .map(read)
        .collect()
}

#[test]
fn codemods_reach_the_disk_through_one_file() {
    let before_workspace = FOLDERS.iter().take_while(|folder| **folder != "catalogue");
    let files = before_workspace.flat_map(|folder| sources(folder));
    let touches_disk = |text: &str| {
        ["fs::", "canonicalize", ".is_file()", ".is_dir()", ".exists()"].iter().any(|it| text.contains(it))
    };
    let readers: Vec<String> = files.filter(|(_, text)| touches_disk(text)).map(|(name, _)| name).collect();
    assert_eq!(readers, ["module/disk.rs"]);
}

#[test]
fn each_name_stands_for_one_type() {
    let mut files_by_name: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (file, text) in FOLDERS.iter().flat_map(|folder| sources(folder)) {
        for line in text.lines() {
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            // An indented `type` belongs to a trait, which has chosen its name.
            let is_alias = |keyword| keyword == "type" && !line.starts_with(' ');
            if words.next().is_some_and(|keyword| matches!(keyword, "struct" | "enum" | "trait") || is_alias(keyword)) {
                let name = words.next().unwrap().split(|next: char| !next.is_alphanumeric()).next().unwrap();
                files_by_name.entry(name.to_owned()).or_default().push(file.clone());
            }
        }
    }
    assert!(files_by_name.len() > 100);
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "give each a name that says what it holds: {files_by_name:#?}");
}
