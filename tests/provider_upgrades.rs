//! What provider upgrades do to constraints, lock files and meta-arguments, through the command line.

mod support;

use support::Tree;

const ADDRESS: &str = "resource \"aws_eip\" \"nat\" {\n  vpc = true\n}\n";
const QUEUE: &str = "resource \"aws_sqs_queue\" \"jobs\" {}\n";
const DATABASE: &str = "resource \"aws_db_instance\" \"a\" {\n  instance_class = \"db.t3.micro\"\n}\n\n\
                        output \"name\" {\n  value = aws_db_instance.a.id\n}\n";

fn requiring(name: &str, source: &str, version: &str) -> String {
    format!(
        "terraform {{\n  required_providers {{\n    {name} = {{ source = \"{source}\", version = \"{version}\" }}\n  }}\n}}\n"
    )
}

fn aws(version: &str) -> String {
    requiring("aws", "hashicorp/aws", version)
}

#[test]
fn a_provider_is_known_by_its_source() {
    let blocks = "provider \"cloud\" {\n  s3_force_path_style = true\n}\n\nresource \"aws_eip\" \"nat\" {\n  provider = cloud\n}\n";
    let tree = Tree::with(&[("versions.tf", &requiring("cloud", "hashicorp/aws", "~> 4.0")), ("main.tf", blocks)]);
    assert_eq!(tree.run("apply --codemod aws-v6").code, 0);
    assert_eq!(tree.read("versions.tf"), requiring("cloud", "hashicorp/aws", "~> 6.0"));
    assert_eq!(tree.read("main.tf"), blocks.replace("force", "use"));
}

#[test]
fn another_provider_of_the_same_name_is_left_alone_and_named() {
    let tree = Tree::with(&[("versions.tf", &requiring("aws", "acme/aws", "~> 1.0")), ("main.tf", ADDRESS)]);
    let before = tree.files();
    assert!(tree.run("apply --codemod aws-v6").stderr.contains("`acme/aws`"));
    assert_eq!(tree.files(), before);
}

#[test]
fn a_beta_provider_follows_its_stable_one() {
    let rule = "format = 1\nrequired_provider \"google\" {\n  at_least = \"7.0\"\n}\n";
    let blocks =
        "resource \"google_folder\" \"a\" {}\n\nresource \"google_folder\" \"b\" {\n  provider = google-beta\n}\n";
    let tree = Tree::with(&[("codemods/mine/codemod.hcl", rule), ("main.tf", blocks)]);
    assert_eq!(tree.run("apply --codemod mine").code, 0);
    let versions = tree.read("versions.tf");
    assert!(versions.contains("\"hashicorp/google\"") && versions.contains("\"hashicorp/google-beta\""), "{versions}");
    assert_eq!((versions.matches(">= 7.0").count(), versions.matches("required_providers").count()), (2, 1));
}

#[test]
fn each_outdated_lock_file_is_named() {
    let lock =
        |version| format!("provider \"registry.terraform.io/hashicorp/aws\" {{\n  version = \"{version}\"\n}}\n");
    let call = "module \"queue\" {\n  source = \"../queue\"\n}\n";
    let tree = Tree::with(&[("queue/main.tf", QUEUE), ("old/main.tf", call), ("new/main.tf", call)]);
    tree.write("old/.terraform.lock.hcl", lock("5.100.0"));
    tree.write("new/.terraform.lock.hcl", lock("6.2.0"));
    let talk = tree.run("apply --codemod aws-v6").stderr;
    assert!(talk.matches("init -upgrade").count() == 1 && talk.contains("[old/main.tf:1:1]"), "{talk}");
}

#[test]
fn a_constraint_reaches_both_terraform_and_opentofu() {
    let other = "terraform {\n  required_version = \">= 1.8\"\n}\n";
    for (declaring, twin) in [("versions.tf", "versions.tofu"), ("versions.tofu", "versions.tf")] {
        let tree = Tree::with(&[("main.tf", ADDRESS), (declaring, &aws("~> 4.0")), (twin, other)]);
        assert_eq!(tree.run("apply --codemod aws-v6").code, 0);
        assert_eq!(tree.read(declaring), aws("~> 6.0"));
        assert!(
            tree.read(twin).contains("\">= 6.0\"") && !tree.read("main.tf").contains("6.0"),
            "{:?}",
            tree.read(twin)
        );
    }
}

