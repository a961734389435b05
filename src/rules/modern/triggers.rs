//! The `triggers` of a `null_resource` are a map of strings, which a move makes an object of strings.
//! `triggers_replace` converts nothing, and replaces the resource unless it has just that value and type.

use crate::module::Module;
use crate::rewrite;
use crate::semantic::Kinds;
use crate::syntax::{Expr, ExprKind, Item};
use crate::text::Fix;

/// `None` where the argument is a block.
pub(super) fn as_object_of_strings(module: Module<'_>, triggers: &Item<'_>) -> Option<Fix> {
    let value = triggers.value.unwrapped();
    let converted = "{ for name, value in ";
    Some(match &value.kind {
        _ if triggers.is_block() => return None,
        ExprKind::Null => Fix::default(),
        ExprKind::Object(body) => body.items.iter().map(|entry| as_string(module, &entry.value)).collect(),
        _ if module.may_be_null(value) => {
            Fix::wrap(value, format!("try({converted}"), " : name => tostring(value) }, null)")
        }
        _ => Fix::wrap(value, converted, " : name => tostring(value) }"),
    })
}

fn as_string(module: Module<'_>, value: &Expr<'_>) -> Fix {
    let inner = value.unwrapped();
    if module.kinds(inner).is_surely(Kinds::STRING) {
        Fix::default()
    } else {
        rewrite::call_with(inner, "tostring(", ")")
    }
}
