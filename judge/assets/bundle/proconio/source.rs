//! Where words come from, and how they become values.

use std::{fmt::Debug, io::BufRead, str::FromStr};

pub trait Source<R: BufRead> {
    fn next_token(&mut self) -> Option<&str>;
    fn is_empty(&mut self) -> bool;
    fn next_token_unwrap(&mut self) -> &str {
        self.next_token().expect("the input ends too early")
    }
}

impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
    fn next_token(&mut self) -> Option<&str> {
        S::next_token(self)
    }
    fn is_empty(&mut self) -> bool {
        S::is_empty(self)
    }
}

pub trait Readable {
    type Output;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
}

impl<T: FromStr> Readable for T
where
    T::Err: Debug,
{
    type Output = T;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
        let word = source.next_token_unwrap();
        let fail = |error| panic!("cannot read `{word}`: {error:?}");
        word.parse().unwrap_or_else(fail)
    }
}

pub trait RuntimeReadable {
    type Output;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output;
}

pub mod line {
    use std::io::{BufRead, BufReader};

    pub struct LineSource<R> {
        reader: R,
        pub(super) line: String,
        at: usize,
    }

    impl<R: BufRead> LineSource<R> {
        pub fn new(reader: R) -> Self {
            let (line, at) = (String::new(), 0);
            Self { reader, line, at }
        }
    }

    impl<R: BufRead> super::Source<R> for LineSource<R> {
        fn next_token(&mut self) -> Option<&str> {
            self.is_empty();
            let rest = &self.line[self.at..];
            let length = rest.find(char::is_whitespace).unwrap_or(rest.len());
            self.at += length;
            (length > 0).then(|| &rest[..length])
        }
        /// Moves on to the next word.
        #[inline]
        fn is_empty(&mut self) -> bool {
            loop {
                if let Some(gap) = self.line[self.at..].find(|c: char| !c.is_whitespace()) {
                    self.at += gap;
                    return false;
                }
                self.line.clear();
                self.at = 0;
                if self.reader.read_line(&mut self.line).unwrap() == 0 {
                    return true;
                }
            }
        }
    }

    impl<'a> From<&'a str> for LineSource<BufReader<&'a [u8]>> {
        fn from(text: &'a str) -> Self {
            Self::new(BufReader::new(text.as_bytes()))
        }
    }
}

pub mod once {
    use super::{Source, line::LineSource};
    use std::io::{BufRead, BufReader, Empty};
    use std::marker::PhantomData;

    /// The whole input as a single line.
    pub struct OnceSource<R>(LineSource<Empty>, PhantomData<R>);

    impl<R: BufRead> OnceSource<R> {
        pub fn new(mut reader: R) -> Self {
            let mut words = LineSource::new(std::io::empty());
            reader.read_to_string(&mut words.line).unwrap();
            Self(words, PhantomData)
        }
    }

    impl<R: BufRead> Source<R> for OnceSource<R> {
        fn next_token(&mut self) -> Option<&str> {
            self.0.next_token()
        }
        fn is_empty(&mut self) -> bool {
            self.0.is_empty()
        }
    }

    impl<'a> From<&'a str> for OnceSource<BufReader<&'a [u8]>> {
        fn from(text: &'a str) -> Self {
            Self::new(BufReader::new(text.as_bytes()))
        }
    }
}

pub mod auto {
    #[cfg(debug_assertions)]
    pub use super::line::LineSource as AutoSource;
    #[cfg(not(debug_assertions))]
    pub use super::once::OnceSource as AutoSource;
}
