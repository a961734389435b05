//! Finds values by the hash of a key. A module's indexes are built again after each edit, and most are small, so
//! this one is quick to build: it keeps no keys, and allocates nothing for each of them.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// Ends a chain of entries.
const NONE: u32 = u32::MAX;

pub(crate) struct HashIndex<T> {
    entries: Vec<HashedValue<T>>,
    /// The position of the first entry of each chain. Its length is a power of two.
    chains: Vec<u32>,
}

struct HashedValue<T> {
    hash: u32,
    next_in_chain: u32,
    value: T,
}

impl<T: Copy> HashIndex<T> {
    /// The values of a key, in the order in which they were added. Those of another key with the same hash may be
    /// among them, so the caller checks each.
    pub fn candidates<K: Hash>(&self, key: K) -> impl Iterator<Item = T> + use<'_, T, K> {
        let hash = hash_of(key);
        let first = self.entries.get(self.chains[hash as usize & (self.chains.len() - 1)] as usize);
        let chain = std::iter::successors(first, |entry| self.entries.get(entry.next_in_chain as usize));
        chain.filter(move |entry| entry.hash == hash).map(|entry| entry.value)
    }
}

pub(crate) struct HashIndexBuilder<T>(Vec<HashedValue<T>>);

impl<T> HashIndexBuilder<T> {
    pub fn with_capacity(values: usize) -> Self {
        Self(Vec::with_capacity(values))
    }

    pub fn add(&mut self, key: impl Hash, value: T) {
        self.0.push(HashedValue { hash: hash_of(key), next_in_chain: NONE, value });
    }

    pub fn finish(self) -> HashIndex<T> {
        let mut entries = self.0;
        let mut chains = vec![NONE; (2 * entries.len()).next_power_of_two()];
        let mask = chains.len() - 1;
        for (position, entry) in entries.iter_mut().enumerate().rev() {
            entry.next_in_chain = std::mem::replace(&mut chains[entry.hash as usize & mask], position as u32);
        }
        HashIndex { entries, chains }
    }
}

fn hash_of(key: impl Hash) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gives_its_values_in_order() {
        let mut builder = HashIndexBuilder::with_capacity(0);
        (0..1000).for_each(|number| builder.add(format!("key{}", number % 300), number));
        let index = builder.finish();
        assert_eq!(index.candidates("key7").collect::<Vec<_>>(), [7, 307, 607, 907]);
        assert_eq!(index.candidates("key300").next(), None);
    }

    #[test]
    fn an_empty_index_has_no_values() {
        let index = HashIndexBuilder::<usize>::with_capacity(0).finish();
        assert_eq!(index.candidates("key").next(), None);
    }
}
