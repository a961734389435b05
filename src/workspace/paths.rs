//! Finds the repository round a path, and shows paths to a person.

use std::path::Path;

use crate::engine::Location;
use crate::text::Source;

pub(crate) const CONFIG_NAME: &str = ".tfmod.hcl";

/// A file as a whole, with no text to show.
pub(super) fn about_file(path: &Path, name: &str) -> Location {
    Location { source: Source { path: path.to_owned(), name: name.to_owned(), text: "".into() }.into(), range: 0..0 }
}

pub(crate) fn work_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// A path as it is shown: relative to `base`, with `/` between its parts.
pub(crate) fn display_name(path: &Path, base: &Path) -> String {
    // Nearly every path is inside `base`, and to compare text is many times quicker than to compare parts.
    let inside = path.to_str().zip(base.to_str()).and_then(|(path, base)| path.strip_prefix(base)?.strip_prefix('/'));
    if let Some(inside) =
        inside.filter(|inside| inside.starts_with(char::is_alphanumeric) && !inside.ends_with(['/', '.']))
    {
        return inside.to_owned();
    }
    let name = match path.strip_prefix(base) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => inside.to_string_lossy().into_owned(),
        Err(_) => pathdiff::diff_paths(path, base).as_deref().unwrap_or(path).to_string_lossy().into_owned(),
    };
    if cfg!(windows) { name.replace('\\', "/") } else { name }
}
