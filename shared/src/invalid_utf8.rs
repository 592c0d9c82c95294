//! Bytes that are not UTF-8, as in a name that was saved as Latin-1 or GBK.
//!
//! Each such byte is carried through the program as a private-use character of its own, so
//! different names stay different, and is written out as the byte that it was.

/// A byte's stand-in is this plus the byte.
const STAND_INS: u32 = 0x10_ff00;

/// The text of `bytes`, with a stand-in for each that is not UTF-8.
pub fn to_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let (mut text, mut rest) = (String::new(), error.as_bytes());
        while let Err(error) = std::str::from_utf8(rest) {
            let (valid, invalid) = rest.split_at(error.valid_up_to());
            text += &String::from_utf8_lossy(valid);
            text.extend(char::from_u32(STAND_INS + u32::from(invalid[0])));
            rest = &invalid[1..];
        }
        text + &String::from_utf8_lossy(rest)
    })
}

/// The byte that `c` stands in for, if any.
pub fn byte(c: char) -> Option<u8> {
    u32::from(c).checked_sub(STAND_INS).map(|byte| byte as u8)
}

/// Undoes [`to_text`].
pub fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for c in text.chars() {
        match byte(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}
