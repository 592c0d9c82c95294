//! The command line.

use shared::command_line::CommandLine;

const HELP: &str = "\
Counts or lists the solutions of an exact cover problem in Knuth's text format.

Usage: knuth-dlx [--all] [--limit N] [--threads N] < FILE

  --all        Print each solution, an option a line, with a blank line between solutions
  --limit N    Stop after N solutions
  --threads N  Search on N threads, up to 256 (default 1); --all then prints in any order
  -h, --help   Print this help

The first line names the primary items, then optionally | and the secondary items. Each
later line is an option. A secondary item may have a colour, and options may share it if
all give it the same one. A line that starts with | is a comment.

Example: printf 'a b | x\\na x:red\\nb x:red\\nb x:blue\\n' | knuth-dlx --all
";

const MAX_THREADS: usize = 256;

pub struct Flags {
    pub all: bool,
    pub limit: u128,
    pub threads: usize,
}

impl Flags {
    /// Exits after `--help`, and with status 2 on a bad argument.
    pub fn from_command_line() -> Self {
        let mut line = CommandLine::new(HELP);
        let flags = Self {
            limit: line.number("--limit", 0..=u128::MAX).unwrap_or(u128::MAX),
            threads: line.number("--threads", 1..=MAX_THREADS).unwrap_or(1),
            all: line.flag("--all"),
        };
        line.finish("flag");
        flags
    }
}
