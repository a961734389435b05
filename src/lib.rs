//! Codemods for Terraform and OpenTofu that keep the meaning, or say so.
//!
//! The crate's interface is its command line, which [`run`] offers to an embedding program.

mod catalogue;
mod cli;
mod codemod;
mod declarative;
mod engine;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod legacy;
mod lsp;
mod module;
mod refactor;
mod report;
mod rewrite;
mod rules;
mod schema;
mod semantic;
mod syntax;
mod text;
mod upgrade;
mod workspace;

pub use cli::run;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_properties() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(11), failure_persistence: None, cases: 512, ..Config::default() }
}
