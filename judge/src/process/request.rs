//! What a runner asks of its supervisor.

use super::measures::Limits;
use super::program::Program;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;

#[derive(Serialize, Deserialize)]
pub struct Job(pub Program, pub Limits);

/// Paths travel as `OsString`, which unlike `PathBuf` serialises any bytes.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Run {
        job: Job,
        input: OsString,
        output: OsString,
        needs_pipe: bool,
    },
    Interact {
        solution: Job,
        interactor: Job,
        accepted: i32,
    },
}
