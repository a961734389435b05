//! Has the S3 backend lock with a file in the bucket, first beside the DynamoDB table and then without it.

use crate::codemod::{Codemod, Findings, OptionSpec, Options, Stage};
use crate::module::{Constraint, File, FileKind, Module, Version};
use crate::refactor;
use crate::rewrite::{self, Style};
use crate::syntax::{Expr, Item};
use crate::text::{Fix, next_line_start};

/// Terraform and OpenTofu both gained `use_lockfile` in this release.
const SINCE: Version = Version(1, 10, 0);
const TABLE: &str = "dynamodb_table";
const SETTING: &str = "use_lockfile = true";
const THEN_INIT: &str = "Run `terraform init -reconfigure`. Everyone who locks the state needs s3:GetObject, s3:PutObject and \
                         s3:DeleteObject on the state's key with `.tflock` at its end.";
const THEN_ALL: &str = "Run `terraform init -reconfigure`. A client that still locks only the table no longer \
                        keeps this one out, so drop it only once all of them have `use_lockfile`.";

pub(crate) fn codemod() -> Codemod {
    let drop = OptionSpec::switch("drop-table", "Also remove `dynamodb_table`, once every client locks in S3");
    Codemod::with_options("s3-lockfile", Stage::Migrate, vec![drop], check).following_calls().reading_terragrunt()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    Keep,
    Drop,
}

fn check(module: Module<'_>, options: &Options, findings: &mut Findings) {
    let table = if options.is_on("drop-table") { Table::Drop } else { Table::Keep };
    let backends = module.blocks_of("terraform").flat_map(|block| block.all("backend"));
    let backends: Vec<&Item<'_>> = backends.filter(|backend| backend.label(0) == Some("s3")).collect();
    let files: Vec<&File> = module.all_files().filter(|file| holds_backend_settings(file)).collect();
    // A backend file's value takes the place of the block's, so without the table that state would have no lock.
    let of_files = module.other_files().filter(|file| file.kind == FileKind::Backend);
    let mut turned_off = of_files.filter_map(|file| file.body().get("use_lockfile")).filter(|setting| !is_on(setting));
    if table == Table::Drop
        && let Some(setting) = turned_off.next()
    {
        return report_turned_off(setting, findings);
    }
    for backend in &backends {
        check_settings(module, backend.items(), None, table, findings);
        if files.is_empty()
            && [TABLE, "use_lockfile"].iter().all(|name| backend.get(name).is_none())
            && is_partial(backend)
        {
            let help = format!("If they set `{TABLE}`, add `{SETTING}` here or there.");
            findings.warn(backend.header(), "the rest of this backend's settings are not in the repository", help);
        }
    }
    for file in files {
        let inherited = backends.iter().find_map(|backend| backend.get("use_lockfile"));
        check_settings(module, file.body().items, inherited, table, findings);
    }
    module.other_files().for_each(|file| check_terragrunt(module, file, table, findings));
    if table == Table::Drop {
        check_readers(module, findings);
    }
}

fn is_on(setting: &Item<'_>) -> bool {
    setting.value.word().unwrap_or(setting.value.text) == "true"
}

fn is_added_by_this_run(module: Module<'_>, setting: &Item<'_>) -> bool {
    let file = module.file_of(setting);
    !file.source.text[file.original_range(setting.span.range())].contains(setting.name())
}

fn report_turned_off(setting: &Item<'_>, findings: &mut Findings) {
    let help = "Set it to `true`, or add a `tfmod-ignore` comment if the bucket cannot lock.";
    findings.report(setting, "`use_lockfile` is set, and not to `true`", help);
}

fn is_partial(backend: &Item<'_>) -> bool {
    backend.get("bucket").is_none() || backend.get("key").is_none()
}

/// `-backend-config` takes a file of any name. One with just the backend's arguments is taken for such a file.
fn holds_backend_settings(file: &File) -> bool {
    let body = file.body();
    let is_named_so = file.source.name.contains("backend") && body.get("bucket").or(body.get("key")).is_some();
    body.get(TABLE).is_some() && (file.kind == FileKind::Backend || (!file.kind.is_configuration() && is_named_so))
}

