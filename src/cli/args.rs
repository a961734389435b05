//! The arguments and flags that commands share. Every name here is a promise to users' scripts.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::verify::Verifier;
use crate::codemod::Setting;
use crate::module::WrittenFor;
use crate::refactor::NewValue;
use crate::refactor::{Address, Release};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Human,
    Full,
    Json,
    Sarif,
    Github,
    Markdown,
}

impl Format {
    pub fn is_for_a_terminal(self) -> bool {
        matches!(self, Self::Human | Self::Full)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum StatusFormat {
    Human,
    Json,
    Markdown,
}

#[derive(Args)]
pub(super) struct RunArgs {
    /// Files or folders, or `-` for standard input. If you name a file, only that file is edited
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Codemods or presets to run [default: `codemods` in .tfmod.hcl]
    #[arg(long = "codemod", value_delimiter = ',', value_name = "NAME")]
    pub codemods: Vec<String>,

    /// The versions that the code was written for, such as `0.11` or `0.11,aws=2.70` [default: inferred for each module]
    #[arg(long, value_name = "VERSIONS")]
    pub from: Vec<WrittenFor>,

    /// Set an option of a codemod
    #[arg(long = "set", value_name = "NAME.KEY=VALUE")]
    pub settings: Vec<Setting>,

    /// The output of `terraform providers schema -json`, for providers that tfmod does not know
    #[arg(long = "schema", value_name = "FILE")]
    pub schemas: Vec<PathBuf>,

    /// Skip the files that match this .gitignore pattern
    #[arg(long = "exclude", value_name = "GLOB")]
    pub excludes: Vec<String>,

    /// Also rewrite the files that git ignores
    #[arg(long)]
    pub no_ignore: bool,

    /// What to print on standard output
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,

    /// The path of the file whose text is on standard input
    #[arg(long, value_name = "FILE")]
    pub stdin_filename: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Writing {
    /// Write nothing, and print a unified diff
    #[arg(long)]
    pub dry_run: bool,
    /// Run this shell command in each changed module, and undo the edits where it fails
    #[arg(long, value_name = "COMMAND", conflicts_with = "dry_run")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    verify: Option<String>,
    /// The time limit of the --verify command in each module
    #[arg(long, value_name = "SECONDS", default_value = "300", requires = "verify")]
    verify_timeout: NonZeroU64,
}

impl Writing {
    pub fn verifier(self) -> Option<Verifier> {
        let time_limit = std::time::Duration::from_secs(self.verify_timeout.get());
        self.verify.map(|command| Verifier { command, time_limit })
    }
}

// The flags of every command that edits files, other than `apply`.
#[derive(Args)]
pub(super) struct WriteArgs {
    #[command(flatten)]
    pub writing: Writing,
    /// Also search and rewrite the files that git ignores
    #[arg(long)]
    pub no_ignore: bool,
    /// What to print on standard output
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,
}

#[derive(Args)]
pub(super) struct ModuleArgs {
    /// The folder of the module to act on
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub module: PathBuf,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub(super) struct BumpArgs {
    /// The address of a registry module or of a git repository. `//FOLDER` limits the bump to that folder
    pub source: String,
    /// Such as 3.2.0 or v1.8.0, or the whole hash of a commit
    #[arg(id = "release", value_name = "VERSION", value_parser = Release::or_commit)]
    pub version: Release,
    /// Files or folders. A file of any name is read as HCL
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// SOURCE is a provider, such as hashicorp/aws
    #[arg(long)]
    pub provider: bool,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub(super) struct GetArgs {
    /// Such as local.sites.north.size or 'aws_instance.*.ami'
    pub address: Address,
    /// Files or folders. A file of any name is read as HCL
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// What to print on standard output
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,
}

#[derive(Args)]
pub(super) struct SetArgs {
    /// Such as local.sites.north.size or 'aws_instance.*.monitoring'
    pub address: Address,
    /// An expression. A string needs its double quotes: '"large"'
    #[arg(allow_negative_numbers = true)]
    pub value: NewValue,
    /// Files or folders. A file of any name is read as HCL
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub write: WriteArgs,
}

#[derive(Args)]
pub(super) struct FindArgs {
    /// An expression with placeholders, such as 'lookup($MAP, $KEY)'
    pub pattern: String,
    /// Files or folders. A file of any name is read as HCL
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// What to print on standard output
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,
}

#[derive(Args)]
pub(super) struct RewriteArgs {
    /// An expression with placeholders, such as 'lookup($MAP, $KEY)'
    pub pattern: String,
    /// The new expression, such as '$MAP[$KEY]'
    pub replacement: String,
    /// Files or folders. A file of any name is read as HCL
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub write: WriteArgs,
}
