//! Keeps what has been worked out from some text, until that text changes.

use std::any::Any;
use std::sync::OnceLock;

/// Holds one value of each type, so that the layers above can store their indexes without this one naming them.
#[derive(Default)]
pub(super) struct Memo(OnceLock<Box<Entry>>);

struct Entry {
    value: Box<dyn Any + Send + Sync>,
    rest: Memo,
}

impl Memo {
    pub fn get_or_init<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        // The entry is added empty, as working out its value may ask for entries of other types.
        let empty = || Box::new(Entry { value: Box::new(OnceLock::<T>::new()), rest: Self::default() });
        let mut entry = self.0.get_or_init(empty);
        loop {
            match entry.value.downcast_ref::<OnceLock<T>>() {
                Some(cell) => return cell.get_or_init(work_out),
                None => entry = entry.rest.0.get_or_init(empty),
            }
        }
    }
}
