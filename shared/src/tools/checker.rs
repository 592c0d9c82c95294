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
    text: String,
    position: usize,
    role: &'static str,
}

impl Tokens {
    fn open(path: &std::ffi::OsStr, role: &'static str) -> Result<Self, Fault> {
        let bytes = std::fs::read(path).map_err(|error| Fault {
            status: CHECKER_FAILED,
            message: format!("cannot read the {role}: {error}"),
        })?;
        Ok(Self {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            position: 0,
            role,
        })
    }

    /// The next token, which stays unread.
    pub fn peek(&self) -> Option<&str> {
        self.text[self.position..].split_whitespace().next()
    }

    /// Reads the next token as a `T`. `what` names it in the fault if there is none or it
    /// does not parse.
    pub fn read<T: FromStr>(&mut self, what: &str) -> Result<T, Fault> {
        let rest = self.text[self.position..].trim_start();
        let token = rest.split_whitespace().next();
        let token = token.ok_or_else(|| self.fault(format!("expected {what}, found the end")))?;
        let value = token.parse().map_err(|_| self.unexpected(what, token))?;
        self.position = self.text.len() - rest.len() + token.len();
        Ok(value)
    }

    /// Blames this file: a wrong answer for the output, the judge's error for the other two.
    pub fn fault(&self, message: impl Display) -> Fault {
        let (status, message) = match self.role {
            "output" => (WRONG_ANSWER, message.to_string()),
            role => (CHECKER_FAILED, format!("in the {role}: {message}")),
        };
        Fault { status, message }
    }

    fn unexpected(&self, what: &str, token: &str) -> Fault {
        let start: String = token.chars().take(40).collect();
        self.fault(format!("expected {what}, found {start:?}"))
    }
}

/// Calls `check` with the input, the solution's output and the answer, then exits with
/// testlib's status. Tokens left over in the output make it wrong.
///
/// Where a case has no answer file, the answer has no tokens.
pub fn run(check: impl FnOnce(&mut Tokens, &mut Tokens, &mut Tokens) -> Result<(), Fault>) -> ! {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output, answer] = &paths[..] else {
        eprintln!("usage: checker INPUT OUTPUT ANSWER");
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
            Some(extra) => Err(output.unexpected("the end of the output", extra)),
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
