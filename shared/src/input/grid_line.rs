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
    /// Text that may stand between grids.
    Title,
    Row(Row),
    Whole(Vec<u8>),
    Broken,
}

pub(super) struct Row {
    pub cells: Vec<u8>,
    /// Whether the cells touch, and whether bars part them. A row of blanks is written like
    /// the other rows, while a rule need not be.
    pub style: (bool, bool),
    /// The number of commas, semicolons, tabs or bars, whichever is largest.
    pub delimiters: usize,
}

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Sorts a line of a file of grids with `side` rows.
pub(super) fn classify(text: &str, side: usize) -> Line {
    if text.trim().is_empty() && !(side - 1..=side).contains(&text.matches('\t').count()) {
        return Line::Blank;
    }
    let text = simplify(text);
    let fields = fields(&text);
    if let Some(line) = whole_field(&fields, side) {
        return line;
    }
    let is_drawn = !text.contains(|c: char| c.is_ascii_alphanumeric() || c == '@');
    if is_drawn && text.contains(['+', '=']) && text.contains(['-', '=']) {
        return Line::Decoration;
    }
    let body = array_body(&text);
    match delimited(body, side).or_else(|| separated(body, side)) {
        Some(cells) if cells.len() > side => Line::Whole(cells),
        Some(cells) => Line::Row(Row {
            cells,
            style: (tokens(&fields, side) < fields.len(), body.contains('|')),
            delimiters: delimiters(body),
        }),
        None if fields.is_empty() || is_drawn && text.contains(['-', '_', '*', '~']) => {
            Line::Decoration
        }
        None => title_or_damage(fields, side),
    }
}

/// Says why `text` is not a row, or a whole grid if it is long or `whole` is set.
pub(super) fn fault(text: &str, side: usize, whole: bool) -> String {
    let simple = simplify(text);
    let mut fields = fields(array_body(&simple));
    let whole = whole || fields.concat().len() > side * side / 2;
    let expected = if whole { side * side } else { side };
    // Of a line with several fields, speak of the one that was meant as the puzzle.
    if let Some(&puzzle) = fields.iter().find(|f| f.len() > 20 && f.len() != expected) {
        fields = vec![puzzle];
    }
    let delimiters = delimiters(simple.trim().trim_matches('|'));
    let spaced =
        fields.len().max(delimiters) > expected / 2 && fields.iter().all(|f| f.len() <= 20);
    let bad = match spaced {
        true => fields.iter().copied().find(|f| token(f, side).is_none()),
        false => (fields.iter()).find_map(|f| f.matches(|c| cell(c as u8, side).is_none()).next()),
    };
    let found = match bad {
        Some(bad) if bad.contains('@') => "a stray character".into(),
        Some(bad) => quote(bad),
        None if spaced && delimiters > fields.len() => (delimiters + 1).to_string(),
        None if spaced && fields.len() != expected => fields.len().to_string(),
        None if fields.concat().len() == expected => "uneven groups".into(),
        None => fields.concat().len().to_string(),
    };
    let text = quote(text.trim());
    format!("expected {expected} cells, found {found} in {text}")
}

/// The line in ASCII, without its comment. `@` stands for any other character.
fn simplify(text: &str) -> String {
    let ascii = |c: char| match c as u32 {
        9 | 0x20..=0x7e => c,
        wide @ 0xff01..=0xff5e => (wide - 0xfee0) as u8 as char, // Full-width forms.
        0xb7 | 0xd7 | 0x2022 | 0x25a1 | 0x3002 => '.',           // Dots, a cross, a square.
        0x2010..=0x2015 | 0x2212 => '-',                         // Dashes.
        0x2018..=0x201f => '"',                                  // Curly quotes.
        0xa6 | 0x2502 | 0x2503 | 0x2506 | 0x250a | 0x2551 => '|',
        0x2500..=0x259f => '=', // The rest of box drawing.
        _ => '@',
    };
    let mut text: String = text.chars().map(ascii).take_while(|&c| c != '#').collect();
    // The slashes of a URL start no comment.
    if let Some(start) = text.find("//").filter(|&i| !text[..i].ends_with(':')) {
        text.truncate(start);
    }
    text
}

