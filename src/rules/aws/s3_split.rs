//! Makes a resource of each inline setting of an `aws_s3_bucket`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::codemod::{Codemod, Findings, Options, Rules, Stage};
use crate::declarative::NewBlockRules;
use crate::module::{Module, Version};
use crate::refactor::{self, Bound, Obstacle, imports};
use crate::rewrite::{self, Draft, Style, quote};
use crate::syntax::{Expr, Item, Node, Target};
use crate::text::Fix;

/// The first release with both the new resources and a bucket that leaves their settings alone.
const PROVIDER: Version = Version(4, 9, 0);
const VERSIONING: &str = "aws_s3_bucket_versioning";
const LIFECYCLE: &str = "aws_s3_bucket_lifecycle_configuration";
const REPLICATION: &str = "aws_s3_bucket_replication_configuration";
const WEBSITE: &str = "aws_s3_bucket_website_configuration";

/// Each inline setting, and the type that takes it over.
const SETTINGS: &[(&str, &str)] = &[
    ("acceleration_status", "aws_s3_bucket_accelerate_configuration"),
    ("acl", "aws_s3_bucket_acl"),
    ("cors_rule", "aws_s3_bucket_cors_configuration"),
    ("grant", "aws_s3_bucket_acl"),
    ("lifecycle_rule", LIFECYCLE),
    ("logging", "aws_s3_bucket_logging"),
    ("object_lock_configuration", "aws_s3_bucket_object_lock_configuration"),
    ("policy", "aws_s3_bucket_policy"),
    ("request_payer", "aws_s3_bucket_request_payment_configuration"),
    ("server_side_encryption_configuration", "aws_s3_bucket_server_side_encryption_configuration"),
    ("versioning", VERSIONING),
    ("replication_configuration", REPLICATION),
    ("website", WEBSITE),
];

/// Values that meant "not set" in the bucket, and that the new resources refuse or act on.
const EMPTY: &[&str] = &["null", "\"\""];
const OFF: &[&str] = &["null", "\"\"", "0", "\"0\"", "false", "\"false\""];
const MUST_BE_SET: &[(&str, &str, &[&str])] = &[
    ("lifecycle_rule", "abort_incomplete_multipart_upload_days", OFF),
    ("lifecycle_rule", "date", EMPTY),
    ("logging", "target_bucket", EMPTY),
    ("replication_configuration", "replica_kms_key_id", EMPTY),
    ("versioning", "enabled", OFF),
    ("website", "error_document", EMPTY),
    ("website", "index_document", EMPTY),
];

static SPELLINGS: LazyLock<Option<NewBlockRules>> =
    LazyLock::new(|| NewBlockRules::read(include_str!("s3_split.hcl")).ok());

pub(crate) fn codemod() -> Codemod {
    Codemod::with_options("aws-s3-split", Stage::Migrate, Vec::new(), SplitBuckets).following_calls()
}

struct SplitBuckets;

impl Rules for SplitBuckets {
    fn check(&self, module: Module<'_>, _: &Options, findings: &mut Findings) {
        check(module, findings);
    }

    fn leaves_todo_comments(&self) -> bool {
        true
    }
}

