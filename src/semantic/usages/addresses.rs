//! Where an address stands for an object in the state, and not for its value.

use rustc_hash::FxHashSet;

use crate::module::{FileKind, Module};
use crate::syntax::{Expr, Step, Target};
use crate::text::Span;

/// What a reference is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Value,
    DependsOn,
    ReplaceTriggeredBy,
    /// One of the `actions` of an `action_trigger`.
    TriggeredAction,
    /// Either side of a `moved` block, which is history that a new `moved` block continues.
    Moved,
    Removed,
    /// The `to` of an `import` block.
    Import,
    /// What a test overrides, replaces or targets.
    TestTarget,
    ExpectedFailure,
}

/// An address in a calling module, such as `module.app[0].aws_instance.web[1]`, that leads to a block.
pub(crate) struct AddressInCaller<'a> {
    pub expr: &'a Expr<'a>,
    pub purpose: Purpose,
    /// The block's own address, `aws_instance.web`.
    pub own: Span,
    pub rest: &'a [Step<'a>],
}

impl<'a> Module<'a> {
    pub fn purpose_of(self, reference: &Expr<'_>) -> Purpose {
        let Some((block, argument)) = self.block_of(reference).zip(self.owner(reference)) else {
            return Purpose::Value;
        };
        // A reference inside the index of an address is a value.
        let is_listed = argument.value.as_list().is_some()
            && self.parent(reference).is_some_and(|parent| parent.span() == argument.value.span);
        if !is_listed && argument.value.span != reference.span {
            return Purpose::Value;
        }
        let is_in_test = self.file_of(reference).kind == FileKind::Test;
        let holder = self.owner(argument);
        // An entry of an object, or a local value, may have one of these names too.
        let holder = holder.filter(|holder| holder.is_block()).map_or("", |holder| holder.name());
        match (block.name(), holder, argument.name()) {
            (_, _, "target" | "replace") if is_in_test => Purpose::TestTarget,
            (_, _, "expect_failures") if is_in_test => Purpose::ExpectedFailure,
            ("moved", _, _) => Purpose::Moved,
            ("removed", _, "from") => Purpose::Removed,
            ("import", _, "to") => Purpose::Import,
            ("locals", _, _) | (_, "", _) => Purpose::Value,
            (_, _, "depends_on") => Purpose::DependsOn,
            (_, _, "replace_triggered_by") => Purpose::ReplaceTriggeredBy,
            (_, "action_trigger", "actions") => Purpose::TriggeredAction,
            _ => Purpose::Value,
        }
    }

    /// An `import` block in this module names the target.
    pub fn imports(self, target: Target<'_>) -> bool {
        self.blocks_of("import").next().is_some()
            && self.references_to(target).iter().any(|reference| self.purpose_of(reference.expr) == Purpose::Import)
    }

    /// An `import` block in a module that calls this one names the target.
    pub fn callers_import(self, target: Target<'_>) -> bool {
        self.addresses_in_callers(target).iter().any(|address| address.purpose == Purpose::Import)
    }

    /// The addresses of `target` in the modules that call this one, directly or through others.
    pub fn addresses_in_callers(self, target: Target<'_>) -> Vec<AddressInCaller<'a>> {
        let (mut pending, mut seen, mut found) = (vec![self], FxHashSet::from_iter([self.id]), Vec::new());
        while let Some(callee) = pending.pop() {
            for (caller, _) in callee.callers().filter(|(caller, _)| seen.insert(caller.id)) {
                pending.push(caller);
                let blocks = ["import", "removed", "moved"].into_iter().flat_map(|keyword| caller.blocks_of(keyword));
                let items = blocks.chain(caller.test_items()).filter(|item| item.value.text.contains(target.name()));
                for expr in items.flat_map(|item| item.value.descendants()) {
                    found.extend(self.address_in(caller, expr, target));
                }
            }
        }
        found
    }

    /// The part of a caller's expression that names `target` in this module.
    fn address_in(self, caller: Module<'a>, expr: &'a Expr<'a>, target: Target<'_>) -> Option<AddressInCaller<'a>> {
        let (_, steps) = modules_on_the_way(caller, expr).into_iter().find(|(reached, _)| reached.id == self.id)?;
        let address = target.to_string();
        let (own, rest) = steps.split_at_checked(address.split('.').count())?;
        let purpose = caller.purpose_of(expr);
        if purpose == Purpose::Value || !own.iter().map(Step::attribute).eq(address.split('.').map(Some)) {
            return None;
        }
        let own = expr.span.with(own.first()?.span.start() + ".".len()..own.last()?.span.end());
        Some(AddressInCaller { expr, purpose, own, rest })
    }
}

/// Each module that an address passes through, with the steps that remain there.
fn modules_on_the_way<'a>(start: Module<'a>, expr: &'a Expr<'a>) -> Vec<(Module<'a>, &'a [Step<'a>])> {
    let Some(("module", mut steps)) = expr.as_traversal() else { return Vec::new() };
    let (mut module, mut way) = (start, Vec::new());
    while let [name, rest @ ..] = steps
        && let Some(callee) = name.attribute().and_then(|name| module.callee(module.declaration(Target::Module(name))?))
    {
        let rest = if rest.first().is_some_and(|step| step.attribute().is_none()) { &rest[1..] } else { rest };
        way.push((callee, rest));
        match rest {
            [keyword, further @ ..] if keyword.attribute() == Some("module") => (module, steps) = (callee, further),
            _ => break,
        }
    }
    way
}
