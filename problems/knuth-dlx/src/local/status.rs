//! A line on a terminal that shows how a long search is going.

use shared::cover::Progress;
use std::io::{stderr, Write};
use std::time::{Duration, Instant};

const FIRST_AFTER: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(200);

/// Goes back to the start of the line and clears it.
const CLEAR: &str = "\r\x1b[K";

pub struct Status {
    start: Instant,
    due: Duration,
    shown: bool,
}

impl Status {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            due: FIRST_AFTER,
            shown: false,
        }
    }

    /// Redraws the line, unless it is too soon.
    pub fn show(&mut self, progress: Progress) {
        let elapsed = self.start.elapsed();
        if elapsed >= self.due {
            (self.due, self.shown) = (elapsed + INTERVAL, true);
            draw(&format!(
                "about {:.1}% done: {} solutions, {} nodes, {} s",
                100.0 * progress.fraction,
                progress.solutions,
                progress.nodes,
                elapsed.as_secs(),
            ));
        }
    }

    /// Makes way for other output.
    pub fn erase(&mut self) {
        if std::mem::take(&mut self.shown) {
            draw("");
        }
    }
}

fn draw(text: &str) {
    // A terminal that has gone away must not end the search.
    let _ = stderr().write_all(format!("{CLEAR}{text}").as_bytes());
}
