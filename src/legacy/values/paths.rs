//! `path.module` and `path.root` were absolute in 0.11, and are now relative.

use crate::codemod::Findings;
use crate::module::Module;
use crate::syntax::{Expr, Node, Target};
use crate::text::Fix;

/// A path that only names a file still names the same one. Its text matters where a function
/// takes it apart, and where a resource stores it.
pub(crate) fn check(module: Module<'_>, path: &Expr<'_>, findings: &mut Findings) {
    let above: Vec<Node<'_>> = module.path_to(path).collect();
    let functions = above.iter().rev().filter_map(|node| Some(node.expr()?.as_call()?.name));
    let mut functions =
        functions.filter(|name| !matches!(*name, "format" | "join" | "list" | "map" | "merge" | "coalesce" | "concat"));
    let is_run =
        above.iter().filter_map(|node| node.item()).any(|item| matches!(item.name(), "provisioner" | "connection"));
    let is_stored =
        !is_run && matches!(module.block_of(path).and_then(|block| block.target()), Some(Target::Resource(..)));
    // A called module was copied to a folder under `.terraform`, whose name cannot be had again.
    let was_elsewhere = path.is_path("path", "module") && module.callers().next().is_some();
    let message = format!("`{}` was absolute in 0.11, and is now relative", path.text);
    let absolute = Fix::wrap(path, "abspath(", ")");
    match functions.next() {
        Some(name) if name.starts_with("file") || matches!(name, "abspath" | "pathexpand" | "templatefile") => {}
        Some(_) if was_elsewhere => {
            findings
                .fix(path, message, absolute)
                .then("In 0.11 this was a folder under `.terraform`. Check in the plan what is made from it.");
        }
        Some(_) => {
            findings.fix(path, message, absolute);
        }
        None if is_stored && was_elsewhere => {
            findings.warn(path, message, "The next plan shows this argument changing. It names the same file.")
        }
        None if is_stored => {
            findings.fix(path, message, absolute);
        }
        None => {}
    }
}
