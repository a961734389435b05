//! The patterns of `--exclude` and of the configuration.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::paths::display_name;

/// The patterns as the lines of a `.gitignore` in `root`. One that is a path is read from `base`.
pub(super) fn excludes(root: &Path, base: &Path, patterns: &[String]) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(root);
    for pattern in patterns {
        let (negation, pattern) = pattern.strip_prefix('!').map_or(("", pattern.as_str()), |rest| ("!", rest));
        let undotted = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(pattern);
        builder.add_line(None, &format!("{negation}{undotted}"))?;
        if let Some(anchored) = path_into(root, base, Path::new(pattern)) {
            builder.add_line(None, &format!("{negation}/{anchored}"))?;
        }
    }
    builder.build()
}

/// The pattern that matches just one path under `root`.
pub(crate) fn pattern_for(path: &Path, root: &Path) -> String {
    let mut pattern = "/".to_owned();
    for character in display_name(path, root).chars() {
        if matches!(character, '*' | '?' | '[' | ']' | '{' | '}' | '\\') {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}

/// `$PWD/vendor` and `../live/vendor` would match nothing as lines of a `.gitignore`.
fn path_into(root: &Path, base: &Path, pattern: &Path) -> Option<String> {
    let climbs = pattern.starts_with("..");
    let full = (climbs || pattern.is_absolute()).then(|| base.join(pattern))?;
    // The end of the path may be a glob.
    let resolve = |above: &Path| Some(dunce::canonicalize(above).ok()?.join(full.strip_prefix(above).ok()?));
    let resolved = full.ancestors().find_map(resolve).filter(|path| path.starts_with(root))?;
    match resolved == root {
        // In a checkout at `/app`, the pattern `/app` still means a subfolder.
        true => climbs.then(|| "*".to_owned()),
        false => Some(display_name(&resolved, root)),
    }
}
