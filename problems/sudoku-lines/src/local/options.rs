//! The command line.

use shared::command_line::{refuse, CommandLine};
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};

const HELP: &str = "\
Solves 9x9 Sudoku puzzles, one a line, from standard input, or makes new ones.

Usage: sudoku-lines [OPTIONS] < puzzles.txt
       sudoku-lines --generate N [OPTIONS]

  --unique      Print \"Multiple solutions\" where there is more than one
  --count       Print the number of solutions
  --limit N     With --count, stop counting at N
  --minimize    Print each puzzle or full grid without its needless givens
  --generate N  Print N new puzzles, each with one solution and no needless given
  --seed N      With --generate, print the same puzzles every time
                With --minimize, try the givens in another order
  --threads N   Use N threads, 64 at most; answers keep their order
  --portable    Do not use AVX2 or AVX-512
  -h, --help    Print this help

Example: sudoku-lines --count --limit 1000 < puzzles.txt
";

/// More threads would only wait for the one that reads, and each needs memory.
const MOST_THREADS: u64 = 64;

/// What to print for each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Solve,
    Unique,
    Minimize,
    Count { limit: Option<u64> },
}

#[derive(Clone, Copy)]
pub struct Options {
    pub question: Question,
    /// How many puzzles to make, in place of reading any.
    pub generate: Option<u64>,
    pub seed: u64,
    pub threads: usize,
    pub portable: bool,
}

impl Options {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let limit = line.number("--limit", 1..=u64::MAX);
        let threads = line.number("--threads", 1..=u64::MAX).unwrap_or(1);
        let generate = line.number("--generate", 0..=u64::MAX);
        let seed = line.number("--seed", 0..=u64::MAX);
        let portable = line.flag("--portable");
        let questions = [
            ("--unique", Question::Unique),
            ("--count", Question::Count { limit }),
            ("--minimize", Question::Minimize),
        ];
        let mut asked: Vec<_> = questions.into_iter().filter(|it| line.flag(it.0)).collect();
        asked.extend(generate.map(|_| ("--generate", Question::Solve)));
        line.finish("option");

        let question = match asked[..] {
            [] => Question::Solve,
            [(_, question)] => question,
            [(first, _), (second, _), ..] => {
                refuse(format!("{first} and {second} cannot be combined"))
            }
        };
        if limit.is_some() && !matches!(question, Question::Count { .. }) {
            refuse("--limit needs --count");
        }
        if seed.is_some() && generate.is_none() && question != Question::Minimize {
            refuse("--seed needs --generate or --minimize");
        }
        let fresh_seed = generate.map(|_| RandomState::new().build_hasher().finish());
        Self {
            question,
            generate,
            seed: seed.or(fresh_seed).unwrap_or(0),
            threads: threads.min(MOST_THREADS) as usize,
            portable,
        }
    }
}