#[test]
fn an_override_neither_gets_a_new_constraint_nor_hides_one() {
    let backend = "terraform {\n  backend \"local\" {}\n}\n";
    let tree = Tree::with(&[("main.tofu", ADDRESS), ("a_override.tofu", backend)]);
    tree.run("apply --codemod aws-v6");
    assert_eq!(tree.read("a_override.tofu"), backend);
    assert!(tree.read("versions.tf").contains("~> 6.0"));

    let tree = Tree::with(&[("main.tf", ADDRESS), ("versions.tf", &aws(">= 6.0")), ("override.tf", &aws(">= 4.0"))]);
    tree.run("apply --codemod aws-v6");
    assert_eq!(tree.read("override.tf"), aws(">= 6.0"));
}

#[test]
fn a_reusable_module_keeps_its_constraint_unless_it_needs_more() {
    let backend = "terraform {\n  backend \"local\" {}\n}\n";
    let tree = Tree::with(&[("same/main.tf", QUEUE), ("edited/main.tf", ADDRESS), ("capped/main.tf", QUEUE)]);
    tree.write("root/main.tf", [backend, QUEUE].concat());
    for (folder, version) in [("same", ">= 4.0"), ("edited", ">= 4.0"), ("capped", "~> 4.0"), ("root", ">= 4.0")] {
        tree.write(&format!("{folder}/versions.tf"), aws(version));
    }
    assert_eq!(tree.run("apply --codemod aws-v6 --set aws-v6.raise-constraint=if-needed").code, 0);
    for (folder, version) in [("same", ">= 4.0"), ("edited", ">= 6.0"), ("capped", "~> 6.0"), ("root", ">= 6.0, < 7.0")]
    {
        assert_eq!(tree.read(&format!("{folder}/versions.tf")), aws(version), "{folder}");
    }
}

#[test]
fn a_module_that_keeps_its_constraint_is_still_checked_against_the_new_provider() {
    let tree = Tree::with(&[
        ("main.tf", "resource \"aws_iot_thing\" \"a\" {\n  name = \"a\"\n}\n"),
        ("versions.tf", &aws(">= 4.0")),
    ]);
    tree.write("role.tf", "resource \"aws_iam_role\" \"a\" {\n  assume_role_policy = \"{}\"\n}\n\noutput \"used\" {\n  value = aws_iam_role.a.role_last_used\n}\n");
    let ran = tree.run("apply --codemod aws-v6 --set aws-v6.raise-constraint=if-needed");
    assert!(ran.code == 1 && ran.stderr.contains("role_last_used"), "{}", ran.stderr);
}

#[test]
fn the_old_version_comes_from_the_flag_or_the_configuration() {
    let ran = Tree::with(&[("main.tf", DATABASE)]).run("apply --codemod aws-v5");
    assert!(ran.code == 1 && ran.stderr.contains("--from aws=VERSION"), "{}", ran.stderr);
    let sources = [
        ("", "--from 1.5,aws=4.67"),
        ("", "--from 1.5 --from aws=4.67"),
        ("from = \"aws=4.67\"", "--from 1.5"),
        ("from = [\"1.5\", \"aws=4.67\"]", ""),
        ("from = \"aws=5.0\"", "--from aws=4.67"),
    ];
    for (configuration, flags) in sources {
        let tree = Tree::with(&[("main.tf", DATABASE), (".tfmod.hcl", configuration)]);
        assert_eq!(tree.run(&format!("apply --codemod aws-v5 {flags}")).code, 0, "{configuration} {flags}");
        assert_eq!(tree.read("main.tf"), DATABASE.replace(".id", ".identifier"));
    }
    assert_eq!(Tree::with(&[]).run("apply --codemod aws-v5 --from aws").code, 2);
}

