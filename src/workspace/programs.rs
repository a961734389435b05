//! Runs the user's `git`, `terraform` or `tofu`. Each argument goes to the program as it is, through no shell.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(2);
/// How much of a program's error output is kept for a message.
const MAX_MESSAGE_CHARACTERS: usize = 1500;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgramError {
    #[error("`{0}` is not installed, or is not on the PATH")]
    Missing(String),
    #[error("`{0}` was stopped after {1} s; `--fetch-timeout` sets that limit")]
    TimedOut(String, u64),
    #[error("interrupted")]
    Interrupted,
    #[error("{0}")]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy)]
pub(crate) struct Limits<'l> {
    pub time: Duration,
    pub is_interrupted: &'l (dyn Fn() -> bool + Sync),
}

pub(super) struct Finished {
    pub has_succeeded: bool,
    pub output: String,
    pub errors: String,
}

pub(super) fn run(command: &mut Command, limits: Limits<'_>) -> Result<Finished, ProgramError> {
    let name = command.get_program().to_string_lossy().into_owned();
    // A pipe would stay open for as long as anything lives that the program has started.
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let mut child = match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(ProgramError::Missing(name)),
        spawned => spawned?,
    };
    let start = Instant::now();
    let status = loop {
        let status = child.try_wait()?;
        if (limits.is_interrupted)() || (status.is_none() && start.elapsed() > limits.time) {
            child.kill().and_then(|()| child.wait())?;
            let timed_out = ProgramError::TimedOut(name, limits.time.as_secs());
            return Err(if (limits.is_interrupted)() { ProgramError::Interrupted } else { timed_out });
        }
        match status {
            Some(status) => break status,
            None => std::thread::sleep(POLL),
        }
    };
    let errors = text_of(errors)?.split_whitespace().collect::<Vec<_>>().join(" ");
    let errors = errors.chars().take(MAX_MESSAGE_CHARACTERS).collect();
    Ok(Finished { has_succeeded: status.success(), output: text_of(output)?, errors })
}

fn text_of(mut file: std::fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string())
}
