//! The judge's end of the line to a supervisor.

use super::measures::{Interaction, Limits, Outcome};
use super::program::Program;
use super::request::{Job, Request};
use super::{cleanup, disk, supervisor, sys};
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use tempfile::TempDir;

/// Runs one program at a time. Use a runner per thread.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
    /// Set once a program has opened its standard output again.
    needs_pipe: bool,
}

impl Runner {
    pub fn start() -> Result<Self> {
        let scratch = cleanup::scratch_folder()?;
        let mut command = Command::new(sys::own_executable()?);
        Program::clean_environment(&mut command);
        // In a group of its own it outlives a Ctrl-C, and can tidy up.
        command
            .arg0("judge")
            .arg(supervisor::ARGUMENT)
            .process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut supervisor = cleanup::spawn(&mut command).context("cannot start a supervisor")?;
        let replies = BufReader::new(supervisor.stdout.take().expect("it was piped"));
        Ok(Self {
            supervisor,
            replies,
            scratch,
            needs_pipe: false,
        })
    }

    /// A path in a private folder that lives as long as this runner.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `program` from the file `input` to the file `output`, which it replaces.
    pub fn run(
        &mut self,
        program: &Program,
        limits: &Limits,
        input: &Path,
        output: &Path,
    ) -> Result<Outcome> {
        let request = Request::Run {
            job: Job(program.placed(&self.scratch("empty"))?, *limits),
            input: input.into(),
            output: output.into(),
            needs_pipe: self.needs_pipe || !program.can_start_again() || !input.is_file(),
        };
        // Truncating instead would make ext4 write the file to disk when it is closed.
        let _ = fs::remove_file(output);
        // What filled the disk must not fail the next run too.
        let outcome: Option<Outcome> = self
            .ask(&request)
            .inspect_err(|_| drop(fs::remove_file(output)))?;
        self.needs_pipe |= outcome.is_none();
        outcome.map_or_else(|| self.run(program, limits, input, output), Ok)
    }

    /// Runs two programs with their standard streams crossed. An exit status of the
    /// interactor other than `accepted` ends the solution.
    pub fn interact(
        &mut self,
        solution: &Program,
        limits: &Limits,
        interactor: &Program,
        accepted: i32,
    ) -> Result<Interaction> {
        let tool_limits = limits.for_tools();
        // The solution must be able to wait for as long as the interactor may sleep.
        let idle = limits.idle.max(tool_limits.idle);
        self.ask(&Request::Interact {
            solution: Job(
                solution.placed(&self.scratch("empty"))?,
                Limits { idle, ..*limits },
            ),
            interactor: Job(interactor.clone(), tool_limits),
            accepted,
        })
    }

    /// Fails if the disk was full at any time during the run, since that spoils its result.
    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        // Another runner may fill the disk and free it in between, but it notes that first.
        static FULL_DISKS: Mutex<(u64, String)> = Mutex::new((0, String::new()));
        let seen = || FULL_DISKS.lock().unwrap_or_else(PoisonError::into_inner);
        let before = seen().0;
        disk::check_room(self.scratch.path())?;
        let reply = self.exchange(request);
        let room = disk::check_room(self.scratch.path());
        let mut seen = seen();
        if let Err(error) = room {
            *seen = (seen.0 + 1, error.to_string());
        }
        ensure!(seen.0 == before, "{}", seen.1);
        reply
    }

    fn exchange<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let line = serde_json::to_string(request)? + "\n";
        let requests = self.supervisor.stdin.as_mut().expect("it was piped");
        let mut reply = String::new();
        let sent = requests.write_all(line.as_bytes());
        if sent.is_err() || self.replies.read_line(&mut reply)? == 0 {
            cleanup::wait_if_interrupted();
            return Err(anyhow!("the judge's supervisor process ended unexpectedly"));
        }
        serde_json::from_str::<Result<T, String>>(&reply)?.map_err(|cause| anyhow!(cause))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its standard input, which is its cue to leave.
        cleanup::wait_for(&mut self.supervisor);
    }
}
