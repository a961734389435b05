//! Functions and values that kept their names, and changed what they give.

use super::conversions::to_text;
use super::format_verbs;
use super::integer_division;
use super::number_text;
use super::old_text;
use super::paths;
use super::set_order;
use super::state_maps;
use crate::codemod::{Codemod, Findings, Stage};
use crate::legacy::kinds::{Kind, LegacyType, Scalars, becomes_digit};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::{Expr, ExprKind, Node};
use crate::text::Fix;

const TYPED: Scalars = Scalars::NUMBER.union(Scalars::BOOL);

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("changed-functions", Stage::Values, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for expr in old_text::expressions(&old_text::values(module)) {
        if expr.is_path("path", "module") || expr.is_path("path", "root") {
            paths::check(module, expr, findings);
        }
        set_order::check(module, expr, findings);
        state_maps::check(module, expr, findings);
        number_text::check(module, expr, findings);
        let Some(call) = expr.as_call() else { continue };
        match (call.name, call.args) {
            ("coalesce", args) if args.iter().all(|arg| may_be_empty(module, arg)) => {
                findings
                    .fix(
                        expr,
                        "`coalesce` now fails where all its arguments are empty",
                        Fix::wrap(expr, "try(", ", \"\")"),
                    )
                    .right_in_any_version();
            }
            ("coalescelist", [.., last])
                if last.args_of("list").is_none_or(<[_]>::is_empty) && !is_indexed(module, expr) =>
            {
                findings
                    .fix(
                        expr,
                        "`coalescelist` now fails where all its arguments are empty",
                        Fix::wrap(expr, "try(", ", [])"),
                    )
                    .right_in_any_version();
            }
            ("contains" | "index", [list, wanted]) => {
                findings.fix(
                    expr,
                    format!("`{}` compared strings in 0.11", call.name),
                    search_as_text(module, list, wanted),
                );
            }
            ("map", args) => {
                let digits = args
                    .chunks_exact(2)
                    .filter(|pair| becomes_digit(&pair[0], &pair[1]))
                    .map(|pair| to_digit(module, &pair[1]));
                findings.fix(expr, "`map` made \"1\" or \"0\" of a bool in 0.11", digits.collect());
            }
            ("jsonencode", [value]) => check_json(module, value, findings),
            ("format" | "formatlist", _) => format_verbs::check(module, call, findings),
            ("length" | "substr", [text, ..]) if module.kind_of(text).scalars.contains(Scalars::NON_ASCII) => {
                let message = format!("`{}` counted bytes in 0.11, and now counts characters", call.name);
                findings.report(expr, message, "This text is not all ASCII, so check the result in the plan.");
            }
            (name, [_]) if let Some(function) = builtin_conversion(name) => {
                findings
                    .fix(expr, "this function was internal to Terraform 0.11", rewrite::rename_call(expr, function))
                    .right_in_any_version();
            }
            _ => {}
        }
        if matches!(call.name, "coalesce" | "distinct") {
            findings.fix(expr, "numbers and bools no longer have a type in common", unify(module, call.args));
        }
        if matches!(call.name, "substr" | "slice" | "chunklist" | "indent" | "cidrhost" | "cidrsubnet") {
            for (arg, scalars) in call.args.iter().map(|arg| (arg, module.kind_of(arg).scalars)) {
                if LegacyType::of(arg) == LegacyType::Float && scalars.contains(Scalars::FRACTION) {
                    findings
                        .fix(arg, "0.11 dropped the fraction of this number", integer_division::truncate(arg, scalars))
                        .right_in_any_version();
                }
            }
        }
    }
}

fn to_digit(module: Module<'_>, flag: &Expr<'_>) -> Fix {
    match flag.kind {
        ExprKind::Bool(value) => Fix::replace(flag, if value { "\"1\"" } else { "\"0\"" }),
        _ => to_text(module, flag, Scalars::FLAG),
    }
}

fn builtin_conversion(name: &str) -> Option<&'static str> {
    Some(match name.strip_prefix("__builtin_")? {
        "BoolToString" | "FloatToString" | "IntToString" => "tostring",
        "IntToFloat" | "StringToFloat" | "StringToInt" => "tonumber",
        "StringToBool" => "tobool",
        "FloatToInt" => "floor",
        _ => return None,
    })
}

