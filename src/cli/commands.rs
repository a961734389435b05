//! The commands. Every name here is a promise to users' scripts.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::args::{BumpArgs, FindArgs, GetArgs, RewriteArgs, RunArgs, SetArgs, StatusFormat, Writing};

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
