//! The supervisor's one way to wait.

use super::sys::{self, Interest};
use anyhow::{Result, ensure};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGIO, SIGTERM};
use signal_hook::low_level::pipe;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

/// A program can touch about 10 MiB of new memory in this time.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(5);

pub struct Events {
    child_ended: UnixStream,
    told_to_end: UnixStream,
    next_sample: Instant,
    dismissed: bool,
}

impl Events {
    pub fn new() -> Result<Self> {
        let readable_on = |signals: &[i32]| -> Result<UnixStream> {
            let (reader, writer) = UnixStream::pair()?;
            reader.set_nonblocking(true)?;
            for &signal in signals {
                pipe::register(signal, writer.try_clone()?)?;
            }
            Ok(reader)
        };
        Ok(Self {
            // A broken lease sends SIGIO, and ends a child too.
            child_ended: readable_on(&[SIGCHLD, SIGIO])?,
            told_to_end: readable_on(&sys::heeded(&[SIGINT, SIGTERM, SIGHUP]))?,
            next_sample: Instant::now(),
            dismissed: false,
        })
    }

    /// Whether the judge has gone away, or has told the supervisor to end, during a run.
    pub fn dismissed(&self) -> bool {
        self.dismissed
    }

    /// Waits until standard input is readable, and returns false if told to end instead.
    pub fn wait_for_request(&mut self) -> Result<bool> {
        let mut interests = [
            Interest::read(&self.told_to_end),
            Interest::read(&io::stdin()),
        ];
        while !interests.iter().any(Interest::is_ready) {
            sys::poll(&mut interests, None)?;
        }
        self.next_sample = Instant::now() + SAMPLE_INTERVAL;
        Ok(!interests[0].is_ready())
    }

    /// Waits for one of `others`, a child's end or the next sample, and returns whether a
    /// sample is due. Fails if the supervisor is [dismissed](Self::dismissed).
    pub fn wait(&mut self, others: impl IntoIterator<Item = Interest>) -> Result<bool> {
        let mut interests = vec![
            Interest::read(&self.child_ended),
            Interest::read(&self.told_to_end),
            // The judge sends nothing during a run, so this is ready only once it has gone.
            Interest::read(&io::stdin()),
        ];
        interests.extend(others);
        let timeout = self.next_sample.saturating_duration_since(Instant::now());
        sys::poll(&mut interests, Some(timeout))?;

        self.dismissed = interests[1].is_ready() || interests[2].is_ready();
        ensure!(!self.dismissed, "the run was interrupted");
        if interests[0].is_ready() {
            let _ = self.child_ended.read(&mut [0; 64]);
        }
        let now = Instant::now();
        let sample_is_due = now >= self.next_sample;
        if sample_is_due {
            self.next_sample = now + SAMPLE_INTERVAL;
        }
        Ok(sample_is_due)
    }
}
