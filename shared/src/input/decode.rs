//! From the bytes that editors save to plain text.

const CTRL_Z: u8 = 0x1a;

/// Turns a stream into UTF-8 if its first two bytes show it to be UTF-16.
#[derive(Default)]
pub(super) struct Transcoder {
    encoding: Encoding,
    /// Bytes that do not yet make a whole character.
    pending: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
enum Encoding {
    #[default]
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Transcoder {
    /// Takes the `len` bytes just read into `chunk`, none at the end of the stream. Leaves
    /// their text there instead, and returns its length.
    pub fn convert(&mut self, chunk: &mut Vec<u8>, mut len: usize) -> usize {
        let more = len > 0;
        if !self.pending.is_empty() {
            self.pending.extend(&chunk[..len]);
            len = overwrite(chunk, &std::mem::take(&mut self.pending));
        }
        if let Encoding::Unknown = self.encoding {
            self.encoding = match chunk[..len] {
                [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Encoding::Utf16(u16::from_be_bytes),
                [first] if more && !b"\r\n".contains(&first) => {
                    self.pending.push(first);
                    return 0;
                }
                _ => Encoding::Bytes,
            };
        }
        let Encoding::Utf16(unit) = self.encoding else {
            return len;
        };
        let pairs = chunk[..len].chunks_exact(2);
        let mut units: Vec<_> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
        if more && matches!(units.last(), Some(0xd800..=0xdbff)) {
            units.pop(); // The first half of a surrogate pair.
        }
        self.pending = chunk[2 * units.len()..len].to_vec();
        if !more && !matches!(self.pending[..], [] | [CTRL_Z | b'\n']) {
            units.push(0xfffd); // The file was cut inside a character.
        }
        overwrite(chunk, String::from_utf16_lossy(&units).as_bytes())
    }
}

/// Puts `bytes` at the start of `chunk`, and returns their number.
fn overwrite(chunk: &mut Vec<u8>, bytes: &[u8]) -> usize {
    chunk.resize(chunk.len().max(bytes.len()), 0);
    chunk[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

/// Decodes a line, drops invisible marks and leaves space and tab as the only white space.
pub(super) fn clean_line(bytes: Vec<u8>) -> String {
    let odd = |byte: &u8| !matches!(byte, b' '..=b'~' | b'\t');
    let is_plain = !bytes.iter().fold(false, |any, byte| any | odd(byte));
    // Unlike a lossy decoding, Latin-1 keeps different names different.
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().map(|&b| char::from(b)).collect());
    if is_plain {
        return text;
    }
    let clean = |c| match c {
        '\u{feff}' | '\u{200b}' | '\x1a' => None,
        c if c != '\t' && char::is_whitespace(c) => Some(' '),
        c => Some(c),
    };
    text.chars().filter_map(clean).collect()
}