fn check(module: Module<'_>, findings: &mut Findings) {
    let has_settings = |bucket: &&Item<'_>| SETTINGS.iter().any(|(name, _)| bucket.members(name).next().is_some());
    let is_aws = |bucket: &&Item<'_>| module.provider_of(bucket) == Some("aws");
    let buckets: Vec<_> = module.resources("aws_s3_bucket").filter(has_settings).filter(is_aws).collect();
    let Some(first) = buckets.first() else { return };
    let bound = refactor::require_provider(module, "aws", "hashicorp/aws", &Bound::AtLeast(PROVIDER));
    let is_possible =
        module.can_run_provider("aws", PROVIDER.0) && module.allowed_provider_versions("aws").reaches(PROVIDER);
    let (Some(bound), true) = (bound, is_possible) else {
        let help = "Put `aws-v4` or a later preset in `--codemod` too, and `upgrade` for a 0.11 module.";
        findings.report(first.header(), "the new resources need AWS provider 4.9, which is not required here", help);
        return;
    };
    let existing = SplitSettings::of(module);
    let splits: Vec<_> =
        buckets.iter().filter_map(|bucket| Some((bucket, split(module, &existing, bucket, findings)?))).collect();
    let terraform = splits.iter().map(|(bucket, _)| import_version(bucket)).max();
    let terraform = if module.has_no_callers() { terraform } else { None };
    let raised = terraform.and_then(|version| refactor::require_terraform(module, version)).unwrap_or_default();
    for (bucket, Split { fix, addresses, open }) in splits {
        if !bound.is_empty() {
            findings.fix(bucket.header(), format!("the module must require aws {PROVIDER} or later"), bound);
            return;
        }
        let mut fix = fix.and(raised.clone());
        let mut steps = Vec::new();
        for address in addresses.iter().filter(|_| module.has_no_callers()) {
            let change = imports::for_tests(module, bucket, address, None);
            fix.add(change.fix);
            steps.extend(change.steps.into_iter().map(|step| format!("Also, {}. {}", step.message, step.help)));
        }
        let finding = findings.fix(bucket.header(), "these settings have their own resources", fix);
        let proviso = match Vec::from_iter(open).join(", ") {
            names if names.is_empty() => names,
            names => format!(" Where {names} can be empty, zero or false, the new resource or block must be left out."),
        };
        if !steps.is_empty() {
            finding.then(steps.join(" ") + &proviso);
        } else if module.has_no_callers() {
            finding.warn(format!(
                "The `import` blocks need Terraform {}, a root module and a bucket that exists: delete them where \
                 it is new, and once they are applied.{proviso}",
                import_version(bucket)
            ));
        } else {
            let list = addresses.join("`, `");
            finding.then(format!(
                "A child module cannot import. In each root module, import `{list}` by the bucket's name. The ID of \
                 a canned ACL is `BUCKET,ACL`.{proviso}"
            ));
        }
    }
}

/// The settings that have their own resources already, as a type and the bucket that it names.
#[derive(Default)]
struct SplitSettings<'a> {
    by_reference: FxHashSet<(&'static str, Target<'a>)>,
    /// By the text of the `bucket` argument.
    by_name: FxHashSet<(&'static str, &'a str)>,
}

impl<'a> SplitSettings<'a> {
    fn of(module: Module<'a>) -> Self {
        let mut existing = Self::default();
        for &(_, kind) in SETTINGS {
            for bucket in module.resources(kind).filter_map(|resource| resource.value_of("bucket")) {
                existing
                    .by_reference
                    .extend(bucket.unwrapped().as_reference().map(|reference| (kind, reference.target)));
                existing.by_name.insert((kind, bucket.text));
            }
        }
        existing
    }

    fn covers(&self, bucket: &'a Item<'a>, kind: &'static str) -> bool {
        bucket.target().is_some_and(|target| self.by_reference.contains(&(kind, target)))
            || (!has_instances(bucket)
                && bucket.value_of("bucket").is_some_and(|name| self.by_name.contains(&(kind, name.text))))
    }
}

struct Split {
    fix: Fix,
    addresses: Vec<String>,
    /// The arguments that a value from outside could leave empty.
    open: BTreeSet<String>,
}

fn split<'a>(
    module: Module<'a>,
    existing: &SplitSettings<'a>,
    bucket: &'a Item<'a>,
    findings: &mut Findings,
) -> Option<Split> {
    let name = bucket.label(1)?;
    let file = module.file_of(bucket);
    let (mut blocks, mut addresses, mut moved) = (Vec::new(), Vec::new(), Vec::new());
    let mut fix = Fix::default();
    let splits_versioning = bucket.members("versioning").next().is_some()
        && resource(module, existing, bucket, ("versioning", VERSIONING), None).is_ok();
    for &(setting, kind) in SETTINGS {
        let Some(item) = bucket.members(setting).next() else { continue };
        // The bucket turned versioning on before it set what needs that.
        let waits_for = (splits_versioning && [LIFECYCLE, REPLICATION].contains(&kind)).then_some(VERSIONING);
        let text = resource(module, existing, bucket, (setting, kind), waits_for);
        match text {
            Err(Obstacle { message, help, .. }) => {
                findings.report(item.header(), format!("`{setting}` stays in the bucket: {message}"), help);
                continue;
            }
            Ok(text) => blocks.push(text),
        }
        let address = format!("{kind}.{name}");
        blocks.extend(module.has_no_callers().then(|| import(module, bucket, &address, item)));
        if kind == WEBSITE {
            fix.add(website_reads(module, bucket, &address));
        }
        addresses.push(address);
        moved.push(setting);
    }
    if moved.is_empty() {
        return None;
    }
    let mut draft = Draft::of(file, bucket).ok()?;
    while let Some(item) = { draft.item(&[]).ok()?.items().iter().find(|item| moved.contains(&item.generated_name())) }
    {
        let cut = rewrite::cut(draft.file(), rewrite::with_comments(draft.file(), item));
        draft.edit(&cut).ok()?;
    }
    let values = moved.iter().flat_map(|setting| required_values(bucket, setting)).map(|(item, _)| item);
    let is_input = |item: &&Item<'_>| {
        item.value.unwrapped().as_traversal().is_some_and(|(root, _)| matches!(root, "var" | "each"))
    };
    let open = values.filter(is_input).map(|item| format!("`{}`", item.name())).collect();
    let blocks = blocks.join(&Style::of(file).newline.repeat(2));
    Some(Split {
        fix: fix.and(draft.into_fix()).and(rewrite::insert_after_block(file, bucket, &blocks)),
        addresses,
        open,
    })
}

