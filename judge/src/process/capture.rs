//! Collecting a program's standard output in a file.
//!
//! To hand over the file itself saves a copy, but a program that opens `/dev/stdout` would then
//! empty it. A lease on the file tells of that, and such a program is run again with a pipe.

use super::sys::{self, Interest};
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read};
use std::process::Stdio;

/// What a pipe holds once it has been widened.
const MOST_AT_ONCE: u64 = 1 << 20;
/// To get less than this is to be woken too often.
const WORTH_WAKING: u64 = 16 << 10;

pub struct Capture {
    pipe: Option<PipeReader>,
    file: File,
    /// Whether the program has the file itself.
    is_leased: bool,
    limit: u64,
    pub bytes: u64,
    /// Waking a reader costs the writer time, so one that writes little by little is left to
    /// fill the pipe until the next sample.
    is_resting: bool,
}

impl Capture {
    /// Stops reading a pipe once it is past `limit`. Also returns the program's standard output.
    pub fn new(file: File, limit: u64, needs_pipe: bool) -> io::Result<(Self, Stdio)> {
        let is_leased = !needs_pipe && sys::take_lease(&file);
        let (pipe, stdout) = if is_leased {
            (None, file.try_clone()?.into())
        } else {
            let (pipe, writer) = io::pipe()?;
            sys::set_nonblocking(&pipe)?;
            (Some(pipe), writer.into())
        };
        let capture = Self {
            pipe,
            file,
            is_leased,
            limit,
            bytes: 0,
            is_resting: false,
        };
        Ok((capture, stdout))
    }

    /// Whether the program has tried to open its file again. It waits there until it is ended.
    pub fn is_reopened(&self) -> bool {
        self.is_leased && !sys::has_lease(&self.file)
    }

    pub fn interest(&self) -> Option<Interest> {
        let is_wanted = !self.is_resting && self.bytes <= self.limit;
        self.pipe.as_ref().filter(|_| is_wanted).map(Interest::read)
    }

    /// Moves what has arrived. One call after the program's end misses nothing.
    pub fn drain(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else {
            self.bytes = self.file.metadata()?.len();
            return Ok(());
        };
        let (before, room) = (self.bytes, (self.limit + 1).saturating_sub(self.bytes));
        let wanted = room.min(MOST_AT_ONCE);
        let has_ended = match io::copy(&mut pipe.take(wanted), &mut self.file) {
            Ok(moved) => moved < wanted,
            Err(error) if error.kind() == ErrorKind::WouldBlock => false,
            Err(error) => return Err(error),
        };
        self.bytes = self.file.metadata()?.len();
        self.is_resting = (1..WORTH_WAKING).contains(&(self.bytes - before));
        if has_ended {
            self.pipe = None;
        } else if before == 0 && self.bytes > 0 {
            sys::widen_pipe(pipe);
        }
        Ok(())
    }
}
