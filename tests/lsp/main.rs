//! The language server, driven through the protocol as an editor drives it.

mod diagnostics;
mod editor;
mod fixes;
mod names;
mod protocol;
mod refactorings;
#[path = "../support/mod.rs"]
mod support;

use support::Tree;

const MODERN: &str = r#"terraform {
  required_version = ">= 1.5"
}
"#;

/// A git work tree with these files.
fn repository(files: &[(&str, &str)]) -> Tree {
    let tree = Tree::with(files);
    tree.write(".git/HEAD", "");
    tree
}