#[test]
fn a_preset_checks_only_its_provider_and_says_each_thing_once() {
    let blocks = "resource \"helm_release\" \"a\" {\n  name  = \"a\"\n  chart = \"a\"\n  typo  = 1\n}\n\n\
                  resource \"kubernetes_pod_security_policy\" \"a\" {}\n";
    let count = |flags: &str, word: &str| {
        let ran = Tree::with(&[("main.tf", blocks)]).run(&format!("apply --format github {flags}"));
        ran.stdout.lines().filter(|line| line.contains(word) && !line.contains("must require")).count()
    };
    assert_eq!(count("--codemod helm-v3 --from helm=2.17", "typo"), 1);
    assert_eq!(count("--codemod helm-v3 --from helm=2.17", "line=7"), 0);
    assert_eq!(count("--codemod helm-v3,schema-check", "line=7"), 1);
    assert_eq!(count("--codemod kubernetes-v3", "line=7"), 1);
}

#[test]
fn any_provider_is_checked_against_a_given_schema() {
    let schema = r#"{"provider_schemas": {"example.test/acme/acme": {"provider": {"block": {}}, "resource_schemas":
        {"acme_box": {"block": {"attributes": {"size": {"type": "number", "required": true}}}}}}}}"#;
    let blocks = "resource \"acme_box\" \"a\" {\n  volume = 1\n}\n\nresource \"acme_bag\" \"a\" {}\n";
    let ran = Tree::with(&[("main.tf", blocks), ("schema.json", schema)])
        .run("check --codemod schema-check --schema schema.json --format github");
    for message in ["`volume` of `acme_box` does not exist", "`size` of `acme_box` is required", "has no `acme_bag`"] {
        assert!(ran.stdout.contains(message), "{message}\n{}", ran.stdout);
    }
}

#[test]
fn a_type_that_is_gone_must_leave_the_state_by_hand() {
    let rule = "format = 1\nresource \"aws_db_security_group\" {\n  rename_block {\n    type      = \"aws_security_group\"\n    import_id = self.name\n  }\n}\n";
    let tree = Tree::with(&[("codemods/mine/codemod.hcl", rule), ("versions.tf", &aws("~> 5.0"))]);
    tree.write("main.tf", "resource \"aws_db_security_group\" \"a\" {\n  name = \"a\"\n}\n");
    let ran = tree.run("apply --codemod mine --format github");
    assert!(
        ran.code == 1
            && ran.stdout.contains("terraform state rm")
            && ran.stdout.contains("import `aws_security_group.a`"),
        "{}",
        ran.stdout
    );
    assert!(
        tree.read("main.tf").starts_with("resource \"aws_security_group\"")
            && !tree.read("main.tf").contains("import {")
    );
}

#[test]
fn no_rule_breaks_a_meta_argument() {
    let blocks = "resource \"acme_box\" \"a\" {\n  count = 2\n  size  = 1\n}\n\n\
                  module \"git\" {\n  source = \"git::https://example.com/a.git\"\n}\n\n\
                  module \"registry\" {\n  source  = \"acme/a/aws\"\n  version = \"1.0.0\"\n}\n";
    let rules = [
        ("resource", "rename \"count\" { to = \"for_each\" }"),
        ("resource", "rename \"size\" { to = \"provider\" }"),
        ("resource", "move \"count\" { to = \"lid.count\" }"),
        ("resource", "remove \"count\" {}"),
        ("resource", "set \"for_each\" { value = var.all }"),
        ("resource", "set \"depends_on\" { value = var.all }"),
        ("resource", "set \"lifecycle.prevent_destroy\" { value = var.keep }"),
        ("module", "remove \"source\" {}"),
        ("module \"git\"", "set \"version\" { value = \"2.0.0\" }"),
        ("module \"registry\"", "set \"source\" { value = \"./local\" }"),
        ("module \"registry\"", "set \"version\" { value = var.version }"),
    ];
    for (header, action) in rules {
        let rule = format!("format = 1\n{header} {{\n  {action}\n}}\n");
        let tree = Tree::with(&[("codemods/mine/codemod.hcl", &rule), ("main.tf", blocks)]);
        assert_eq!(tree.run("apply --codemod mine").code, 1, "{action}");
        assert_eq!(tree.read("main.tf"), blocks, "{action}");
    }
}

