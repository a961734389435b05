//! Reports what still keeps Terraform 1.x from running a module, and must be fixed by hand.

use super::schemas;
use crate::codemod::{Codemod, Findings, Stage};

use crate::legacy::kinds::is_known_function;
use crate::legacy::state::UpgradeProgress;
use crate::module::{Access, Dialect, File, FileKind, Module};
use crate::syntax::{Expr, ExprKind, Form, Item, Node, Target};

const REMOVED_BACKENDS: [&str; 7] = ["artifactory", "atlas", "azure", "etcd", "etcdv3", "manta", "swift"];

/// The arguments and blocks in which a bare name is not an expression.
const TAKE_KEYWORDS: [&str; 8] =
    ["depends_on", "ignore_changes", "iterator", "on_failure", "provider", "providers", "required_providers", "when"];

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("upgrade-audit", Stage::Audit, check).following_calls()
}

fn check(module: Module<'_>, findings: &mut Findings) {
    module.blocks_of("resource").for_each(|resource| check_provisioners(module, resource, findings));
    if module.dialect() == Dialect::Modern {
        return module.files().filter(|file| file.is_changed()).for_each(|file| check_file(module, file, findings));
    }
    module.files().for_each(|file| check_file(module, file, findings));
    check_skipped_files(module, findings);
    check_beta_provider(module, findings);
    module.blocks().for_each(|block| check_block(module, block, findings));
    module.expressions().for_each(|expr| check_expression(module, expr, findings));
    for (target, item) in module.declarations() {
        let is_override = module.file_of(item).is_override();
        let mut twins = module.declarations_of(target).filter(|twin| !module.file_of(twin).is_override());
        let is_first = twins.next().is_none_or(|first| {
            first.span == item.span
                || module.file_of(first).name().ends_with(".tofu") != module.file_of(item).name().ends_with(".tofu")
        });
        if !is_override && !is_first {
            findings.report(item.header(), format!("`{target}` is declared twice"), "Keep one of the declarations.");
        }
    }
    schemas::check(module, findings);
}

fn check_file(module: Module<'_>, file: &File, findings: &mut Findings) {
    if file.is_json {
        if file.name().ends_with(".tfvars") {
            findings.report(file.span(), "this file holds JSON", "Rename it so that it ends in `.tfvars.json`.");
        } else if file.kind.is_configuration() && module.dialect() == Dialect::Legacy {
            findings.report(
                file.span(),
                "JSON files are not upgraded",
                "Check its `${…}` expressions by hand, or update the program that writes it.",
            );
        }
    } else if file.kind == FileKind::Variables
        && let Some(settings) = file.body().get("terragrunt")
    {
        findings.report(
            settings.key(),
            "Terragrunt no longer reads its settings from a `.tfvars` file",
            "Move them to `terragrunt.hcl`.",
        );
    } else if file.is_editable()
        && let Some(refusal) = file.refusal()
    {
        let at = file.span().with(refusal.offset..refusal.offset);
        findings.report(
            at,
            format!("this is still not modern HCL: {}", refusal.reason),
            "Rewrite it by hand; `terraform validate` says more.",
        );
    }
}

/// `.tfvars` files are often ignored by git, and so are not upgraded with their module.
fn check_skipped_files(module: Module<'_>, findings: &mut Findings) {
    let Some(place) = module
        .blocks()
        .find(|block| module.upgrade() == UpgradeProgress::InThisRun && module.file_of(block).is_editable())
    else {
        return;
    };
    let is_skipped = |file: &&File| file.access == Access::ReadOnly && !file.is_json;
    for file in module
        .files()
        .filter(is_skipped)
        .filter(|file| !crate::legacy::state::reads_alike_in_both(file) || file.refusal().is_some())
    {
        let help = "To upgrade it too, start again from the old code with `--no-ignore` and no `--exclude` for it. Or check it by hand.";
        findings
            .report(place.header(), format!("{} is ignored or excluded, so it is not upgraded", file.source.name), help)
            .about_module();
    }
}

fn check_block(module: Module<'_>, block: &Item<'_>, findings: &mut Findings) {
    match block.name() {
        "module" => check_call(module, block, findings),
        "output" if module.dialect() == Dialect::Legacy && module.callers().next().is_none() => {
            for inner in block.all("value").flat_map(Item::items).filter(|entry| entry.body().is_some()) {
                let help = "It is now the map itself. What reads this output may need to drop an index.";
                findings.report(inner.key(), "0.11 put this map in a list when it wrote the output", help);
            }
        }
        "terraform" => {
            for backend in block
                .all("backend")
                .filter(|backend| backend.label(0).is_some_and(|name| REMOVED_BACKENDS.contains(&name)))
            {
                findings.report(
                    backend.header(),
                    "Terraform 1.x no longer has this backend",
                    "On 0.11, move the state to another backend.",
                );
            }
        }
        _ => {}
    }
}

fn check_beta_provider(module: Module<'_>, findings: &mut Findings) {
    if let Some(block) = module.blocks().find(|block| block.provider_local_name() == Some("google-beta")) {
        let help = "`terraform init` must install it too. Arguments that only the beta has were not checked.";
        findings.warn(
            block.header(),
            "`google-beta` is a provider of its own, and was checked with the schema of `google`",
            help,
        );
    }
}

