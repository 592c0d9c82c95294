//! proconio's `input!`, with a line and a cause instead of a panic.

use super::{words, OrRefuse, Reader, Refusal};
use proconio::source::{self, Readable, RuntimeReadable};
use std::fmt::Display;
use std::io::{self, BufRead};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The line that standard input has reached. proconio shows a `Readable` only bare words, and a
/// refusal should name their line.
static STDIN_LINE: AtomicUsize = AtomicUsize::new(0);

/// The next word of any source as a value that `fits`, or else a refusal.
fn read_value<R: BufRead, T: FromStr>(
    source: &mut impl source::Source<R>,
    what: impl Display,
    fits: impl Fn(&T) -> bool,
) -> T {
    STDIN_LINE.store(0, Relaxed);
    let (ended, line) = (source.is_empty(), STDIN_LINE.load(Relaxed));
    if ended {
        Refusal::ended(line, what).exit();
    }
    let value = words::parse(source.next_token_unwrap(), what, fits);
    value.unwrap_or_else(|cause| Refusal::new(line, cause).exit())
}

/// A source for `input!` that refuses bad input, and reads no further than it must.
///
/// `String`, `Chars` and `Bytes` are safe as they are. A bare `usize` or `Usize1` still
/// panics inside proconio on a bad word, so use [`Checked`], [`Within`] or [`Index`]. These
/// work with any source, but only with [`Source::stdin`] do their refusals name the line.
///
/// ```
/// use proconio::input;
/// use shared::input::{Checked, Index, Reader, Source, Within};
///
/// let mut source = Source::new(Reader::new(&b"3\n-5 0 7\n2 max\n"[..])); // Source::stdin()
/// input! {
///     from &mut source,
///     n: with Within("n", 1..=100),
///     values: [Checked<i64>; n],
///     start: with Index("a position", n),
///     query: String,
/// }
/// source.finish();
/// assert_eq!((&values[start..], &query[..]), (&[0, 7][..], "max"));
/// ```
pub struct Source {
    reader: Reader<'static>,
    is_stdin: bool,
    started: bool,
}

impl Source {
    /// Reads standard input.
    pub fn stdin() -> Self {
        Self {
            is_stdin: true,
            ..Self::new(Reader::stdin())
        }
    }

    /// Reads from any reader.
    pub fn new(reader: Reader<'static>) -> Self {
        Self {
            reader,
            is_stdin: false,
            started: false,
        }
    }

    /// Whether another case follows, for `while source.has_next()`. Refuses an empty input.
    pub fn has_next(&mut self) -> bool {
        let ended = self.reader.at_end().or_refuse();
        if ended && !self.started {
            Refusal::empty().exit();
        }
        self.started = true;
        !ended
    }

    /// Refuses anything that is left. At a terminal it looks only at the current line, so
    /// that nobody has to press Ctrl-D.
    pub fn finish(&mut self) {
        match self.is_stdin {
            true => self.reader.finish_stdin().or_refuse(),
            false => self.reader.finish().or_refuse(),
        }
    }

    /// Refuses the input for a cause of the solution's own, at the line read last.
    pub fn refuse(&self, cause: impl Display) -> ! {
        self.reader.refusal(cause).exit()
    }
}

impl source::Source<io::Empty> for Source {
    /// Refuses rather than return `None`, on which proconio would panic.
    fn next_token(&mut self) -> Option<&str> {
        self.started = true;
        Some(self.reader.word("another value").or_refuse())
    }

    fn is_empty(&mut self) -> bool {
        let ended = self.reader.at_end().or_refuse();
        if self.is_stdin {
            STDIN_LINE.store(self.reader.line(), Relaxed);
        }
        self.started |= !ended;
        ended
    }
}

/// Reads any `T` that parses from a word: `x: Checked<i64>`. See [`Source`] for an example.
pub struct Checked<T>(PhantomData<T>);

impl<T: FromStr> Readable for Checked<T> {
    type Output = T;

    fn read<R: BufRead, S: source::Source<R>>(source: &mut S) -> T {
        let name = std::any::type_name::<T>();
        read_value(source, format_args!("a value of type {name}"), |_| true)
    }
}

/// Reads a named number in a range: `n: with Within("n", 1..=32)`. See [`Source`] for an
/// example.
pub struct Within<'a, T>(pub &'a str, pub RangeInclusive<T>);

impl<T: FromStr + PartialOrd + Display> RuntimeReadable for Within<'_, T> {
    type Output = T;

    fn read<R: BufRead, S: source::Source<R>>(self, source: &mut S) -> T {
        let (low, high, fits) = (self.1.start(), self.1.end(), |n: &T| self.1.contains(n));
        read_value(
            source,
            format_args!("{} from {low} to {high}", self.0),
            fits,
        )
    }
}

/// Reads a named index from 1 to n, and gives it from 0: `v: with Index("a vertex", n)`. See
/// [`Source`] for an example.
pub struct Index<'a>(pub &'a str, pub usize);

impl RuntimeReadable for Index<'_> {
    type Output = usize;

    fn read<R: BufRead, S: source::Source<R>>(self, source: &mut S) -> usize {
        Within(self.0, 1..=self.1).read(source) - 1
    }
}
