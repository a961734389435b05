//! Rewrites the reads of `invoke_url` and `execution_arn` on an API Gateway deployment that has no stage of its own.
//!
//! AWS provider 6 drops both. Each was the API's own value, then a slash, then the deployment's empty stage name.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::{Module, Repetition, Version};
use crate::syntax::{Expr, Item, Node, Part, PartKind, Reference, Target};
use crate::text::Fix;

const DEPLOYMENT: &str = "aws_api_gateway_deployment";
const STAGE: &str = "aws_api_gateway_stage";
const DROPS_THEM: Version = Version(6, 0, 0);

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("aws-deployment-reads", Stage::Migrate, check)
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for deployment in module.resources(DEPLOYMENT) {
        let Some(target) = deployment.target() else { continue };
        if module.argument(target, "stage_name").is_some()
            || !has_one_instance(module, target)
            || module.provider_of(deployment) != Some("aws")
            || module.ran_below("aws", DROPS_THEM) == Some(false)
        {
            continue;
        }
        let Some(api) = api_of(module, target) else { continue };
        for read in module.references_to(target) {
            let [step] = read.rest else { continue };
            let (attribute, fix) = match step.attribute() {
                Some(name @ "execution_arn") => (name, Some(read_arn_from_api(module, read, api))),
                Some(name @ "invoke_url") => (name, read_url_from_stage(module, read, api)),
                _ => continue,
            };
            if let Some(fix) = fix {
                findings.fix(read.expr, format!("a deployment has no `{attribute}` in AWS provider 6"), fix);
            }
        }
    }
}

fn has_one_instance(module: Module<'_>, target: Target<'_>) -> bool {
    matches!(module.repetition(target), Repetition::One)
}

/// The `aws_api_gateway_rest_api` whose `id` a deployment or a stage names.
fn api_of<'a>(module: Module<'a>, target: Target<'a>) -> Option<Target<'a>> {
    let api = reading(module.argument(target, "rest_api_id")?.unwrapped(), "id")?;
    matches!(api, Target::Resource("aws_api_gateway_rest_api", _)).then_some(api)
}

/// The resource in `TYPE.NAME.attribute`.
fn reading<'a>(expr: &'a Expr<'a>, attribute: &str) -> Option<Target<'a>> {
    let reference = expr.as_reference()?;
    matches!(reference.rest, [step] if step.attribute() == Some(attribute)).then_some(reference.target)
}

fn read_arn_from_api(module: Module<'_>, read: Reference<'_>, api: Target<'_>) -> Fix {
    let text = format!("${{{api}.execution_arn}}/");
    match parts_from(module, read.expr) {
        [own, ..] => Fix::replace(own.span, text),
        [] => Fix::replace(read.expr, format!("\"{text}\"")),
    }
}

fn read_url_from_stage<'a>(module: Module<'a>, read: Reference<'a>, api: Target<'a>) -> Option<Fix> {
    let is_stage_of_api = |stage: &Target<'a>| {
        matches!(stage, Target::Resource(STAGE, _))
            && has_one_instance(module, *stage)
            && api_of(module, *stage) == Some(api)
    };
    if let [own, next, ..] = parts_from(module, read.expr)
        && own.span.end() == next.span.start()
        && let Some(stage) = plain_interpolation(module, next).and_then(|name| reading(name, "stage_name"))
        && is_stage_of_api(&stage)
    {
        return Some(Fix::replace(own.span.through(next.span), format!("${{{stage}.invoke_url}}")));
    }
    // A stage may depend on any other reader, which would then make a cycle.
    if module.block_of(read.expr)?.name() != "output" {
        return None;
    }
    let stage = module.resources(STAGE).filter_map(Item::target).find(is_stage_of_api)?;
    Some(Fix::replace(read.expr, format!("trimsuffix({stage}.invoke_url, {stage}.stage_name)")))
}

/// The `${…}` that holds just `expr`, and the later parts of its string.
fn parts_from<'a>(module: Module<'a>, expr: &'a Expr<'a>) -> &'a [Part<'a>] {
    let Some(template) = module.parent(expr).and_then(Node::expr).and_then(Expr::as_template) else { return &[] };
    let holds_it = |part: &'a Part<'a>| plain_interpolation(module, part).is_some_and(|held| held.span == expr.span);
    match template.parts.iter().position(holds_it) {
        Some(position) => &template.parts[position..],
        None => &[],
    }
}

/// The expression of a `${…}` that has no comment and no `~`.
fn plain_interpolation<'a>(module: Module<'a>, part: &'a Part<'a>) -> Option<&'a Expr<'a>> {
    let PartKind::Interpolation(expr) = &part.kind else { return None };
    let inside = module.text(part.span).strip_prefix("${")?.strip_suffix('}')?;
    (inside.trim() == expr.text).then_some(expr)
}
