//! The ways in which a text reaches us.

use shared::input::Reader;
use shared::random::Rng;
use std::io::{self, Read};

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len())]
}

/// A stream that arrives in pieces of random size.
pub struct Trickle(pub io::Cursor<Vec<u8>>, pub Rng, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.range(1..=self.2).min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// The rest of a stream whose writer is waiting for our answer.
pub struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for input that it did not need")
    }
}

/// A reader of `text` that panics if it asks for more.
pub fn unfinished(text: &str) -> Reader<'_> {
    Reader::new(text.as_bytes().chain(Silence))
}

/// A stream that repeats a text for ever.
pub struct Endless(Vec<u8>, usize);

impl Endless {
    pub fn new(text: &str) -> Self {
        Self(text.repeat(1 + 4096 / text.len()).into_bytes(), 0)
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + len) % self.0.len();
        Ok(len)
    }
}

/// A reader of `text` as some editor saved it.
pub fn saved(text: &str, rng: &mut Rng) -> Reader<'static> {
    let mut text = text.to_string();
    if rng.chance(0.3) && !text.ends_with("\n\n") {
        text.pop();
    }
    text = text.replace('\n', pick(rng, &["\n", "\r\n", "\r"]));
    text = text.replace(' ', pick(rng, &[" ", " ", "\u{a0}", "\u{3000}"]));
    text += pick(rng, &["", "", "\x1a"]);
    let marked = format!("\u{feff}{text}");
    let bytes = match rng.below(6) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    };
    let (most, seed) = (pick(rng, &[3, 100, 1 << 16]), rng.next_u64());
    Reader::new(Trickle(io::Cursor::new(bytes), Rng::new(seed), most))
}