/// The arguments of a setting that must have a value once it is split, with the spellings of none.
fn required_values<'a>(
    bucket: &'a Item<'a>,
    setting: &str,
) -> impl Iterator<Item = (&'a Item<'a>, &'static [&'static str])> {
    let items = bucket.members(setting).flat_map(|block| Node::Item(block).descendants()).filter_map(Node::item);
    items.filter(|item| item.body().is_none()).filter_map(move |item| {
        let nested = MUST_BE_SET.iter().find(|(owner, name, _)| *owner == setting && *name == item.name());
        // A rule drops a literal zero.
        let is_dropped = item.value.text == "0" && setting != "versioning";
        let unset = if is_dropped { None } else { nested.map(|nested| nested.2) };
        Some((item, unset.or((item.name() == setting).then_some(EMPTY))?))
    })
}

/// Why a setting cannot leave its bucket, whatever its content.
fn hindrance<'a>(
    module: Module<'a>,
    existing: &SplitSettings<'a>,
    bucket: &'a Item<'a>,
    setting: &str,
    kind: &'static str,
) -> Option<String> {
    let ignored = bucket.get("lifecycle").and_then(|lifecycle| lifecycle.value_of("ignore_changes"));
    let names_it = |entry: &Expr<'_>| entry.text.trim_matches('"').split(['.', '[']).next() == Some(setting);
    let may_be_unset = || {
        required_values(bucket, setting)
            .find(|(argument, unset)| module.may_be(&argument.value, unset))
            .map(|(argument, _)| argument)
    };
    let reason = match setting {
        "grant" => "its resource needs the ID of the bucket's owner",
        "object_lock_configuration" => "a mistake in moving it replaces the bucket",
        _ if bucket.members(setting).all(Item::is_dynamic) => {
            "it is dynamic, and its resource needs at least one block"
        }
        "versioning" if bucket.all(setting).any(|block| block.get("enabled").is_none()) || may_be_unset().is_some() => {
            "it can be off, and only the bucket knows whether that is `Disabled` or `Suspended`"
        }
        _ if let Some(argument) = may_be_unset() => return Some(format!("`{}` can be empty", argument.name())),
        _ if ignored.is_some_and(|ignored| {
            ignored.text == "all" || ignored.as_list().is_some_and(|all| all.iter().any(names_it))
        }) =>
        {
            "`ignore_changes` covers it, so its value may not be the real one"
        }
        _ if module.declarations_of(bucket.target()?).count() > 1 => "an override file changes the bucket",
        _ if module.declaration(Target::Resource(kind, bucket.label(1)?)).is_some() => "its resource exists already",
        _ if existing.covers(bucket, kind) => "another resource sets it too",
        _ => return None,
    };
    Some(reason.to_owned())
}

fn resource<'a>(
    module: Module<'a>,
    existing: &SplitSettings<'a>,
    bucket: &'a Item<'a>,
    (setting, kind): (&str, &'static str),
    waits_for: Option<&str>,
) -> Result<String, Obstacle> {
    if let Some(reason) = hindrance(module, existing, bucket, setting, kind) {
        return Err(Obstacle::new(
            bucket,
            reason,
            format!("Move it to an `{kind}` by hand, or leave it: it still works."),
        ));
    }
    let (file, name) = (module.file_of(bucket), bucket.label(1).unwrap_or_default());
    let Style { newline, unit, .. } = Style::of(file);
    let shared = ["count", "for_each", "provider", "region"].into_iter().filter_map(|name| bucket.get(name));
    let is_current =
        |argument: &&Item<'_>| argument.name() != "region" || module.allowed_provider_versions("aws").lowest.0 >= 6;
    let mut arguments: Vec<(&str, String)> =
        shared.filter(is_current).map(|item| (item.name(), item.value.text.to_owned())).collect();
    let instance = match (bucket.get("count"), bucket.get("for_each")) {
        (Some(_), _) => "[count.index]",
        (_, Some(_)) => "[each.key]",
        _ => "",
    };
    arguments.push(("bucket", format!("aws_s3_bucket.{name}{instance}.id")));
    arguments.extend(waits_for.map(|kind| ("depends_on", format!("[{kind}.{name}]"))));
    let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let mut text = format!("resource \"{kind}\" {} {{{newline}", quote(name));
    text.extend(arguments.iter().map(|(name, value)| format!("{unit}{name:width$} = {value}{newline}")));
    for item in bucket.members(setting) {
        let gap = if item.is_block() { newline } else { "" };
        text += &format!("{gap}{unit}{}{newline}", rewrite::carried(file, item, setting, unit));
    }
    if let Some(enabled) = imports::enabled(bucket) {
        text += &format!(
            "{newline}{unit}lifecycle {{{newline}{unit}{unit}enabled = {}{newline}{unit}}}{newline}",
            enabled.text
        );
    }
    SPELLINGS.as_ref().ok_or_else(|| Obstacle::internal(bucket))?.apply(module, bucket, &(text + "}"))
}

