//! Moves between modules that exist, and the commands that read a state or a plan.

use serde_json::{Value, json};

use super::same_plan::refuses;
use super::*;

const CALL: &str = r#"module "app" {
  source = "./app"

  name = "web"
}
"#;

const CHILD: &str = r#"variable "name" {}

resource "terraform_data" "host" {
  input = var.name
}
"#;

fn moved(from: &str, to: &str) -> String {
    format!("moved {{\n  from = {from}\n  to   = {to}\n}}\n")
}

#[test]
fn a_block_that_moves_in_and_back_out_keeps_one_chain_of_moves() {
    let disk = "# The disk.\nresource \"terraform_data\" \"disk\" {}\n";
    let output = "output \"disk\" {\n  value = terraform_data.disk.id\n}\n";
    let main = [CALL, &moved("terraform_data.old", "terraform_data.disk"), output, disk].join("\n");
    let tree = Tree::with(&[("main.tf", &main), ("app/main.tf", CHILD)]);
    tree.run("move terraform_data.disk --to app").ends(0, &[]);
    assert!(tree.read("app/main.tf").contains(disk) && tree.read("main.tf").contains("value = module.app.disk_id\n"));

    tree.run("move terraform_data.disk --to .. --module app").ends(0, &[]);
    let inside = "module.app.terraform_data.disk";
    let expected = [CALL, &moved(inside, "terraform_data.disk"), &moved("terraform_data.old", inside), output, disk];
    assert_eq!(tree.read("main.tf"), expected.join("\n"));
    assert_eq!(tree.read("app/main.tf"), CHILD);
}

#[test]
fn a_child_with_other_instances_takes_and_gives_nothing() {
    let disk = "resource \"terraform_data\" \"disk\" {}\n";
    for (calls, reason) in [
        (CALL.to_owned() + &CALL.replace("\"app\"", "\"second\""), "has other users"),
        (CALL.replace("name =", "count = 2\n  name ="), "has `count` or `for_each`"),
        (CALL.replace("name =", "providers = { aws = aws.west }\n  depends_on = []\n  name ="), "`depends_on`"),
    ] {
        let main = calls + disk;
        let files = [("main.tf", main.as_str()), ("app/main.tf", CHILD)];
        refuses(&files, "move terraform_data.disk --to app", reason);
        refuses(&files, "move terraform_data.host --to .. --module app", reason);
    }
}

#[test]
fn a_block_keeps_its_providers_configuration() {
    let main =
        CALL.replace("name =", "providers = { aws = aws.west }\n  name =") + "resource \"aws_eip\" \"edge\" {}\n";
    refuses(&[("main.tf", &main), ("app/main.tf", CHILD)], "move aws_eip.edge --to app", "not the same configuration");
}

/// A state with one instance at each address of the form `TYPE.NAME`.
fn state(addresses: &[&str]) -> String {
    let resource = |address: &&str| {
        let (kind, name) = address.split_once('.').unwrap();
        let attributes = json!({ "id": "id-${1}", "role": "ci", "policy_arn": "arn", "password": "hunter2" });
        json!({ "mode": "managed", "type": kind, "name": name, "instances": [{ "attributes": attributes }] })
    };
    json!({ "version": 4, "lineage": addresses[0], "resources": Value::from_iter(addresses.iter().map(resource)) })
        .to_string()
}

#[test]
fn a_move_stays_while_any_state_is_before_it_in_the_chain() {
    let rest =
        moved("aws_vpc.b", "aws_vpc.c") + "\n" + &moved("aws_vpc.c", "aws_vpc.d") + "\nresource \"aws_vpc\" \"d\" {}\n";
    let main = moved("aws_vpc.a", "aws_vpc.b") + "\n" + &rest;
    let (new, old, other) = (state(&["aws_vpc.d"]), state(&["aws_vpc.b"]), state(&["aws_eip.edge"]));
    let files = [("main.tf", main.as_str()), ("new", &new), ("old", &old), ("other", &other)];
    refuses(&files, "prune --state other", "does not look like a state of this module");
    let tree = Tree::with(&files);
    tree.run("prune --state new --state old").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), rest);
    fed(tree.command_of("prune --state -"), new.as_bytes()).ends(0, &[]);
    assert_eq!(tree.read("main.tf"), "resource \"aws_vpc\" \"d\" {}\n");
}

