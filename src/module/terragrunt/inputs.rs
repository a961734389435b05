//! Finds the objects that the `inputs` of a unit or a component are made of.

use crate::module::{File, FileKind};
use crate::syntax::{Body, Expr, ExprKind, Item, Target};

impl File {
    /// The keys that are inputs and nothing else, in the file's body or in one of its blocks.
    pub fn inputs_in<'a>(&'a self, settings: &'a Body<'a>) -> impl Iterator<Item = &'a Item<'a>> {
        input_parts(self, settings).into_iter().filter_map(written_object).flat_map(|object| object.items)
    }
}

/// An object that shows all its keys.
pub(crate) fn written_object<'a>(part: &'a Expr<'a>) -> Option<&'a Body<'a>> {
    part.as_object().filter(|object| object.items.iter().all(|entry| !entry.name().is_empty()))
}

pub(super) fn input_parts<'a>(file: &'a File, settings: &'a Body<'a>) -> Vec<&'a Expr<'a>> {
    settings.all("inputs").flat_map(|inputs| object_parts(file, &inputs.value)).collect()
}

/// The expressions that a value merges or chooses among, through the locals that serve nothing else.
pub(crate) fn object_parts<'a>(file: &'a File, value: &'a Expr<'a>) -> Vec<&'a Expr<'a>> {
    let mut pending = vec![value];
    let mut parts = Vec::new();
    while let Some(expr) = pending.pop() {
        let expr = expr.unwrapped();
        match &expr.kind {
            ExprKind::Call(call) if matches!(call.name, "merge" | "try" | "tomap") && !call.expands => {
                pending.extend(call.args)
            }
            ExprKind::Conditional([_, yes, no]) => pending.extend([yes, no]),
            ExprKind::Null => {}
            _ => match local_read_only_here(file, expr) {
                Some(value) => pending.push(value),
                None => parts.push(expr),
            },
        }
    }
    parts
}

fn local_read_only_here<'a>(file: &'a File, expr: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
    let reference = expr.as_reference().filter(|reference| reference.rest.is_empty())?;
    let Target::Local(name) = reference.target else { return None };
    // The files of a Terraform stack share their locals.
    if file.kind == FileKind::Component {
        return None;
    }
    let references = file.expressions().iter().copied().filter_map(Expr::as_reference);
    if references.filter(|other| other.target == reference.target).count() > 1 {
        return None;
    }
    file.body().get("locals")?.value_of(name)
}
