//! From the bytes that editors save to plain text.

use std::io::Read;

/// The stream as UTF-8, if a byte-order mark says that it is UTF-16, and else as it is.
#[cfg(not(bundled))]
pub fn as_utf8(stream: impl Read) -> impl Read {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).build(stream)
}

/// The clean text of a whole file.
pub fn file(path: impl AsRef<std::path::Path>) -> std::io::Result<String> {
    let (stream, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    #[cfg(not(bundled))]
    let stream = as_utf8(stream);
    { stream }.read_to_end(&mut bytes)?;
    Ok(clean(bytes))
}

/// The text without invisible marks, and with a space for any unusual white space.
pub fn clean(bytes: Vec<u8>) -> String {
    let is_odd = |byte: &u8| !matches!(byte, b' '..=b'~' | b'\t');
    let is_plain = !bytes.iter().fold(false, |any, byte| any | is_odd(byte));
    let text = crate::stray::to_text(bytes);
    if is_plain {
        return text;
    }
    let clean = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\x1a' => None,
        '\t' | '\n' | '\r' => Some(c),
        _ => Some(if c.is_whitespace() { ' ' } else { c }),
    };
    text.chars().filter_map(clean).collect()
}