#[test]
fn a_computed_key_keeps_its_value_or_is_reported() {
    let with_tags = |tags: &str| format!("resource \"acme_box\" \"a\" {{\n  tags = {tags}\n}}\n");
    let add = "add \"tags.Owner\" { value = \"ops\" }";
    let cases = [
        (add, "{ (var.key) = 1 }", Some("{ Owner = \"ops\", (var.key) = 1 }")),
        (
            add,
            "merge({ \"${var.key}\" = 1 }, var.tags)",
            Some("merge({ Owner = \"ops\", \"${var.key}\" = 1 }, var.tags)"),
        ),
        (add, "{ \"team/${var.key}\" = 1 }", Some("{ \"team/${var.key}\" = 1, Owner = \"ops\" }")),
        ("set \"tags.Owner\" { value = \"ops\" }", "{ Owner = 0, (var.key) = 1 }", None),
        ("remove \"tags.Owner\" {}", "{ Owner = 0, (var.key) = 1 }", None),
        ("lacks = [\"tags.Owner\"]\n  set \"orphan\" { value = true }", "{ (var.key) = 1 }", None),
    ];
    for (action, before, after) in cases {
        let rule = format!("format = 1\nresource {{\n  {action}\n}}\n");
        let tree = Tree::with(&[("codemods/mine/codemod.hcl", &rule), ("main.tf", &with_tags(before))]);
        assert_eq!(tree.run("apply --codemod mine").code, i32::from(after.is_none()), "{action} on {before}");
        assert_eq!(tree.read("main.tf"), with_tags(after.unwrap_or(before)));
    }
}

#[test]
fn reads_and_ignore_changes_follow_a_move_and_a_removal() {
    let before = "resource \"aws_msk_cluster\" \"a\" {\n  lifecycle {\n    ignore_changes = [broker_node_group_info[0].ebs_volume_size]\n  }\n}\n\n\
                  resource \"aws_vpc\" \"a\" {\n  lifecycle {\n    ignore_changes = [tags, enable_classiclink, enable_classiclink_dns_support]\n  }\n}\n\n\
                  output \"size\" {\n  value = aws_msk_cluster.a.broker_node_group_info[0].ebs_volume_size\n}\n";
    let tree = Tree::with(&[("main.tf", before), ("versions.tf", &aws("~> 4.0"))]);
    assert_eq!(tree.run("apply --codemod aws-v5-changes").code, 0);
    let after = before
        .replace("ebs_volume_size", "storage_info[0].ebs_storage_info[0].volume_size")
        .replace(", enable_classiclink, enable_classiclink_dns_support", "");
    assert_eq!(tree.read("main.tf"), after);
}

#[test]
fn an_import_that_would_set_off_a_trigger_is_a_step() {
    let tree = Tree::copy_of("codemods/kubernetes/kubernetes-versioned-types/cases/watched/before".as_ref());
    let ran = tree.run("apply --codemod kubernetes-versioned-types");
    assert_eq!(ran.code, 1);
    assert!(ran.stderr.contains("set off `replace_triggered_by` at main.tf:13"), "{}", ran.stderr);
}

#[test]
fn a_value_that_is_too_deep_to_follow_may_be_null() {
    for (depth, is_guarded) in [(12, false), (13, true)] {
        let value = format!("{}900{}", "{ a = ".repeat(depth), " }".repeat(depth));
        let read = format!("local.deep{}", ".a".repeat(depth));
        let provider = format!("provider \"aws\" {{\n  assume_role {{\n    duration_seconds = {read}\n  }}\n}}\n");
        let main = format!("locals {{\n  deep = {value}\n}}\n\n{provider}");
        let tree = Tree::with(&[("versions.tf", &aws("~> 4.0")), ("main.tf", &main)]);
        assert_eq!(tree.run("apply --codemod aws-v5").code, 0);
        let guard = if is_guarded { format!("{read} == null ? null : ") } else { String::new() };
        assert!(tree.read("main.tf").contains(&format!("duration = {guard}\"${{{read}}}s\"")), "{depth}");
    }
}
