//! Runs a generated repository as its team would, and finds what a plan would change.

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use super::modules::{OTHER_ROOT, ROOT};
use super::users::{DEPLOY_SCRIPT, UNIT};
use crate::runner::{Terraform, terragrunt};
use crate::support::Tree;

pub struct Judge<'t> {
    tree: &'t Tree,
    /// Holds the state, which must outlast Terragrunt's copy of the module.
    scratch: TempDir,
}

impl<'t> Judge<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        Self { tree, scratch: TempDir::new().unwrap() }
    }

    pub fn first_apply(&self) -> Result<(), String> {
        self.run(&["apply", "-auto-approve"]).map(drop)
    }

    /// `destroyed` are the resources whose removal was asked for.
    pub fn apply(&self, destroyed: &[String]) -> Result<(), String> {
        check_messages(&self.run(&["apply", "-auto-approve", "-json"])?, destroyed)
    }

    pub fn plan(&self, destroyed: &[String]) -> Result<(), String> {
        check_messages(&self.run(&["plan", "-json"])?, destroyed)?;
        if self.tree.join(&format!("{ROOT}/tests")).exists() {
            Terraform::Modern.run_in(&self.tree.join(ROOT), &["test"])?;
        }
        if self.tree.read(&format!("{OTHER_ROOT}/main.tf")).contains("resource") {
            check_messages(
                &Terraform::Modern.run_in(&self.tree.join(OTHER_ROOT), &["plan", "-json", "-lock=false"])?,
                &[],
            )?;
        }
        Ok(())
    }

    pub fn state_file(&self) -> PathBuf {
        self.scratch.path().join("state")
    }

    /// Saves what `terraform show -json` prints for the next plan.
    pub fn plan_file(&self) -> Result<PathBuf, String> {
        let (saved, shown) = (self.scratch.path().join("plan"), self.scratch.path().join("plan.json"));
        self.run(&["plan", &format!("-out={}", saved.display())])?;
        let json = Terraform::Modern.run_in(&self.tree.join(ROOT), &["show", "-json", &saved.to_string_lossy()])?;
        std::fs::write(&shown, json).unwrap();
        Ok(shown)
    }

    fn run(&self, args: &[&str]) -> Result<String, String> {
        let state = format!("-state={}", self.state_file().display());
        let args = [args, &[&state, "-lock=false"]].concat();
        if self.tree.join(UNIT).exists() {
            return terragrunt(&self.tree.join(UNIT), &args);
        }
        let script = std::fs::read_to_string(self.tree.join(DEPLOY_SCRIPT)).unwrap_or_default();
        let exported = script.lines().filter_map(|line| line.strip_prefix("export ")?.split_once('='));
        let (environment, root): (Vec<_>, _) = (exported.collect(), self.tree.join(ROOT));
        Terraform::Modern.run_with(&root, &["get"], &environment)?;
        Terraform::Modern.run_with(&root, &args, &environment)
    }
}

/// Fails on any change but a new output, moving, forgetting or importing an object, or destroying one of the `destroyed`.
fn check_messages(output: &str, destroyed: &[String]) -> Result<(), String> {
    let messages: Vec<Value> = output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    if !messages.iter().any(|message| message["type"] == "change_summary") {
        return Err(format!("Terraform made no plan: {output}"));
    }
    for message in &messages {
        let change = &message["change"];
        let is_wanted = match change["action"].as_str() {
            _ if message["type"] != "planned_change" => true,
            Some("move" | "remove" | "forget" | "import" | "noop") => true,
            Some("delete") => destroyed.iter().any(|name| change["resource"]["resource_name"] == **name),
            _ => false,
        };
        let mut outputs = message["outputs"].as_object().into_iter().flat_map(|outputs| outputs.values());
        let changes_output =
            outputs.any(|output| output.get("action").is_some_and(|action| action != "noop" && action != "create"));
        if !is_wanted || changes_output {
            return Err(format!("the plan is not empty: {} {}", message["@message"], message["outputs"]));
        }
    }
    Ok(())
}