fn has_instances(bucket: &Item<'_>) -> bool {
    bucket.get("count").or(bucket.get("for_each")).is_some()
}

fn literal_name(bucket: &Item<'_>) -> Option<String> {
    bucket.value_of("bucket")?.as_string().map(Into::into)
}

/// `import` came in 1.5, took expressions in 1.6 and `for_each` in 1.7.
fn import_version(bucket: &Item<'_>) -> Version {
    let is_literal = literal_name(bucket).is_some()
        && bucket.get("region").is_none()
        && bucket.value_of("acl").is_none_or(|acl| acl.as_string().is_some());
    let has_for_each = has_instances(bucket) || imports::enabled(bucket).is_some();
    Version(1, if has_for_each { 7 } else { 6 - u64::from(is_literal) }, 0)
}

fn import(module: Module<'_>, bucket: &Item<'_>, address: &str, setting: &Item<'_>) -> String {
    let style = Style::of(module.file_of(bucket));
    let own = format!("aws_s3_bucket.{}", bucket.label(1).unwrap_or_default());
    // The ID of a canned ACL ends with its name. Without it, the first plan sets the ACL again.
    let acl = if setting.name() == "acl" { setting.value.as_string().map(|acl| format!(",{acl}")) } else { None };
    let instance = if has_instances(bucket) { format!("{own}[each.key]") } else { own.clone() };
    let region = bucket.get("region").map(|_| format!("@${{{instance}.region}}"));
    if setting.name() == "acl" && acl.is_none() {
        // The value may read `count.index` or `each.value`, so the block repeats as the bucket itself does.
        let (acl, region) = (setting.value.unwrapped().text, region.unwrap_or_default());
        return imports::import(module, bucket, address, &format!("\"${{{instance}.id}},${{{acl}}}{region}\"")).text;
    }
    let id = match (literal_name(bucket), acl, region) {
        (Some(name), acl, None) if !has_instances(bucket) => quote(&(name + &acl.unwrap_or_default())),
        (_, None, None) => format!("{instance}.id"),
        (_, acl, region) => {
            let acl = quote(&acl.unwrap_or_default());
            format!("\"${{{instance}.id}}{}{}\"", &acl[1..acl.len() - 1], region.unwrap_or_default())
        }
    };
    if let Some(enabled) = imports::enabled(bucket) {
        return imports::import_if(style, enabled, address, &id);
    }
    let for_each = match bucket.value_of("for_each") {
        None if has_instances(bucket) => Some(format!("range(length({own}))")),
        None => None,
        Some(_) => Some(format!("toset(keys({own}))")),
    };
    rewrite::import_block(style, for_each.as_deref(), address, &id)
}

/// The bucket still exports these, but learns of a new website only on the next refresh.
fn website_reads<'a>(module: Module<'a>, bucket: &'a Item<'a>, address: &str) -> Fix {
    let references = bucket.target().map(|target| module.references_to(target)).unwrap_or_default();
    let reads = references.into_iter().filter(|reference| {
        let attribute = reference.attribute().and_then(|step| step.attribute());
        matches!(attribute, Some("website_endpoint" | "website_domain")) && !bucket.span.contains(reference.expr.span)
    });
    // The old read still works, so one that a loop would capture stays.
    reads
        .filter_map(|read| refactor::write_reference(module, read.expr.span.through(read.name.span), address).ok())
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_spellings_load() {
        super::NewBlockRules::read(include_str!("s3_split.hcl")).map(drop).unwrap();
    }
}
