//! `rename`, `move`, `remove` and `for-each` within one module. `users` has callers, tests and Terragrunt.

use super::*;

const WEB: &str = "resource \"terraform_data\" \"web\" {}\n";
const MODERN: &str = "terraform {\n  required_version = \">= 1.10\"\n}\n";

fn module(files: &[(&str, &str)]) -> Tree {
    Tree::with(&[&[("versions.tf", MODERN)], files].concat())
}

#[test]
fn a_rename_moves_the_state_and_follows_every_kind_of_address() {
    let uses = "import {\n  to = terraform_data.web\n  id = \"1\"\n}\n\n\
                moved {\n  from = terraform_data.first\n  to   = terraform_data.web\n}\n\n\
                output \"o\" {\n  value = \"${terraform_data.web.id} terraform_data.web\"\n}\n";
    let tree = module(&[("main.tf", WEB), ("uses.tf", uses)]);
    tree.run("rename terraform_data.web app").ends(0, &[]);
    let moved = "moved {\n  from = terraform_data.web\n  to   = terraform_data.app\n}\n";
    assert_eq!(tree.read("main.tf"), format!("resource \"terraform_data\" \"app\" {{}}\n\n{moved}"));
    let expected = uses.replace("to = terraform_data.web", "to = terraform_data.app").replace("web.id", "app.id");
    assert_eq!(tree.read("uses.tf"), expected);
}

#[test]
fn a_file_keeps_its_line_endings_its_tabs_and_its_byte_order_mark() {
    let tree = module(&[("main.tf", "\u{feff}resource \"terraform_data\" \"größe\" {\r\n\tinput = 1\r\n}")]);
    tree.run("rename terraform_data.größe size").ends(0, &[]);
    let moved = "moved {\r\n\tfrom = terraform_data.größe\r\n\tto   = terraform_data.size\r\n}";
    assert_eq!(
        tree.read("main.tf"),
        format!("\u{feff}resource \"terraform_data\" \"size\" {{\r\n\tinput = 1\r\n}}\r\n\r\n{moved}")
    );
}

#[test]
fn a_rename_leaves_what_a_loop_or_an_iterator_shadows() {
    let text = |name: &str| {
        format!(
            "variable \"{name}\" {{}}\n\nresource \"acme_box\" \"a\" {{\n  \
             a = [for var in var.{name} : var.key]\n  b = \"%{{for var in []}}${{var.key}}%{{endfor}}${{var.{name}}}\"\n\n  \
             dynamic \"c\" {{\n    for_each = var.{name}\n    iterator = var\n    content {{\n      d = var.key\n    }}\n  }}\n}}\n"
        )
    };
    let tree = module(&[("main.tf", &text("key"))]);
    tree.run("rename var.key token").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), text("token"));
}

#[test]
fn a_rename_reaches_overrides_and_gives_each_twin_its_moved_block() {
    let tree = module(&[("main.tf", WEB), ("main.tofu", WEB), ("a_override.tf", WEB)]);
    tree.run("rename terraform_data.web app").ends(0, &[]);
    assert_eq!(tree.read("a_override.tf"), WEB.replace("web", "app"));
    assert!(tree.read("main.tf").contains("moved {") && tree.read("main.tofu").contains("moved {"));
}

#[test]
fn a_data_source_in_a_check_block_is_renamed_and_cannot_be_moved() {
    let text = "check \"up\" {\n  data \"http\" \"site\" {}\n\n  assert {\n    condition = data.http.site.ok\n  }\n}\n";
    let tree = module(&[("main.tf", text)]);
    tree.run("move data.http.site --to other.tf").ends(1, &["`check` block"]);
    tree.run("rename data.http.site home").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), text.replace("site", "home"));
}

