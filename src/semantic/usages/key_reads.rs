//! Reads of a key in values whose origin is not followed: remote state, and Terragrunt's `inputs` and `locals`.

use crate::module::Module;
use crate::syntax::{Expr, ExprKind, Reference, Step, Target};
use crate::text::{FileId, Location};

impl Module<'_> {
    /// Where a Terragrunt file of the project may read this input of another file.
    pub fn reads_of_input(self, name: &str) -> Vec<Location> {
        struct FilesThatReadInputs(Vec<FileId>);

        let project = self.project();
        let FilesThatReadInputs(files) = project.remembered(|| {
            let others = project.files().iter().filter(|file| !file.kind.is_in_module());
            let readers = others.filter(|file| file.text().contains(".inputs") || file.text().contains("[\"inputs\"]"));
            FilesThatReadInputs(readers.map(|file| file.id).collect())
        });
        let mut reads = Vec::new();
        for file in files.iter().map(|&id| project.file(id)) {
            let mut takes_all_inputs = false;
            for expr in file.expressions() {
                match keys_after(expr, "inputs").as_deref() {
                    Some([]) => takes_all_inputs = true,
                    Some([first, ..]) if *first == name => reads.push(file.location(expr.span)),
                    _ => {}
                }
            }
            // Whole inputs may go anywhere in the file.
            if takes_all_inputs {
                let possible = file.expressions().iter().filter(|expr| may_read_key(expr, name));
                reads.extend(possible.map(|expr| file.location(expr.span)));
            }
        }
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
