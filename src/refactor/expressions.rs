//! What must hold wherever a user's expression is written into the code.

use crate::module::{File, FileKind, Module};
use crate::rewrite::Style;
use crate::syntax::{Expr, ExprKind, Form, Item, Node, Target};
use crate::text::{Fix, Span};

/// The roots of references that the language or Terragrunt defines.
const BUILT_IN_NAMES: [&str; 14] = [
    "action",
    "count",
    "data",
    "dependency",
    "each",
    "ephemeral",
    "include",
    "local",
    "module",
    "path",
    "run",
    "self",
    "terraform",
    "var",
];

/// How Terraform reads what stands in a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Expression,
    /// A value that can refer to nothing and call nothing, such as a default.
    Constant,
    /// A plain reference, such as one in `depends_on`.
    Reference,
    /// A type, a keyword or an address. It only looks like an expression.
    Syntax,
}

impl Context {
    /// The place of an argument's value. `blocks` hold it, outermost first.
    pub fn of(file: &File, blocks: &[&Item<'_>], argument: &str) -> Self {
        if matches!(file.kind, FileKind::Variables | FileKind::Backend) {
            return Self::Constant;
        }
        let names: Vec<&str> = blocks.iter().map(|block| block.name()).collect();
        match (&names[..], argument) {
            (["variable" | "output"], "type") | ([.., "dynamic"], "iterator") => Self::Syntax,
            (["run"], "command" | "providers") => Self::Syntax,
            (["run"], "expect_failures") => Self::Reference,
            ([.., block], "target") if block.starts_with("override_") => Self::Reference,
            _ if !file.kind.is_configuration() || names == ["locals"] => Self::Expression,
            (["moved" | "removed"], "from" | "to") | (["import"], "to") => Self::Syntax,
            ([.., "lifecycle"], "ignore_changes") | ([.., "provisioner"], "when" | "on_failure") => Self::Syntax,
            ([_] | ["check", "data"], "provider" | "providers") | ([_, "required_providers"], _) => Self::Syntax,
            ([_] | ["check", "data"], "depends_on") | ([.., "lifecycle"], "replace_triggered_by") => Self::Reference,
            (["variable" | "terraform"], _) | (["terraform", "backend" | "cloud", ..], _) => Self::Constant,
            (["module"], "source" | "version") | (["output"], "description" | "sensitive") => Self::Constant,
            ([.., "lifecycle"], _) => Self::Constant,
            _ => Self::Expression,
        }
    }

    /// Why Terraform would refuse this expression here.
    pub fn refusal(self, expr: &Expr<'_>) -> Option<&'static str> {
        let computes = |part: &Expr<'_>| matches!(part.kind, ExprKind::Name | ExprKind::Call(_));
        let is_reference = |part: &Expr<'_>| part.as_traversal().is_some();
        match self {
            Self::Constant if expr.descendants().any(computes) => Some("only a constant can stand here"),
            Self::Reference
                if !is_reference(expr) && !expr.as_list().is_some_and(|all| all.iter().all(is_reference)) =>
            {
                Some("only a plain reference can stand here")
            }
            _ => None,
        }
    }
}

/// The arguments of a file, in order, each with the place of its value.
pub(super) fn arguments(file: &File) -> Vec<(&Item<'_>, Context)> {
    fn collect<'a>(
        file: &File,
        items: &'a [Item<'a>],
        above: &mut Vec<&'a Item<'a>>,
        all: &mut Vec<(&'a Item<'a>, Context)>,
    ) {
        for item in items {
            if item.is_block() {
                above.push(item);
                collect(file, item.items(), above, all);
                above.pop();
            } else {
                all.push((item, Context::of(file, above, item.name())));
            }
        }
    }
    let mut all = Vec::new();
    collect(file, file.body().items, &mut Vec::new(), &mut all);
    all
}

/// The parser also reads mistakes that codemods repair. None of those may be written.
pub(super) fn why_not_hcl(expr: &Expr<'_>) -> Option<&'static str> {
    Node::Expr(expr).descendants().find_map(|node| match node {
        Node::Item(entry) => {
            (entry.is_block() || !entry.labels.is_empty()).then_some("an entry needs `=` after its key")
        }
        Node::Expr(part) if part.malformed_parts().next().is_some() => Some("a `${…}` in it holds no expression"),
        Node::Expr(part) => {
            let is_mistake = |form: Form| form != Form::Quoted && !form.is_heredoc();
            part.as_template()
                .is_some_and(|template| is_mistake(template.form))
                .then_some("a string needs double quotes")
        }
    })
}

/// The name means something outside any loop, so a loop's variable of that name hides it.
pub(super) fn is_global(module: Module<'_>, name: &str) -> bool {
    BUILT_IN_NAMES.contains(&name) || module.resources(name).next().is_some()
}

/// A reference to something that the module does not declare.
pub(super) fn undeclared<'e>(module: Module<'_>, reference: &'e Expr<'e>) -> Option<Target<'e>> {
    let target = reference.as_reference()?.target;
    let is_known = module.has_declaration(target);
    (!is_known).then_some(target)
}

/// Writes comments on lines of their own, above the nearest item that holds `place` and starts its line.
pub(super) fn comments_above(file: &File, place: Span, comments: &[Span]) -> Fix {
    if comments.is_empty() {
        return Fix::default();
    }
    let style = Style::of(file);
    let outside_strings =
        file.body().path_to(place).take_while(|node| node.expr().and_then(Expr::as_template).is_none());
    let items: Vec<Span> = outside_strings.filter_map(Node::item).map(|item| item.span).collect();
    let item = items.iter().rfind(|item| style.starts_line(**item)).or(items.first()).copied().unwrap_or(place);
    Fix::insert_before(item, style.comment_lines(comments, style.indent(item)))
}
