//! From jobs to the text of their answers.

use super::options::{Options, Question};
use super::Job;
use shared::counters;
use shared::input::warn;
use shared::output::Output;
use shared::sudoku::{nine::Solver, Grid9};
use std::mem::take;

/// Up to this many solutions are visited, which takes less time than setting up a count by bands.
const MAX_VISITED: u64 = 8192;

/// A count with no limit may never end. Once it has passed this many, the user gets the answers so
/// far and a warning.
const LONG_COUNT: u64 = 1_000_000_000;

/// Some answers, and perhaps a warning about a line to print after them.
pub struct Reply {
    text: Vec<u8>,
    warning: Option<(usize, String)>,
}

impl Reply {
    pub fn print(self, out: &mut Output) {
        out.bytes(&self.text);
        if let Some((line, message)) = self.warning {
            warn(line, message);
        }
    }
}

pub struct Answerer {
    options: Options,
    solver: Solver,
}

impl Answerer {
    pub fn new(options: Options) -> Self {
        let solver = if options.portable {
            Solver::portable()
        } else {
            Solver::new()
        };
        Self { options, solver }
    }

    /// Passes the job's output to `reply`, in order.
    pub fn run(&mut self, job: Job, mut reply: impl FnMut(Reply)) {
        let nodes_before = self.solver.nodes();
        match job {
            Job::Answer(puzzles, lines) => self.answer(&puzzles, &lines, reply),
            Job::Generate(count, mut rng) => {
                let mut text = Vec::new();
                for puzzle in self.solver.generate(count, &mut rng) {
                    text.extend(&symbols(&puzzle));
                    text.push(b'\n');
                }
                let warning = None;
                reply(Reply { text, warning });
            }
        }
        counters::report("nodes", self.solver.nodes() - nodes_before);
    }

    fn answer(&mut self, puzzles: &[Grid9], lines: &[usize], mut reply: impl FnMut(Reply)) {
        let question = self.options.question;
        let limit = match question {
            Question::Solve => 1,
            Question::Unique | Question::Minimize => 2,
            Question::Count { limit } => limit.unwrap_or(u64::MAX).min(MAX_VISITED),
        };
        let mut text = Vec::with_capacity(82 * puzzles.len());
        let mut reply = |text: &mut Vec<u8>, warning| {
            let text = take(text);
            reply(Reply { text, warning });
        };
        let minimal = match question {
            Question::Minimize => self.solver.minimize_all(puzzles, self.options.seed),
            _ => Vec::new(),
        };
        let mut minimal = minimal.iter().flatten();
        let outcomes = self.solver.search_all(puzzles, limit);
        for ((puzzle, &line), outcome) in puzzles.iter().zip(lines).zip(outcomes) {
            let mut count = outcome.count();
            if count == 0 {
                if let Some(clash) = puzzle.clash() {
                    reply(&mut text, Some((line, clash.to_string())));
                }
            }
            if let (MAX_VISITED, Question::Count { limit }) = (count, question) {
                let mut may_warn = limit.is_none();
                let watch = |so_far| {
                    if so_far >= LONG_COUNT && take(&mut may_warn) {
                        let message = "solutions and counting; --limit N stops at N";
                        reply(&mut text, Some((line, format!("{so_far} {message}"))));
                    }
                };
                let mut solver = Self::new(self.options).solver;
                count = solver.count_by_bands(puzzle, limit.unwrap_or(u64::MAX), watch);
            }
            match (question, outcome.solution()) {
                (Question::Count { .. }, _) => text.extend(count.to_string().bytes()),
                (_, None) => text.extend(b"No solution"),
                _ if count > 1 => text.extend(b"Multiple solutions"),
                (_, Some(grid)) => text.extend(&symbols(minimal.next().unwrap_or(grid))),
            }
            text.push(b'\n');
        }
        reply(&mut text, None);
    }
}

fn symbols(grid: &Grid9) -> [u8; 81] {
    let mut cells = *grid.cells();
    for cell in &mut cells {
        *cell = if *cell == 0 { b'.' } else { b'0' + *cell };
    }
    cells
}
