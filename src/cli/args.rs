//! The command line. Every name here is a promise to users' scripts.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::verify::Verifier;
use crate::codemod::Setting;
use crate::module::WrittenFor;
use crate::refactor::values::NewValue;
use crate::refactor::{Address, Release};

/// Codemods for Terraform and OpenTofu that keep the meaning, or say so.
#[derive(Parser)]
#[command(name = "tfmod", version, after_help = "Exit codes: 0 done; 1 manual steps remain; 2 an error.")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Also load the codemods in this folder
    #[arg(long = "codemod-dir", global = true, value_name = "DIR")]
    pub codemod_dirs: Vec<PathBuf>,

    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Show a repository's versions, and which codemods would help. Writes nothing
    Status {
        /// Files or folders
        #[arg(default_value = ".", value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// What to print on standard output
        #[arg(long, value_enum, default_value = "human")]
        format: StatusFormat,
    },
    /// Rewrite files with codemods
    #[command(mut_arg("verify", |verify| verify.conflicts_with("stdin_filename")))]
    Apply {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        writing: Writing,
    },
    /// Show findings with source excerpts, and write nothing
    Check {
        #[command(flatten)]
        run: RunArgs,
    },
    /// Rename a declaration and every use of it
    Rename(super::rename::RenameArgs),
    /// Move blocks to another file, module or state
    Move(super::move_to::MoveArgs),
    /// Remove a declaration that nothing uses
    Remove(super::remove::RemoveArgs),
    /// Turn a value into a variable or a local value
    Extract(super::extract::ExtractArgs),
    /// Pass a variable or an output through every caller
    Expose(super::expose::ExposeArgs),
    /// Make a resource or a call optional, or always there again
    Toggle(super::toggle::ToggleArgs),
    /// Turn `count` over a list into `for_each`
    ForEach(super::for_each::ForEachArgs),
    /// Write `moved` blocks for what a plan destroys and creates again
    InferMoves(super::infer_moves::InferMovesArgs),
    /// Remove the `moved`, `import` and `removed` blocks that are done
    Prune(super::prune::PruneArgs),
    /// Raise the version of a remote module or of a provider, wherever it is used
    Bump(BumpArgs),
    /// Move the calls of a remote module to a later release, and keep the plan. Runs git, terraform or tofu
    UpgradeModule(super::upgrade_module::UpgradeModuleArgs),
    /// List what a module's changes would break for its callers. Runs git
    Breaking(super::breaking::BreakingArgs),
    /// Print the values at an address
    Get(GetArgs),
    /// Set the values at an address
    Set(SetArgs),
    /// List the expressions that match a pattern
    Find(FindArgs),
    /// Replace the expressions that match a pattern
    Rewrite(RewriteArgs),
    /// List the codemods and presets
    List {
        /// Also list the codemods that presets are made of
        #[arg(long)]
        all: bool,
    },
    /// Run the cases of codemods
    Test {
        /// One codemod, or a folder of them [default: the repository's `codemods`]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,

        /// Save the results as the expected ones
        #[arg(long)]
        update: bool,
    },
    /// Show what a codemod does and why, with its options and an example
    Explain {
        /// A codemod or a preset
        name: String,
    },
    /// Run the language server, for an editor
    Lsp,
    /// Print a script that completes tfmod's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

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
