//! A line on a terminal that shows how a long search is going.

use super::estimate::duration;
use shared::cover::Progress;
use std::io::{stderr, Write};
use std::time::{Duration, Instant};

const FIRST_AFTER: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(200);

/// Goes back to the start of the line and clears it.
const CLEAR: &str = "\r\x1b[K";

/// If the part done has passed this and then falls to this share of it, a new search has begun.
const RESTART: f64 = 0.5;

/// Rounding hides a part that is smaller than this.
const LEAST_FRACTION: f64 = 1e-15;

pub struct Status {
    start: Instant,
    due: Duration,
    shown: bool,
    /// When the current search began, and the most of it that has been reported done.
    began: Duration,
    furthest: f64,
}

impl Status {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            due: FIRST_AFTER,
            shown: false,
            began: Duration::ZERO,
            furthest: 0.0,
        }
    }

    /// Redraws the line, unless it is too soon.
    pub fn show(&mut self, progress: Progress) {
        let elapsed = self.start.elapsed();
        if self.furthest > RESTART && progress.fraction < RESTART * self.furthest {
            (self.began, self.furthest) = (elapsed, 0.0);
        }
        self.furthest = self.furthest.max(progress.fraction);
        if elapsed >= self.due {
            let done = progress.fraction.max(LEAST_FRACTION);
            let left = (elapsed - self.began).as_secs_f64() * (1.0 - done) / done;
            (self.due, self.shown) = (elapsed + INTERVAL, true);
            draw(&format!(
                "about {:.1}% done: {} solutions, {} nodes, {} s; {} left",
                100.0 * progress.fraction,
                progress.solutions,
                progress.nodes,
                elapsed.as_secs(),
                duration(left),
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
