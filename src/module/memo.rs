//! Keeps what has been worked out from some text, until that text changes.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// Holds one value of each type, so that the layers above can store their indexes without this one naming them.
#[derive(Default)]
pub(super) struct Memo(OnceLock<Box<MemoEntry>>);

struct MemoEntry {
    /// It is quicker to compare this than to ask `value` for its type.
    of_type: TypeId,
    value: Box<dyn Any + Send + Sync>,
    rest: Memo,
}

impl Memo {
    pub fn get_or_init<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        // The entry is added empty, as working out its value may ask for entries of other types.
        let of_type = TypeId::of::<T>();
        let empty = || Box::new(MemoEntry { of_type, value: Box::new(OnceLock::<T>::new()), rest: Self::default() });
        let mut entry = self.0.get_or_init(empty);
        loop {
            if entry.of_type == of_type
                && let Some(cell) = entry.value.downcast_ref::<OnceLock<T>>()
            {
                return cell.get_or_init(work_out);
            }
            entry = entry.rest.0.get_or_init(empty);
        }
    }
}