fn may_be_empty(module: Module<'_>, expr: &Expr<'_>) -> bool {
    expr.unwrapped().args_of("join").is_some() || module.kind_of(expr).scalars.contains(Scalars::EMPTY)
}

fn unify(module: Module<'_>, args: &[Expr<'_>]) -> Fix {
    let kinds: Vec<Kind> = args.iter().map(|arg| module.kind_of(arg)).collect();
    let has_number = kinds.iter().any(|kind| kind.leaves().scalars.intersects(Scalars::NUMBER));
    let bools = args.iter().zip(&kinds).filter(|(_, kind)| has_number && kind.leaves().scalars.contains(Scalars::BOOL));
    bools.filter_map(|(arg, kind)| each_as_text(kind, 0).map(|(open, close)| Fix::wrap(arg, open, close))).collect()
}

/// An empty list is an error there in any Terraform.
fn is_indexed(module: Module<'_>, expr: &Expr<'_>) -> bool {
    module
        .parent(expr)
        .and_then(Node::expr)
        .is_some_and(|parent| parent.args_of("element").is_some() || matches!(parent.kind, ExprKind::Access(..)))
}

fn search_as_text(module: Module<'_>, list: &Expr<'_>, wanted: &Expr<'_>) -> Fix {
    let (elements, needle) = (module.kind_of(list).element().scalars, module.kind_of(wanted).scalars);
    let confusable =
        |a: Scalars, b: Scalars| a.intersects(TYPED) && (a & TYPED).as_text().intersects(b & Scalars::TEXT);
    if !confusable(elements, needle) && !confusable(needle, elements) {
        return Fix::default();
    }
    let strings =
        if elements.intersects(TYPED) { Fix::wrap(list, "[for v in ", " : tostring(v)]") } else { Fix::default() };
    strings.and(to_text(module, wanted, needle))
}

/// 0.11 wrote every number and bool as a JSON string.
fn check_json(module: Module<'_>, value: &Expr<'_>, findings: &mut Findings) {
    const MESSAGE: &str = "`jsonencode` wrote numbers and bools as strings in 0.11";
    match json_as_text(module, value) {
        Some(fix) => findings.fix(value, MESSAGE, fix),
        None => findings.report(
            value,
            MESSAGE,
            "Quote the numbers and bools in this value, unless what reads the JSON takes both.",
        ),
    };
}

fn json_as_text(module: Module<'_>, value: &Expr<'_>) -> Option<Fix> {
    let kind = module.kind_of(value);
    match value.as_call().map(|call| (call.name, &call.args)) {
        _ if !kind.leaves().scalars.intersects(TYPED) => Some(Fix::default()),
        _ if !kind.is_collection() => Some(to_text(module, value, kind.scalars)),
        Some(("list" | "concat" | "merge", args)) => args.iter().map(|arg| json_as_text(module, arg)).collect(),
        Some(("map", args)) => args
            .chunks_exact(2)
            .filter(|pair| !becomes_digit(&pair[0], &pair[1]))
            .map(|pair| json_as_text(module, &pair[1]))
            .collect(),
        _ => each_as_text(&kind, 0).map(|(open, close)| Fix::wrap(value, open, close)),
    }
}

/// The text to put before and after a value to make strings of its scalars, where its shape is regular.
fn each_as_text(kind: &Kind, depth: usize) -> Option<(String, String)> {
    let suffix = if depth == 0 { String::new() } else { (depth + 1).to_string() };
    let (k, v) = (format!("k{suffix}"), format!("v{suffix}"));
    let inner = || each_as_text(&kind.element(), depth + 1).map(|(open, close)| format!("{open}{v}{close}"));
    match (kind.scalars.intersects(Scalars::ANY), kind.list.is_some(), kind.map.is_some()) {
        (true, false, false) => Some(("tostring(".into(), ")".into())),
        (false, true, false) => Some((format!("[for {v} in "), format!(" : {}]", inner()?))),
        (false, false, true) => Some((format!("{{ for {k}, {v} in "), format!(" : {k} => {} }}", inner()?))),
        _ => None,
    }
}
