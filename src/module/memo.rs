//! Keeps what has been worked out from some text, until that text changes.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// Holds one value of each type, so that the layers above can store their indexes without this one naming them.
#[derive(Default)]
pub(super) struct Memo(OnceLock<Box<MemoEntry<dyn Any + Send + Sync>>>);

struct MemoEntry<Cell: ?Sized> {
    /// It is quicker to compare this than to ask `cell` for its type.
    of_type: TypeId,
    rest: Memo,
    cell: Cell,
}

impl Memo {
    pub fn get_or_init<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        let (of_type, mut rest) = (TypeId::of::<T>(), self);
        loop {
            // The entry is added empty, as working out its value may ask for entries of other types.
            let entry = rest
                .0
                .get_or_init(|| Box::new(MemoEntry { of_type, rest: Self::default(), cell: OnceLock::<T>::new() }));
            if entry.of_type == of_type
                && let Some(cell) = entry.cell.downcast_ref::<OnceLock<T>>()
            {
                return cell.get_or_init(work_out);
            }
            rest = &entry.rest;
        }
    }
}
