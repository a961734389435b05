use std::path::Path;
use std::sync::Arc;

use super::{Constant, Kinds, Mark, Secrecy};
use crate::module::{Access, CallLink, Caller, File, FileKind, Module, ModuleData, ModuleId, Project};
use crate::schema::Schemas;
use crate::syntax::Expr;
use crate::text::{FileId, Source};

/// A root module, and a module that it can call as `./child`.
fn project(root: &str, child: &str) -> Project {
    let (mut files, mut modules) = (Vec::new(), Vec::new());
    for (id, (folder, text)) in [("/repository", root), ("/repository/child", child)].into_iter().enumerate() {
        let id = FileId(id as u32);
        let source = Source { path: Path::new(folder).join("main.tf"), name: "main.tf".into(), text: text.into() };
        files.push(File::parse(id, Arc::new(source), FileKind::Configuration, Access::Editable).unwrap());
        modules.push(ModuleData::new(folder.into(), Path::new("/repository").into(), vec![id]));
    }
    let call = CallLink { from: ModuleId(0), source: "./child".into(), to: ModuleId(1), caller: Caller::ModuleBlock };
    Project::new(files, modules, vec![call], Schemas::default(), crate::legacy::dialects(2, None))
}

/// Asks about the root module's `local.result`.
fn ask<T>(root: &str, child: &str, question: impl FnOnce(Module<'_>, &Expr<'_>) -> T) -> T {
    let project = project(root, child);
    let module = project.module(ModuleId(0));
    question(module, module.local("result").unwrap())
}

fn constants(root: &str, child: &str) -> Vec<Constant> {
    ask(root, child, |module, expr| module.constants(expr).all.into_iter().map(|possible| possible.value).collect())
}

fn text(value: &str) -> Constant {
    Constant::String(value.into())
}

const PASSES_IT_ON: &str = r#"
variable "given" {}
output "same" { value = var.given }
"#;

#[test]
fn a_null_is_followed_through_a_call_and_a_key() {
    let root = |key: &str| {
        format!(
            r#"
module "child" {{
  source = "./child"
  given  = {{ north = null, south = 1 }}
}}
locals {{ result = module.child.same.{key} }}
"#
        )
    };
    assert!(ask(&root("north"), PASSES_IT_ON, |module, expr| module.may_be_null(expr)));
    assert!(!ask(&root("south"), PASSES_IT_ON, |module, expr| module.may_be_null(expr)));
}

#[test]
fn two_calls_that_feed_one_another_have_the_origins_of_both() {
    let root = r#"
module "first" {
  source = "./child"
  given  = "a"
}
module "second" {
  source = "./child"
  given  = module.first.same
}
locals { result = module.second.same }
"#;
    assert!(ask(root, PASSES_IT_ON, |module, expr| module.may_be(expr, &["\"a\""])));
}

#[test]
fn an_earlier_question_does_not_change_an_answer() {
    let root = r#"
locals {
  a      = var.on ? local.b : null
  b      = var.on ? local.a : 1
  result = local.a
}
"#;
    let project = project(root, "");
    let module = project.module(ModuleId(0));
    for name in ["result", "b", "a"] {
        assert!(module.may_be_null(module.local(name).unwrap()), "{name}");
    }
}

#[test]
fn more_origins_than_a_node_lists_are_all_found() {
    let entries: String = (0..100).map(|number| format!("k{number} = {{ size = {number} }}\n")).collect();
    let root = format!("locals {{\nall = {{\n{entries}}}\nresult = local.all[local.key].size\n}}");
    assert_eq!(ask(&root, "", |module, expr| module.origins(expr).len()), 100);
    let by_key = root.replace("[local.key]", ".k70");
    assert_eq!(ask(&by_key, "", |module, expr| module.origins(expr)[0].expr.text.to_owned()), "70");
}

#[test]
fn a_declared_type_decides_the_kind() {
    let root = |declared: &str| {
        format!("variable \"zones\" {{\n{declared}\ndefault = [\"a\"]\n}}\nlocals {{ result = var.zones }}")
    };
    assert_eq!(ask(&root("type = set(string)"), "", |module, expr| module.kinds(expr)), Kinds::SET);
    assert_eq!(ask(&root(""), "", |module, expr| module.kinds(expr)), Kinds::LIST | Kinds::UNKNOWN);
}

#[test]
fn a_mark_passes_through_functions_until_it_is_removed() {
    let root = |result: &str| {
        format!(
            r#"
variable "token" {{ sensitive = true }}
ephemeral "random_password" "db" {{}}
resource "terraform_data" "login" {{ input = var.token }}
module "remote" {{ source = "acme/remote/aws" }}
locals {{
  header = "Bearer ${{upper(var.token)}}"
  result = {result}
}}
"#
        )
    };
    let secrecy = |result| ask(&root(result), "", |module, expr| module.secrecy(expr, Mark::Sensitive));
    assert_eq!(secrecy("local.header"), Secrecy::Sensitive);
    assert_eq!(secrecy("nonsensitive(local.header)"), Secrecy::Plain);
    assert_eq!(secrecy("terraform_data.login.input"), Secrecy::Sensitive);
    assert_eq!(secrecy("terraform_data.login.id"), Secrecy::Plain);
    assert_eq!(secrecy("module.remote.id"), Secrecy::Unknown);
    let is_ephemeral = |result| ask(&root(result), "", |module, expr| module.is_ephemeral(expr));
    assert!(is_ephemeral("trimspace(ephemeral.random_password.db.result)"));
    assert!(!is_ephemeral("ephemeralasnull(ephemeral.random_password.db.result)"));
}

#[test]
fn a_type_converts_a_constant_and_drops_the_keys_that_it_does_not_name() {
    let child = r#"
variable "given" {
  type = object({ size = string, tier = optional(string, "basic") })
}
output "same" { value = var.given }
"#;
    let root = |result: &str| {
        format!(
            "module \"child\" {{\nsource = \"./child\"\ngiven = {{ size = 3, name = \"a\" }}\n}}\nlocals {{ result = {result} }}"
        )
    };
    assert_eq!(constants(&root("\"${module.child.same.size}-${module.child.same.tier}\""), child), [text("3-basic")]);
    assert_eq!(constants(&root("module.child.same.name"), child), [Constant::Unknown]);
}

#[test]
fn a_sensitive_value_is_no_constant_and_a_root_variable_is_open() {
    let root =
        |flag: &str| format!("variable \"word\" {{\n{flag}\ndefault = \"a\"\n}}\nlocals {{ result = var.word }}");
    assert_eq!(constants(&root("sensitive = true"), ""), [Constant::Unknown]);
    assert_eq!(constants(&root(""), ""), [text("a")]);
    assert!(ask(&root(""), "", |module, expr| module.constants(expr).open_variable.is_some()));
}

#[test]
fn cycles_and_doublings_end_as_unknown() {
    assert_eq!(constants("locals {\na = local.result\nresult = local.a\n}", ""), [Constant::Unknown]);
    let doublings: String = (1..60).map(|n| format!("l{n} = concat(local.l{0}, local.l{0})\n", n - 1)).collect();
    let root = format!("locals {{\nl0 = [1]\n{doublings}result = local.l59\n}}");
    assert_eq!(constants(&root, ""), [Constant::Unknown]);
}
