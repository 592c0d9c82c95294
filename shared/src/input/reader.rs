//! Numbered lines, and their words, from any stream.

use super::words::{self, Words};
use super::{decode, quote, Refusal};
use std::any::Any;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The most that one `read` asks for. A larger buffer costs more in page faults than it saves.
const CHUNK: usize = 1 << 15;

/// Numbered lines of clean text, with LF, CRLF or CR line ends.
///
/// The text is UTF-8, or outside a bundle UTF-16 with a byte-order mark. Marks, Ctrl-Z and
/// zero-width spaces are dropped, and all white space but the tab becomes a space. A NUL byte
/// is refused, and any other byte that is not UTF-8 becomes a private-use character of its own.
/// A line may hold 64 MiB and the input 256 MiB, unless [limited](Self::with_limits) otherwise.
/// It never waits for anything past the end of the line that it returns.
///
/// ```
/// use shared::input::Reader;
///
/// let mut reader = Reader::new("\u{feff}a b\r\n\r\nc\u{a0}d".as_bytes());
/// assert_eq!(reader.next_line()?, Some((1, "a b")));
/// assert_eq!(reader.next_line()?, Some((2, "")));
/// assert_eq!(reader.next_line()?, Some((3, "c d")));
/// assert_eq!(reader.next_line()?, None);
/// # Ok::<(), shared::input::Refusal>(())
/// ```
pub struct Reader<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    ended: bool,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    line_limit: usize,
    input_limit: u64,
    bytes_read: u64,
    line: usize,
    /// Lines that were put back, the next one last.
    unread: Vec<String>,
    /// The current line.
    pub(crate) words: Words,
    /// Whatever a format wants to remember about this input between its calls.
    pub(crate) notes: Option<Box<dyn Any>>,
}

/// Standard input, which sends our answers before it waits for more.
struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        crate::output::flush();
        io::stdin().read(buffer)
    }
}

impl<'a> Reader<'a> {
    /// Reads standard input. A reader buffers, so make only one.
    pub fn stdin() -> Self {
        Self::new(Stdin)
    }

    /// Reads any stream.
    pub fn new(stream: impl Read + 'a) -> Self {
        Self {
            stream: BufReader::with_capacity(CHUNK, Box::new(decode::as_utf8(stream))),
            ended: false,
            after_cr: false,
            line_limit: 64 << 20,
            input_limit: 256 << 20,
            bytes_read: 0,
            line: 0,
            unread: Vec::new(),
            words: Words::default(),
            notes: None,
        }
    }

    /// Sets the most MiB that a line, and the whole input, may hold as UTF-8.
    pub fn with_limits(mut self, line_mib: usize, input_mib: u64) -> Self {
        self.line_limit = line_mib.saturating_mul(1 << 20);
        self.input_limit = input_mib.saturating_mul(1 << 20);
        self
    }

