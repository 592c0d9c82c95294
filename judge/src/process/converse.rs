//! Running a program that a person talks to.

use super::measures::{End, Limits};
use super::program::Program;
use super::{cleanup, sys};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

const LONGEST_LINE: u64 = 64 << 10;

/// The program reads this process's standard input, and `show` gets each line of its output. That
/// comes through a pipe, as on a site, so a missing flush shows. Of `limits`, only the stack counts.
pub fn converse(program: &Program, limits: &Limits, show: fn(&[u8])) -> Result<End> {
    let folder = cleanup::scratch_folder()?;
    let mut command = program.placed(folder.path())?.command();
    sys::set_limits(command.stdout(Stdio::piped()), limits);
    let mut child = cleanup::spawn(&mut command).context("cannot run the solution")?;
    let mut output = BufReader::new(child.stdout.take().expect("it was piped"));
    let mut line = Vec::new();
    while output
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)?
        > 0
    {
        show(&line);
        line.clear();
    }
    let status = child.wait()?;
    cleanup::wait_for(&mut child);
    Ok(status
        .code()
        .map_or(End::Signalled(status.signal().unwrap_or(0)), End::Exited))
}
