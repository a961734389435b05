//! Where start-up scripts must be base64, and whether a value already is.

use base64::Engine;
use rustc_hash::FxHashSet;

use crate::module::Module;
use crate::rewrite;
use crate::semantic::PathRules;
use crate::syntax::{Expr, ExprKind, Item, Reference, Step, Target};
use crate::text::Fix;

pub(super) const RESTART_WARNING: &str = "The next plan may restart or replace instances. Read it before you apply.";

/// How an argument takes base64.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base64 {
    /// The argument takes plain text, and `user_data_base64` beside it takes base64.
    InTwin,
    Required,
}

impl Base64 {
    pub(super) fn of(resource: &Item<'_>, argument: &Item<'_>) -> Option<Self> {
        if resource.name() != "resource" {
            return None;
        }
        match (resource.label(0)?, argument.name()) {
            ("aws_instance" | "aws_launch_configuration" | "aws_spot_instance_request", "user_data") => {
                Some(Self::InTwin)
            }
            ("aws_instance" | "aws_launch_configuration" | "aws_spot_instance_request", "user_data_base64")
            | ("aws_launch_template", "user_data")
            | (
                "azurerm_linux_virtual_machine"
                | "azurerm_windows_virtual_machine"
                | "azurerm_linux_virtual_machine_scale_set"
                | "azurerm_windows_virtual_machine_scale_set",
                "custom_data" | "user_data",
            ) => Some(Self::Required),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Plain,
    /// A file that is not UTF-8, which only `filebase64` can read.
    Binary,
    Encoded,
    /// Null or empty, which fits either argument.
    Nothing,
    /// A file that cannot be found or read, which may hold either.
    UnreadFile,
    Unknown,
}

impl Encoding {
    pub(crate) fn of(module: Module<'_>, value: &Expr<'_>) -> Self {
        // Locals may form a cycle, so each expression is looked at once.
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        let mut encoding = Self::Nothing;
        while let Some(value) = pending.pop() {
            let value = module.through_locals(value);
            if !seen.insert(value.span) {
                continue;
            }
            let passed_on = values_passed_on(module, value);
            if !passed_on.is_empty() {
                pending.extend(passed_on);
                continue;
            }
            match Self::of_origin(module, value) {
                Self::Nothing => {}
                found if encoding == Self::Nothing || encoding == found => encoding = found,
                _ => return Self::Unknown,
            }
        }
        encoding
    }

    fn of_origin(module: Module<'_>, value: &Expr<'_>) -> Self {
        match &value.kind {
            ExprKind::Null => Self::Nothing,
            ExprKind::Template(template) => Self::of_text(value.slice(template.content), template.parts.len()),
            ExprKind::Call(call) => match (call.name, call.args) {
                ("base64encode" | "filebase64" | "base64gzip" | "textencodebase64", _) => Self::Encoded,
                ("templatefile" | "base64decode" | "yamlencode" | "jsonencode", _) => Self::Plain,
                ("file", [path]) => Self::of_file(module, path),
                ("join", [separator, _]) if separator.as_string().is_some_and(|text| text.contains('\n')) => {
                    Self::Plain
                }
                _ => Self::Unknown,
            },
            _ => Self::of_cloudinit(module, value),
        }
    }

    fn of_file(module: Module<'_>, path: &Expr<'_>) -> Self {
        match module.disk().named_file(path, PathRules::default()).map(String::from_utf8) {
            Ok(Ok(text)) => Self::of_text(&text, 0),
            Ok(Err(_)) => Self::Binary,
            Err(_) => Self::UnreadFile,
        }
    }

    fn of_cloudinit(module: Module<'_>, value: &Expr<'_>) -> Self {
        let Some(Reference { target, .. }) = value.as_reference() else { return Self::Unknown };
        let is_cloudinit = matches!(target, Target::Data("cloudinit_config" | "template_cloudinit_config", _));
        if !is_cloudinit || module.declaration(target).is_none() {
            return Self::Unknown;
        }
        let arguments = module.arguments(target, "base64_encode");
        let flags: Vec<&str> = arguments.iter().map(|flag| flag.value.unwrapped().text.trim_matches('"')).collect();
        match flags[..] {
            [] | ["true"] => Self::Encoded,
            ["false"] => Self::Plain,
            _ => Self::Unknown,
        }
    }

    fn of_text(text: &str, interpolations: usize) -> Self {
        let joined: String = text.lines().map(str::trim).collect();
        match base64::engine::general_purpose::STANDARD.decode(&joined) {
            _ if joined.is_empty() => Self::Nothing,
            _ if interpolations == 1 && joined.starts_with("${") && joined.ends_with('}') => Self::Unknown,
            // A short word is valid base64 by chance; what it decodes to tells them apart.
            Ok(bytes) if bytes.starts_with(&[0x1f, 0x8b]) || std::str::from_utf8(&bytes).is_ok() => Self::Encoded,
            _ => Self::Plain,
        }
    }
}

/// The values whose encoding this one has. There are none if it makes its own text.
fn values_passed_on<'a>(module: Module<'a>, value: &'a Expr<'a>) -> Vec<&'a Expr<'a>> {
    match &value.kind {
        ExprKind::Conditional([_, yes, no]) => vec![yes, no],
        ExprKind::Call(call) if matches!(call.name, "chomp" | "trimspace" | "sensitive" | "element") => {
            call.args.iter().take(1).collect()
        }
        _ => match value.as_reference().map(|reference| reference.target) {
            Some(data @ Target::Data("template_file", _)) => Vec::from_iter(module.argument(data, "template")),
            _ => Vec::new(),
        },
    }
}

/// Renames `user_data` to `user_data_base64`, and gives the manual step where it is read.
pub(super) fn move_to_twin<'a>(
    module: Module<'a>,
    resource: &'a Item<'a>,
    argument: &Item<'_>,
) -> (Fix, Option<String>) {
    let reads = module.uses_of(resource).reads;
    let stale = reads.iter().find(|read| read.steps.first().and_then(Step::key) == Some("user_data"));
    let step = stale.map(|read| {
        let file = &module.file_of(read.expr).source.name;
        format!("`{}` in {file} reads `user_data`, which is no longer set.", read.expr.text)
    });
    (rewrite::rename(&argument.key(), "user_data_base64").and(follow_rename(module, resource)), step)
}

/// Changes to the script that were ignored under its old name stay ignored.
fn follow_rename(module: Module<'_>, resource: &Item<'_>) -> Fix {
    let Some(list) = resource.get("lifecycle").and_then(|lifecycle| lifecycle.value_of("ignore_changes")) else {
        return Fix::default();
    };
    let ignored = |name| list.as_list().and_then(|names| names.iter().find(|entry| entry.word() == Some(name)));
    match (ignored("user_data"), ignored("user_data_base64")) {
        (Some(old), None) => rewrite::append_element(module, list, &old.text.replace("user_data", "user_data_base64")),
        _ => Fix::default(),
    }
}
