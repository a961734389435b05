//! The instances that `count`, `for_each` or `enabled` give a block.

use std::sync::Arc;

use crate::module::Repetition;
use crate::semantic::values::{Bindings, Constant, Elements, Presence, elements_of};
use crate::syntax::Expr;

/// With more instances than this in a block, one stands for all.
const MAX_COUNT: i64 = 2_000;

/// The instances of one block.
pub(super) struct Expansion {
    /// For each: its key as an address spells it, and the names that its arguments can read.
    pub instances: Vec<(String, Bindings)>,
    pub shape: InstanceKeys,
}

pub(super) enum InstanceKeys {
    Single,
    List,
    Map(Vec<Arc<str>>),
    /// The name of the meta-argument, and its value.
    NotKnown(&'static str, Constant),
}

impl Expansion {
    /// `outer` is what is bound everywhere in the block's module.
    pub fn of(repetition: Repetition<'_>, outer: &Bindings, evaluate: impl Fn(&Expr<'_>) -> Constant) -> Self {
        let with = |name: &str, fields: Vec<(&str, Constant)>| {
            let mut bound = outer.clone();
            bound.push((name.into(), Constant::map_of(fields)));
            bound
        };
        let each = |key, value| with("each", vec![("key", key), ("value", value)]);
        let single =
            |count| Self { instances: vec![(String::new(), outer.clone()); count], shape: InstanceKeys::Single };
        match repetition {
            Repetition::One => single(1),
            Repetition::Enabled(flag) => match evaluate(flag) {
                Constant::Bool(flag) => single(usize::from(flag)),
                flag => Self { shape: InstanceKeys::NotKnown("enabled", flag), ..single(1) },
            },
            Repetition::Count(count) => {
                let count = evaluate(count);
                let instance = |index| (format!("[{index}]"), with("count", vec![("index", Constant::Number(index))]));
                match count.to_number().filter(|count| *count <= MAX_COUNT) {
                    Some(count) => Self { instances: (0..count).map(instance).collect(), shape: InstanceKeys::List },
                    None => {
                        let index = Constant::symbol("count.index", Presence::Sure);
                        Self::not_known("count", count, with("count", vec![("index", index)]))
                    }
                }
            }
            Repetition::ForEach(collection) => {
                let collection = evaluate(collection);
                match elements_of(&collection) {
                    Elements::Known(elements) if elements.iter().all(|(key, _)| key.to_text().is_some()) => {
                        let keys: Vec<Arc<str>> = elements.iter().filter_map(|(key, _)| key.to_text()).collect();
                        let spelled = keys.iter().map(|key| format!("[{}]", quoted_key(key)));
                        let instances =
                            spelled.zip(elements.into_iter().map(|(key, value)| each(key, value))).collect();
                        Self { instances, shape: InstanceKeys::Map(keys) }
                    }
                    Elements::Symbolic { collection, key, value } => {
                        Self::not_known("for_each", collection, each(key, value))
                    }
                    _ => {
                        let element = Constant::symbol(("element", &collection), Presence::MayBeNull);
                        Self::not_known("for_each", collection, each(element.clone(), element))
                    }
                }
            }
        }
    }

    /// One instance stands for all, because the keys that `argument` gives are not known.
    pub fn not_known(argument: &'static str, value: Constant, bound: Bindings) -> Self {
        Self { instances: vec![("[*]".to_owned(), bound)], shape: InstanceKeys::NotKnown(argument, value) }
    }
}

impl InstanceKeys {
    /// The value of a reference to the block whose instances are `objects`.
    pub fn holding(self, mut objects: Vec<Constant>) -> Constant {
        match self {
            Self::Single => objects.pop().unwrap_or(Constant::Null),
            Self::List => Constant::List(objects.into()),
            Self::Map(keys) => Constant::map_of(keys.into_iter().zip(objects)),
            Self::NotKnown(_, value) if value.has_gaps() => Constant::Unknown,
            Self::NotKnown(_, value) => Constant::symbol((value, objects), Presence::MayBeNull),
        }
    }
}

/// A key as an address spells it.
fn quoted_key(key: &str) -> String {
    hcl_edit::expr::Expression::from(key).to_string()
}
