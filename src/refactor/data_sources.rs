//! What is known about the types of data sources, beyond their schemas.

/// These data sources compute their result from their arguments alone, so it does not matter when they are read.
const READ_NOTHING: [&str; 7] = [
    "aws_arn",
    "aws_iam_policy_document",
    "cloudinit_config",
    "google_iam_policy",
    "null_data_source",
    "template_cloudinit_config",
    "template_file",
];

/// These run a program, write a file or fail on purpose, which may be all that they are there for.
const HAVE_EFFECTS: [&str; 10] = [
    "archive_file",
    "assert_test",
    "aws_lambda_invocation",
    "external",
    "http",
    "local_command",
    "shell_script",
    "toolbox_external",
    "validation_error",
    "validation_warning",
];

pub(super) fn only_computes(kind: &str) -> bool {
    READ_NOTHING.contains(&kind)
}

pub(super) fn has_effects(kind: &str) -> bool {
    HAVE_EFFECTS.contains(&kind.strip_suffix('s').unwrap_or(kind))
}
