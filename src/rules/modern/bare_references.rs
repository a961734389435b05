//! `depends_on = ["aws_vpc.main"]` becomes `depends_on = [aws_vpc.main]`, and so for the other
//! arguments that name something.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;
use crate::schema::{BlockSchema, Shape};
use crate::syntax::{Expr, Item, is_identifier};
use crate::text::Fix;

const MESSAGE: &str = "references and keywords are no longer quoted";

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("bare-references", Stage::Syntax, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for block in module.blocks().filter(|block| matches!(block.name(), "resource" | "data" | "module" | "output")) {
        for item in block.items() {
            match (block.name(), item.name()) {
                (_, "depends_on") => item
                    .value
                    .as_list()
                    .into_iter()
                    .flatten()
                    .for_each(|element| unquote(element, dependency, findings)),
                ("resource" | "data", "provider") => unquote(&item.value, address, findings),
                ("module", "providers") => item
                    .items()
                    .iter()
                    .flat_map(|entry| entry.key_node().into_iter().chain([&entry.value]))
                    .for_each(|side| unquote(side, address, findings)),
                ("resource", "provisioner") => item
                    .all("when")
                    .chain(item.all("on_failure"))
                    .for_each(|argument| unquote(&argument.value, address, findings)),
                ("resource", "lifecycle") => item
                    .all("ignore_changes")
                    .for_each(|argument| check_ignored(module, block, &argument.value, findings)),
                _ => {}
            }
        }
    }
}

fn unquote(expr: &Expr<'_>, respell: impl Fn(&str) -> Option<String>, findings: &mut Findings) {
    let Some(text) = expr.quoted_word() else { return };
    match respell(text) {
        Some(bare) => findings.fix(expr, MESSAGE, Fix::replace(expr, bare)),
        None => findings.report(
            expr,
            "this is not something that modern Terraform can refer to",
            "Write the address with no quotes. Each name in it must start with a letter or `_`.",
        ),
    };
}

fn address(text: &str) -> Option<String> {
    text.split('.').all(is_identifier).then(|| text.to_owned())
}

/// Only a whole resource or module can be depended on.
fn dependency(text: &str) -> Option<String> {
    let length = if text.starts_with("data.") { 3 } else { 2 };
    let names: Vec<&str> = text.split(['.', '[']).take(length).collect();
    if names.len() == length { address(&names.join(".")) } else { None }
}

fn check_ignored(module: Module<'_>, resource: &Item<'_>, list: &Expr<'_>, findings: &mut Findings) {
    let paths = list.as_list().unwrap_or_default();
    if paths.iter().any(|path| path.quoted_word() == Some("*")) {
        let file = module.file_of(list);
        let style = rewrite::Style::of(file);
        let comments = file
            .comments_in(list.span)
            .iter()
            .map(|&comment| format!("{}{}{}", style.newline, style.indent(list.span), module.text(comment)));
        let text = format!("all{}", comments.collect::<String>());
        let fix = rewrite::replace_with_last_comment(file, list.span, text, file.comments_in(list.span).last());
        findings.fix(list, "`[\"*\"]` is now `all`", fix);
        return;
    }
    let schemas: Vec<BlockSchema> = module.schemas_of(resource).collect();
    for (path, text) in paths.iter().filter_map(|path| Some((path, path.quoted_word()?))) {
        // These were prefixes of no key but a collection's count, which never changed by itself.
        if let Some(whole) = [".%", ".#", ".*"].iter().find_map(|ending| text.strip_suffix(ending)) {
            findings
                .fix(
                    path,
                    "this path ignored no element of the collection",
                    rewrite::remove_element(module, list, path),
                )
                .warn(format!("To ignore all of them, list `{whole}`."));
            continue;
        }
        let first = text.split(['.', '[']).next().unwrap_or(text);
        let schema = schemas.iter().copied().find(|schema| schema.member(first).is_some());
        if schema.is_some() || schemas.is_empty() {
            match attribute_path(text, schema) {
                Some((bare, true)) => findings.fix(path, MESSAGE, Fix::replace(path, bare)),
                Some((bare, false)) => findings
                    .fix(path, "an element of a set can no longer be ignored by itself", Fix::replace(path, bare))
                    .then("The whole set is now ignored. Check that this is what you want."),
                None => findings.report(
                    path,
                    "this is not the path of an argument",
                    "Write it with no quotes, such as `tags[\"Name\"]`.",
                ),
            };
            continue;
        }
        // 0.11 ignored every argument that starts with the text.
        let matches: Vec<&str> = schemas[0]
            .members()
            .filter(|member| member.is_settable() && member.name.starts_with(text))
            .map(|member| member.name)
            .collect();
        let (message, fix) = match matches.as_slice() {
            [] => (
                "the resource has no such argument, so this ignored nothing",
                rewrite::remove_element(module, list, path),
            ),
            _ => ("0.11 ignored each argument that starts with this", Fix::replace(path, matches.join(", "))),
        };
        findings.fix(path, message, fix);
    }
}

/// Turns a path of 0.11's flat state into a modern one, and says whether it names just the same.
fn attribute_path(text: &str, schema: Option<BlockSchema>) -> Option<(String, bool)> {
    if text.contains('[') {
        let bare = text.replace("\\\"", "\"");
        return crate::syntax::parse_expression(&crate::syntax::Arena::new(), &bare)
            .is_ok()
            .then(|| (bare.clone(), true));
    }
    let mut steps = text.trim_end_matches(['%', '#', '*', '.']).split('.');
    let mut path = steps.next().filter(|name| is_identifier(name))?.to_owned();
    let mut value = schema.and_then(|schema| schema.member(&path)).map(|member| member.value);
    while let Some(step) = steps.next() {
        let is_index = !step.is_empty() && step.bytes().all(|byte| byte.is_ascii_digit());
        match value.map(|value| value.shape()) {
            Some(Shape::Set(_)) => return Some((path, false)),
            Some(Shape::Map(_)) => {
                let key: Vec<&str> = [step].into_iter().chain(steps).collect();
                return Some((format!("{path}[{}]", rewrite::quote(&key.join("."))), true));
            }
            _ if is_index => path += &format!("[{step}]"),
            Some(Shape::List(_)) if is_identifier(step) => path += &format!("[0].{step}"),
            _ if is_identifier(step) => path += &format!(".{step}"),
            _ => path += &format!("[{}]", rewrite::quote(step)),
        }
        value =
            value.and_then(|value| if is_index { value.element() } else { Some(value.block()?.member(step)?.value) });
    }
    Some((path, true))
}
