//! A `connection` now needs the `host` that the provider used to supply.

use crate::codemod::{Codemod, Findings, Stage};
use crate::module::Module;
use crate::rewrite;
use crate::syntax::Item;

pub(crate) fn codemod() -> Codemod {
    Codemod::builtin("connection-host", Stage::Migrate, check)
}

/// The address that each resource gave to its provisioners.
fn default_host(resource_type: &str) -> Option<&'static str> {
    Some(match resource_type {
        "aws_instance" | "aws_spot_instance_request" => "coalesce(self.public_ip, self.private_ip)",
        "digitalocean_droplet" | "hcloud_server" => "self.ipv4_address",
        "google_compute_instance" => {
            "try(self.network_interface[0].access_config[0].nat_ip, self.network_interface[0].network_ip)"
        }
        "linode_instance" => "self.ip_address",
        "openstack_compute_instance_v2" => "coalesce(self.access_ip_v4, self.access_ip_v6)",
        "packet_device" => "self.access_public_ipv4",
        "vsphere_virtual_machine" => "self.default_ip_address",
        _ => return None,
    })
}

fn check(module: Module<'_>, findings: &mut Findings) {
    for resource in module.blocks_of("resource") {
        let shared = resource.get("connection");
        let has_host =
            |connection: Option<&Item<'_>>| connection.is_some_and(|connection| connection.get("host").is_some());
        for provisioner in resource
            .all("provisioner")
            .filter(|provisioner| !has_host(shared) && !has_host(provisioner.get("connection")))
        {
            let connection = shared.or(provisioner.get("connection"));
            if connection.is_none() && provisioner.label(0) == Some("local-exec") {
                continue;
            }
            let (file, place) = (module.file_of(resource), connection.unwrap_or(provisioner).header());
            let message = "a connection now needs a `host`";
            match (resource.label(0).and_then(default_host), connection) {
                (Some(host), Some(connection)) if connection.body().is_some() => {
                    findings.fix(place, message, rewrite::append_item(file, connection, &format!("host = {host}")))
                }
                (Some(host), None) if provisioner.body().is_some() => findings.fix(
                    place,
                    message,
                    rewrite::append_item(file, provisioner, &format!("connection {{\n\thost = {host}\n}}")),
                ),
                _ => findings.report(place, message, "Set `host` in a `connection` block to the machine's address."),
            };
        }
    }
}
