//! Imports a resource of a child module from the root module that calls it, as only a root can import.

use crate::module::{Module, Repetition};
use crate::refactor::{Change, imports};
use crate::rewrite::{self, as_operand};
use crate::schema::provider_of_type;
use crate::semantic::Purpose;
use crate::syntax::{self, Expr, Item, Reference, Target};
use crate::text::Fix;

/// Longer chains of locals and resources are left to a person, and a circle ends here.
const MAX_DEPTH: usize = 8;

/// A root module's call that is the only user of a module, and makes one instance of it.
#[derive(Clone, Copy)]
pub(crate) struct SoleCall<'a> {
    child: Module<'a>,
    root: Module<'a>,
    call: &'a Item<'a>,
    target: Target<'a>,
}

/// The module that an expression is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WrittenIn {
    Child,
    Root,
}

impl<'a> SoleCall<'a> {
    pub fn of(child: Module<'a>) -> Option<Self> {
        let callers: Vec<_> = child.callers().collect();
        let [(root, call)] = callers[..] else { return None };
        let target = call.target()?;
        let has_other_users =
            child.may_be_root() || !child.possible_calls().is_empty() || !child.components().is_empty();
        let is_one_call =
            matches!(root.repetition(target), Repetition::One) && root.declarations_of(target).count() == 1;
        let can_import = root.is_surely_root() && root.file_of(call).is_editable() && !root.file_of(call).is_json;
        (!has_other_users && is_one_call && can_import).then_some(Self { child, root, call, target })
    }

    /// Adds the `import` block for `block`, which is to be `new`. `id` is written for the child module.
    /// `None` where the root module cannot spell the ID or the instances.
    pub fn import(self, block: &Item<'a>, new: Target<'_>, id: &str) -> Option<Change> {
        let old = block.target()?;
        let repetition = self.child.repetition(old);
        let mut addresses = self.child.addresses_in_callers(old).into_iter();
        if addresses.any(|address| address.purpose == Purpose::Import) {
            // That block follows the resource, but may not cover every instance.
            return matches!(repetition, Repetition::One).then(Change::default);
        }

        let provider = block.provider_name()?;
        let in_root = |expr: &Expr<'_>| self.in_root(expr, WrittenIn::Child, provider, 0);
        let keys = match repetition {
            Repetition::One => None,
            Repetition::Count(count) => Some(format!("range({})", in_root(count)?)),
            Repetition::ForEach(keys) => Some(in_root(keys)?),
            Repetition::Enabled(_) => return None,
        };
        let arena = syntax::Arena::new();
        let id = in_root(&syntax::parse_expression(&arena, id).ok()?)?;
        let address = format!("{}.{new}", self.target);
        let import = imports::import_with_keys(self.root, self.call, keys.as_deref(), &address, &id);

        let mut change = imports::for_tests(self.root, block, &address, Some(&format!("{}.{old}", self.target)));
        change.fix.add(rewrite::insert_after_block(self.root.file_of(self.call), self.call, &import.text));
        Some(change)
    }

    /// The text that has the same value in the root module. It reads nothing of `provider`, whose blocks may be
    /// getting new addresses in this very pass.
    fn in_root(self, expr: &Expr<'_>, scope: WrittenIn, provider: &str, depth: usize) -> Option<String> {
        if depth > MAX_DEPTH {
            return None;
        }
        let mut fix = Fix::default();
        for part in expr.descendants() {
            let reads_path = part.as_traversal().is_some_and(|(root, _)| root == "path");
            if part.is_heredoc() || (reads_path && scope == WrittenIn::Child) {
                return None;
            }
            let Some(read) = part.as_reference() else { continue };
            let address = part.span.through(read.name.span);
            let (replaced, text) = match (read.target, scope) {
                (Target::Variable(name), WrittenIn::Child) => (address, self.variable(name, provider, depth)?),
                (Target::Local(name), WrittenIn::Child) => {
                    (address, self.in_root(self.child.local(name)?, scope, provider, depth + 1)?)
                }
                (Target::Resource(kind, _), _) if scope == WrittenIn::Child || provider_of_type(kind) == provider => {
                    let module = if scope == WrittenIn::Child { self.child } else { self.root };
                    (part.span, self.in_root(configured_value(module, &read)?, scope, provider, depth + 1)?)
                }
                (Target::Data(kind, _), WrittenIn::Root) if provider_of_type(kind) == provider => {
                    return None;
                }
                (_, WrittenIn::Root) => continue,
                (_, WrittenIn::Child) => return None,
            };
            fix.add(Fix::replace(replaced, if replaced == expr.span { text } else { operand(&text)? }));
        }
        Some(rewrite::edited_text(expr, &fix))
    }

    /// The value that the call gives a variable, or its default.
    fn variable(self, name: &str, provider: &str, depth: usize) -> Option<String> {
        let setting = |argument| self.child.argument(Target::Variable(name), argument);
        let given = self.root.argument(self.target, name);
        let declared_type = setting("type").map_or("", |declared| declared.text);
        // Terraform would fill in values that the call does not show.
        let may_get_default = setting("nullable").is_some() && given.is_some_and(|value| self.root.may_be_null(value));
        if may_get_default || declared_type.contains("optional(") {
            return None;
        }
        let text = self.in_root(given.or_else(|| setting("default"))?, WrittenIn::Root, provider, depth + 1)?;
        Some(if declared_type.starts_with("set(") { format!("toset({text})") } else { text })
    }
}

/// The expression that a resource with one instance gives the argument which `read` reads, as in `metadata[0].name`.
fn configured_value<'a>(module: Module<'a>, read: &Reference<'_>) -> Option<&'a Expr<'a>> {
    let mut item = module.declaration(read.target)?;
    let may_differ = module.declarations_of(read.target).count() > 1 || item.get("lifecycle").is_some();
    if may_differ || !matches!(module.repetition(read.target), Repetition::One) {
        return None;
    }
    for step in read.rest {
        match step.attribute() {
            Some(name) if item.is_block() => {
                let members: Vec<_> = item.members(name).collect();
                let [only] = members[..] else { return None };
                item = only;
            }
            None if item.is_block() && matches!(read.expr.slice(step.span), "[0]" | ".0") => {}
            _ => return None,
        }
        if item.is_dynamic() {
            return None;
        }
    }
    (!item.is_block() && !module.may_be_null(&item.value)).then_some(&item.value)
}

fn operand(text: &str) -> Option<String> {
    let arena = syntax::Arena::new();
    Some(as_operand(&syntax::parse_expression(&arena, text).ok()?, text))
}