#[test]
fn a_called_module_keeps_its_history() {
    let (child, state) =
        (CHILD.to_owned() + &moved("terraform_data.a", "terraform_data.host"), state(&["terraform_data.host"]));
    refuses(
        &[("main.tf", CALL), ("app/main.tf", &child), ("state", &state)],
        "prune --state state --module app",
        "keeps its history",
    );
}

#[test]
fn a_file_of_the_wrong_kind_gets_the_command_for_the_right_one_and_is_not_quoted() {
    let tree = Tree::with(&[("main.tf", CHILD)]);
    for (content, command, parts) in [
        (r#"{"planned_values": {}}"#, "prune --state file", ["is a plan", "terraform state pull"]),
        (r#"{"version": 4, "resources": "hunter2"}"#, "prune --state file", ["another kind", "terraform state pull"]),
        (r#"{"version": 4, "resources": []}"#, "infer-moves file", ["is a state", "terraform show -json"]),
        ("PK\u{3}\u{4}hunter2", "infer-moves file", ["binary form", "terraform show -json"]),
        (r#"{"hunter2"#, "infer-moves file", ["breaks off at line 1", "terraform show -json"]),
    ] {
        tree.write("file", content);
        assert!(!tree.run(command).ends(2, &parts).stderr.contains("hunter2"));
    }
}

#[test]
fn another_state_imports_by_the_id_that_the_type_takes() {
    let main = r#"resource "aws_vpc" "main" {}

resource "aws_iam_role_policy_attachment" "ci" {}

resource "acme_thing" "odd" {}
"#;
    let state = state(&["aws_vpc.main", "aws_iam_role_policy_attachment.ci", "acme_thing.odd"]);
    let files = [("app/main.tf", main), ("net/main.tf", "# Networks.\n"), ("state", &state)];
    let flags = "--module app --to ../net --state state";
    refuses(&files, &format!("move acme_thing.odd {flags}"), "does not know the form of the import ID");
    refuses(&files, "move aws_vpc.main --module app --to ../net", "terraform state pull");

    let tree = Tree::with(&files);
    let ran =
        tree.run(&format!("move aws_vpc.main aws_iam_role_policy_attachment.ci {flags} --format json")).ends(0, &[]);
    assert!(!ran.stdout.contains("id-$") && !ran.stdout.contains("hunter2"));
    let imports = tree.read("net/main.tf");
    assert!(
        imports.contains("to = aws_vpc.main\n  id = \"id-$${1}\"\n") && imports.contains("id = \"ci/arn\"\n"),
        "{imports}"
    );
    assert_eq!(tree.read("app/main.tf").matches("destroy = false").count(), 2);
}

/// A plan that destroys and creates objects, each with its address and its name.
fn plan(destroyed: &[(&str, &str)], created: &[(&str, &str)]) -> String {
    let mut changes = Vec::new();
    for (address, name) in destroyed {
        let change = json!({ "actions": ["delete"], "before": { "id": "1", "name": name, "path": "" } });
        changes.push(json!({ "address": address, "mode": "managed", "change": change }));
    }
    for (address, name) in created {
        let change =
            json!({ "actions": ["create"], "after": { "name": name, "path": null }, "after_unknown": { "id": true } });
        changes.push(json!({ "address": address, "mode": "managed", "change": change }));
    }
    json!({ "resource_changes": changes }).to_string()
}

#[test]
fn a_resource_whose_instances_all_go_one_way_moves_whole() {
    let main = "resource \"aws_iam_user\" \"new\" {}\n";
    let plan = plan(
        &[("aws_iam_user.old[0]", "ada"), ("aws_iam_user.old[1]", "bo")],
        &[("aws_iam_user.new[0]", "ada"), ("aws_iam_user.new[1]", "bo")],
    );
    let tree = Tree::with(&[("main.tf", main), ("plan", &plan)]);
    tree.run("infer-moves plan").ends(0, &[]);
    tree.run("infer-moves plan").ends(0, &["0 changed"]);
    assert_eq!(tree.read("main.tf"), format!("{main}\n{}", moved("aws_iam_user.old", "aws_iam_user.new")));
}

#[test]
fn two_candidates_are_reported_without_their_keys_or_values() {
    let plan = plan(
        &[(r#"aws_iam_user.old["hunter2"]"#, "hunter2")],
        &[("aws_iam_user.new[0]", "hunter2"), ("aws_iam_user.new[1]", "hunter2")],
    );
    let tree = Tree::with(&[("main.tf", "resource \"aws_iam_user\" \"new\" {}\n"), ("plan", &plan)]);
    let ran = tree.run("infer-moves plan").ends(1, &["more than one move would fit `aws_iam_user.old`", "0 changed"]);
    assert!(!ran.stderr.contains("hunter2"));
}

#[test]
fn status_suggests_prune_for_a_root_with_history() {
    let main = CHILD.to_owned() + &moved("terraform_data.a", "terraform_data.host");
    Tree::with(&[("main.tf", &main)]).run("status").prints(&["tfmod prune --state FILE"]);
}

#[test]
fn an_earlier_move_that_was_edited_by_hand_is_continued() {
    let block = "resource \"aws_iam_user\" \"c\" {}\n";
    let main = format!("{block}\n{}", moved("aws_iam_user.a", "aws_iam_user.c"));
    let plan = plan(&[("aws_iam_user.b", "ada")], &[("aws_iam_user.c", "ada")]);
    let tree = Tree::with(&[("main.tf", &main), ("plan", &plan)]);
    tree.run("infer-moves plan").ends(0, &[]);
    let chain = [block, &moved("aws_iam_user.a", "aws_iam_user.b"), &moved("aws_iam_user.b", "aws_iam_user.c")];
    assert_eq!(tree.read("main.tf"), chain.join("\n"));
}

#[test]
fn a_call_is_never_passed_to_itself() {
    let child = CHILD.to_owned() + "output \"id\" {\n  value = upper(var.name)\n}\n";
    let main = |read: &str| format!("{CALL}resource \"terraform_data\" \"disk\" {{\n  input = try({read}, null)\n}}\n");
    let tree = Tree::with(&[("main.tf", &main("module.app[\"id\"]")), ("app/main.tf", &child)]);
    tree.run("move terraform_data.disk --to app").ends(0, &[]);
    assert!(
        tree.read("main.tf").contains(" = module.app.id\n") && tree.read("app/main.tf").contains("try(var.id, null)")
    );
    refuses(
        &[("main.tf", &main("module.app.none")), ("app/main.tf", &child)],
        "move terraform_data.disk --to app",
        "needs all of",
    );
}

#[test]
fn what_depends_on_its_root_module_stays_there() {
    let state = state(&["aws_vpc.main"]);
    for value in ["file(\"policy.json\")", "\"main.tf\"", "basename(path.cwd)"] {
        let block = format!("resource \"aws_vpc\" \"main\" {{\n  tags = {{ a = {value} }}\n}}\n");
        let main = format!("{block}module \"inner\" {{\n  source = \"../inner\"\n}}\n");
        let files =
            [("app/main.tf", main.as_str()), ("inner/main.tf", &block), ("net/main.tf", "\n"), ("state", &state)];
        for address in ["aws_vpc.main", "module.inner"] {
            refuses(
                &files,
                &format!("move {address} --module app --to ../net --state state"),
                "depends on the root module",
            );
        }
    }
}