    /// The number of the line read last, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The next line's number and text, without its line end. Blank lines are returned too.
    /// If some words of a line have been read and others are left, it returns those.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, Refusal> {
        if self.words.rest().trim().is_empty() && !self.advance()? {
            return Ok(None);
        }
        let start = std::mem::replace(&mut self.words.taken, self.words.text.len());
        Ok(Some((self.line, &self.words.text[start..])))
    }

    /// Whether no word is left. Waits for the next line that has one.
    pub fn at_end(&mut self) -> Result<bool, Refusal> {
        while self.words.at_end() {
            if !self.advance()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next word, on this line or a later one. `what` names it if there is none.
    pub fn word(&mut self, what: impl Display) -> Result<&str, Refusal> {
        match (self.at_end()?, self.line) {
            (false, _) => Ok(self.words.take_word()),
            (true, 0) => Err(Refusal::empty()),
            (true, line) => Err(Refusal::ended(line, what)),
        }
    }

    /// The next word as a `T`. `what` names it in a refusal.
    pub fn parse<T: FromStr>(&mut self, what: impl Display) -> Result<T, Refusal> {
        self.parse_if(what, |_| true)
    }

    /// The next word as a number in `range`. `what` names it in a refusal.
    ///
    /// ```
    /// let mut reader = shared::input::Reader::new(&b"8\n40\n"[..]);
    /// assert_eq!(reader.within("n", 1..=32), Ok(8));
    /// let refusal = reader.within("n", 1..=32).unwrap_err();
    /// assert_eq!(refusal.to_string(), r#"line 2: expected n from 1 to 32, found "40""#);
    /// ```
    pub fn within<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        let (low, high, fits) = (range.start(), range.end(), |n: &T| range.contains(n));
        self.parse_if(format_args!("{what} from {low} to {high}"), fits)
    }

    fn parse_if<T: FromStr>(
        &mut self,
        what: impl Display,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T, Refusal> {
        words::parse(self.word(&what)?, what, fits).map_err(|cause| self.refusal(cause))
    }

    /// Refuses any word that is left.
    pub fn finish(&mut self) -> Result<(), Refusal> {
        if self.at_end()? {
            return Ok(());
        }
        let found = quote(self.words.rest().trim_end());
        Err(self.refusal(format!("expected the end of the input, found {found}")))
    }

    /// As [`Self::finish`], but at a terminal only for the current line, to spare a Ctrl-D.
    pub(crate) fn finish_stdin(&mut self) -> Result<(), Refusal> {
        match io::stdin().is_terminal() && self.words.at_end() {
            true => Ok(()),
            false => self.finish(),
        }
    }

    /// A refusal of the line read last.
    pub(crate) fn refusal(&self, cause: impl Display) -> Refusal {
        Refusal::new(self.line, cause)
    }

    /// Puts back the latest lines, for a format that has looked ahead.
    pub(crate) fn unread(&mut self, lines: Vec<String>) {
        self.line -= lines.len();
        self.unread.extend(lines.into_iter().rev());
        self.words.taken = self.words.text.len();
    }

    /// The raw text that has arrived after the current line.
    pub(crate) fn buffered(&mut self) -> &[u8] {
        if let (true, Some(&next)) = (self.after_cr, self.stream.buffer().first()) {
            self.after_cr = false;
            self.stream.consume(usize::from(next == b'\n'));
        }
        self.stream.buffer()
    }

    /// Passes over whole lines of [`Self::buffered`].
    pub(crate) fn skip(&mut self, bytes: usize, lines: usize) {
        self.stream.consume(bytes);
        self.line += lines;
    }

    /// Loads the next line, unless the input has ended.
    fn advance(&mut self) -> Result<bool, Refusal> {
        let mut bytes = std::mem::take(&mut self.words.text).into_bytes();
        bytes.clear();
        self.words.taken = 0;
        let line = self.line + 1;
        if let Some(text) = self.unread.pop() {
            (self.line, self.words.text) = (line, text);
            return Ok(true);
        }
        loop {
            let rest = self.buffered();
            let len = rest.iter().position(|b| matches!(b, b'\n' | b'\r' | 0));
            let stop = len.map(|len| rest[len]);
            let len = len.unwrap_or(rest.len());
            bytes.extend(&rest[..len]);
            self.stream.consume(len + usize::from(stop.is_some()));
            self.after_cr |= stop == Some(b'\r');
            match stop {
                Some(0) => return Err(Refusal::new(line, NOT_TEXT)),
                _ if bytes.len() > self.line_limit => {
                    return Err(over_limit(line, "line", self.line_limit as u64));
                }
                None if !self.ended => self.refill(line)?,
                None if bytes.is_empty() => return Ok(false),
                _ => break,
            }
        }
        (self.line, self.words.text) = (line, decode::clean(bytes));
        Ok(true)
    }

    fn refill(&mut self, line: usize) -> Result<(), Refusal> {
        let len = match self.stream.fill_buf() {
            Ok(chunk) => chunk.len(),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(Refusal::new(line, format!("cannot read: {error}"))),
        };
        self.ended = len == 0;
        self.bytes_read += len as u64;
        if self.bytes_read > self.input_limit {
            return Err(over_limit(line, "input", self.input_limit));
        }
        Ok(())
    }
}

const NOT_TEXT: &str =
    "found a NUL byte, so the input is not text, or is UTF-16 with no byte-order mark";

fn over_limit(line: usize, what: &str, bytes: u64) -> Refusal {
    let mib = bytes >> 20;
    Refusal::new(line, format!("the {what} is over the limit of {mib} MiB"))
}
