//! Collecting a program's standard output in a file.
//!
//! The program writes to a pipe. Given the file itself, one that opens `/dev/stdout` would empty it.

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
    limit: u64,
    pub bytes: u64,
    /// Waking a reader costs the writer time, so one that writes little by little is left to
    /// fill the pipe until the next sample.
    is_resting: bool,
}

impl Capture {
    /// Keeps a byte more than `limit` at most. Also returns the program's end of the pipe.
    pub fn new(file: File, limit: u64) -> io::Result<(Self, Stdio)> {
        let (pipe, writer) = io::pipe()?;
        sys::set_nonblocking(&pipe)?;
        let capture = Self {
            pipe: Some(pipe),
            file,
            limit,
            bytes: 0,
            is_resting: false,
        };
        Ok((capture, writer.into()))
    }

    pub fn interest(&self) -> Option<Interest> {
        let is_wanted = !self.is_resting && self.bytes <= self.limit;
        self.pipe.as_ref().filter(|_| is_wanted).map(Interest::read)
    }

    /// Moves what has arrived. One call after the program's end misses nothing.
    pub fn drain(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.pipe else {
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