#[test]
fn a_wrong_address_or_name_is_an_error_that_says_what_to_type() {
    let tree = module(&[("main.tf", &format!("{WEB}variable \"size\" {{}}\nvariable \"disk\" {{}}\n"))]);
    tree.run("rename terraform_data.wbe app").ends(2, &["did you mean `terraform_data.web`"]);
    tree.run("rename terraform_data.web[0] app").ends(2, &["not an address"]);
    tree.run("rename terraform_data.web 1st").ends(2, &["not a name"]);
    tree.run("rename var.size count").ends(2, &["cannot be called `count`"]);
    tree.run("rename var.size disk").ends(1, &["exists already", "0 changed"]);
    tree.run("remove var.size --keep-resource").ends(2, &["manages no object"]);
    Tree::with(&[]).run("rename var.a b").ends(2, &["no module", "--module"]);
}

#[test]
fn commands_take_the_flags_of_apply() {
    let tree = module(&[("main.tf", WEB)]);
    tree.run("rename terraform_data.web app --dry-run").ends(0, &[]).prints(&["+moved {"]);
    tree.run("move terraform_data.web --to web.tf --dry-run").ends(0, &["1 deleted"]).prints(&["+++ /dev/null"]);
    tree.run("move terraform_data.web --to web.tf --dry-run --format json").prints(&["\"deletes_file\":true"]);
    tree.run("move terraform_data.web --to deep/part --verify false").ends(2, &["undone"]);
    tree.run("move terraform_data.web --to other.tf --verify false").ends(2, &["undone"]);
    assert_eq!(tree.files().keys().collect::<Vec<_>>(), ["main.tf", "versions.tf"]);
    assert_eq!(tree.read("main.tf"), WEB);
}

#[test]
fn blocks_and_locals_move_to_a_file_with_their_comments() {
    let text = "locals {\n  stays = 1\n  # Why.\n  goes = 2 # How.\n}\n\n# The front.\nresource \"terraform_data\" \"web\" {}\n";
    let tree = module(&[("main.tf", text), ("to.tf", "variable \"a\" {}\n")]);
    tree.run("move terraform_data.web local.goes --to to.tf").ends(0, &[]);
    assert_eq!(tree.read("main.tf"), "locals {\n  stays = 1\n}\n");
    assert_eq!(
        tree.read("to.tf"),
        format!("variable \"a\" {{}}\n\nlocals {{\n  # Why.\n  goes = 2 # How.\n}}\n\n# The front.\n{WEB}")
    );
    tree.run("move local.stays --to to.tf").ends(0, &["1 deleted"]);
    tree.run("move local.stays --to override.tf").ends(2, &["ordinary"]);
}

#[test]
fn a_new_module_gets_typed_variables_outputs_and_providers() {
    let text = "provider \"aws\" {\n  alias = \"west\"\n}\n\nvariable \"size\" {\n  type      = number\n  default   = 1\n  sensitive = true\n}\n\n\
                resource \"aws_vpc\" \"net\" {}\n\n# The disk.\nresource \"aws_ebs_volume\" \"data\" {\n  provider = aws.west\n  size     = var.size\n  \
                tags     = { Net = aws_vpc.net.id, From = path.module }\n}\n\nmodule \"leaf\" {\n  source = \"./leaf\"\n}\n\n\
                output \"id\" {\n  value = aws_ebs_volume.data.id\n}\n";
    let tree = module(&[("main.tf", text), ("leaf/main.tf", "")]);
    tree.run("move aws_ebs_volume.data module.leaf --to modules/disk").ends(0, &["terraform init"]);
    let main = tree.read("main.tf");
    let call = "module \"disk\" {\n  source = \"./modules/disk\"\n\n  providers = {\n    aws.west = aws.west\n  }\n\n  \
                net_id      = aws_vpc.net.id\n  parent_path = path.module\n  size        = var.size\n}\n";
    assert!(main.contains(call) && main.contains("to   = module.disk.module.leaf\n"), "{main}");
    assert!(main.ends_with("  value = module.disk.data_id\n}\n"), "{main}");
    let child = tree.read("modules/disk/main.tf");
    assert!(
        child.starts_with("# The disk.\n") && child.contains("{ Net = var.net_id, From = var.parent_path }"),
        "{child}"
    );
    assert!(child.contains("source = \"../../leaf\""), "{child}");
    let variables = tree.read("modules/disk/variables.tf");
    assert!(variables.starts_with("variable \"net_id\" {\n  type = string\n}\n"), "{variables}");
    assert!(variables.ends_with("variable \"size\" {\n  type      = number\n  sensitive = true\n}\n"), "{variables}");
    assert_eq!(tree.read("modules/disk/outputs.tf"), "output \"data_id\" {\n  value = aws_ebs_volume.data.id\n}\n");
    assert!(tree.read("modules/disk/versions.tf").contains("configuration_aliases = [aws.west]"));
}

