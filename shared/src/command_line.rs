//! A program's flags and its `--help`. Keep their use under `cfg(not(submission))`.

use crate::input::{quote, Refusal};
use crate::output::Output;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

/// The arguments that have not been taken yet. A bad one ends the process with status 2.
///
/// ```no_run
/// use shared::command_line::CommandLine;
///
/// let mut line = CommandLine::new("Usage: count [--all] [--limit N]\n");
/// let limit = line.number("--limit", 1..=1000).unwrap_or(1);
/// let all = line.flag("--all");
/// line.finish("flag");
/// ```
#[derive(Debug)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// Prints `help` and exits, if `-h` or `--help` is among the arguments.
    pub fn new(help: &str) -> Self {
        let words = std::env::args_os().skip(1);
        let mut line = Self(words.map(|word| word.to_string_lossy().into()).collect());
        if line.flag("-h") || line.flag("--help") {
            Output::stdout().bytes(help.as_bytes());
            std::process::exit(0)
        }
        line
    }

    /// Takes `name`, and says whether it was given.
    pub fn flag(&mut self, name: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|word| word != name);
        self.0.len() < before
    }

    /// Takes `name N` or `name=N`. Of several, the last counts.
    pub fn number<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Option<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let mut number = None;
        for value in self.values(name, "a number") {
            number = value.parse().ok().filter(|number| range.contains(number));
            if number.is_none() {
                let (low, high, value) = (range.start(), range.end(), quote(&value));
                refuse(format!(
                    "{name} needs a number from {low} to {high}, not {value}"
                ));
            }
        }
        number
    }

    /// Takes `name VALUE` or `name=VALUE`. Of several, the last counts.
    pub fn value(&mut self, name: &str) -> Option<String> {
        self.values(name, "a value").pop()
    }

    fn values(&mut self, name: &str, what: &str) -> Vec<String> {
        let (mut words, mut values) = (std::mem::take(&mut self.0).into_iter(), Vec::new());
        let missing = || refuse(format!("{name} needs {what}"));
        while let Some(word) = words.next() {
            match word.split_once('=') {
                Some((flag, value)) if flag == name => values.push(value.to_string()),
                None if word == name => values.push(words.next().unwrap_or_else(missing)),
                _ => self.0.push(word),
            }
        }
        values
    }

    /// Refuses any argument that is left. `noun` is what the help calls a flag.
    pub fn finish(self, noun: &str) {
        let Some(word) = self.0.first() else { return };
        refuse(match (word.starts_with('-'), quote(word)) {
            (true, word) => format!("unknown {noun} {word}"),
            (false, word) => format!("unexpected {word}: the input comes on standard input"),
        })
    }
}

/// Refuses the command line, and points to the help.
pub fn refuse(cause: impl Display) -> ! {
    Refusal::new(0, format!("{cause}; see --help")).exit()
}

/// For a program that takes no arguments: answers `--help` with `about`, and refuses the rest.
pub fn no_flags(about: &str) {
    let path = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&path).file_name().unwrap_or_default();
    let help = format!("{about}\n\nUsage: {} < FILE\n", name.to_string_lossy());
    CommandLine::new(&help).finish("flag");
}
