//! Remembers what a search of a digest found. A repository asks about the same few names again and again.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// What is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sought {
    /// With the start of its key.
    TopLevel(&'static str),
    DeprecatedType(&'static str),
    Nested,
    Member,
    RequiredMembers,
    DeprecatedMember,
}

struct Answer {
    /// The address of the text that was searched, which is never freed, and what was looked for.
    question: (usize, Sought),
    name: Box<str>,
    found: Option<&'static str>,
}

thread_local! {
    /// By the hash of the question and the name, so that asking allocates nothing.
    static KNOWN: RefCell<FxHashMap<u64, Answer>> = RefCell::default();
}

pub(super) fn remembered(
    text: &'static str,
    sought: Sought,
    name: &str,
    search: impl Fn() -> Option<&'static str>,
) -> Option<&'static str> {
    let question = (text.as_ptr() as usize, sought);
    let key = FxBuildHasher.hash_one((question, name));
    let is_it = |answer: &&Answer| answer.question == question && *answer.name == *name;
    if let Some(found) = KNOWN.with_borrow(|known| known.get(&key).filter(is_it).map(|answer| answer.found)) {
        return found;
    }
    // A search may ask other questions, so the table is not held during it.
    let found = search();
    KNOWN.with_borrow_mut(|known| known.insert(key, Answer { question, name: name.into(), found }));
    found
}
