//! The command line.

use shared::input::quote;

pub const HELP: &str = "\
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

const MAX_THREADS: u128 = 256;

pub struct Flags {
    pub help: bool,
    pub all: bool,
    pub limit: u128,
    pub threads: usize,
}

impl Flags {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut flags = Self {
            help: false,
            all: false,
            limit: u128::MAX,
            threads: 1,
        };
        while let Some(word) = words.next() {
            let attached = word.split_once('=');
            let name = attached.map_or(&word[..], |(name, _)| name);
            let mut number = || {
                let value = attached.map(|(_, value)| value.to_string());
                let value = value.or_else(|| words.next());
                let value = value.ok_or_else(|| format!("{name} needs a number"))?;
                let number = value.parse::<u128>();
                number.map_err(|_| format!("{name} needs a number, not {}", quote(&value)))
            };
            match name {
                "-h" | "--help" => flags.help = true,
                "--all" if attached.is_none() => flags.all = true,
                "--limit" => flags.limit = number()?,
                "--threads" => match number()? {
                    threads @ 1..=MAX_THREADS => flags.threads = threads as usize,
                    _ => return Err(format!("--threads must be from 1 to {MAX_THREADS}")),
                },
                _ if word.starts_with('-') => return Err(format!("unknown flag {}", quote(&word))),
                _ => {
                    let word = quote(&word);
                    return Err(format!(
                        "unexpected {word}; the input comes on standard input"
                    ));
                }
            }
        }
        Ok(flags)
    }
}
