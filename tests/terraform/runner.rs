//! Runs the real Terraform, offline.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, Tree};

pub type Outputs = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug)]
pub enum Terraform {
    Legacy,
    Modern,
}

fn tools() -> PathBuf {
    std::env::var_os("TFMOD_TOOLS")
        .map_or_else(|| std::env::home_dir().unwrap().join(".cache/tfmod-tools"), PathBuf::from)
}

impl Terraform {
    /// Runs one command in a folder, and returns what it printed.
    pub fn run_in(self, folder: &Path, args: &[&str]) -> Result<String, String> {
        self.run_with(folder, args, &[])
    }

    pub fn run_with(self, folder: &Path, args: &[&str], environment: &[(&str, &str)]) -> Result<String, String> {
        let mut command = Command::new(self.program());
        self.run(command.args(args).current_dir(folder), environment)
    }

    fn program(self) -> PathBuf {
        tools().join(if matches!(self, Self::Legacy) { "legacy/bin/terraform" } else { "modern/bin/terraform" })
    }

    fn run(self, command: &mut Command, environment: &[(&str, &str)]) -> Result<String, String> {
        let home = TempDir::new().unwrap();
        let settings = if matches!(self, Self::Legacy) { "legacy.tfrc" } else { "modern.tfrc" };
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).envs(environment.iter().copied());
        command
            .env("HOME", if matches!(self, Self::Legacy) { tools().join("legacy-home") } else { home.path().into() });
        command.env("TF_CLI_CONFIG_FILE", tools().join(settings)).envs([
            ("CHECKPOINT_DISABLE", "1"),
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("TF_SKIP_PROVIDER_VERIFY", "1"),
            ("TF_CLI_ARGS", "-no-color"),
            ("TF_INPUT", "0"),
        ]);
        let ran = Ran::from(command.output().expect("run scripts/install-terraform first"));
        if ran.code == 0 {
            Ok(ran.stdout)
        } else {
            let errors: String = ran.stdout.lines().filter(|line| line.contains("\"@level\":\"error\"")).collect();
            Err(format!("{self:?} {:?}: {}{errors}", Vec::from_iter(command.get_args()), ran.stderr.trim()))
        }
    }

    /// Applies a copy of the tree.
    pub fn outputs(self, tree: &Tree) -> Result<Outputs, String> {
        let copy = Tree::copy_of(tree.path());
        let run = |args: &[&str]| self.run_in(copy.path(), args);
        run(&["get"])?;
        run(&["apply", "-auto-approve"])?;
        let outputs: Outputs = serde_json::from_str(&run(&["output", "-json"])?).unwrap();
        Ok(outputs.into_iter().map(|(name, output)| (name, output["value"].clone())).collect())
    }
}

/// Has Terragrunt run one command of Terraform's for a unit, on a fresh copy of its module.
#[cfg(unix)]
pub fn terragrunt(unit: &Path, args: &[&str]) -> Result<String, String> {
    let copies = TempDir::new().unwrap();
    let mut command = Command::new(tools().join("terragrunt/bin/terragrunt"));
    command.args(["run", "--non-interactive", "--tf-forward-stdout", "--log-level=error"]).current_dir(unit);
    command.arg("--tf-path").arg(Terraform::Modern.program()).arg("--download-dir").arg(copies.path());
    Terraform::Modern.run(command.arg("--").args(args), &[])
}

pub fn differences(before: &Outputs, after: &Outputs) -> Vec<String> {
    let differs = |(name, old): (&String, &Value)| {
        let new = after.get(name).unwrap_or(&Value::Null);
        (!is_same(old, new)).then(|| format!("{name}: {old} became {new}"))
    };
    before.iter().filter_map(differs).collect()
}

/// 0.11 knew only strings, so a number or a bool equals the string that 0.11 had for it.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(old), Value::Object(new)) => {
            old.keys().eq(new.keys()) && old.values().zip(new.values()).all(|(a, b)| is_same(a, b))
        }
        (Value::String(old), Value::Bool(new)) => *old == new.to_string() || *old == u8::from(*new).to_string(),
        (Value::String(old), Value::Number(new)) => old.parse().ok() == new.as_f64(),
        _ => old == new,
    }
}
