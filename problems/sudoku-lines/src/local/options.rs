//! The command line.

use shared::command_line::{refuse, CommandLine};

const HELP: &str = "\
Solves 9x9 Sudoku puzzles, one a line, from standard input.

Usage: sudoku-lines [OPTIONS] < puzzles.txt

  --unique     Print \"Multiple solutions\" where there is more than one
  --count      Print the number of solutions
  --limit N    With --count, stop counting at N
  --threads N  Use N threads, 64 at most; answers keep their order
  --portable   Do not use AVX2
  -h, --help   Print this help

Example: sudoku-lines --count --limit 1000 < puzzles.txt
";

/// More threads would only wait for the one that reads, and each needs memory.
const MOST_THREADS: u64 = 64;

/// What to print for each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Solve,
    Unique,
    Count { limit: Option<u64> },
}

#[derive(Clone, Copy)]
pub struct Options {
    pub question: Question,
    pub threads: usize,
    pub portable: bool,
}

impl Options {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let limit = line.number("--limit", 1..=u64::MAX);
        let threads = line.number("--threads", 1..=u64::MAX).unwrap_or(1);
        let [unique, count, portable] =
            ["--unique", "--count", "--portable"].map(|it| line.flag(it));
        line.finish("option");
        let question = match (unique, count, limit) {
            (true, true, _) => refuse("--unique and --count cannot be combined"),
            (_, false, Some(_)) => refuse("--limit needs --count"),
            (_, true, limit) => Question::Count { limit },
            (true, ..) => Question::Unique,
            _ => Question::Solve,
        };
        Self {
            question,
            threads: threads.min(MOST_THREADS) as usize,
            portable,
        }
    }
}
