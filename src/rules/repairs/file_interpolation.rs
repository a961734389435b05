//! Repairs a bare `${file("x")}`, and the guesses that people make at quoting it.

use super::encoding::{Base64, Encoding, move_to_twin};
use crate::codemod::{Codemod, Findings, OptionSpec, Options, Stage};
use crate::module::{File, Module};
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Form, Node, Part, PartKind, Precedence, Target, Template};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    let form =
        OptionSpec::choice("form", "How a repaired value is written", &["auto", "quoted", "call", "base64encode"]);
    let rules = |module: Module<'_>, options: &Options, findings: &mut Findings| {
        check(module, options, RepairedForm::Call, findings)
    };
    Codemod::with_options("file-interpolation", Stage::Repair, vec![form], rules)
}

/// How a repaired value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RepairedForm {
    /// `"${file("x")}"`
    Quoted,
    /// `file("x")`
    Call,
}

/// `usual` holds unless the option `form` chooses a spelling.
pub(crate) fn check(module: Module<'_>, options: &Options, usual: RepairedForm, findings: &mut Findings) {
    let mut repaired_to = None;
    let may_hold_mistake = |file: &&File| {
        let summary = &file.tree().summary;
        summary.may_hold_mistaken_string || summary.may_hold_name("file")
    };
    for &expr in module.files().filter(may_hold_mistake).flat_map(File::expressions) {
        if let Some([path]) = expr.args_of("file")
            && is_unquoted_name(module, expr)
        {
            let help = format!("If it is a file's name, write `file(\"{}\")`.", path.text);
            findings.report(path, "this is neither a quoted path nor something that the module declares", help);
        }
        let Some(template) = expr.as_template() else { continue };
        for part in expr.malformed_parts() {
            if template.form == Form::Bare || expr.slice(part.span).contains("file(") {
                let help = "Put one expression in each `${…}`, and quote file names. To pass values to a script, \
                            use `templatefile(\"x.tpl\", { name = var.name })`.";
                findings.report(part.span, "this `${…}` is not one expression", help);
            }
        }
        if repaired_to.is_none_or(|outer: crate::text::Span| !outer.contains(expr.span)) && is_mistaken(expr, template)
        {
            repaired_to = Some(expr.span);
            repair(module, expr, options, usual, findings);
        }
    }
}

/// `file(boot.sh)`
fn is_unquoted_name(module: Module<'_>, call: &Expr<'_>) -> bool {
    let Some([path]) = call.args_of("file") else { return false };
    let undeclared = |target| {
        matches!(target, Target::Resource(kind, _) if !kind.contains('_')) && module.declaration(target).is_none()
    };
    let binds_names = |node: Node<'_>| match node {
        Node::Item(item) => item.name() == "dynamic",
        Node::Expr(expr) => {
            matches!(expr.kind, ExprKind::For(_)) || expr.as_template().is_some_and(|_| expr.text.contains("%{"))
        }
    };
    path.descendants().any(|part| part.as_reference().is_some_and(|reference| undeclared(reference.target)))
        && !module.path_to(call).any(binds_names)
}

fn is_misquoted(expr: &Expr<'_>) -> bool {
    expr.as_template().is_some_and(|template| matches!(template.form, Form::SingleQuoted | Form::EscapedQuotes))
}

fn is_mistaken(expr: &Expr<'_>, template: &Template<'_>) -> bool {
    template.form == Form::Bare
        || is_misquoted(expr)
        || expr.sole_interpolation().is_some_and(|inner| inner.descendants().any(is_misquoted))
}

