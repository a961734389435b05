//! Reads of a key in values whose origin is not followed: remote state, and Terragrunt's `inputs` and `locals`.

use rustc_hash::FxHashMap;

use crate::module::{Module, Project};
use crate::syntax::{Expr, ExprKind, Reference, Step, Target};
use crate::text::{FileId, Location, Span};

impl Module<'_> {
    /// Where a Terragrunt file of the project may read this input of another file.
    pub fn reads_of_input(self, name: &str) -> Vec<Location> {
        let project = self.project();
        let index = project.remembered(|| InputReads::of(project));
        let named = index.by_name.get(name).into_iter().flatten();
        let mut reads: Vec<Location> = named.map(|&span| self.location(span)).collect();
        for file in index.taking_all.iter().map(|&id| project.file(id)) {
            let possible = file.expressions().iter().filter(|expr| may_read_key(expr, name));
            reads.extend(possible.map(|expr| file.location(expr.span)));
        }
        reads
    }
}

/// Worked out once, as a bump asks for each of thousands of units.
#[derive(Default)]
struct InputReads {
    by_name: FxHashMap<String, Vec<Span>>,
    /// The files that take all the inputs of another, which may then go anywhere in them.
    taking_all: Vec<FileId>,
}

impl InputReads {
    fn of(project: &Project) -> Self {
        let mut reads = Self::default();
        for file in project.files().iter().filter(|file| !file.kind.is_in_module() && file.text().contains("inputs")) {
            for expr in file.expressions() {
                match keys_after(expr, "inputs").as_deref() {
                    Some([]) => reads.taking_all.push(file.id),
                    Some([first, ..]) => reads.by_name.entry((*first).to_owned()).or_default().push(expr.span),
                    None => {}
                }
            }
        }
        reads.taking_all.dedup();
        reads
    }
}

/// The names that a traversal reads after the name `key`.
pub(crate) fn keys_after<'a>(expr: &Expr<'a>, key: &str) -> Option<Vec<&'a str>> {
    let ExprKind::Access(_, steps) = expr.kind else { return None };
    let position = steps.iter().position(|step| step.key() == Some(key))?;
    Some(steps[position + 1..].iter().map_while(Step::key).collect())
}

/// It reads `key` of an object that may have come from anywhere, as one in a local or a loop's variable has.
pub(super) fn may_read_key(expr: &Expr<'_>, key: &str) -> bool {
    let steps = match (expr.as_reference(), &expr.kind) {
        (Some(Reference { target: Target::Local(_), rest, .. }), _) => rest,
        (Some(_), _) => return false,
        (None, ExprKind::Access(_, steps)) => steps,
        (None, _) => return looked_up_in(expr, key).is_some(),
    };
    steps.iter().any(|step| step.key() == Some(key))
}

/// The `x` of `lookup(x, "key", …)`.
pub(super) fn looked_up_in<'a>(call: &'a Expr<'a>, key: &str) -> Option<&'a Expr<'a>> {
    let [map, given, ..] = call.args_of("lookup")? else { return None };
    (given.as_string()? == key).then(|| map.unwrapped())
}
