//! The command line.

use shared::command_line::{refuse, CommandLine};

const HELP: &str = "\
Counts, finds or lists the solutions of an exact cover problem in Knuth's text format.

Usage: knuth-dlx [--all | --first | --min-cost | --estimate] [FLAGS] < FILE

With none of these four, it prints the exact number of solutions.

  --all        Print each solution, an option a line, with a blank line between solutions
  --first      Print one solution
  --min-cost   Print the least total cost, and then such a solution
  --estimate   Print the likely size and time of a search that visits every solution
  --limit N    Stop counting or listing after N solutions
  --threads N  Search on N threads, up to 256 (default 1); --all then prints in any order,
               and --first may print another solution
  --seed N     Fix the random choices (default 0)
  -h, --help   Print this help

The first line names the primary items, then optionally | and the secondary items. Each
later line is an option. A secondary item may have a colour, and options may share it if
all give it the same one. A line that starts with | is a comment. An item declared as
3|a must be covered three times, and 0:2|a up to twice. An option with |7 costs 7.

Example: printf 'a b | x\\na x:red\\nb x:red\\nb x:blue\\n' | knuth-dlx --all
";

const MAX_THREADS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Count,
    All,
    First,
    MinCost,
    Estimate,
}

const QUESTIONS: [(&str, Question); 4] = [
    ("--all", Question::All),
    ("--first", Question::First),
    ("--min-cost", Question::MinCost),
    ("--estimate", Question::Estimate),
];

pub struct Flags {
    pub question: Question,
    pub limit: Option<u128>,
    pub threads: usize,
    pub seed: u64,
}

impl Flags {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let limit = line.number("--limit", 0..=u128::MAX);
        let threads = line.number("--threads", 1..=MAX_THREADS).unwrap_or(1);
        let seed = line.number("--seed", 0..=u64::MAX).unwrap_or(0);
        let asked: Vec<_> = QUESTIONS
            .iter()
            .filter(|(name, _)| line.flag(name))
            .collect();
        line.finish("flag");
        let question = match asked[..] {
            [] => Question::Count,
            [&(_, question)] if question == Question::All || limit.is_none() => question,
            [(name, _)] => refuse(format!("--limit does not go with {name}")),
            [(one, _), (other, _), ..] => refuse(format!("{one} does not go with {other}")),
        };
        Self {
            question,
            limit,
            threads,
            seed,
        }
    }
}