fn check_terragrunt(module: Module<'_>, file: &File, table: Table, findings: &mut Findings) {
    for state in
        file.body().all("remote_state").filter(|state| state.value_of("backend").and_then(Expr::word) == Some("s3"))
    {
        let Some(config) = state.value_of("config") else { continue };
        let objects: Vec<_> = config.descendants().filter_map(Expr::as_object).collect();
        objects.iter().for_each(|settings| check_settings(module, settings.items, None, table, findings));
        if objects.is_empty() {
            let help = format!("If it has `{TABLE}`, add `{SETTING}` beside that.");
            findings.report(config, "this backend's settings are computed", help);
        }
    }
    for contents in file.body().all("generate").filter_map(|block| block.value_of("contents")) {
        let is_done = table == Table::Keep && contents.text.contains("use_lockfile");
        if contents.text.contains("backend") && contents.text.contains(TABLE) && !is_done {
            let help = match table {
                Table::Keep => format!("Add `{SETTING}` beside `{TABLE}`."),
                Table::Drop => format!("Put `{SETTING}` in the place of `{TABLE}`."),
            };
            findings.report(contents, "this backend is written as text", help);
        }
    }
}

/// `inherited` is a `use_lockfile` that is set elsewhere for these settings.
fn check_settings(
    module: Module<'_>,
    settings: &[Item<'_>],
    inherited: Option<&Item<'_>>,
    table: Table,
    findings: &mut Findings,
) {
    let named = |name: &str| settings.iter().find(|item| item.name() == name);
    let Some(old) = named(TABLE).filter(|old| !matches!(old.value.text, "null" | "\"\"")) else { return };
    let file = module.file_of(old);
    match named("use_lockfile").or(inherited) {
        Some(setting) if !is_on(setting) => report_turned_off(setting, findings),
        Some(setting) if table == Table::Drop && is_added_by_this_run(module, setting) => {
            let help = format!("Keep it until every branch and pipeline has `{SETTING}`, and then run this again.");
            findings.warn(old.key(), "the table stays, because other clients do not lock in S3 yet", help);
        }
        Some(_) if table == Table::Drop => {
            findings
                .fix(
                    old.key(),
                    "the state is locked in S3, so the table is no longer needed",
                    without_table(file, settings),
                )
                .warn(THEN_ALL);
        }
        Some(_) => {}
        None if let Some(pin) = file.body().get("terraform_version_constraint")
            && pin.value.word().and_then(Constraint::parse).is_some_and(|allowed| !allowed.reaches(SINCE)) =>
        {
            findings.report(pin, format!("`use_lockfile` needs Terraform {SINCE}"), "Raise this, and run tfmod again.");
        }
        None => {
            // Terragrunt's settings serve modules in other folders.
            let has_backend = module.blocks_of("terraform").any(|block| block.get("backend").is_some());
            let is_own = has_backend && module.owner(old).is_none_or(|holder| holder.name() == "backend");
            let (constraint, help) = match is_own.then(|| refactor::require_terraform(module, SINCE)).flatten() {
                Some(fix) => (fix, THEN_INIT.to_owned()),
                None => (Fix::default(), format!("It needs Terraform or OpenTofu {SINCE}. {THEN_INIT}")),
            };
            findings
                .fix(old.key(), "the state can be locked in S3 itself", add_after(file, old).and(constraint))
                .warn(help);
        }
    }
}

fn add_after(file: &File, old: &Item<'_>) -> Fix {
    let (style, text) = (Style::of(file), file.text());
    let holder = file
        .body()
        .path_to(old.span)
        .filter_map(crate::syntax::Node::item)
        .take_while(|above| above.span != old.span)
        .last();
    let end = rewrite::with_comments(file, old).end();
    let line_end = next_line_start(text, end);
    let comma = if old.comma().is_some() { "," } else { "" };
    let line = format!("{}{SETTING}{comma}", style.indent(old.span));
    match holder {
        _ if style.starts_line(old.span) && text[end..line_end].trim().is_empty() => {
            let new = if text[..line_end].ends_with('\n') {
                line + style.newline
            } else {
                format!("{}{line}", style.newline)
            };
            Fix::replace(old.span.with(line_end..line_end), new)
        }
        Some(block) if block.is_block() => rewrite::append_item(file, block, SETTING),
        _ => Fix::insert_after(old, format!(", {SETTING}")),
    }
}

fn without_table(file: &File, settings: &[Item<'_>]) -> Fix {
    let own = settings.iter().filter(|item| matches!(item.name(), TABLE | "dynamodb_endpoint"));
    own.map(|item| rewrite::remove_item(file, item)).collect::<Fix>().untangled()
}

/// A reader of the state compares it with a checksum in the table, which no writer keeps up any more.
fn check_readers(module: Module<'_>, findings: &mut Findings) {
    let readers = module.blocks_of("data").filter(|block| block.label(0) == Some("terraform_remote_state"));
    for config in readers.filter_map(|block| block.get("config")) {
        if let Some(old) = config.get(TABLE) {
            let fix = without_table(module.file_of(old), config.items());
            findings.fix(
                old.key(),
                "reading the state needs no table, and the checksum in the table would become outdated",
                fix,
            );
        }
    }
}
