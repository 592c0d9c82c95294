//! From the characters of a line to cells.
//!
//! A *cell* here is a byte: the value of a number, or else the letter or blank mark itself.
//! A *field* is a run of characters between separators.

use std::ops::RangeInclusive;

pub const SIDES: RangeInclusive<usize> = 4..=36;

/// What a line is read as a part of.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub side: usize,
    /// Whether letters may be digits.
    pub letters: bool,
    /// Whether a whole grid may lie on one line. A small one may be a row of a larger grid.
    pub on_one_line: bool,
}

impl Shape {
    pub const NINE: Self = Self {
        letters: false,
        ..Self::any(9)
    };

    pub const fn any(side: usize) -> Self {
        Self {
            side,
            letters: true,
            on_one_line: side * side > *SIDES.end(),
        }
    }
}

/// The cell of an empty spreadsheet field.
pub const EMPTY: u8 = b',';

/// The cell of `-1`, `NaN` and the like.
pub const MISSING: u8 = b'~';

/// Stands for any character that has no look-alike in ASCII.
pub const FOREIGN: char = '@';

/// The separators that can enclose an empty field.
pub const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Which ASCII characters part fields. Every character of the input is looked up here.
const IS_SEPARATOR: [bool; 128] = {
    let (mut table, mut rest) = ([false; 128], b" \t,;|!:/+=[](){}\"'`".as_slice());
    while let [first, others @ ..] = rest {
        (table[*first as usize], rest) = (true, others);
    }
    table
};

/// The line in ASCII, without its comment.
pub fn simplify(text: &str) -> String {
    let ascii = |c: char| match c {
        '\t' | ' '..='~' => c,
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        '·' | '×' | '•' | '□' | '。' => '.',
        '‐'..='―' | '−' => '-',
        '‘'..='‟' => '"',
        '¦' | '│' | '┃' | '┆' | '┊' | '║' => '|',
        '─'..='▟' => '=', // The rest of box drawing.
        _ => FOREIGN,
    };
    let mut text = match text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~') && byte != b'#')
    {
        true => text.to_string(),
        false => text.chars().map(ascii).take_while(|&c| c != '#').collect(),
    };
    // The slashes of a URL start no comment.
    if let Some(start) = text.find("//").filter(|&i| !text[..i].ends_with(':')) {
        text.truncate(start);
    }
    text
}

/// Cuts away the code around an array, as in `grid = [[5, 3, 0],`.
pub fn array_body(mut text: &str) -> &str {
    let start = text.find('[').or(text.find('{')).unwrap_or(0);
    if text[..start].trim_end().ends_with(['=', ':', '(']) {
        text = &text[start..];
    }
    let trimmed = text.trim_end_matches([',', ';', ' ', '\t']);
    if trimmed.ends_with([']', '}', ')']) {
        text = trimmed.trim_start();
    }
    text
}

pub fn fields(text: &str) -> Vec<&str> {
    let fields = text.split(|c| IS_SEPARATOR.get(c as usize) == Some(&true));
    fields.filter(|field| !field.is_empty()).collect()
}

/// How often the commonest of the [`DELIMITERS`] occurs.
pub fn delimiters(text: &str) -> usize {
    let counts = DELIMITERS.map(|mark| text.bytes().filter(|&byte| byte == mark as u8).count());
    counts.into_iter().fold(0, usize::max)
}

pub fn cell(byte: u8, shape: Shape) -> Option<u8> {
    let place_in_alphabet = || usize::from(byte.to_ascii_uppercase() - b'A');
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'-' | b'_' | b'*' | b'?' => Some(byte),
        b'A'..=b'Z' | b'a'..=b'z' if shape.letters && place_in_alphabet() < shape.side => {
            Some(byte)
        }
        b'x' | b'X' => Some(b'.'),
        _ => None,
    }
}

/// Whether a cell is a blank mark. Whether 0 is one depends on the grid's symbols.
pub fn is_mark(cell: u8) -> bool {
    usize::from(cell) > *SIDES.end() && !cell.is_ascii_alphabetic()
}

pub fn is_full(cells: &[u8]) -> bool {
    !cells.iter().any(|&cell| cell == 0 || is_mark(cell))
}

/// Whether [`MISSING`] stands beside another kind of blank. Then `-1` may be `- 1` mistyped,
/// and 0 may be a digit of a grid that counts from 0, which only a 16×16 grid may.
pub fn mixes_blanks(cells: &[u8], side: usize) -> bool {
    let is_other_blank = |&cell: &u8| cell != MISSING && is_mark(cell) || cell == 0 && side != 16;
    cells.contains(&MISSING) && cells.iter().any(is_other_blank)
}

/// Whether these cells could as well be a rule, or a spreadsheet's spacer.
pub fn is_rule_like(cells: &[u8]) -> bool {
    cells.iter().all(|cell| b"-_*,".contains(cell))
        || cells.contains(&b'-') && cells.iter().all(|&cell| is_mark(cell))
}

/// A field that is one cell: a character, a number such as `12` or `5.0`, `..` or `null`.
pub fn lone_cell(field: &str, shape: Shape) -> Option<u8> {
    let is_digits = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
    let field = field.strip_suffix(".0").filter(is_digits).unwrap_or(field);
    match *field.as_bytes() {
        _ if matches!(field, "null" | "None") => Some(0),
        _ if matches!(field, "-1" | "-1.0" | "NaN" | "nan" | "NA" | "nil" | "NULL") => {
            Some(MISSING)
        }
        [byte] => cell(byte, shape),
        [first, second] if shape.side > 9 => {
            (field.parse().ok().filter(|&n| usize::from(n) <= shape.side))
                .or(cell(first, shape).filter(|&cell| first == second && is_mark(cell)))
        }
        _ => None,
    }
}

/// A field in which each character is a cell.
pub fn touching_cells(field: &str, shape: Shape) -> Option<Vec<u8>> {
    field.bytes().map(|byte| cell(byte, shape)).collect()
}
