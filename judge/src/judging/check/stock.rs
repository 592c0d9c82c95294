//! Other judges' own comparisons, to the letter: testlib's stock checkers, and the ones by line
//! that cargo-compete and Hydro have. Each holds one word or one line at a time.

use super::cursor::Cursor;
use super::matching::{Matching, Mismatch};
use super::number::Closeness;
use crate::files::inspect;
use crate::settings::Mode;
use crate::terminal::printable;
use std::fs::File;
use std::io;
use std::path::Path;

/// What testlib adds to every tolerance.
const SLACK: f64 = 1e-15;
/// To testlib, anything larger is infinite.
const LARGEST: f64 = 1e300;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub enum Difference {
    At(Mismatch),
    /// The answer file is not of the kind that the checker reads.
    BadAnswer(String),
}

#[derive(Clone, Copy)]
pub enum Rule {
    /// Every token of the answer.
    Each(Token),
    /// The answer's first token, with nothing after it in the output.
    First(Token),
    /// The answer's lines, with only white space after them in the output.
    TestlibLines(Line),
    /// The same number of lines.
    Lines(Line),
}

#[derive(Clone, Copy)]
pub enum Token {
    Word,
    /// Of at most this many bits.
    Integer(u32),
    HugeInteger,
    YesOrNo,
    Absolute(f64),
    AbsoluteOrRelative(f64),
}

#[derive(Clone, Copy)]
pub enum Line {
    Whole,
    Words,
    Numbers(Closeness),
}

impl Rule {
    /// `None` for the judge's own comparisons.
    pub fn of(mode: Mode, matching: &Matching) -> Option<Self> {
        let closeness = matching.closeness.unwrap_or(Closeness::OF_EQUAL_NUMBERS);
        Some(match mode {
            Mode::Default | Mode::Exact | Mode::Tokens | Mode::Floats | Mode::Kattis => {
                return None;
            }
            Mode::Lines => Self::Lines(Line::Whole),
            Mode::FloatLines => Self::Lines(Line::Numbers(closeness)),
            Mode::Fcmp => Self::TestlibLines(Line::Whole),
            Mode::Lcmp => Self::TestlibLines(Line::Words),
            Mode::Wcmp => Self::Each(Token::Word),
            Mode::Ncmp => Self::Each(Token::Integer(64)),
            Mode::Icmp => Self::First(Token::Integer(32)),
            Mode::Hcmp => Self::First(Token::HugeInteger),
            Mode::Yesno => Self::First(Token::YesOrNo),
            Mode::Nyesno => Self::Each(Token::YesOrNo),
            Mode::Acmp | Mode::Rcmp => Self::First(Token::Absolute(1.5e-6)),
            Mode::Rncmp => Self::Each(Token::Absolute(1.5e-5)),
            Mode::Dcmp => Self::First(Token::AbsoluteOrRelative(1e-6)),
            Mode::Rcmp4 => Self::Each(Token::AbsoluteOrRelative(1e-4)),
            Mode::Rcmp6 => Self::Each(Token::AbsoluteOrRelative(1e-6)),
            Mode::Rcmp9 => Self::Each(Token::AbsoluteOrRelative(1e-9)),
        })
    }

    pub fn compare(
        self,
        output: &Path,
        answer: &Path,
        ignore_case: bool,
    ) -> io::Result<Option<Difference>> {
        let reads_any_text = matches!(
            self,
            Self::Each(Token::Word) | Self::TestlibLines(_) | Self::Lines(_)
        );
        if reads_any_text && inspect::have_same_bytes(output, answer).unwrap_or(false) {
            return Ok(None);
        }
        let skips_mark =
            !matches!(self, Self::Lines(_)) && inspect::start_of(output, 3) == BYTE_ORDER_MARK;
        let (mut found, mut expected) = (
            Side::open(output, ignore_case)?,
            Side::open(answer, ignore_case)?,
        );
        if skips_mark {
            found.cursor.skip_while(|_| false)?;
            found.cursor.advance(BYTE_ORDER_MARK.len());
        }
        let mismatch = |found: &Side, expected: &Side| {
            let pairs = found.text.iter().zip(&expected.text);
            let common = pairs.take_while(|(a, b)| a == b).count() as u64;
            let (output, answer) = (found.start + common, expected.start + common);
            Ok(Some(Difference::At(Mismatch { output, answer })))
        };
        match self {
            Self::Each(kind) | Self::First(kind) => {
                let is_single = matches!(self, Self::First(_));
                while expected.next_token()? || is_single {
                    found.next_token()?;
                    match kind.accepts(&found.text, &expected.text) {
                        None => return Ok(Some(kind.bad_answer(&expected.text))),
                        Some(false) => return mismatch(&found, &expected),
                        Some(true) if is_single => break,
                        Some(true) => {}
                    }
                }
                if matches!(kind, Token::HugeInteger) && expected.next_token()? {
                    return Ok(Some(Difference::BadAnswer(
                        "the answer file has more than one number".to_owned(),
                    )));
                }
            }
            Self::TestlibLines(kind) => {
                while expected.next_line()?
                    && !(expected.text.is_empty() && expected.has_ended()?)
                {
                    found.next_line()?;
                    if !kind.accepts(&found.text, &expected.text) {
                        return mismatch(&found, &expected);
                    }
                }
            }
            Self::Lines(kind) => loop {
                match (found.next_line()?, expected.next_line()?) {
                    (false, false) => return Ok(None),
                    (true, true) if kind.accepts(&found.text, &expected.text) => {}
                    _ => return mismatch(&found, &expected),
                }
            },
        }
        expected.next_token()?;
        expected.text.clear();
        match found.next_token()? {
            true => mismatch(&found, &expected),
            false => Ok(None),
        }
    }
}