#[test]
fn a_new_module_is_refused_where_it_would_be_in_a_cycle_or_a_loop_would_capture_its_name() {
    let chain = format!(
        "{WEB}locals {{\n  id = terraform_data.web.id\n}}\nresource \"terraform_data\" \"last\" {{\n  input = [for var in [] : local.id]\n}}\n"
    );
    let tree = module(&[("main.tf", &chain)]);
    let cycle = "`terraform_data.last` reads `local.id` reads `terraform_data.web`";
    tree.run("move terraform_data.web terraform_data.last --to part").ends(1, &[cycle, "0 changed"]);
    tree.run("move terraform_data.last --to part").ends(1, &["has a variable `var`", "0 changed"]);
}

#[test]
fn remove_names_the_readers_and_warns_of_the_destroy() {
    let reader = "output \"id\" {\n  value = terraform_data.web.id\n}\n";
    let tree = module(&[("main.tf", &format!("# Kept.\n{WEB}")), ("outputs.tf", reader)]);
    tree.run("remove terraform_data.web").ends(1, &["outputs.tf:2", "0 changed"]);
    tree.run("remove output.id").ends(0, &[]);
    tree.run("remove terraform_data.web --dry-run").ends(0, &["will destroy"]);
    tree.run("remove terraform_data.web --keep-resource").ends(0, &[]);
    let removed = "# Kept.\nremoved {\n  from = terraform_data.web\n\n  lifecycle {\n    destroy = false\n  }\n}\n";
    assert_eq!(tree.read("main.tf"), removed);

    let guarded = "resource \"terraform_data\" \"db\" {\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n";
    module(&[("main.tf", guarded)]).run("remove terraform_data.db").ends(1, &["prevent_destroy", "0 changed"]);
}

const COUNTED: &str = "variable \"users\" {\n  default = [\"zoe\", \"amy\"]\n}\n\nresource \"terraform_data\" \"user\" {\n  \
                       count = length(var.users)\n  input = \"${count.index}: ${var.users[count.index]}\"\n}\n";

#[test]
fn for_each_keeps_the_values_and_the_order_of_reads() {
    let reads = "output \"o\" {\n  value      = [terraform_data.user[*].id, terraform_data.user[1].id, length(terraform_data.user)]\n  \
                 depends_on = [terraform_data.user[0]]\n}\n";
    let tree = module(&[("main.tf", COUNTED), ("outputs.tf", reads), ("prod.tfvars", "users = [\"zoe\"]\n")]);
    tree.run("for-each terraform_data.user").ends(0, &[]);
    let main = tree.read("main.tf");
    assert!(
        main.contains("for_each = toset(var.users)\n  input    = \"${index(var.users, each.value)}: ${each.value}\""),
        "{main}"
    );
    assert!(
        main.ends_with("moved {\n  from = terraform_data.user[1]\n  to   = terraform_data.user[\"amy\"]\n}\n"),
        "{main}"
    );
    let outputs = tree.read("outputs.tf");
    let values = "[[for key in var.users : terraform_data.user[key].id], terraform_data.user[var.users[1]].id, length(terraform_data.user)]";
    assert!(outputs.contains(values) && outputs.contains("[terraform_data.user[\"zoe\"]]"), "{outputs}");
}

#[test]
fn for_each_reports_keys_that_are_unknown_repeated_or_not_the_same_everywhere() {
    let refuses =
        |files: &[(&str, &str)], why| module(files).run("for-each terraform_data.user").ends(1, &[why, "0 changed"]);
    refuses(&[("main.tf", &COUNTED.replace("  default = [\"zoe\", \"amy\"]\n", ""))], "does not show");
    refuses(&[("main.tf", COUNTED)], "--var-file");
    refuses(&[("main.tf", COUNTED), ("terraform.tfvars", "users = [\"a\", \"a\"]\n")], "tells each from the others");
    refuses(&[("main.tf", COUNTED), ("env/prod.tfvars", "users = [\"amy\", \"zoe\"]\n")], "env/prod.tfvars:1");
    refuses(&[("main.tf", COUNTED), ("override.tf", "variable \"users\" {\n  sensitive = true\n}\n")], "sensitive");
}