/// Cuts away the code around an array, as in `grid = [[5, 3, 0],`.
fn array_body(mut text: &str) -> &str {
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

fn fields(text: &str) -> Vec<&str> {
    let fields = text.split(|c: char| !c.is_ascii_digit() && " \t,;|!:/+=[](){}\"'`".contains(c));
    fields.filter(|field| !field.is_empty()).collect()
}

fn delimiters(text: &str) -> usize {
    let counts = DELIMITERS.map(|delimiter| text.matches(delimiter).count());
    counts.into_iter().fold(0, usize::max)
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

/// A field that is one cell: a character, a number such as `12` or `5.0`, `..` or `null`.
fn token(field: &str, side: usize) -> Option<u8> {
    match *field.as_bytes() {
        _ if field == "null" || field == "None" => Some(0),
        [byte] | [byte @ b'0'..=b'9', b'.', b'0'] => cell(byte, side),
        [first, second] if side > 9 => (field.parse().ok().filter(|&n| n <= 16))
            .or(cell(first, side).filter(|&cell| first == second && is_mark(cell))),
        _ => None,
    }
}

fn tokens(fields: &[&str], side: usize) -> usize {
    fields.iter().filter_map(|field| token(field, side)).count()
}

fn characters(field: &str, side: usize) -> Option<Vec<u8>> {
    field.bytes().map(|byte| cell(byte, side)).collect()
}

/// The cells, if they make a row or a grid.
fn complete(cells: Option<Vec<u8>>, side: usize) -> Option<Vec<u8>> {
    cells.filter(|cells| cells.len() == side || cells.len() == side * side)
}

/// A row or a grid whose cells all show: one to a field, or in equal groups. Unequal groups
/// are not taken, or a stray `12` would make up for a missing cell.
fn separated(text: &str, side: usize) -> Option<Vec<u8>> {
    let fields = fields(text);
    let group = fields.first()?.len();
    let even = group * group >= side && fields.iter().all(|field| field.len() == group);
    let tokens: Option<_> = fields.iter().map(|field| token(field, side)).collect();
    let grouped = || characters(&fields.concat(), side).filter(|_| even);
    // In `1,,2 3,4`, the crowded field would make up for the empty one.
    let mut parts = text
        .split([',', ';', '|'])
        .map(|part| self::fields(part).len());
    let crowded = fields.len() == side && parts.clone().count() >= side && parts.any(|n| n > 1);
    complete(tokens.or_else(grouped), side).filter(|_| !crowded)
}

/// A row or a grid from a spreadsheet or a table, where a blank is an empty field.
fn delimited(text: &str, side: usize) -> Option<Vec<u8>> {
    let framed = text.trim().strip_prefix('|');
    let text = framed
        .and_then(|text| text.strip_suffix('|'))
        .into_iter()
        .chain([text]);
    text.flat_map(|text| DELIMITERS.map(|delimiter| text.split(delimiter)))
        .find_map(|parts| {
            let cells = parts.map(|part| match fields(part)[..] {
                [] => Some(EMPTY),
                [field] => token(field, side),
                _ => None,
            });
            let mut cells: Vec<u8> = cells.collect::<Option<_>>()?;
            if cells.get(side..) == Some(&[EMPTY]) {
                cells.pop(); // Each cell has a delimiter after it.
            }
            complete(Some(cells), side)
        })
}

/// A grid that is one field of the line, as in `id,puzzle,solution`.
fn whole_field(fields: &[&str], side: usize) -> Option<Line> {
    let whole = side * side;
    let long = fields.iter().filter(|field| field.len() > whole / 2);
    // A field as long as a grid is one, however damaged. A shorter one may be a hash.
    let grids =
        long.filter_map(|f| characters(f, side).or((f.len() > whole - side).then(Vec::new)));
    let (puzzles, full): (Vec<_>, Vec<_>) = grids
        .partition(|cells| cells.len() != whole || cells.iter().any(|&c| c == 0 || is_mark(c)));
    // Beside a full grid, anything long may be the damaged puzzle that it solves.
    let rest = fields.concat().len() - full.len() * whole;
    match (&puzzles[..], &full[..]) {
        ([cells], _) if cells.len() == whole => Some(Line::Whole(cells.clone())),
        ([], [cells, ..]) if rest < 3 * side => Some(Line::Whole(cells.clone())),
        _ if fields.iter().any(|field| field.len() == whole) => Some(Line::Broken),
        _ => None,
    }
}

/// Sorts a line that is no row, grid or rule.
fn title_or_damage(mut fields: Vec<&str>, side: usize) -> Line {
    if let [field] = fields[..] {
        if let (true, Ok(number)) = (field.len() < 8, field.parse()) {
            return Line::Number(number);
        }
    }
    // The dashes of `--- Grid 1 ---` say nothing.
    if fields.len() < side - 1 {
        fields.retain(|field| !field.trim_start_matches(['-', '_', '*']).is_empty());
    }
    let text = fields.concat();
    let (len, whole) = (text.len(), side * side);
    let others = text.bytes().filter(|&b| cell(b, side).is_none()).count();
    let letters = others - text.matches('@').count();
    let is_word = len < side - 2 && side > 9 && text.starts_with(char::is_alphabetic);
    let is_row = match others {
        0 => !is_word && !is_numbering(&fields),
        1 => len == side && fields.len() != 2,
        _ => false,
    };
    // Cells with a few slips, between strange characters, or with a letter for a blank.
    let is_grid = len > whole / 2 && len > 5 * others
        || tokens(&fields, side) >= side - 2
        || len + side > whole && len > 8 * letters && len - others > 3
        || len == whole && fields.len() == whole;
    // No number in a title has more than 20 digits.
    let is_run = |field: &&str| {
        field.len() > 20 && characters(field, side).is_some() || field.len().abs_diff(whole) < side
    };
    if is_row || is_grid || fields.iter().any(is_run) {
        Line::Broken
    } else {
        Line::Title
    }
}

/// Whether the fields are such as `2024-01-15 12:30`, `9x9` or `1.`.
fn is_numbering(fields: &[&str]) -> bool {
    let len = fields.concat().len();
    let fields = fields.iter().map(|f| f.strip_suffix('.').unwrap_or(f));
    len < 20
        && fields.len() <= 2.max(len / 2)
        && (fields.flat_map(|field| field.split(['-', '.', 'x'])))
            .all(|part| part.len() <= 4 && part.parse::<u16>().is_ok())
}
