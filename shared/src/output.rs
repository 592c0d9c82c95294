//! Writing answers: buffered, and safe against refusals and closed pipes.
//!
//! The process has one buffer. It is sent when it is full, before the library waits for
//! standard input, before a refusal or a warning, and when an [`Output`] is dropped. So an
//! interactive solution needs no flush of its own.

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::process::exit;
use std::sync::{Mutex, MutexGuard, PoisonError};

const CAPACITY: usize = 1 << 13;

/// Standard output. `write!` and `writeln!` work on it, and return nothing to unwrap.
///
/// If the reading end of the pipe is closed, the process ends quietly with status 0. Any
/// other write error ends it with a message and status 1. `println!` goes around the buffer,
/// so use one or the other.
///
/// ```
/// use shared::output::Output;
///
/// let mut out = Output::stdout();
/// writeln!(out, "{} solutions", 92);
/// out.bytes(b"done\n");
/// ```
#[derive(Debug)]
pub struct Output {
    /// Text is formatted here, outside the lock, since a `Display` may itself read or refuse.
    scratch: String,
}

impl Output {
    /// A handle to the process's buffer.
    pub fn stdout() -> Self {
        let scratch = String::new();
        Self { scratch }
    }

    /// Writes raw bytes. Each call takes a lock, so pass many answers at once where
    /// nanoseconds count; a large slice is sent without a copy.
    pub fn bytes(&mut self, bytes: &[u8]) {
        append(bytes);
    }

    /// What `write!` and `writeln!` call. Invalid UTF-8 from the input goes out as it came in.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.scratch.clear();
        fmt::write(&mut self.scratch, arguments).expect("a Display implementation failed");
        match self.scratch.is_ascii() {
            true => append(self.scratch.as_bytes()),
            false => append(&crate::invalid_utf8::to_bytes(&self.scratch)),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        flush();
    }
}

/// Prints each answer, as a line, when it comes. In a submission this is plain `println!`.
pub fn print_each(answers: impl Iterator<Item = impl fmt::Display>) {
    if cfg!(submission) {
        answers.for_each(|answer| println!("{answer}"))
    } else {
        let mut out = Output::stdout();
        answers.for_each(|answer| writeln!(out, "{answer}"))
    }
}

/// Sends what has been written so far. Call it before `std::process::exit`.
pub fn flush() {
    let mut buffer = buffer();
    send(&buffer);
    buffer.clear();
}

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    BUFFER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn append(bytes: &[u8]) {
    let mut buffer = buffer();
    if buffer.len() + bytes.len() > CAPACITY {
        send(&buffer);
        buffer.clear();
    }
    if bytes.len() > CAPACITY {
        send(bytes);
    } else {
        buffer.extend_from_slice(bytes);
    }
}

fn send(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => exit(0),
        Err(error) => {
            let _ = writeln!(io::stderr(), "cannot write the output: {error}");
            exit(1)
        }
    }
}
