//! What a run may use, and what it used.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// Milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn mebibytes(kib: u64) -> f64 {
    kib as f64 / 1024.0
}

/// What one run may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// How long a run may go on past `cpu`, so that a near miss shows how long it needed.
    pub grace: Duration,
    /// Wall time spent neither running nor waiting for a processor.
    pub idle: Duration,
    /// Resident memory. The stack may take all of it.
    pub memory_bytes: u64,
    /// Whether memory that is reserved and never touched counts too.
    pub counts_reserved: bool,
    /// A limit of its own for the stack.
    pub stack_bytes: Option<u64>,
    pub output_bytes: u64,
}

impl Limits {
    pub fn for_solution(cpu: Duration, memory_bytes: u64, output_bytes: u64) -> Self {
        Self {
            cpu,
            grace: cpu / 2 + Duration::from_millis(500),
            idle: cpu + Duration::from_secs(2),
            memory_bytes,
            counts_reserved: false,
            stack_bytes: None,
            output_bytes,
        }
    }

    /// The generous limits of a checker, an interactor or a generator that works beside a
    /// solution with these limits.
    pub fn for_tools(&self) -> Self {
        Self {
            cpu: (self.cpu * 2).max(Duration::from_secs(10)),
            grace: Duration::ZERO,
            idle: Duration::from_secs(5),
            memory_bytes: self.memory_bytes.max(2048 * MIB),
            counts_reserved: false,
            stack_bytes: None,
            output_bytes: self.output_bytes.max(256 * MIB),
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Stopped(Stop),
}

/// Why the supervisor stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Idle,
    Memory,
    Output,
    /// The other side of an exchange had already settled the verdict.
    Moot,
}

/// The measurements of one run, its child processes included.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_bytes: u64,
    /// The largest main stack that was seen, or 0 where the system does not tell.
    pub stack_bytes: u64,
    pub output_bytes: u64,
    /// The start and the end of standard error, not yet made printable.
    pub stderr: String,
}

/// The measurements of a solution and its interactor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Interaction {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// The interactor ended before it could learn that the solution had.
    pub interactor_ended_first: bool,
    /// The start and the end of the exchange. `> ` marks the solution's lines and `< ` the
    /// interactor's. Not yet made printable.
    pub transcript: String,
}
