//! The ID that an `import` block takes for each type. It is not always the `id` in the state.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

pub(super) type Attributes<'t> = BTreeMap<Cow<'t, str>, &'t RawValue>;

/// The types that are imported by their `id`.
const BY_ID: &[&str] = &[
    "aws_acm_certificate",
    "aws_cloudfront_distribution",
    "aws_cloudwatch_log_group",
    "aws_cloudwatch_metric_alarm",
    "aws_db_parameter_group",
    "aws_db_subnet_group",
    "aws_dynamodb_table",
    "aws_ebs_volume",
    "aws_ecr_repository",
    "aws_efs_file_system",
    "aws_eip",
    "aws_iam_group",
    "aws_iam_instance_profile",
    "aws_iam_openid_connect_provider",
    "aws_iam_policy",
    "aws_iam_role",
    "aws_iam_role_policy",
    "aws_iam_user",
    "aws_instance",
    "aws_internet_gateway",
    "aws_kms_alias",
    "aws_kms_key",
    "aws_launch_template",
    "aws_lb",
    "aws_lb_listener",
    "aws_lb_target_group",
    "aws_nat_gateway",
    "aws_network_acl",
    "aws_route53_record",
    "aws_route53_zone",
    "aws_route_table",
    "aws_s3_bucket",
    "aws_s3_bucket_policy",
    "aws_s3_bucket_public_access_block",
    "aws_s3_bucket_server_side_encryption_configuration",
    "aws_s3_bucket_versioning",
    "aws_secretsmanager_secret",
    "aws_security_group",
    "aws_sns_topic",
    "aws_sqs_queue",
    "aws_ssm_parameter",
    "aws_subnet",
    "aws_vpc",
    "aws_vpc_endpoint",
    "aws_vpc_security_group_egress_rule",
    "aws_vpc_security_group_ingress_rule",
    "azurerm_container_registry",
    "azurerm_dns_zone",
    "azurerm_key_vault",
    "azurerm_log_analytics_workspace",
    "azurerm_network_security_group",
    "azurerm_private_dns_zone",
    "azurerm_public_ip",
    "azurerm_resource_group",
    "azurerm_role_assignment",
    "azurerm_route_table",
    "azurerm_storage_account",
    "azurerm_subnet",
    "azurerm_user_assigned_identity",
    "azurerm_virtual_network",
    "google_bigquery_dataset",
    "google_compute_address",
    "google_compute_firewall",
    "google_compute_network",
    "google_compute_router",
    "google_compute_subnetwork",
    "google_dns_managed_zone",
    "google_kms_key_ring",
    "google_pubsub_subscription",
    "google_pubsub_topic",
    "google_service_account",
    "terraform_data",
];

/// The attributes that make the ID, joined by `/`.
pub(super) fn form_of(kind: &str) -> Option<&'static [&'static str]> {
    Some(match kind {
        "aws_ecs_cluster" => &["name"],
        "aws_iam_group_policy_attachment" => &["group", "policy_arn"],
        "aws_iam_role_policy_attachment" => &["role", "policy_arn"],
        "aws_iam_user_policy_attachment" => &["user", "policy_arn"],
        "aws_lambda_permission" => &["function_name", "statement_id"],
        "aws_route_table_association" => &["subnet_id", "route_table_id"],
        "google_storage_bucket" => &["project", "name"],
        _ if BY_ID.contains(&kind) => &["id"],
        _ => return None,
    })
}

pub(super) fn fill(form: &[&str], attributes: &Attributes<'_>) -> Option<String> {
    let text =
        |name: &str| serde_json::from_str::<String>(attributes.get(name)?.get()).ok().filter(|text| !text.is_empty());
    // The permission of one version of a function has that version in its ID.
    if form.contains(&"statement_id") && text("qualifier").is_some() {
        return None;
    }
    Some(form.iter().map(|name| text(name)).collect::<Option<Vec<_>>>()?.join("/"))
}
