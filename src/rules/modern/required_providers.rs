//! A provider's version, and the source of one that is not HashiCorp's, go in `required_providers`.

use std::collections::BTreeMap;

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::refactor;
use crate::rewrite;
use crate::syntax::Item;
use crate::text::Fix;

/// Providers that Terraform finds with no `source`.
const HASHICORP: &str = "ad archive aws awscc azuread azurerm azurestack boundary cloudinit consul dns external google \
    google-beta hcp helm http kubernetes local nomad null opc oraclepaas random template tfe time tls vault vsphere";

/// The namespaces that the other providers of the 0.11 era moved to.
const MOVED: &[(&str, &str)] = &[
    ("alicloud", "aliyun"),
    ("cloudflare", "cloudflare"),
    ("datadog", "DataDog"),
    ("digitalocean", "digitalocean"),
    ("dnsimple", "dnsimple"),
    ("docker", "kreuzwerker"),
    ("fastly", "fastly"),
    ("github", "integrations"),
    ("gitlab", "gitlabhq"),
    ("grafana", "grafana"),
    ("hcloud", "hetznercloud"),
    ("heroku", "heroku"),
    ("ignition", "community-terraform-providers"),
    ("linode", "linode"),
    ("matchbox", "poseidon"),
    ("newrelic", "newrelic"),
    ("ns1", "ns1-terraform"),
    ("oci", "oracle"),
    ("openstack", "terraform-provider-openstack"),
    ("ovh", "ovh"),
    ("packet", "packethost"),
    ("pagerduty", "PagerDuty"),
    ("postgresql", "cyrilgdn"),
    ("powerdns", "pan-net"),
    ("rabbitmq", "cyrilgdn"),
    ("rancher2", "rancher"),
    ("scaleway", "scaleway"),
];

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("required-providers", Stage::Migrate, |module, findings| {
        check(module, ProvidersToDeclare::ForVersions, findings)
    })
}

/// Which providers get an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProvidersToDeclare {
    /// Those with a `version` in their block.
    ForVersions,
    /// Also those that are not HashiCorp's, which Terraform found with no `source` until 0.13.
    ForVersionsAndSources,
}

fn source_of(name: &str) -> Option<String> {
    let moved = MOVED.iter().find(|(moved, _)| *moved == name).map(|(_, namespace)| *namespace);
    moved.or(is_hashicorp(name).then_some("hashicorp")).map(|namespace| format!("{namespace}/{name}"))
}

fn is_hashicorp(name: &str) -> bool {
    HASHICORP.split(' ').any(|known| known == name)
}

pub(crate) fn check(module: Module<'_>, wanted: ProvidersToDeclare, findings: &mut Findings) {
    let mut uses: BTreeMap<&str, Vec<&Item<'_>>> = BTreeMap::new();
    for (name, block) in module.blocks_with_provider().filter_map(|block| Some((block.provider_local_name()?, block))) {
        uses.entry(name).or_default().push(block);
    }
    let lists: Vec<&Item<'_>> =
        module.blocks_of("terraform").flat_map(|terraform| terraform.all("required_providers")).collect();
    let (mut entries, mut removals, mut place) = (Vec::new(), Fix::default(), None);
    for (name, blocks) in
        uses.into_iter().filter(|(name, _)| *name != "terraform" && crate::syntax::is_identifier(name))
    {
        // No constraint has an escape, and one that is copied would be read anew.
        let is_plain = |pin: &&Item<'_>| !pin.value.text.contains(['\\', '%']);
        let pins: Vec<&Item<'_>> = blocks
            .iter()
            .filter(|block| block.name() == "provider")
            .filter_map(|block| block.get("version"))
            .filter(is_plain)
            .collect();
        let lacks_source = !is_hashicorp(name) && wanted == ProvidersToDeclare::ForVersionsAndSources;
        // Beside an entry, a `version` in the provider's block still works, and still counts.
        if lists.iter().any(|list| list.get(name).is_some()) || (pins.is_empty() && !lacks_source) {
            continue;
        }
        let Some(source) = source_of(name) else {
            let help = format!("Add `{name} = {{ source = \"NAMESPACE/{name}\" }}` to `required_providers`.");
            findings.report(blocks[0].header(), format!("the source of the provider `{name}` is not known"), help);
            continue;
        };
        let mut versions: Vec<&str> = pins.iter().filter_map(|pin| pin.value.word()).collect();
        versions.dedup();
        entries.push(match versions.as_slice() {
            [] => format!("{name} = {{\n\tsource = \"{source}\"\n}}"),
            _ => format!("{name} = {{\n\tsource  = \"{source}\"\n\tversion = \"{}\"\n}}", versions.join(", ")),
        });
        removals.add(
            pins.iter()
                .filter(|pin| pin.value.word().is_some())
                .map(|pin| rewrite::remove_item(module.file_of(pin), pin))
                .collect(),
        );
        place = place.or(Some(pins.first().map_or(blocks[0].header(), |pin| pin.span)));
    }
    let Some(place) = place else { return };
    let entries = entries.join("\n");
    let addition = match lists.first().filter(|list| list.body().is_some()) {
        Some(list) => Some(rewrite::append_item(module.file_of(list), list, &entries)),
        None => refactor::add_setting(module, &rewrite::in_block("required_providers", &entries)).map(|(_, fix)| fix),
    };
    let message = "a provider's source and version belong in `required_providers`";
    match addition {
        Some(addition) => findings.fix(place, message, removals.and(addition)),
        None => findings.report(place, message, "Run this on the module's whole folder."),
    };
}
