//! The text layer: numbered lines from any stream.

use super::decode::{clean_line, Transcoder};
use super::Refusal;
use std::io::{self, ErrorKind, Read};

/// The most that one `read` asks for. A larger buffer costs more in page faults than it saves.
const CHUNK: usize = 1 << 15;

/// Numbered lines of clean text, from UTF-8 or UTF-16 with LF, CRLF or CR line ends.
///
/// Byte-order marks, Ctrl-Z and zero-width spaces are dropped, and all white space but the tab
/// becomes a space. A line that is not UTF-8 is read as Latin-1, and a NUL byte is refused.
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
    stream: Box<dyn Read + 'a>,
    transcoder: Transcoder,
    /// `chunk[start..end]` has been read, but not yet taken.
    chunk: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    line_limit: usize,
    input_limit: u64,
    bytes_read: u64,
    /// The current line, its number, and how much of it has been taken.
    pub(super) text: String,
    pub(super) line: usize,
    pub(super) cursor: usize,
    /// Whether commas, quotes and brackets part words, as they do in a matrix.
    pub(super) punctuated: bool,
    /// Whether a matrix's rows ignore line ends. The first header decides.
    pub(super) free_form: Option<bool>,
    /// Whether a sparse row's count has a line to itself. The first row with columns decides.
    pub(super) lone_counts: Option<bool>,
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
            stream: Box::new(stream),
            transcoder: Transcoder::default(),
            chunk: vec![0; CHUNK],
            start: 0,
            end: 0,
            ended: false,
            after_cr: false,
            line_limit: 64 << 20,
            input_limit: 256 << 20,
            bytes_read: 0,
            text: String::new(),
            line: 0,
            cursor: 0,
            punctuated: false,
            free_form: None,
            lone_counts: None,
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
        if self.text[self.cursor..].trim().is_empty() && !self.advance()? {
            return Ok(None);
        }
        let start = std::mem::replace(&mut self.cursor, self.text.len());
        Ok(Some((self.line, &self.text[start..])))
    }

    /// Loads the next line into `text`, unless the input has ended.
    pub(super) fn advance(&mut self) -> Result<bool, Refusal> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        self.cursor = 0;
        loop {
            let unread = self.buffered();
            let stop = unread.iter().position(|b| matches!(b, b'\n' | b'\r' | 0));
            let len = stop.unwrap_or(unread.len());
            let stop = stop.map(|index| unread[index]);
            bytes.extend(&unread[..len]);
            self.start += len;
            if stop == Some(0) {
                return Err(self.refuse_next("found a NUL byte, so the input is not text"));
            }
            if bytes.len() > self.line_limit {
                let mib = self.line_limit >> 20;
                return Err(self.refuse_next(&format!("the line is over the limit of {mib} MiB")));
            }
            if stop.is_some() {
                self.after_cr = stop == Some(b'\r');
                self.start += 1;
                break;
            }
            if self.ended && bytes.is_empty() {
                return Ok(false);
            }
            if self.ended {
                break;
            }
            self.refill()?;
        }
        self.line += 1;
        self.text = clean_line(bytes);
        Ok(true)
    }

    /// The raw text that has arrived after the current line.
    pub(super) fn buffered(&mut self) -> &[u8] {
        if self.after_cr && self.start < self.end {
            self.after_cr = false;
            self.start += usize::from(self.chunk[self.start] == b'\n');
        }
        &self.chunk[self.start..self.end]
    }

    /// Passes over whole lines of [`Self::buffered`].
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.line += lines;
    }

    fn refill(&mut self) -> Result<(), Refusal> {
        let len = loop {
            match self.stream.read(&mut self.chunk[..CHUNK]) {
                Ok(len) => break len,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.refuse_next(&format!("cannot read: {error}"))),
            }
        };
        self.ended = len == 0;
        self.start = 0;
        self.end = self.transcoder.convert(&mut self.chunk, len);
        self.bytes_read += self.end as u64;
        if self.bytes_read > self.input_limit {
            let mib = self.input_limit >> 20;
            return Err(self.refuse_next(&format!("the input is over the limit of {mib} MiB")));
        }
        Ok(())
    }

    fn refuse_next(&self, cause: &str) -> Refusal {
        Refusal::new(self.line + 1, cause)
    }
}
