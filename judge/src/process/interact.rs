//! Running a solution against an interactor.
//!
//! The supervisor relays every byte. That yields the transcript, and it lets the supervisor
//! decide when one side learns of the other's end, so it knows which side failed by itself
//! and which only followed.

use super::child::{Child, Excerpt};
use super::events::Events;
use super::measures::{End, Interaction, Stop};
use super::request::Job;
use super::sys::{self, Interest};
use anyhow::Result;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How long a side that has not ended well is hidden from the other. An interactor that has
/// just sent its rejection needs a moment to exit.
const HOLD: Duration = Duration::from_millis(300);
/// How long it is hidden from an interactor that is not waiting for it, and so may have decided.
const LONGEST_HOLD: Duration = Duration::from_secs(4);
/// An interactor that was waiting for the solution ends at once when its input does.
const WAKING_TIME: Duration = Duration::from_millis(1500);

pub fn run(
    solution: &Job,
    interactor: &Job,
    accepted: i32,
    events: &mut Events,
) -> Result<Interaction> {
    let (mut queries, solution_out, interactor_in) = Channel::new(b"> ")?;
    let (mut replies, interactor_out, solution_in) = Channel::new(b"< ")?;
    let patience = interactor.1.idle;
    let mut interactor = Child::spawn(interactor, interactor_in, interactor_out)?;
    let mut solution = Child::spawn(solution, solution_in, solution_out)?;
    // A silence is shared, so only the solution's clock times it for as long as that runs.
    interactor.allow_idle(Duration::MAX);

    let mut transcript = Transcript::new();
    let (mut interactor_ended_first, mut idle_at_last_message) = (false, Duration::ZERO);
    while solution.is_running() || interactor.is_running() {
        let stderr = [solution.stderr_interest(), interactor.stderr_interest()];
        let channels = [queries.interest(), replies.interest()];
        let sample_is_due = events.wait(stderr.into_iter().chain(channels).flatten())?;

        if solution.is_running() {
            solution.poll()?;
            if let Some(end) = solution.end() {
                let was_silent = end == End::Stopped(Stop::Idle);
                interactor.allow_idle(if was_silent { WAKING_TIME } else { patience });
            }
        }
        if interactor.is_running() {
            interactor.poll()?;
            interactor_ended_first = !queries.told_of_end;
        }
        // A rejection that only follows the end of the solution's output settles nothing yet.
        if interactor_ended_first
            && interactor
                .end()
                .is_some_and(|end| end != End::Exited(accepted))
        {
            solution.stop(Stop::Moot);
        }

        let hold = match solution.end() {
            Some(End::Exited(0)) => None,
            _ if interactor.is_listening || !interactor.is_running() => Some(HOLD),
            _ => Some(LONGEST_HOLD),
        };
        if queries.relay(hold, &mut transcript) {
            solution.note_activity();
            idle_at_last_message = solution.idle;
        }
        if replies.relay(interactor.is_running().then_some(HOLD), &mut transcript) {
            interactor.note_activity();
            // The silence that the interactor has just ended was its own.
            solution.idle = idle_at_last_message;
        }
        if !solution.is_running() {
            queries.source_ended.get_or_insert_with(Instant::now);
        }
        solution.set_output_bytes(queries.total_bytes);
        if sample_is_due {
            let was_stopped = solution.stop_reason().is_some();
            solution.enforce_limits(Some(&interactor));
            // Now, since the solution's end closes the pipes that show who was waiting for whom.
            if !was_stopped && solution.stop_reason() == Some(Stop::Idle) {
                settle_silence(&mut interactor, &replies);
            }
            interactor.enforce_limits(Some(&solution));
        }
    }
    sys::reap_all();
    Ok(Interaction {
        solution: solution.finish(),
        interactor: interactor.finish(),
        interactor_ended_first,
        transcript: transcript.text.text(),
    })
}

/// Deals with the interactor once the solution has been silent for too long.
fn settle_silence(interactor: &mut Child, replies: &Channel) {
    if !replies.pending.is_empty() {
        // The solution has not read the replies, so the interactor cannot even write.
        interactor.stop(Stop::Moot);
    } else if !interactor.is_listening {
        // The solution has waited in vain for an interactor that is not waiting for it.
        interactor.stop(Stop::Idle);
    }
}

/// One direction of the exchange.
struct Channel {
    mark: &'static [u8],
    source: Option<PipeReader>,
    sink: Option<PipeWriter>,
    /// Read but not yet written. Nothing more is read until it is.
    pending: Vec<u8>,
    total_bytes: u64,
    source_ended: Option<Instant>,
    told_of_end: bool,
}

impl Channel {
    /// Also returns the sender's standard output and the receiver's standard input.
    fn new(mark: &'static [u8]) -> io::Result<(Self, Stdio, Stdio)> {
        let ((source, sender), (receiver, sink)) = (io::pipe()?, io::pipe()?);
        sys::set_nonblocking(&source)?;
        sys::set_nonblocking(&sink)?;
        let channel = Self {
            mark,
            source: Some(source),
            sink: Some(sink),
            pending: Vec::new(),
            total_bytes: 0,
            source_ended: None,
            told_of_end: false,
        };
        Ok((channel, sender.into(), receiver.into()))
    }

    fn interest(&self) -> Option<Interest> {
        if self.pending.is_empty() {
            self.source.as_ref().map(Interest::read)
        } else {
            self.sink.as_ref().map(Interest::write)
        }
    }

    /// Moves what can be moved without waiting, and returns whether anything arrived. The
    /// end of the stream is passed on after `hold`, or at once if the sender is done.
    fn relay(&mut self, hold: Option<Duration>, transcript: &mut Transcript) -> bool {
        let mut arrived = false;
        if self.pending.is_empty()
            && let Some(source) = &mut self.source
        {
            if let Ok(0) = source.take(64 << 10).read_to_end(&mut self.pending) {
                self.source = None;
                self.source_ended.get_or_insert_with(Instant::now);
            }
            arrived = !self.pending.is_empty();
            self.total_bytes += self.pending.len() as u64;
            transcript.record(self.mark, &self.pending);
        }
        if !self.pending.is_empty() {
            match self.sink.as_mut().map(|sink| sink.write(&self.pending)) {
                Some(Ok(written)) => drop(self.pending.drain(..written)),
                Some(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {}
                // Dropping the bytes spares the sender a SIGPIPE that is not its fault.
                _ => self.pending.clear(),
            }
        }
        let is_over = |hold: Duration| {
            self.source_ended
                .is_some_and(|since| since.elapsed() > hold)
        };
        if hold.is_none_or(is_over) && !arrived && self.pending.is_empty() {
            self.sink = None;
            self.told_of_end = true;
        }
        arrived
    }
}

struct Transcript {
    text: Excerpt,
    /// The mark of the side whose line is unfinished.
    open_line: Option<&'static [u8]>,
}

impl Transcript {
    fn new() -> Self {
        Self {
            text: Excerpt::new(64 << 10),
            open_line: None,
        }
    }

    fn record(&mut self, mark: &'static [u8], bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.open_line != Some(mark) {
                if self.open_line.is_some() {
                    self.text.push(b"\n");
                }
                self.text.push(mark);
            }
            self.text.push(line);
            self.open_line = (!line.ends_with(b"\n")).then_some(mark);
        }
    }
}
