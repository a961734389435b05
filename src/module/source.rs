//! Which folders a `source` may name, where its text does not lead to one.

use std::path::{Component, Path, PathBuf};

/// Stands in a text for a part that only a run would show.
pub(crate) const UNKNOWN: &str = "\0";

/// A `source` that is remote, or has parts that only a run would show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SourcePattern {
    /// The folder that the known start of a local path leads into.
    within: Option<PathBuf>,
    /// The last name of the path. Empty where the source cannot be a folder of this repository.
    last_name: String,
}

impl SourcePattern {
    /// Only the end of the text counts, as nothing shows where its start leads.
    pub fn by_last_name(text: &str) -> Self {
        let (address, query) = text.split_once('?').unwrap_or((text, ""));
        // People put the folder after the query too.
        let path = query.split_once("//").map_or(address, |(_, folder)| folder).trim_end_matches(['/', '.']);
        let last_name = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".git");
        // The address of a registry module ends with its provider, not with a folder.
        let is_registry_root = path.strip_prefix("tfr://").is_some_and(|rest| !rest.contains("//"));
        Self { within: None, last_name: if is_registry_root { String::new() } else { last_name.to_owned() } }
    }

    /// The computed `source` of a call in the folder `caller`. `None` where it can only name a whole remote package.
    pub fn of_call(caller: &Path, text: &str) -> Option<Self> {
        let known_start = text.split(UNKNOWN).next().unwrap_or_default();
        if known_start.starts_with(['.', '/']) {
            let folder = known_start.rsplit_once('/').map_or("..", |(folder, _)| folder);
            let climbs_later = text[known_start.len()..].contains("..");
            let within = (!climbs_later).then(|| normalized(&caller.join(folder)));
            return Some(Self { within, ..Self::by_last_name(text) });
        }
        let names_folder = text.rsplit("://").next().is_some_and(|rest| rest.contains("//"));
        let is_remote = !known_start.is_empty() || text.contains('?');
        (names_folder || !is_remote).then(|| Self::by_last_name(text))
    }

    /// The name of every folder that it may be, if they all have the same.
    pub fn folder_name(&self) -> Option<&str> {
        (!self.last_name.contains(UNKNOWN)).then_some(&self.last_name)
    }

    pub fn may_be(&self, folder: &Path) -> bool {
        if self.within.as_ref().is_some_and(|within| !folder.starts_with(within)) {
            return false;
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        match self.last_name.rsplit_once(UNKNOWN) {
            // The unknown part may hold a `/`, so what comes before it may belong to another name.
            Some((_, end)) => name.ends_with(end),
            None => name == self.last_name,
        }
    }
}

/// Terraform and Terragrunt clean a path by its text, without looking at the disk.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut clean = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::ParentDir => drop(clean.pop()),
            Component::CurDir => {}
            _ => clean.push(component),
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_parts_of_a_source_rule_folders_out() {
        let sources = [
            ("../modules/\0", true),
            ("\0/app", true),
            ("\0", true),
            ("git::https://\0/kit.git//modules/app?ref=\0", true),
            ("./\0/../../modules/app", true),
            ("./modules/\0", false),
            ("../modules/\0/dns", false),
            ("../modules/\0-v2", false),
            ("git::https://git.example/kit.git?ref=\0", false),
            ("\0?ref=v1", false),
            ("acme/\0/aws", false),
        ];
        for (source, expected) in sources {
            let pattern = SourcePattern::of_call(Path::new("/repo/live"), source);
            let may_be = pattern.is_some_and(|pattern| pattern.may_be(Path::new("/repo/modules/app")));
            assert_eq!(may_be, expected, "{source:?}");
        }
    }
}