fn repair(module: Module<'_>, value: &Expr<'_>, options: &Options, usual: RepairedForm, findings: &mut Findings) {
    if value.descendants().any(|expr| is_unquoted_name(module, expr) || expr.malformed_parts().next().is_some()) {
        return;
    }
    let parent = module.parent(value).and_then(Node::expr);
    let is_bare = value.as_template().is_some_and(|template| template.form == Form::Bare);
    if is_bare && parent.is_some_and(|parent| matches!(parent.kind, ExprKind::Binary(..) | ExprKind::Access(..))) {
        let help = "If it is part of a longer string, put quotes around the whole string. If not, remove `${` and `}`.";
        findings.report(value, "`${…}` stands outside quotes, joined to other text", help);
        return;
    }
    let breaks_line = |string: &&Expr<'_>| {
        let quoted = string.as_template().filter(|template| template.form == Form::Quoted);
        quoted.is_some_and(|template| template.literals().any(|text| string.slice(text).contains('\n')))
    };
    if let Some(string) = value.descendants().skip(1).find(breaks_line) {
        findings.report(string, "a quoted string cannot hold line breaks", "Write each as `\\n`, and run tfmod again.");
        return;
    }
    let mut fix: Fix = value.descendants().skip(1).filter(|expr| is_misquoted(expr)).map(requote).collect();
    let own_quotes = if is_misquoted(value) { requote(value) } else { Fix::default() };
    let Some(inner) = only_expression(value) else {
        findings.fix(value, "a string takes plain double quotes", fix.and(own_quotes));
        return;
    };
    let in_expression = parent.is_some_and(|parent| !matches!(parent.kind, ExprKind::List(_)));
    let spelling = match options.get("form") {
        _ if in_expression => RepairedForm::Call,
        "quoted" => RepairedForm::Quoted,
        "call" => RepairedForm::Call,
        _ => usual,
    };
    let encodes = options.get("form") == "base64encode" && parent.is_none();
    let (encoded, step) = if encodes { encode(module, value, inner, spelling) } else { Default::default() };
    fix.add(encoded);
    let edges = [value.span.head().gap_to(inner.span), inner.span.gap_to(value.span.tail())];
    let is_key = module.owner(value).is_some_and(|item| item.key().span == value.span);
    let holds_comment = edges.iter().any(|&edge| !module.file_of(value).comments_in(edge).is_empty());
    match spelling {
        RepairedForm::Quoted if is_bare => fix.add(Fix::wrap(value, "\"", "\"")),
        RepairedForm::Quoted => fix.add(own_quotes),
        RepairedForm::Call
            if holds_comment
                || is_key
                || inner.breaks_line()
                || inner.precedence() < Precedence::Term && (in_expression || inner.text.contains('\n')) =>
        {
            fix.add(if is_misquoted(value) { own_quotes } else { rewrite::interpolation_to_parentheses(value) });
        }
        RepairedForm::Call => fix.add(edges.into_iter().map(Fix::delete).collect()),
    }
    let message = if is_bare {
        "`${…}` cannot stand outside quotes"
    } else if is_misquoted(value) {
        "a string takes plain double quotes"
    } else {
        "a string inside `${…}` takes plain double quotes"
    };
    let finding = findings.fix(value, message, fix);
    if let Some(step) = step {
        finding.then(step);
    }
}

/// The `x` of `${x}`, in any quotes or none.
fn only_expression<'a>(value: &'a Expr<'a>) -> Option<&'a Expr<'a>> {
    match value.as_template().filter(|template| !template.form.is_heredoc())? {
        Template { parts: [Part { span, kind: PartKind::Interpolation(inner) }], content, .. } if span == content => {
            Some(inner)
        }
        _ => None,
    }
}

/// Gives `'x'` and `\"x\"` plain quotes.
fn requote(string: &Expr<'_>) -> Fix {
    let Some(template) = string.as_template() else { return Fix::default() };
    let edges = [string.span.head().gap_to(template.content), template.content.gap_to(string.span.tail())];
    let mut fix: Fix = edges.into_iter().map(|edge| Fix::replace(edge, "\"")).collect();
    // Between single quotes, a quote or a backslash stood for itself.
    if template.form == Form::SingleQuoted {
        for literal in template.literals() {
            for (offset, _) in string.slice(literal).match_indices(['"', '\\']) {
                fix.add(Fix::insert_before(literal.with(literal.start() + offset..literal.end()), "\\"));
            }
        }
    }
    fix
}

/// Encodes the value, where its argument takes base64 and it is not base64 yet.
fn encode(module: Module<'_>, value: &Expr<'_>, inner: &Expr<'_>, spelling: RepairedForm) -> (Fix, Option<String>) {
    let place = module.owner(value).and_then(|argument| Some((module.owner(argument)?, argument)));
    let Some((resource, argument)) = place else { return Default::default() };
    let (moved, step) = match Base64::of(resource, argument) {
        Some(Base64::InTwin) if resource.get("user_data_base64").is_none() => move_to_twin(module, resource, argument),
        Some(Base64::Required) => Default::default(),
        _ => return Default::default(),
    };
    let fix = match Encoding::of(module, inner) {
        // 0.11 has no `filebase64`, and its `file` reads any bytes.
        Encoding::Binary if spelling == RepairedForm::Call && inner.args_of("file").is_some() => {
            moved.and(rewrite::rename_call(inner, "filebase64"))
        }
        Encoding::Plain | Encoding::Binary => moved.and(Fix::wrap(inner, "base64encode(", ")")),
        Encoding::UnreadFile => {
            let unread = "The file cannot be read. If it holds base64 already, take `base64encode` out again.";
            return (
                moved.and(Fix::wrap(inner, "base64encode(", ")")),
                Some([step.as_deref(), Some(unread)].into_iter().flatten().collect::<Vec<_>>().join(" ")),
            );
        }
        Encoding::Encoded => moved,
        Encoding::Nothing | Encoding::Unknown => return Default::default(),
    };
    (fix, step)
}