#[test]
fn a_move_to_a_tofu_file_hides_nothing() {
    module(&[("main.tf", WEB)]).run("move terraform_data.web --to web.tofu").ends(1, &["do not both read"]);
    let tree = module(&[("main.tf", "variable \"a\" {}\n"), ("web.tofu", WEB)]);
    tree.run("move terraform_data.web --to main.tofu").ends(1, &["in place of main.tf", "0 changed"]);
    let tree = module(&[("main.tf", "variable \"a\" {}\n"), ("main.tofu", WEB)]);
    tree.run("move terraform_data.web --to web.tofu").ends(0, &[]);
    assert_eq!(tree.read("main.tofu"), "\n");
}

#[test]
fn a_new_module_keeps_an_ephemeral_value_ephemeral() {
    let text = "variable \"token\" {\n  ephemeral = true\n}\nlocals {\n  header = \"Bearer ${var.token}\"\n  \
                line = \"curl ${local.header}\"\n  last = local.line\n}\n";
    let tree = module(&[("main.tf", text)]);
    tree.run("move local.line --to part").ends(0, &[]);
    assert_eq!(tree.read("part/variables.tf"), "variable \"header\" {\n  type      = string\n  ephemeral = true\n}\n");
    assert_eq!(tree.read("part/outputs.tf"), "output \"line\" {\n  value     = local.line\n  ephemeral = true\n}\n");
}

#[test]
fn a_default_configuration_that_is_only_implied_is_not_passed() {
    let text = "provider \"aws\" {\n  alias = \"west\"\n}\nresource \"aws_vpc\" \"a\" {\n  provider = aws.west\n}\nresource \"aws_vpc\" \"b\" {}\n";
    let tree = module(&[("main.tf", text)]);
    tree.run("move aws_vpc.a aws_vpc.b --to part").ends(0, &[]);
    assert!(tree.read("main.tf").contains("providers = {\n    aws.west = aws.west\n  }"));
}

#[test]
fn a_call_whose_module_configures_a_provider_is_not_removed() {
    let tree =
        module(&[("main.tf", "module \"a\" {\n  source = \"./a\"\n}\n"), ("a/main.tf", "provider \"aws\" {}\n")]);
    tree.run("remove module.a --keep-resource").ends(1, &["a/main.tf:1", "0 changed"]);
}

#[test]
fn for_each_converts_no_element_and_follows_types_and_locals() {
    let counted = |declarations: &str, count: &str| {
        let main = format!("{declarations}\nresource \"terraform_data\" \"a\" {{\n  count = {count}\n}}\n");
        module(&[("main.tf", &main), ("terraform.tfvars", "ports = [\"80\"]\n")])
    };
    for (declarations, count, keys) in [
        (
            "locals {\n  all = [{ name = \"a\", size = 1 }, { name = \"b\", spot = true }]\n}",
            "var.on ? length(local.all) : 0",
            "{ for element in local.all : element.name => element if var.on }",
        ),
        (
            "variable \"ports\" {\n  type    = list(number)\n  default = [\"80\"]\n}",
            "length(var.ports)",
            "{ for element in var.ports : element => element }",
        ),
        ("locals {\n  all = [\"a\"]\n  n   = length(local.all)\n}", "local.n", "toset(local.all)"),
    ] {
        let tree = counted(declarations, count);
        tree.run("for-each terraform_data.a").ends(0, &[]);
        assert!(tree.read("main.tf").contains(&format!("for_each = {keys}\n")), "{}", tree.read("main.tf"));
    }
    let import = "import {\n  for_each = [\"a\"]\n  to       = terraform_data.a[each.key]\n  id       = each.value\n}";
    counted(import, "length([\"a\"])").run("for-each terraform_data.a").ends(1, &["in an address", "0 changed"]);
}
