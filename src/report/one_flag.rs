//! Says once what many findings have in common: that one flag would settle them all.

use std::collections::{BTreeMap, BTreeSet};

use super::summary::counted;
use crate::codemod::Flag;
use crate::engine::{Diagnostic, Level};

/// So few are quicker to read than to run again.
const FEW: usize = 3;

/// Keeps the first finding for each flag, which then counts the others. JSON and SARIF keep them all.
pub(crate) fn say_once(diagnostics: &mut Vec<Diagnostic>) {
    let mut by_flag: BTreeMap<Flag, Vec<usize>> = BTreeMap::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        if let (Some(flag), Level::Manual) = (diagnostic.cure, diagnostic.level) {
            by_flag.entry(flag).or_default().push(index);
        }
    }

    let mut dropped = BTreeSet::new();
    for indexes in by_flag.values().filter(|indexes| indexes.len() > FEW) {
        let others = &indexes[1..];
        let files: BTreeSet<_> =
            others.iter().filter_map(|&index| Some(&diagnostics[index].location.as_ref()?.source.name)).collect();
        let rest = format!(
            "The same flag settles {} more places in {}, which `--format full` lists.",
            others.len(),
            counted(files.len(), "file", "files")
        );
        let first = &mut diagnostics[indexes[0]];
        first.help = Some(format!("{} {rest}", first.help.as_deref().unwrap_or_default()).into());
        dropped.extend(others.iter().copied());
    }
    let mut indexes = 0..;
    diagnostics.retain(|_| indexes.next().is_some_and(|index| !dropped.contains(&index)));
}
