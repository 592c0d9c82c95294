//! A checker that speaks testlib's protocol: `checker INPUT OUTPUT ANSWER`.
//!
//! ```no_run
//! use shared::tools::checker;
//!
//! // Accepts any divisor of n other than 1 and n.
//! checker::run(|input, output, _answer| {
//!     let n: u64 = input.read("n")?;
//!     let divisor: u64 = output.read("a divisor")?;
//!     if divisor < 2 || divisor >= n || n % divisor != 0 {
//!         return Err(output.fault(format!("{divisor} is no proper divisor of {n}")));
//!     }
//!     Ok(())
//! });
//! ```

use crate::command_line::CommandLine;
use crate::input::words::{self, Words};
use crate::input::{decode, quote, Reader, Refusal};
use std::fmt::Display;
use std::process::exit;
use std::str::FromStr;

const WRONG_ANSWER: i32 = 1;
const CHECKER_FAILED: i32 = 3;

/// Why an output was not accepted, and which file is to blame.
#[derive(Debug)]
pub struct Fault {
    status: i32,
    message: String,
}

/// One of the checker's three files, read as tokens that white space separates.
#[derive(Debug)]
pub struct Tokens {
    words: Words,
    role: &'static str,
}

impl Tokens {
    fn open(path: &std::ffi::OsStr, role: &'static str) -> Result<Self, Fault> {
        // The output is judged as it was printed. The other two are files that people save.
        let text = match role {
            "output" => std::fs::read(path).map(crate::invalid_utf8::to_text),
            _ => decode::file(path),
        };
        let text = text.map_err(|error| Fault {
            status: CHECKER_FAILED,
            message: format!("cannot read the {role}: {error}"),
        })?;
        let words = Words::new(text);
        Ok(Self { words, role })
    }

    /// The next token, which stays unread.
    pub fn peek(&self) -> Option<&str> {
        self.words.left().next()
    }

    /// Reads the next token as a `T`. `what` names it in the fault if there is none or it
    /// does not parse.
    pub fn read<T: FromStr>(&mut self, what: &str) -> Result<T, Fault> {
        let value = match self.peek() {
            Some(token) => words::parse(token, what, |_| true),
            None => Err(format!("expected {what}, found the end")),
        };
        let value = value.map_err(|cause| self.fault(cause))?;
        self.words.at_end();
        self.words.take_word();
        Ok(value)
    }

    /// Reads the rest of the file with one of the solutions' own readers, which take more
    /// layouts than tokens can. A refusal is this file's fault.
    pub fn read_with<T>(
        &mut self,
        read: impl FnOnce(Reader) -> Result<T, Refusal>,
    ) -> Result<T, Fault> {
        let words = std::mem::take(&mut self.words);
        read(Reader::new(words.rest().as_bytes())).map_err(|refusal| self.fault(refusal))
    }

    /// Blames this file: a wrong answer for the output, the judge's error for the other two.
    pub fn fault(&self, message: impl Display) -> Fault {
        let (status, message) = match self.role {
            "output" => (WRONG_ANSWER, message.to_string()),
            role => (CHECKER_FAILED, format!("in the {role}: {message}")),
        };
        Fault { status, message }
    }
}

/// Calls `check` with the input, the solution's output and the answer, then exits with
/// testlib's status. Tokens left over in the output make it wrong.
///
/// Where a case has no answer file, the answer has no tokens.
pub fn run(check: impl FnOnce(&mut Tokens, &mut Tokens, &mut Tokens) -> Result<(), Fault>) -> ! {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output, answer] = &paths[..] else {
        let usage = "usage: checker INPUT OUTPUT ANSWER\n";
        CommandLine::new(&format!(
            "Exits with 0 if OUTPUT is right, and with 1 if not.\n\n{usage}"
        ));
        eprint!("{usage}");
        exit(CHECKER_FAILED)
    };
    let judge = || {
        let mut input = Tokens::open(input, "input")?;
        let mut output = Tokens::open(output, "output")?;
        check(
            &mut input,
            &mut output,
            &mut Tokens::open(answer, "answer")?,
        )?;
        match output.peek() {
            Some(extra) => Err(output.fault(format!(
                "expected the end of the output, found {}",
                quote(extra)
            ))),
            None => Ok(()),
        }
    };
    match judge() {
        Ok(()) => exit(0),
        Err(Fault { status, message }) => {
            eprintln!("{message}");
            exit(status)
        }
    }
}
