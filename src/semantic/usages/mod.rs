//! Where each declaration is used: in its module, and in callers, tests, variable files and Terragrunt's files.

mod addresses;
mod all;
mod dependencies;
mod generated_code;
mod key_reads;
mod outputs;
mod possible_reads;
mod reading;
mod reads;
mod references;

pub(crate) use addresses::Purpose;
pub(crate) use all::{UsageKind, Usages};
pub(crate) use key_reads::keys_after;
pub(crate) use outputs::{OutputReaders, steps_spelling};
pub(crate) use reads::{Read, Uses};