fn check_call(module: Module<'_>, call: &Item<'_>, findings: &mut Findings) {
    let Some(callee) = module.callee(call) else {
        if module.dialect() != Dialect::Legacy {
            return;
        }
        match call.value_of("source") {
            Some(source) if source.text.starts_with("\".") => findings.report(
                source,
                "there is no such folder",
                "Correct the path. The inputs and outputs of this module could not be checked.",
            ),
            Some(source) => findings.report(
                source,
                "this remote module may still be written for 0.11",
                "Choose a version of it that supports Terraform 1.x, and check its inputs and outputs.",
            ),
            None => return,
        };
        return;
    };
    if !callee.is_whole()
        && callee.dialect() == Dialect::Legacy
        && callee.required_versions().next().is_none()
        && module.is_whole()
    {
        findings.report(call.header(), "this module is not upgraded by this run", "Run `upgrade` on its folder too.");
    }
    let is_input = |argument: &&Item<'_>| {
        !matches!(argument.name(), "source" | "version" | "providers" | "depends_on" | "count" | "for_each")
    };
    for input in call
        .items()
        .iter()
        .filter(is_input)
        .filter(|argument| callee.declaration(Target::Variable(argument.name())).is_none())
    {
        findings.report(
            input.key(),
            format!("the called module has no variable `{}`", input.name()),
            "Remove the argument, or declare the variable.",
        );
    }
    for name in callee
        .blocks_of("variable")
        .filter(|variable| variable.get("default").is_none())
        .filter_map(|variable| variable.label(0))
    {
        if call.get(name).is_none() {
            findings.report(
                call.header(),
                format!("the called module needs `{name}`"),
                "Set it here, or give the variable a default.",
            );
        }
    }
}

fn check_expression(module: Module<'_>, expr: &Expr<'_>, findings: &mut Findings) {
    if let Some(call) = expr.as_call().filter(|call| !is_known_function(call.name) && !module.is_constant(expr)) {
        findings.report(
            expr,
            format!("there is no function `{}`", call.name),
            "If this is meant as text, write `$${` for `${`.",
        );
    }
    if let Some(template) = expr.as_template() {
        if template.form == Form::BrokenLines {
            findings.report(expr, "a quoted string cannot hold line breaks", "Add `user-data` to `--codemod`.");
        }
        for part in expr.malformed_parts() {
            findings.report(
                part.span,
                "this `${…}` holds no expression",
                "If it is meant as text, write `$${` for `${`.",
            );
        }
    }
    let mut operands = Vec::new();
    Node::Expr(expr).each_child(|child| operands.extend(child.expr().or(child.item().map(|item| &item.value))));
    // The first name of a reference is no operand.
    let skipped = usize::from(expr.as_traversal().is_some());
    for name in operands.into_iter().skip(skipped).filter(|operand| is_bare_name(module, operand)) {
        let help = format!("Write `var.{0}` for a variable. If this is meant as text, write `$${{{0}}}`.", name.text);
        findings.report(name, format!("`{}` by itself refers to nothing", name.text), help);
    }
    let Some(reference) = expr.as_reference() else { return };
    let is_provider_or_path = || {
        module.path_to(expr).filter_map(Node::item).any(|item| {
            matches!(item.name(), "provider" | "providers" | "ignore_changes" | "dynamic" | "moved" | "removed")
        })
    };
    let may_be_iterator = matches!(reference.target, Target::Resource(kind, _) if !kind.contains('_'));
    match module.declaration(reference.target) {
        None if !may_be_iterator && !is_provider_or_path() => {
            findings.report(
                expr,
                format!("`{}` is not declared in this module", reference.target),
                "Declare it, or correct the reference.",
            );
        }
        Some(call) => {
            let output = reference.attribute().and_then(|step| step.attribute()).zip(module.callee(call));
            if let Some((name, _)) = output.filter(|(name, callee)| callee.declaration(Target::Output(name)).is_none())
            {
                findings.report(
                    expr,
                    format!("the called module has no output `{name}`"),
                    "Declare it, or correct the reference.",
                );
            }
        }
        None => {}
    }
}

/// A name that is neither a keyword nor the variable of a loop.
fn is_bare_name(module: Module<'_>, expr: &Expr<'_>) -> bool {
    let takes_keywords = |item: &Item<'_>| TAKE_KEYWORDS.contains(&item.name());
    matches!(expr.kind, ExprKind::Name)
        && expr.text != "self"
        && !expr.is_bound()
        && !module.is_constant(expr)
        && !module.path_to(expr).filter_map(Node::item).any(takes_keywords)
}

fn check_provisioners(module: Module<'_>, resource: &Item<'_>, findings: &mut Findings) {
    for provisioner in resource.all("provisioner") {
        if matches!(provisioner.label(0), Some("chef" | "habitat" | "puppet" | "salt-masterless")) {
            findings.report(
                provisioner.header(),
                "Terraform 1.x no longer has this provisioner",
                "Run the tool from `remote-exec`, or from the machine's start-up script.",
            );
        }
        if provisioner.value_of("when").and_then(Expr::word) != Some("destroy") {
            continue;
        }
        let used = [Some(provisioner), resource.get("connection")]
            .into_iter()
            .flatten()
            .flat_map(|block| block.value.descendants());
        for reference in
            used.filter_map(Expr::as_reference).filter(|reference| module.declaration(reference.target).is_some())
        {
            let help = "Store the value in the resource, as in the `triggers` of a `null_resource`, and read it from `self`. \
                        A new trigger replaces the resource, which runs this provisioner, so read the plan first.";
            findings.report(
                reference.expr,
                format!("a destroy provisioner may no longer refer to `{}`", reference.target),
                help,
            );
        }
    }
}
