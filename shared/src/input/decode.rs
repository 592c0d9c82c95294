//! From the bytes that editors save to plain text.

use super::INVISIBLE;
use std::io::{self, Read};

/// The stream as UTF-8, if a byte-order mark says that it is UTF-16, and else as it is.
pub fn as_utf8(stream: impl Read) -> impl Read {
    #[cfg(not(bundled))]
    let stream = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(Typed {
            stream,
            awaited: 3,
            ends_wait: false,
        });
    stream
}

/// The decoder starts by waiting for three bytes, and a typed `8` with its line end is only two.
/// This stream ends that wait at the end of a line.
#[cfg(not(bundled))]
struct Typed<R> {
    stream: R,
    awaited: usize,
    ends_wait: bool,
}

#[cfg(not(bundled))]
impl<R: Read> Read for Typed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.ends_wait) {
            return Ok(0);
        }
        let len = self.stream.read(buffer)?;
        self.awaited = self.awaited.saturating_sub(len);
        if self.awaited > 0 && matches!(buffer[..len], [.., b'\n' | b'\r']) {
            (self.awaited, self.ends_wait) = (0, true);
        }
        Ok(len)
    }
}

/// The clean text of a whole file.
pub fn file(path: impl AsRef<std::path::Path>) -> io::Result<String> {
    let mut bytes = Vec::new();
    as_utf8(std::fs::File::open(path)?).read_to_end(&mut bytes)?;
    Ok(clean(bytes))
}

/// The text without invisible marks, and with a space for any unusual white space.
pub fn clean(bytes: Vec<u8>) -> String {
    let is_odd = |byte: &u8| !matches!(byte, b' '..=b'~' | b'\t');
    let is_plain = !bytes.iter().fold(false, |any, byte| any | is_odd(byte));
    let text = crate::invalid_utf8::to_text(bytes);
    if is_plain {
        return text;
    }
    let is_unusual_space = |c: char| c.is_whitespace() && !matches!(c, '\t' | '\n' | '\r');
    text.replace(INVISIBLE, "").replace(is_unusual_space, " ")
}
