//! A position in a stream that is read a block at a time.
//!
//! Its loops are marked for inlining, and keep clear of `zip`, since the judge is built with no
//! link-time optimisation.

use std::io::{self, BufRead, BufReader, Read};

pub struct Cursor<R: Read> {
    reader: BufReader<R>,
    offset: u64,
}

impl<R: Read> Cursor<R> {
    pub fn new(stream: R) -> Self {
        Self {
            reader: BufReader::with_capacity(128 << 10, stream),
            offset: 0,
        }
    }

    /// How many bytes have been passed.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Passes `count` bytes that have been peeked at.
    pub fn advance(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    /// Passes the bytes that satisfy `test`, showing them to `seen`, and peeks at the next.
    #[inline(always)]
    pub fn read_while(
        &mut self,
        test: impl Fn(u8) -> bool,
        mut seen: impl FnMut(&[u8]),
    ) -> io::Result<Option<u8>> {
        loop {
            let block = self.reader.fill_buf()?;
            let count = block.iter().take_while(|&&byte| test(byte)).count();
            let next = block.get(count).copied();
            seen(&block[..count]);
            self.advance(count);
            if next.is_some() || count == 0 {
                return Ok(next);
            }
        }
    }

    #[inline(always)]
    pub fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        self.read_while(test, |_| {})
    }

    /// Passes the bytes on which both streams agree, showing them to `seen`, and peeks at
    /// the next byte of each.
    #[inline(always)]
    pub fn skip_common(
        &mut self,
        other: &mut Self,
        mut seen: impl FnMut(&[u8]),
    ) -> io::Result<(Option<u8>, Option<u8>)> {
        loop {
            let (ours, theirs) = (self.reader.fill_buf()?, other.reader.fill_buf()?);
            let count = common_prefix(ours, theirs);
            let next = (ours.get(count).copied(), theirs.get(count).copied());
            seen(&ours[..count]);
            self.advance(count);
            other.advance(count);
            if count == 0 || (next.0.is_some() && next.1.is_some()) {
                return Ok(next);
            }
        }
    }
}

/// Compares sixteen bytes at a time, which is quick for long and for short matches alike.
#[inline(always)]
fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let mut count = 0;
    while let (Some(ours), Some(theirs)) =
        (left[count..].first_chunk(), right[count..].first_chunk())
    {
        let difference = u128::from_le_bytes(*ours) ^ u128::from_le_bytes(*theirs);
        if difference != 0 {
            return count + difference.trailing_zeros() as usize / 8;
        }
        count += 16;
    }
    while count < left.len() && right.get(count) == Some(&left[count]) {
        count += 1;
    }
    count
}
