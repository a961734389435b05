//! `add_resource` from a `dynamic` block: the new resource exists only where that makes a block.

use crate::declarative::rule::NewResource;
use crate::module::{Module, Repetition};
use crate::schema::{Prefer, Subject};
use crate::syntax::Item;
use crate::text::Fix;

pub(super) struct OptionalResource<'a> {
    dynamic: &'a Item<'a>,
    /// The name whose `key` and `value` are now those of `each`. A block that moves whole keeps its own.
    iterator: Option<&'a str>,
    /// It has one entry or none.
    pub for_each: String,
}

impl<'a> OptionalResource<'a> {
    /// `None` unless all that `new` takes comes from one `dynamic` block of a resource with one instance.
    pub fn of(module: Module<'a>, block: &'a Item<'a>, new: &NewResource) -> Option<Self> {
        let (first_path, _) = new.takes.first()?;
        let name = first_path.first()?;
        let found: Vec<&Item<'_>> = block.members(name).collect();
        let [dynamic] = found[..] else { return None };
        let is_all = new.takes.iter().all(|(path, _)| path.first() == Some(name));
        if !is_all || !dynamic.is_dynamic() || !matches!(module.repetition(block.target()?), Repetition::One) {
            return None;
        }
        let elements = dynamic.value_of("for_each")?.text;
        if first_path.len() == 1 {
            let for_each = format!("length({elements}) > 0 ? {{ this = true }} : {{}}");
            return Some(Self { dynamic, iterator: None, for_each });
        }
        // Several blocks would be several resources with one import ID.
        let mut releases = module.schemas().find(Subject::Resource, block.label(0)?, Prefer::Newest);
        let member = releases.find_map(|schema| schema.member(name))?;
        let for_each = if member.holds_one() {
            format!("{{ for key, value in {elements} : key => value }}")
        } else if !member.is_block() && !reads_key(dynamic) {
            // A schema gives no limit for an argument that is written as blocks. With one key, Terraform refuses a second.
            format!("{{ for value in {elements} : \"this\" => value }}")
        } else {
            return None;
        };
        Some(Self { dynamic, iterator: dynamic.iterator_name(), for_each })
    }

    pub fn is_for(&self, item: &Item<'_>) -> bool {
        self.dynamic.span == item.span
    }

    /// Has the arguments that were copied into `resource` read `each` in place of the iterator.
    pub fn iterator_as_each(&self, resource: &Item<'_>) -> Fix {
        let mut fix = Fix::default();
        for expr in resource.value.descendants() {
            if let Some((root, _)) = expr.as_traversal()
                && Some(root) == self.iterator
            {
                let start = expr.span.start();
                fix.add(Fix::replace(expr.span.with(start..start + root.len()), "each"));
            }
        }
        fix
    }
}

/// The block's content reads more of its iterator than `value`.
fn reads_key(dynamic: &Item<'_>) -> bool {
    let mut reads = dynamic.content().value.descendants().filter_map(|expr| expr.as_traversal());
    reads.any(|(root, steps)| {
        Some(root) == dynamic.iterator_name() && steps.first().and_then(|step| step.key()) != Some("value")
    })
}
