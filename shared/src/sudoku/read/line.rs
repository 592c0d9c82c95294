//! What one line of a Sudoku file is: a row, a whole grid, decoration, a title or damage.

use super::cells::{
    self, fields, is_full, lone_cell, touching_cells, Shape, DELIMITERS, EMPTY, FOREIGN,
};
use super::damage::{is_damaged, spreadsheet_damage};
use crate::sudoku::regions::squarest_box;

/// A longer number is more likely a row that has lost a cell than a count or a label.
pub const LONGEST_COUNT: usize = 7;

/// The most characters that ids, ratings and the like may take up beside a full grid. More may
/// be the damaged puzzle that it solves.
pub const LONGEST_REMARK: usize = 26;

pub enum Line {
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

pub struct Row {
    pub cells: Vec<u8>,
    /// Whether the cells touch, and whether bars part them. A row of blanks is written like
    /// the other rows, while a rule need not be.
    pub style: (bool, bool),
    pub delimiters: usize,
}

/// Sorts a line of a file of grids of one shape. The first rule that fits decides.
pub fn classify(text: &str, shape: Shape) -> Line {
    match sort(text, shape) {
        // A puzzle is safe to solve even if the solution beside it has been spoilt.
        Line::Whole(cells) if !is_full(&cells) => Line::Whole(cells),
        Line::Row(row) => Line::Row(row),
        _ if spreadsheet_damage(text).is_some() => Line::Broken,
        line => line,
    }
}

/// Whether the line's first word says that a solution comes next.
pub fn announces_solution(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"#/".contains(c));
    let is_first = |word: &str| {
        start
            .get(..word.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    ["solution", "solved", "answer"].into_iter().any(is_first)
}

fn sort(text: &str, shape: Shape) -> Line {
    let side = shape.side;
    let has_a_tab_for_each_cell = || (side - 1..=side).contains(&text.matches('\t').count());
    if text.trim().is_empty() && !has_a_tab_for_each_cell() {
        return Line::Blank;
    }
    let text = cells::simplify(text);
    let fields = fields(&text);
    if let Some(line) = grid_in_one_field(&fields, shape) {
        return line;
    }
    let is_drawn = !text.contains(|c: char| c.is_ascii_alphanumeric() || c == FOREIGN);
    let has_joints = text.contains('=') || text.contains('+') && text.contains('-');
    if is_drawn && has_joints {
        return Line::Decoration;
    }
    let body = cells::array_body(&text);
    match delimited(body, shape).or_else(|| separated(body, shape)) {
        Some(cells) if cells::mixes_blanks(&cells, side) => Line::Broken,
        Some(cells) if cells.len() > side => Line::Whole(cells),
        Some(cells) => {
            let touch = fields.iter().any(|field| lone_cell(field, shape).is_none());
            Line::Row(Row {
                cells,
                style: (touch, body.contains('|')),
                delimiters: cells::delimiters(body),
            })
        }
        None if fields.is_empty() => Line::Decoration,
        None if is_drawn && text.contains(['-', '_', '*', '~']) => Line::Decoration,
        None => match (&fields[..], fields[0].parse()) {
            ([field], Ok(number)) if field.len() <= LONGEST_COUNT => Line::Number(number),
            _ if is_damaged(&fields, shape) => Line::Broken,
            _ => Line::Title,
        },
    }
}

/// A grid that is one field of the line, as in `id,puzzle,solution`.
fn grid_in_one_field(fields: &[&str], shape: Shape) -> Option<Line> {
    if !shape.on_one_line {
        return None;
    }
    let side = shape.side;
    let whole = side * side;
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    let mut strict = shape;
    strict.letters = side > 9;
    for field in fields.iter().filter(|field| field.len() > whole / 2) {
        // A field as long as a grid is one, however damaged. A shorter one may be a hash.
        let is_hash = || field.len() <= whole - side && touching_cells(field, strict).is_none();
        match touching_cells(field, shape) {
            Some(cells) if cells.len() == whole && is_full(&cells) => solutions.push(cells),
            _ if is_hash() => {}
            cells => puzzles.push(cells.filter(|cells| cells.len() == whole)),
        }
    }
    let remarks = fields.concat().len() - solutions.len() * whole;
    match (&puzzles[..], &solutions[..]) {
        ([Some(cells)], _) => Some(Line::Whole(cells.clone())),
        ([], [cells, ..]) if remarks <= LONGEST_REMARK => Some(Line::Whole(cells.clone())),
        _ => (fields.iter().any(|field| field.len() == whole)).then_some(Line::Broken),
    }
}

/// A row or a grid from a spreadsheet or a table, where a blank is an empty field.
fn delimited(text: &str, shape: Shape) -> Option<Vec<u8>> {
    let side = shape.side;
    let split = |text: &str, delimiter| {
        let cells = text.split(delimiter).map(|part| match fields(part)[..] {
            [] => Some(EMPTY),
            [field] => lone_cell(field, shape),
            _ => None,
        });
        let mut cells: Vec<u8> = cells.collect::<Option<_>>()?;
        if cells.get(side..) == Some(&[EMPTY]) {
            cells.pop(); // Each cell has a delimiter after it.
        }
        row_or_grid(cells, shape)
    };
    let read = |text: &str| DELIMITERS.into_iter().find_map(|mark| split(text, mark));
    inside_frame(text).and_then(read).or_else(|| read(text))
}

fn inside_frame(text: &str) -> Option<&str> {
    text.trim().strip_prefix('|')?.strip_suffix('|')
}

/// A row or a grid whose cells all show: one to a field, or in equal groups of a box or more.
/// Unequal groups are not taken, or a stray `12` would make up for a missing cell.
fn separated(text: &str, shape: Shape) -> Option<Vec<u8>> {
    let side = shape.side;
    let parts = inside_frame(text).unwrap_or(text).split([',', ';', '|']);
    let has_crowded_part = || parts.clone().any(|part| fields(part).len() > 1);
    let fields = fields(text);
    // In `1,,2 3,4`, the crowded part would make up for the empty one.
    if fields.len() == side && parts.clone().count() >= side && has_crowded_part() {
        return None;
    }
    let group = fields.first()?.len();
    // Where a number may have two digits, a pair is no group.
    let least = squarest_box(side).0.max(if side > 9 { 3 } else { 2 });
    let is_even = group >= least && fields.iter().all(|field| field.len() == group);
    let one_each: Option<_> = fields.iter().map(|field| lone_cell(field, shape)).collect();
    let grouped = || touching_cells(&fields.concat(), shape).filter(|_| is_even);
    row_or_grid(one_each.or_else(grouped)?, shape)
}

fn row_or_grid(cells: Vec<u8>, shape: Shape) -> Option<Vec<u8>> {
    let is_grid = cells.len() == shape.side.pow(2) && shape.on_one_line;
    (cells.len() == shape.side || is_grid).then_some(cells)
}
