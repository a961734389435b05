//! Joins digests into one text, which holds each block once. Most blocks stay the same from one release to the next.
//! `build.rs` uses this file too.
//!
//! The lines are those of a [digest](super::digest), with three changes. A nested block's key is `#` alone. The `#ID` in
//! a type is where that block's line starts. And a deprecated type has the word `!` after its key, and no second line.

use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub(super) struct SharedLines {
    pub text: String,
    starts: HashMap<String, usize>,
}

/// The lines of one digest, by their keys.
struct DigestLines<'d> {
    /// The members of the blocks that are still to be added.
    waiting: BTreeMap<&'d str, &'d str>,
    /// Where the others start in the shared text.
    added: BTreeMap<&'d str, usize>,
}

impl SharedLines {
    /// Returns where the lines of the digest's top-level blocks start, in the order of their keys.
    pub fn add(&mut self, digest: &str) -> Vec<u32> {
        let waiting: BTreeMap<_, _> = digest.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
        let keys: Vec<&str> = waiting.keys().copied().filter(|key| !key.starts_with(['#', '!'])).collect();
        let mut lines = DigestLines { waiting, added: BTreeMap::new() };
        keys.into_iter().filter_map(|key| u32::try_from(self.add_block(key, &mut lines)?).ok()).collect()
    }

    /// Adds the nested blocks first, as this one's line says where they are.
    fn add_block<'d>(&mut self, key: &'d str, lines: &mut DigestLines<'d>) -> Option<usize> {
        let Some(members) = lines.waiting.remove(key) else { return lines.added.get(key).copied() };
        let mut line = if key.starts_with('#') { "#" } else { key }.to_owned();
        if lines.waiting.contains_key(format!("!{key}").as_str()) {
            line += " !";
        }
        for member in members.split_terminator(' ') {
            let (before, nested_key) = member.split_at(member.rfind('#').unwrap_or(member.len()));
            line.extend([" ", before]);
            if let Some(start) = self.add_block(nested_key, lines) {
                line += &format!("#{start}");
            }
        }
        let start = *self.starts.entry(line).or_insert_with_key(|line| {
            let start = self.text.len();
            self.text.extend([line, "\n"]);
            start
        });
        lines.added.insert(key, start);
        Some(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_blocks_are_stored_once_whatever_their_ids() {
        let mut shared = SharedLines::default();
        let old = shared.add("#0 on:o:b\nr:box lid:B:L#0\nr:cup lid:B:L#0\n");
        let new = shared.add("!r:cup\n#7 on:o:b\nr:box lid:B:L#7\nr:cup lid:B:L#7\n");
        assert_eq!(shared.text, "# on:o:b\nr:box lid:B:L#0\nr:cup lid:B:L#0\nr:cup ! lid:B:L#0\n");
        assert_eq!((old, new), (vec![9, 25], vec![9, 41]));
    }
}
