//! What the signal that ended a program says about it.

pub use signal_hook::consts::{SIGABRT, SIGSEGV};

use signal_hook::consts::{SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGTRAP, SIGXFSZ};

pub fn describe(signal: i32) -> String {
    let Some(name) = signal_hook::low_level::signal_name(signal) else {
        return format!("killed by signal {signal}");
    };
    let meaning = match signal {
        SIGSEGV | SIGBUS => ": an invalid memory access, or a stack overflow",
        SIGABRT => ": it aborted, as a failed assertion or allocation does",
        SIGFPE => ": an integer division by zero, or one that overflows",
        SIGILL | SIGTRAP => ": an illegal instruction",
        SIGKILL => ", which the judge did not send",
        SIGXFSZ => ": it wrote a file past the output limit",
        _ => "",
    };
    format!("killed by {name}{meaning}")
}
