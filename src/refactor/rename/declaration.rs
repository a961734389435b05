//! Renames a declaration and the references in its own module, and hands the rest on by its kind.

use super::{added_code, output, state, variable};
use crate::module::Module;
use crate::refactor::addresses::write_reference;
use crate::refactor::{Change, Obstacle, Outcome, check_name};
use crate::rewrite;
use crate::semantic::{Purpose, steps_spelling};
use crate::syntax::{Item, Target};
use crate::text::Fix;

/// The parts of an address that change.
#[derive(Clone, Copy, Default)]
pub(crate) struct NewAddress<'n> {
    pub kind: Option<&'n str>,
    pub name: Option<&'n str>,
    /// The text of an ID. With it, the object is imported anew, as its provider cannot move it.
    pub import_id: Option<&'n str>,
}

/// Renames all the declarations of `old`. `None` where there are none, or they have the new address already.
///
/// ```hcl
/// resource "aws_vpc" "main" {}      resource "aws_vpc" "core" {}
/// output "id" {                     moved {
///   value = aws_vpc.main.id    =>     from = aws_vpc.main
/// }                                   to   = aws_vpc.core
///                                   }
///                                   output "id" { value = aws_vpc.core.id }
/// ```
pub(crate) fn rename<'a>(module: Module<'a>, old: Target<'_>, address: NewAddress<'_>) -> Outcome<Option<Change>> {
    let new = address.of(old);
    let Some(block) = module.declaration(old) else { return Ok(None) };
    if new == old {
        return Ok(None);
    }
    if address.name.is_some() {
        check_name(new).map_err(|error| Obstacle::new(block.header(), error.to_string(), error.help()))?;
    }
    if module.declaration(new).is_some() {
        let message = format!("`{old}` cannot become `{new}`, which exists already");
        return Err(Obstacle::new(block.header(), message, "Give one of them another name first."));
    }

    let labels = module.declarations_of(old).map(|declaration| relabel(declaration, address)).collect();
    let mut change = Change::new(block.header(), format!("`{old}` is now `{new}`"), labels);
    change.fix.add(rename_references(module, old, &new.to_string())?);
    added_code::follow(module, old, new, &mut change)?;
    match old {
        Target::Variable(name) => variable::follow(module, name, new.name(), &mut change)?,
        Target::Output(name) => output::follow(module, name, new.name(), &mut change)?,
        Target::Resource(..) | Target::Module(_) => {
            state::follow(module, block, old, new, address.import_id, &mut change)?
        }
        Target::Data(..) | Target::Ephemeral(..) | Target::Action(..) => {
            // A caller's test may override it.
            for found in module.addresses_in_callers(old) {
                change.fix.add(Fix::replace(found.own, new.to_string()));
            }
        }
        Target::Local(_) => {}
    }
    if let Some(kind) = address.kind
        && Some(kind) != block.label(0)
        && let Some(mock) =
            module.test_doubles().find(|mock| mock.label(0).is_some() && mock.label(0) == block.label(0))
    {
        let message = format!("{} mocks the old type", module.location(mock));
        change.add_step(block.header(), message, format!("Mock `{kind}` there too."));
    }
    Ok(Some(change))
}

impl<'n> NewAddress<'n> {
    pub fn named(name: &'n str) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    pub fn of(self, old: Target<'n>) -> Target<'n> {
        let name = self.name.unwrap_or(old.name());
        match old {
            Target::Resource(kind, _) => Target::Resource(self.kind.unwrap_or(kind), name),
            Target::Data(kind, _) => Target::Data(self.kind.unwrap_or(kind), name),
            _ => old.with_name(name),
        }
    }
}

fn relabel(declaration: &Item<'_>, address: NewAddress<'_>) -> Fix {
    let mut fix = Fix::default();
    if let (Some(kind), [label, _, ..]) = (address.kind, declaration.labels) {
        fix.add(rewrite::rename(label, kind));
    }
    if let Some(name) = address.name {
        fix.add(rewrite::rename(&declaration.declared_name(), name));
    }
    fix
}

fn rename_references(module: Module<'_>, old: Target<'_>, address: &str) -> Outcome<Fix> {
    // HCL1 let a name hold dots, and a reference then spells it in several steps.
    let (first, rest) = old.name().split_at(old.name().find('.').unwrap_or(old.name().len()));
    let mut fix = Fix::default();
    for reference in module.references_to(old.with_name(first)) {
        // An earlier `moved` block stays as it is, and the new one continues it.
        if module.purpose_of(reference.expr) == Purpose::Moved {
            continue;
        }
        let end = match rest {
            "" => Some(reference.name.span),
            _ => steps_spelling(reference.expr, reference.rest, rest),
        };
        if let Some(end) = end {
            fix.add(write_reference(module, reference.expr.span.through(end), address)?);
        }
    }
    for string in module.quoted_dependencies_on(old) {
        fix.add(Fix::replace(string, rewrite::quote(address)));
    }
    Ok(fix)
}
