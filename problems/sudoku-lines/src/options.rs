//! The command line.

use shared::input::{quote, Refusal};
use shared::output::Output;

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
        let words = std::env::args_os().skip(1);
        Self::parse(words.map(|word| word.to_string_lossy().into_owned()))
            .unwrap_or_else(|cause| Refusal::new(0, cause + "; see --help").exit())
    }

    fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let (mut unique, mut count, mut portable) = (false, false, false);
        let (mut limit, mut threads) = (None, 1);
        while let Some(word) = words.next() {
            let (flag, attached) = match word.split_once('=') {
                Some((flag, value)) => (flag, Some(value.to_owned())),
                None => (&word[..], None),
            };
            match (flag, attached) {
                ("--unique", None) => unique = true,
                ("--count", None) => count = true,
                ("--portable", None) => portable = true,
                ("--limit", value) => limit = Some(number(flag, value.or_else(|| words.next()))?),
                ("--threads", value) => threads = number(flag, value.or_else(|| words.next()))?,
                ("--help" | "-h", None) => {
                    Output::stdout().bytes(HELP.as_bytes());
                    std::process::exit(0)
                }
                _ if word.starts_with('-') => {
                    return Err(format!("unknown option {}", quote(&word)))
                }
                _ => {
                    return Err(format!(
                        "unexpected {}: puzzles come on standard input",
                        quote(&word)
                    ))
                }
            }
        }
        let question = match (unique, count, limit) {
            (true, true, _) => return Err("--unique and --count cannot be combined".into()),
            (_, false, Some(_)) => return Err("--limit needs --count".into()),
            (_, true, limit) => Question::Count { limit },
            (true, ..) => Question::Unique,
            _ => Question::Solve,
        };
        Ok(Self {
            question,
            threads: threads.min(MOST_THREADS) as usize,
            portable,
        })
    }
}

fn number(flag: &str, value: Option<String>) -> Result<u64, String> {
    let value = value.ok_or_else(|| format!("{flag} needs a number"))?;
    match value.parse() {
        Ok(number) if number > 0 => Ok(number),
        _ => Err(format!(
            "{flag} needs a number from 1 to 2^64 - 1, not {}",
            quote(&value)
        )),
    }
}
