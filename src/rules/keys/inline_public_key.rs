//! Replaces `file("….pub")` in a `public_key` argument by the key.

use super::public_key;
use crate::codemod::{Codemod, Findings, OptionSpec, Options, Stage};
use crate::module::{Module, PathError};
use crate::rewrite;
use crate::semantic::PathRules;
use crate::syntax::{Expr, Form, Item, Node, Target};
use crate::text::Fix;

pub(crate) fn codemod() -> Codemod {
    let options = vec![
        OptionSpec::switch(
            "variable-defaults",
            "Use the default of a variable in the path, if no caller or .tfvars file sets it",
        ),
        OptionSpec::switch("outside-repository", "Read keys outside the repository, `~` included"),
    ];
    Codemod::with_options("inline-public-key", Stage::Migrate, options, check).following_calls().reading_terragrunt()
}

fn check(module: Module<'_>, options: &Options, findings: &mut Findings) {
    let rules = PathRules {
        variable_defaults: options.is_on("variable-defaults"),
        outside_repository: options.is_on("outside-repository"),
    };
    for argument in module.items_named("public_key").filter(|item| item.body().is_none()) {
        for call in argument.value.descendants() {
            let Some([path]) = call.args_of("file") else { continue };
            if !module.file_of(call).comments_in(call.span).is_empty() {
                findings.report(
                    call,
                    "the key is not inlined: there is a comment inside the call",
                    "Move it, and run tfmod again.",
                );
                continue;
            }
            if let Some(writer) = writer_of(module, path) {
                let help = "Read the key from what that resource writes, or add a `tfmod-ignore` comment.";
                findings.report(call, format!("the key is not inlined: `{writer}` writes this file"), help);
                continue;
            }
            let text = match module.disk().named_file(path, rules) {
                Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
                Err(error) => {
                    findings.report(call, format!("the key is not inlined: {error}"), advice(&error, rules));
                    continue;
                }
            };
            let key = text.trim_start_matches('\u{feff}');
            if key.contains(char::REPLACEMENT_CHARACTER) {
                findings.report(call, "the key is not inlined: the file is not UTF-8", "Save the key as UTF-8.");
            } else if let Err(error) = public_key::check(key) {
                findings.report(
                    call,
                    format!("the key is not inlined: the file {error}"),
                    "Name a file that holds one public key.",
                );
            } else {
                let finding = findings.fix(call, "the key is read from a file", inline(module, argument, call, key));
                if key.len() < text.len() {
                    finding.warn("The file's byte order mark is left out, so the next plan may replace the key.");
                }
            }
        }
    }
}

/// The resource that writes a file, so that the copy on the disk is only the last apply's.
fn writer_of<'a>(module: Module<'a>, path: &Expr<'_>) -> Option<Target<'a>> {
    let mut writers = module.resources("local_file").chain(module.resources("local_sensitive_file"));
    writers
        .find(|writer| writer.value_of("filename").is_some_and(|name| name.unwrapped().text == path.unwrapped().text))?
        .target()
}

fn advice(error: &PathError, rules: PathRules) -> &'static str {
    match error {
        PathError::NotConstant(_) if rules.variable_defaults => {
            "Paste the key by hand. A default counts only where nothing in the repository may set the variable."
        }
        PathError::NotConstant(_) => {
            "Paste the key by hand, or pass `--set inline-public-key.variable-defaults=true` to use a variable's default."
        }
        PathError::Unreadable(..) => "A path without `${path.module}` is relative to the root module.",
        PathError::Outside(_) => {
            "It may differ for each person. To inline yours, pass `--set inline-public-key.outside-repository=true`."
        }
        PathError::Replaced(..) => "Pass the key to this module as an input of each unit.",
        PathError::Ambiguous(_) => "Pass the key to this module as a variable, and inline it in each root module.",
    }
}

fn inline(module: Module<'_>, argument: &Item<'_>, call: &Expr<'_>, mut key: &str) -> Fix {
    // Take in the wrappers around the call, as far as no comment would be lost.
    let mut outer = call;
    let mut template = None;
    while let Some(parent) = module.parent(outer).and_then(Node::expr) {
        key = match parent.as_call().map(|call| call.name) {
            _ if !module.file_of(parent).comments_in(parent.span).is_empty() => break,
            Some("trimspace") => key.trim(),
            Some("chomp") => key.trim_end_matches(['\r', '\n']),
            _ if parent.unwrapped().span == outer.unwrapped().span => key,
            _ => {
                template = parent.as_template().filter(|template| template.form == Form::Quoted);
                break;
            }
        };
        outer = parent;
    }
    // Only this resource is known to trim the key, so only here is the line end no part of the value.
    let is_trimmed = module
        .owner(argument)
        .is_some_and(|owner| owner.name() == "resource" && owner.label(0) == Some("aws_key_pair"));
    if is_trimmed && outer.span == argument.value.span {
        key = key.trim_end();
    }
    let escaped = rewrite::escape(module, key);
    let part = template.and_then(|template| template.parts.iter().find(|part| part.span.contains(outer.span)));
    match part.filter(|part| !module.text(part.span).contains('~') && !key.ends_with(['$', '%'])) {
        Some(part) => Fix::replace(part.span, escaped),
        None => Fix::replace(outer, format!("\"{escaped}\"")),
    }
}
