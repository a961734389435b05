//! Decodes an instance's base64 `user_data`, which AWS provider 6 would otherwise see as changed.
//!
//! Older providers took base64 there for the text that it encodes, and kept a hash of that text. Provider 6 keeps the
//! text itself, and compares it with the argument as it is written.

use crate::codemod::{Codemod, Findings, Reminder, Stage};
use crate::module::{Module, Version};
use crate::rules::repairs::encoding::Encoding;
use crate::syntax::{Expr, ExprKind, Item, Target};
use crate::text::Fix;

const KEEPS_THE_TEXT: Version = Version(6, 0, 0);

/// How gzip's first bytes look in base64.
const GZIP_IN_BASE64: &str = "H4sI";

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("aws-encoded-user-data", Stage::Migrate, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for instance in module.resources("aws_instance").chain(module.resources("aws_spot_instance_request")) {
        let Some(argument) = instance.get("user_data") else { continue };
        let value = argument.value.unwrapped();
        if is_ignored(instance) || is_decoded_if_possible(value) {
            continue;
        }
        let forms = Forms::of(module, value);
        if !forms.has_base64
            || module.provider_of(instance) != Some("aws")
            || module.ran_below("aws", KEEPS_THE_TEXT) == Some(false)
        {
            continue;
        }
        let message = "AWS provider 6 sees base64 in `user_data` as a change, which restarts or replaces the instance";
        match decoded(module, value, &forms) {
            Some(fix) => {
                findings.fix(argument.key(), message, fix);
            }
            None => {
                let help = "Compressed data has no plain form. Put `user_data` in `ignore_changes` to keep the instance, \
                            and move the value to `user_data_base64` when you next replace it.";
                let finding = findings.report(argument.key(), message, help).may_replace();
                if module.will_pass_for("aws", KEEPS_THE_TEXT) {
                    finding.reminder = Reminder::AtBlock;
                }
            }
        }
    }
}

/// What the code shows about the values that an expression may have.
#[derive(Default)]
struct Forms {
    has_base64: bool,
    has_gzip: bool,
    /// It may also be plain text, null, or something that the code does not show.
    has_other: bool,
}

impl Forms {
    fn of(module: Module<'_>, value: &Expr<'_>) -> Self {
        let mut forms = Self { has_other: module.may_be_null(value), ..Self::default() };
        for origin in module.origins(value) {
            if Encoding::of(origin.module, origin.expr) == Encoding::Encoded {
                forms.has_base64 = true;
                forms.has_gzip |= is_compressed(origin.module, origin.expr);
            } else {
                forms.has_other = true;
            }
        }
        forms
    }
}

fn is_compressed(module: Module<'_>, origin: &Expr<'_>) -> bool {
    match origin.as_reference().map(|reference| reference.target) {
        Some(target @ Target::Data("cloudinit_config" | "template_cloudinit_config", _)) => {
            module.argument(target, "gzip").is_none_or(|gzip| gzip.text.trim_matches('"') != "false")
        }
        _ => match origin.args_of("filebase64") {
            Some([path]) => path.text.ends_with(".gz\""),
            _ => origin.args_of("base64gzip").is_some() || origin.text.contains(GZIP_IN_BASE64),
        },
    }
}

fn decoded(module: Module<'_>, value: &Expr<'_>, forms: &Forms) -> Option<Fix> {
    if forms.has_gzip || value.is_heredoc() {
        return None;
    }
    if let ExprKind::Call(call) = &value.kind
        && let [argument] = call.args
    {
        let name = value.span.with(value.span.start()..value.span.start() + call.name.len());
        match call.name {
            "filebase64" => return Some(Fix::replace(name, "file")),
            // What was encoded twice would be decoded once too often.
            "base64encode" if Forms::of(module, argument).has_base64 => return None,
            "base64encode" if module.file_of(value).comments_in(value.span).is_empty() => {
                return Some(Fix::replace(value, argument.text));
            }
            _ => {}
        }
    }
    if forms.has_other {
        return Some(Fix::wrap(value, "try(base64decode(", format!("), {})", value.text)));
    }
    Some(Fix::wrap(value, "base64decode(", ")"))
}

fn is_decoded_if_possible(value: &Expr<'_>) -> bool {
    matches!(value.args_of("try"), Some([first, _]) if first.args_of("base64decode").is_some())
}

fn is_ignored(instance: &Item<'_>) -> bool {
    let Some(ignored) = instance.get("lifecycle").and_then(|block| block.value_of("ignore_changes")) else {
        return false;
    };
    ignored.as_list().is_none_or(|entries| entries.iter().any(|entry| entry.word() == Some("user_data")))
}
