//! Finds the schema of a type in a digest, and remembers it. A repository asks about the same few types again and again.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::block::BlockSchema;
use super::digest::{Digest, Subject};

struct KnownSchema {
    /// The address of the digest, which is never freed, and what was looked for.
    question: (usize, Subject),
    name: Box<str>,
    found: Option<BlockSchema>,
}

thread_local! {
    /// By the hash of the question and the name, so that asking allocates nothing.
    static KNOWN: RefCell<FxHashMap<u64, KnownSchema>> = RefCell::default();
}

impl Digest {
    pub fn block(self, subject: Subject, name: &str) -> Option<BlockSchema> {
        let question = (self.address(), subject);
        let key = FxBuildHasher.hash_one((question, name));
        KNOWN.with_borrow_mut(|known| {
            if let Some(answer) = known.get(&key).filter(|answer| answer.question == question && *answer.name == *name)
            {
                return answer.found;
            }
            let found = self.search(subject, name).and_then(|start| BlockSchema::at(self.lines, start));
            known.insert(key, KnownSchema { question, name: name.into(), found });
            found
        })
    }
}
