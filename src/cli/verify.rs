//! `--verify`: runs the user's command in each changed module, and undoes the edits where it fails.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::interrupt::Interrupt;
use super::progress;
use crate::engine::{ChangeSet, Diagnostic};
use crate::workspace::{self, Plan, Progress, display_name};

/// How much of the end of a command's output is shown.
const OUTPUT_BYTES: u64 = 8 << 10;
const POLL: Duration = Duration::from_millis(10);

pub(super) struct Verifier {
    pub command: String,
    pub time_limit: Duration,
}

enum VerifyFailure {
    Interrupted,
    Failed { reason: String, output: String },
}

impl Verifier {
    pub fn verify(&self, plan: &mut Plan, interrupt: &Interrupt) {
        let (sets, progress) = (&plan.outcome.changes, Progress::default());
        progress.expect(sets.iter().map(|set| set.modules.len()).sum());
        let check = |folder: &Path| {
            let failure = self.run(folder, interrupt).unwrap_or_else(|error| {
                Some(VerifyFailure::Failed { reason: format!("cannot be run ({error})"), output: String::new() })
            });
            progress.advance(1);
            Some(self.diagnostic(failure?, &display_name(folder, &plan.scope.working_folder)))
        };
        // One task for each module, so that no command queues behind a slow one.
        let check_set =
            |set: &ChangeSet| set.modules.par_iter().with_max_len(1).filter_map(|folder| check(folder)).collect();
        let failures: Vec<Vec<Diagnostic>> =
            progress::showing("verifying", &progress, || sets.par_iter().with_max_len(1).map(check_set).collect());
        // Nothing goes back before all have ended, as a command may read the modules around its own.
        let verdict = |(set, failures): (&ChangeSet, Vec<Diagnostic>)| match failures.is_empty() {
            true => Ok(()),
            false => Err([failures, workspace::roll_back(&set.files)].concat()),
        };
        plan.withdraw(sets.par_iter().zip(failures).map(verdict).collect());
    }

    fn run(&self, folder: &Path, interrupt: &Interrupt) -> io::Result<Option<VerifyFailure>> {
        if interrupt.has_come() {
            return Ok(Some(VerifyFailure::Interrupted));
        }
        // A file never fills up, as a pipe does, nor waits for a process that the command left behind.
        let output = tempfile::tempfile()?;
        let mut command = shell(&self.command);
        command.current_dir(folder).stdin(Stdio::null());
        command.stdout(output.try_clone()?).stderr(output.try_clone()?);
        let (mut child, start) = (command.spawn()?, Instant::now());
        let reason = loop {
            match child.try_wait()? {
                Some(status) if status.success() => return Ok(None),
                Some(status) => break format!("failed ({status})"),
                None if interrupt.has_come() || start.elapsed() > self.time_limit => {
                    kill_with_children(&child);
                    child.kill().and_then(|()| child.wait())?;
                    if interrupt.has_come() {
                        return Ok(Some(VerifyFailure::Interrupted));
                    }
                    break format!("was stopped after {} s", self.time_limit.as_secs());
                }
                None => std::thread::sleep(POLL),
            }
        };
        Ok(Some(VerifyFailure::Failed { reason, output: tail(output)? }))
    }

    fn diagnostic(&self, failure: VerifyFailure, module: &str) -> Diagnostic {
        let undone = "Its edits, and those that belong with them, are undone.";
        match failure {
            VerifyFailure::Interrupted => {
                Diagnostic::error(format!("interrupted before `{module}` was verified"), undone)
            }
            VerifyFailure::Failed { reason, output } => {
                let help = if output.is_empty() { undone.to_owned() } else { format!("{undone} It said:\n{output}") };
                Diagnostic::error(format!("`{}` {reason} in {module}", self.command), help)
            }
        }
    }
}

/// The command gets a process group of its own, so that all that it starts can be stopped.
#[cfg(unix)]
fn shell(line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("sh");
    command.arg("-c").arg(line).process_group(0);
    command
}

#[cfg(unix)]
fn kill_with_children(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{line}\""));
    command
}

#[cfg(windows)]
fn kill_with_children(child: &Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}

fn tail(mut output: File) -> io::Result<String> {
    let skipped = output.metadata()?.len().saturating_sub(OUTPUT_BYTES);
    let mut bytes = Vec::new();
    output.seek(SeekFrom::Start(skipped))?;
    output.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    // Terraform colours its errors even when they go to a file.
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string().replace("\r\n", "\n");
    Ok(format!("{}{}", if skipped > 0 { "…" } else { "" }, text.trim()))
}
