//! What one line of a Sudoku file is: a row, a whole grid, decoration or damage.
//!
//! A *cell* here is a byte: the value of a number, or else the letter or blank mark itself.
//! A *field* is a run of characters between separators.

use super::quote;

/// The cell of an empty spreadsheet field.
pub(super) const EMPTY: u8 = b' ';

pub(super) enum Line {
    Blank,
    /// A comment, a rule or a frame.
    Decoration,
    /// A number alone: the count of grids, or a label.
    Number(usize),
    /// Text that may stand between grids, with its number of letters, digits and marks.
    Title(usize),
    Row(Vec<u8>, Shape),
    Whole(Vec<u8>),
    Broken,
}

/// How a row is written. A row of blanks is written like the other rows; a rule need not be.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    joined: bool,
    barred: bool,
    /// The number of commas, semicolons and tabs.
    pub delimiters: usize,
}

/// Sorts a line of a file of grids with `side` rows.
pub(super) fn classify(text: &str, side: usize) -> Line {
    if text.trim().is_empty() && text.matches('\t').count() != side - 1 {
        return Line::Blank;
    }
    let text = simplify(text);
    let fields = fields(&text);
    let count = |test: &dyn Fn(u8) -> bool| text.bytes().filter(|&byte| test(byte)).count();
    let is_drawn = count(&|b| b.is_ascii_alphanumeric() || b == b'@') == 0;
    if is_drawn && text.contains(['+', '=', '~']) && text.contains(['-', '=', '~']) {
        return Line::Decoration;
    }
    if let Some(line) = whole_field(&fields, side) {
        return line;
    }
    let body = unwrap(&text);
    if let Some(cells) = separated(body, side).or_else(|| delimited(body, side)) {
        if cells.len() > side {
            return Line::Whole(cells);
        }
        let shape = Shape {
            joined: fields.iter().any(|field| field.len() > 2),
            barred: body.contains('|'),
            delimiters: body.matches([',', ';', '\t']).count(),
        };
        return Line::Row(cells, shape);
    }
    if fields.is_empty() || is_drawn && text.contains(['-', '_', '*']) {
        return Line::Decoration;
    }
    describe(&text, side)
}

/// Says why `text` is not `expected` cells.
pub(super) fn fault(text: &str, side: usize, expected: usize) -> String {
    let simple = simplify(text);
    let fields = fields(unwrap(&simple));
    let longest = fields.iter().map(|field| field.len()).max().unwrap_or(0);
    let spaced = fields.len() > side / 2 && longest < side;
    // Of a line with several fields, speak of the one that should have been the puzzle.
    let puzzle = fields.iter().find(|field| field.len() > 2 * side);
    let fields = puzzle.map_or(&fields[..], std::slice::from_ref);
    let is_bad = |field: &&&str| {
        spaced && token(field, side).is_none() || field.bytes().any(|b| cell(b, side).is_none())
    };
    let found = match fields.iter().find(is_bad) {
        Some(field) if spaced => format!("{}, which is no cell,", quote(field)),
        Some(_) => "something that is no cell".into(),
        None if spaced => fields.len().to_string(),
        None => fields.concat().len().to_string(),
    };
    format!(
        "expected {expected} cells, found {found} in {}",
        quote(text.trim())
    )
}

/// The line in ASCII, without its comment. `@` stands for any foreign character.
fn simplify(text: &str) -> String {
    let ascii = |c: char| match c {
        '\t' | ' '..='~' => c,
        '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8 as char, // Full-width forms.
        '\u{b7}' | '\u{2022}' | '\u{25a1}' | '\u{3002}' => '.',       // Dots and a square.
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{d7}' => 'x',
        '\u{2018}'..='\u{201f}' => '"',
        '\u{3001}' => ',',
        '\u{a6}' | '\u{2502}' | '\u{2503}' | '\u{2506}' | '\u{250a}' | '\u{2551}' => '|',
        '\u{2500}'..='\u{259f}' => '=', // The rest of box drawing.
        _ => '@',
    };
    let mut text: String = text.chars().map(ascii).collect();
    let comment = [text.find('#'), text.find("//")].into_iter().flatten();
    text.truncate(comment.min().unwrap_or(text.len()));
    text
}

/// Cuts away the code around an array, as in `grid = [[5, 3, 0],`.
fn unwrap(text: &str) -> &str {
    let start = text.find(['[', '{']).unwrap_or(0);
    let text = match text[..start].trim_end().ends_with(['=', ':', '(']) {
        true => &text[start..],
        false => text,
    };
    let end = text.trim_end_matches([',', ';', ' ', '\t']);
    match end.ends_with([']', '}', ')']) {
        true => end.trim_start(),
        false => text,
    }
}

fn fields(text: &str) -> Vec<&str> {
    let fields = text.split(|c| " \t,;|!:/\\+=[](){}\"'`".contains(c));
    fields.filter(|field| !field.is_empty()).collect()
}

fn cell(byte: u8, side: usize) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'-' | b'_' | b'*' | b'?' => Some(byte),
        b'x' | b'X' => Some(b'.'),
        b'A'..=b'P' | b'a'..=b'p' if side > 9 => Some(byte),
        _ => None,
    }
}

/// Whether a cell is a blank mark. Whether 0 is one depends on the grid's symbols.
pub(super) fn is_mark(cell: u8) -> bool {
    cell >= EMPTY && !cell.is_ascii_alphabetic()
}

