//! Literal values that the AWS provider's checks refuse, which its schema does not describe.

use std::net::Ipv6Addr;

use crate::codemod::Findings;
use crate::syntax::{Expr, Item};

pub(super) fn check(argument: &Item<'_>, findings: &mut Findings) {
    let name = argument.name();
    let holds_arns = matches!(name, "arn" | "arns") || name.ends_with("_arn") || name.ends_with("_arns");
    let holds_ipv4 = matches!(name, "cidr_blocks" | "cidr_ipv4" | "destination_cidr_block");
    if !holds_arns && !holds_ipv4 {
        return;
    }
    for value in argument.value.as_list().unwrap_or(std::slice::from_ref(&argument.value)) {
        let Some(text) = value.as_string() else { continue };
        // Some of these arguments take a plain name too, but a name has no colon.
        if holds_arns && text.contains(':') && !text.starts_with("arn:") {
            let help = "Correct it to `arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE`.";
            findings.report(value, format!("this value of `{name}` is not an ARN"), help);
        }
        if holds_ipv4 && text.split_once('/').is_some_and(|(address, _)| address.parse::<Ipv6Addr>().is_ok()) {
            let help = "Move it to the argument for IPv6, such as `ipv6_cidr_blocks`.";
            findings.report(value, format!("`{name}` takes only IPv4 ranges"), help);
        }
    }
}

/// The provider checks this when it reads the data source, so `validate` does not show it either.
pub(super) fn check_image(ami: &Item<'_>, findings: &mut Findings) {
    let may_limit = |filter: &Item<'_>| {
        filter.value_of("name").and_then(Expr::as_string).is_none_or(|name| name == "owner-id" || name == "image-id")
    };
    if ami.value_of("most_recent").is_some_and(|value| value.text.trim_matches('"') == "true")
        && ami.get("owners").or(ami.get("allow_unsafe_filter")).is_none()
        && !ami.members("filter").any(may_limit)
    {
        findings.report(
            ami.header(),
            "AWS provider 6 refuses `most_recent` with no owner",
            "Set `owners` to the accounts that you trust.",
        );
    }
}
