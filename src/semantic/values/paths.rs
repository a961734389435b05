//! Reads the file that an expression such as the argument of `file()` names.

use std::collections::BTreeSet;

use super::strings::{Defaults, StringPart};
use crate::module::{Disk, Module, PathError};
use crate::syntax::Expr;

/// What a path may rely on.
#[derive(Clone, Copy, Default)]
pub(crate) struct PathRules {
    pub variable_defaults: bool,
    pub outside_repository: bool,
}

impl Disk<'_> {
    /// A relative path starts at the root module, so the file must be the same for each root that leads here.
    pub fn named_file(self, path: &Expr<'_>, rules: PathRules) -> Result<Vec<u8>, PathError> {
        let disk = if rules.outside_repository { self.anywhere() } else { self };
        let defaults = if rules.variable_defaults { Defaults::WhereUnset } else { Defaults::Ignored };
        let (parts, shown) = (self.module.string_parts(path, defaults), path.text.trim_matches('"'));
        let mut contents = BTreeSet::new();
        for root in self.module.roots() {
            contents.insert(disk.read(root, &text_of(&parts, self.module, root)?, shown)?);
        }
        match contents.pop_first() {
            Some(only) if contents.is_empty() => Ok(only),
            _ => Err(PathError::Ambiguous(shown.to_owned())),
        }
    }
}

fn text_of(parts: &[StringPart<'_>], module: Module<'_>, root: Module<'_>) -> Result<String, PathError> {
    let mut text = String::new();
    for part in parts {
        let (StringPart::Computed(expr) | StringPart::Literal { string: expr, .. }) = part;
        if expr.is_path("path", "module") {
            text += &module.folder().to_string_lossy();
        } else if expr.is_path("path", "root") || expr.is_path("path", "cwd") {
            text += &root.folder().to_string_lossy();
        } else {
            text += &part.value().ok_or_else(|| PathError::NotConstant(expr.text.to_owned()))?;
        }
    }
    Ok(text)
}