/// A field that is one cell: a character, a number such as `12` or `5.0`, or `..`.
fn token(field: &str, side: usize) -> Option<u8> {
    match *field.as_bytes() {
        [byte] | [byte @ b'0'..=b'9', b'.'] | [byte @ b'0'..=b'9', b'.', b'0'] => cell(byte, side),
        [b'0'..=b'9', b'0'..=b'9'] if side > 9 => field.parse().ok().filter(|&n| n <= 16),
        [first, second] if side > 9 && first == second => cell(first, side).filter(|&c| is_mark(c)),
        _ => None,
    }
}

fn characters(field: &str, side: usize) -> Option<Vec<u8>> {
    field.bytes().map(|byte| cell(byte, side)).collect()
}

/// A row or a grid whose cells all show: one to a field, or in equal groups. Unequal groups
/// are not taken, or a stray `12` would make up for a missing cell.
fn separated(text: &str, side: usize) -> Option<Vec<u8>> {
    let fields = fields(text);
    let fits = |len| len == side || len == side * side;
    let tokens = fields.iter().map(|field| token(field, side));
    if let (true, Some(cells)) = (fits(fields.len()), tokens.collect()) {
        return Some(cells);
    }
    let group = fields.first()?.len();
    let even = group * group >= side && fields.iter().all(|field| field.len() == group);
    characters(&fields.concat(), side).filter(|cells| even && fits(cells.len()))
}

/// A row or a grid from a spreadsheet or a table, where a blank is an empty field.
fn delimited(text: &str, side: usize) -> Option<Vec<u8>> {
    [',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
        let framed = text.trim().strip_prefix('|');
        let framed = framed.and_then(|text| text.strip_suffix('|'));
        let parts = |text: &str| {
            let parts = text.split(delimiter).map(|part| match fields(part)[..] {
                [] => Some(EMPTY),
                [field] => token(field, side),
                _ => None,
            });
            let cells: Vec<u8> = parts.collect::<Option<_>>()?;
            (cells.len() == side || cells.len() == side * side).then_some(cells)
        };
        // `|5|3|0|0|7|0|0|` is a short row in a frame, not one with empty ends.
        let unframed = || parts(text).filter(|cells| !cells.contains(&0) && !cells.contains(&b'.'));
        match framed {
            Some(inside) => parts(inside).or_else(unframed),
            None => parts(text),
        }
    })
}

/// A grid that is one field of the line, as in `id,puzzle,solution`.
fn whole_field(fields: &[&str], side: usize) -> Option<Line> {
    let grids = fields.iter().filter(|field| field.len() == side * side);
    let grids = grids.filter_map(|field| characters(field, side));
    let (puzzles, full): (Vec<_>, Vec<_>) =
        grids.partition(|cells| cells.iter().any(|&c| c == 0 || is_mark(c)));
    // Beside a full grid, anything long may be the damaged puzzle that it solves.
    let rest = fields.concat().len() - full.len() * side * side;
    Some(match (&puzzles[..], &full[..]) {
        ([], []) => return None,
        ([cells], _) => Line::Whole(cells.clone()),
        ([], [cells, ..]) if rest < 3 * side => Line::Whole(cells.clone()),
        _ => Line::Broken,
    })
}

/// Tells a title from a damaged row or grid.
fn describe(text: &str, side: usize) -> Line {
    let mut fields = fields(text);
    let near_whole = |len: usize| len.abs_diff(side * side) <= side;
    let is_lost_grid = fields.iter().any(|field| near_whole(field.len()));
    let size = fields.concat().len();
    if let [field] = fields[..] {
        if let (true, Ok(number)) = (size < side - 1 && text.trim() == field, field.parse()) {
            return Line::Number(number);
        }
    }
    // The dashes of `--- Grid 1 ---` say nothing.
    if fields.len() < side - 1 {
        fields.retain(|field| !field.bytes().all(|byte| b"-_*~".contains(&byte)));
    }
    let core = fields.concat();
    let cells = core.bytes().filter_map(|byte| cell(byte, side)).count();
    let foreign = core.len() - cells;
    let is_date = fields.len() <= 6
        && fields.iter().any(|field| field.len() > 1)
        && text.contains(['-', '/', '.'])
        && (fields.iter().flat_map(|field| field.split(['-', '.'])))
            .all(|part| (1..=4).contains(&part.len()) && part.parse::<u16>().is_ok());
    let is_title = match foreign {
        0 => size <= side / 2 || is_date || fields.len() == 1 && cells < 3 && text.contains(' '),
        _ => cells < side - 2 || cells <= 3 * foreign || fields.iter().any(|f| is_word(f, side)),
    };
    let is_long = cells > side * side / 2 && cells > 4 * foreign;
    let is_lost_grid = is_lost_grid || near_whole(size) && fields.len() == size;
    if is_title && !is_lost_grid && !is_long {
        Line::Title(size)
    } else {
        Line::Broken
    }
}

/// Whether a field is a word, and not cells.
fn is_word(field: &str, side: usize) -> bool {
    let letters = field.trim_end_matches('.');
    letters.len() > 1
        && letters
            .bytes()
            .all(|b| b.is_ascii_alphabetic() || b == b'@')
        && characters(letters, side).is_none()
}
