//! Telling a damaged row or grid, which must be refused, from a title, which is skipped.

use super::cells::{cell, lone_cell, touching_cells, Shape, FOREIGN};
use crate::input::words::{is_spreadsheet_error, starts_comment};

/// No number in a title has more digits than a 64-bit seed.
pub const LONGEST_NUMBER: usize = 20;

/// The sides of the grids that a user may have mistaken for ours.
pub const COMMON_SIDES: [usize; 5] = [9, 16, 25, 36, 49];

/// No part of a date or a time has more digits than a year.
const LONGEST_DATE_PART: usize = 4;

/// That of a 4×4 puzzle which opens with a row of blanks, once it is taken for a number.
const LEAST_EXPONENT: usize = 11;

/// A row that has lost this many cells can still be recognised.
const MOST_LOST: usize = 2;

/// A line is "mostly cells" if fewer than one character in this many is something else.
const CHARACTERS_PER_SLIP: usize = 5;

/// Whether the fields of a line that is no row, grid or rule were meant to be cells.
pub fn is_damaged(fields: &[&str], shape: Shape) -> bool {
    let side = shape.side;
    let mut fields = fields.to_vec();
    // The dashes of `--- Grid 1 ---` say nothing.
    if fields.len() <= side.max(9) - MOST_LOST {
        fields.retain(|field| !field.trim_start_matches(['-', '_', '*']).is_empty());
    }
    let text = fields.concat();
    // A smaller grid is no longer than a title, and never lies on one line.
    let (len, whole) = (text.len(), side.max(9).pow(2));
    // With a longer alphabet, any title would be all cells.
    let common = Shape {
        side: side.min(16),
        ..shape
    };
    let slips = text.bytes().filter(|&b| cell(b, common).is_none()).count();
    let ascii_slips = slips - text.matches(FOREIGN).count();
    let lone_cells = fields.iter().filter_map(|f| lone_cell(f, shape)).count();

    // `Demo`, where letters are cells.
    let is_word = shape.letters && len < side - MOST_LOST && text.starts_with(char::is_alphabetic);
    // `2..5...9`
    let has_only_cells = slips == 0 && !is_word && !is_numbering(&fields);
    // `2..5.o.9.`, but not a word and a number, such as `A 12345678`.
    let is_row_with_a_slip = slips == 1 && len == side && fields.len() != 2;
    // `2 0 0 5 NaN 0 0 9 0`
    let has_spaced_cells =
        lone_cells >= (side - MOST_LOST).max(3) || fields.len() == whole && len == whole;
    // `puzzle 7: 2..5...9..6..9.2....1..`
    let has_long_run = (fields.iter())
        .any(|field| field.len() > LONGEST_NUMBER && touching_cells(field, shape).is_some());
    // `o2o4oo7oo4ooo8…`, with a blank that we do not know.
    let has_grid_sized_field = fields.iter().any(|f| f.len().abs_diff(whole) < side);
    // `A..P.C…`, a larger grid.
    let is_larger_grid =
        fields.len() == 1 && COMMON_SIDES.iter().any(|&it| it > side && len == it * it);
    // `.2.4..7.. 4...8.l2. ..9..3..6 …`
    let is_mostly_cells = len > whole / 2 && len > slips * CHARACTERS_PER_SLIP;
    // `Â· 2 Â· 4 Â· …`, saved in one encoding and opened in another.
    let is_garbled_grid = len > whole - side && ascii_slips < side && len - slips >= side / 2;

    has_only_cells
        || is_row_with_a_slip
        || has_spaced_cells
        || has_long_run
        || has_grid_sized_field
        || is_larger_grid
        || is_mostly_cells
        || is_garbled_grid
}

/// Whether the fields are such as `2024-01-15 12:30`, `9 9`, `9x9` or `1.`.
fn is_numbering(fields: &[&str]) -> bool {
    let len = fields.concat().len();
    let are_spaced_cells = fields.len() > 2 && len < 2 * fields.len();
    let fields = fields.iter().map(|f| f.strip_suffix('.').unwrap_or(f));
    let mut parts = fields.flat_map(|field| field.split(['-', '.', 'x']));
    let is_short_number = |p: &str| p.len() <= LONGEST_DATE_PART && p.parse::<u16>().is_ok();
    len < LONGEST_NUMBER && !are_spaced_cells && parts.all(is_short_number)
}

/// What a spreadsheet has made of a puzzle: a number such as `5.3007E+80`, or an error.
pub fn spreadsheet_damage(text: &str) -> Option<&str> {
    let is_huge_number = |field: &str| {
        let (digits, exponent) = field.split_once("E+").or(field.split_once("e+"))?;
        digits.parse::<f64>().ok()?;
        exponent
            .parse()
            .ok()
            .filter(|&n: &usize| n >= LEAST_EXPONENT)
    };
    let fields = text.split([',', ';', ':', '|', ' ', '\t', '"', '[', ']']);
    let mut fields = fields.take_while(|field| !starts_comment(field) && !field.starts_with("//"));
    fields.find(|field| is_spreadsheet_error(field) || is_huge_number(field).is_some())
}