impl Token {
    /// `None` if `expected` is no such token.
    fn accepts(self, found: &[u8], expected: &[u8]) -> Option<bool> {
        let fits = |bits: u32| {
            // Most are too short to need reading.
            expected.len() < (bits * 3 / 10) as usize
                || parse::<i64>(expected)
                    .is_some_and(|value| bits == 64 || i32::try_from(value).is_ok())
        };
        match self {
            Self::Word => Some(found == expected),
            Self::Integer(bits) => (is_integer(expected) && fits(bits)).then(|| found == expected),
            Self::HugeInteger => is_integer(expected).then(|| found == expected),
            Self::YesOrNo => {
                let is_either = [&b"yes"[..], b"no"]
                    .iter()
                    .any(|word| word.eq_ignore_ascii_case(expected));
                is_either.then(|| found.eq_ignore_ascii_case(expected))
            }
            Self::Absolute(error) => {
                let expected = real(expected)?;
                Some(real(found).is_some_and(|found| {
                    found == expected || (found - expected).abs() <= error + SLACK
                }))
            }
            Self::AbsoluteOrRelative(error) => {
                let expected = real(expected)?;
                Some(real(found).is_some_and(|found| is_close(found, expected, error + SLACK)))
            }
        }
    }

    fn bad_answer(self, token: &[u8]) -> Difference {
        let wanted = match self {
            Self::Integer(bits) => format!("an integer of {bits} bits"),
            Self::HugeInteger => "an integer".to_owned(),
            Self::YesOrNo => "YES or NO".to_owned(),
            _ => "a number".to_owned(),
        };
        let token = printable::short_line(&String::from_utf8_lossy(token), 40);
        Difference::BadAnswer(format!(
            "the answer file has \"{token}\" where the comparison wants {wanted}"
        ))
    }
}

impl Line {
    fn accepts(self, found: &[u8], expected: &[u8]) -> bool {
        fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
            line.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))
                .filter(|word| !word.is_empty())
        }
        match self {
            Self::Whole => found == expected,
            Self::Words => words(found).eq(words(expected)),
            Self::Numbers(Closeness {
                absolute, relative, ..
            }) => {
                let agree = |(found, expected)| match (parse::<f64>(found), parse::<f64>(expected))
                {
                    (Some(a), Some(b)) => {
                        (a - b).abs() <= absolute || ((a - b) / b).abs() <= relative
                    }
                    _ => found == expected,
                };
                words(found).count() == words(expected).count()
                    && words(found).zip(words(expected)).all(agree)
            }
        }
    }
}

fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// With no `+`, no leading zero and no `-0`.
fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    token == b"0" || (matches!(digits, [b'1'..=b'9', ..]) && digits.iter().all(u8::is_ascii_digit))
}

/// `inf` and `nan` are no numbers to testlib.
fn real(token: &[u8]) -> Option<f64> {
    parse(token).filter(|_| token.iter().any(u8::is_ascii_digit))
}

fn is_close(found: f64, expected: f64, error: f64) -> bool {
    if found.abs() > LARGEST || expected.abs() > LARGEST {
        return found.abs().min(expected.abs()) > LARGEST && found.signum() == expected.signum();
    }
    let [a, b] = [1.0 - error, 1.0 + error].map(|factor| expected * factor);
    (found - expected).abs() <= error || (a.min(b)..=a.max(b)).contains(&found)
}

/// One of the two files, with the token or the line that was read last.
struct Side {
    cursor: Cursor<File>,
    ignore_case: bool,
    text: Vec<u8>,
    start: u64,
}

impl Side {
    fn open(path: &Path, ignore_case: bool) -> io::Result<Self> {
        let cursor = Cursor::new(File::open(path)?);
        Ok(Self {
            cursor,
            ignore_case,
            text: Vec::new(),
            start: 0,
        })
    }

    fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.cursor.skip_while(|_| false)?.is_none())
    }

    /// Returns the byte after the text.
    fn read_while(&mut self, test: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        self.text.clear();
        self.start = self.cursor.offset();
        let next = self
            .cursor
            .read_while(test, |bytes| self.text.extend_from_slice(bytes))?;
        if self.ignore_case {
            self.text.make_ascii_lowercase();
        }
        Ok(next)
    }

    /// Returns whether there was one.
    fn next_token(&mut self) -> io::Result<bool> {
        let is_blank = |byte: u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        self.cursor.skip_while(is_blank)?;
        self.read_while(|byte| !is_blank(byte))?;
        Ok(!self.text.is_empty())
    }

    /// Returns whether there was one.
    fn next_line(&mut self) -> io::Result<bool> {
        if self.read_while(|byte| byte != b'\n')?.is_none() {
            return Ok(!self.text.is_empty());
        }
        self.cursor.advance(1);
        self.text.pop_if(|byte| *byte == b'\r');
        Ok(true)
    }
}
