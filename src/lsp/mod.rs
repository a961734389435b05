//! The language server. It holds the protocol, and calls the operations that the commands call. It writes no file.
//!
//! One thread reads messages, and another answers them in order. Diagnostics are worked out only when no message is
//! waiting, so a burst of keystrokes costs one check.

mod actions;
mod checking;
mod client;
mod diagnostics;
mod documents;
mod failure;
mod fixes;
mod names;
mod operations;
mod positions;
mod repository;
mod server;
mod session;
mod transport;
mod workspace_edit;

pub(crate) use server::{Ending, serve};
