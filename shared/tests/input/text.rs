//! Encodings, line ends, limits and words.

use crate::saving::{pick, saved, unfinished, Endless};
use crate::{assert_refused, collect, reader, Outcome};
use shared::input::{quote, Reader};
use shared::random::Rng;

fn lines(mut reader: Reader) -> Outcome<(usize, String)> {
    collect(|| Ok(reader.next_line()?.map(|(n, text)| (n, text.to_string()))))
}

fn texts(bytes: &[u8]) -> Vec<String> {
    let (lines, refusal) = lines(Reader::new(bytes));
    assert_eq!(refusal, None);
    lines.into_iter().map(|line| line.1).collect()
}

#[test]
fn a_text_reads_the_same_however_it_is_saved() {
    for seed in 0..2000 {
        let rng = &mut Rng::new(seed);
        let pieces = ["a", "1", " ", "\t", "\n", "é", "数", "🧩"];
        let body: String = (0..rng.below(40)).map(|_| pick(rng, &pieces)).collect();
        let text = body + "z\n";
        let (mut read, refusal) = lines(saved(&text, rng));
        // A Ctrl-Z after the last line end makes a blank line.
        read.truncate(read.iter().rposition(|line| !line.1.is_empty()).unwrap() + 1);
        let expected = (1..).zip(text.lines().map(String::from)).collect();
        assert_eq!((read, refusal), (expected, None));
    }
}

#[test]
fn odd_encodings() {
    assert_eq!(texts(b"\xff\xfe1\x002"), ["1\u{fffd}"]);
    assert_eq!(texts(b"7"), ["7"]);
    let typed = std::io::Read::chain(&b"\n"[..], std::io::Read::chain(&b"\n"[..], &b"7"[..]));
    assert_eq!(lines(Reader::new(typed)).0[2], (3, "7".into()));
    // Files that were joined, each with its mark and its Ctrl-Z.
    assert_eq!(texts("\u{feff}1\n\x1a\u{feff}2\n".as_bytes()), ["1", "2"]);
}

#[test]
fn utf16_without_a_mark_is_refused_by_name() {
    for text in ["1 2\n", "一 二\n一\n二\n", "数\n"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            let refusal = lines(Reader::new(&bytes[..])).1.unwrap();
            assert!(refusal.ends_with("UTF-16 with no byte-order mark"));
        }
    }
}

#[test]
fn names_with_stray_bytes_stay_whole_and_apart() {
    // Latin-1, UTF-8, and GBK that holds the bytes of Latin-1's white space or is valid UTF-8.
    let line = b"caf\xe9 caf\xe8 caf\xc3\xa9 \x85\xa0 \xb0\xb1 \xc2\xb0\xc2\xb1";
    let alone = line.split(|&byte| byte == b' ').flat_map(texts);
    let names: Vec<_> = texts(line)[0].split(' ').map(String::from).collect();
    assert_eq!(names, Vec::from_iter(alone));
    assert_eq!(std::collections::HashSet::<_>::from_iter(&names).len(), 6);
    assert_eq!(quote(&names[0]), r#""caf\xe9" (not UTF-8)"#);
}

#[test]
fn checked_values_come_from_any_source() {
    use shared::input::{Checked, Index, Within};
    let source = proconio::source::once::OnceSource::from("2 -5 7 2");
    proconio::input! {
        from source,
        n: with Within("n", 1..=9),
        values: [Checked<i64>; n],
        index: with Index("a position", n),
    }
    assert_eq!((values, index), (vec![-5, 7], 1));
}

#[test]
fn a_picture_is_the_same_however_it_is_saved() {
    let placements = |picture| shared::cover::Shape::new(picture).on_board(3, 3);
    for picture in ["\u{feff}##\r\n#\r\n", "##\r#\x1a"] {
        assert_eq!(placements(picture), placements("##/#"));
    }
}

#[test]
fn binary_and_endless_input_is_refused() {
    assert_refused(lines(reader("ab\nc\0")), 1, "line 2: found a NUL byte");
    let endless = |text| Reader::new(Endless::new(text)).with_limits(1, 2);
    assert_refused(lines(endless("\0")), 0, "line 1: found a NUL byte");
    assert_refused(
        lines(endless("a")),
        0,
        "line 1: the line is over the limit of 1 MiB",
    );
    let refusal = endless("\n").at_end().unwrap_err().to_string();
    assert!(refusal.ends_with("the input is over the limit of 2 MiB"));
}

#[test]
fn a_line_is_handed_over_at_its_end() {
    for text in ["\n", "\r", "7\r", "7\r\n"] {
        assert_eq!(unfinished(text).next_line(), Ok(Some((1, text.trim()))));
    }
}

#[test]
fn words_and_lines_mix() {
    let mut reader = reader("2\nAda Lovelace\n-7 rest of it\n300");
    assert_eq!(reader.parse("n"), Ok(2));
    assert_eq!(reader.next_line(), Ok(Some((2, "Ada Lovelace"))));
    assert_eq!(reader.within("x", -9..=9), Ok(-7));
    assert_eq!(reader.next_line(), Ok(Some((3, " rest of it"))));
    let too_large = reader.parse::<u8>("a byte").unwrap_err();
    assert_eq!(
        too_large.to_string(),
        "line 4: expected a byte, found \"300\""
    );
    let missing = reader.word("a name").unwrap_err();
    assert_eq!(
        missing.to_string(),
        "line 4: expected a name, but the input ends"
    );
}

#[test]
fn quoted_text_is_short_and_cannot_steer_a_terminal() {
    assert_eq!(quote("\x07\u{9b}\u{202e}\n"), r#""\u{7}\u{9b}\u{202e}\n""#);
    assert_eq!(
        quote(&"é".repeat(999)),
        format!("\"{}\"...", "é".repeat(40))
    );
}
