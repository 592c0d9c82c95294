//! Grids of any side.

use super::cells::{Shape, SIDES};
use super::side::next_shape;
use super::stack::{GridRows, RawGrid};
use super::symbols::{Notation, Symbols};
use super::{map, style};
use crate::input::{Reader, Refusal};
use crate::sudoku::regions::squarest_box;

/// A grid of any side as it was read. Its givens may clash.
#[derive(Clone, Debug)]
pub struct AnyPuzzle {
    /// The line on which the grid starts.
    pub line: usize,
    /// The number of rows, from 4 to 36.
    pub side: usize,
    /// The digits row by row, with 0 for a blank.
    pub cells: Vec<u8>,
    /// The rows and columns of a box, as they are drawn, or else the [squarest](squarest_box).
    /// It is `None` if what is drawn is a jigsaw, or has too few cells or too many.
    pub boxes: Option<(usize, usize)>,
    symbols: Symbols,
    separator: &'static str,
}

impl AnyPuzzle {
    /// The sides that are read.
    pub const SIDES: std::ops::RangeInclusive<usize> = SIDES;

    /// Rows of digits, each with its newline, in this puzzle's symbols and with its separator.
    pub fn format(&self, digits: &[u8]) -> String {
        self.symbols.lines(digits, self.side, self.separator)
    }
}

/// Any number of grids, each of any side from 4 to 36, in the layouts of [`Grids`](super::Grids)
/// and with its limits.
///
/// The digits are numbers, letters from `A`, or `1` to `9` and then letters. A 16×16 grid may
/// also count from `0` to `F`. A jigsaw's [map of regions](super::regions) is refused.
///
/// ```
/// use shared::{input::Reader, sudoku::read::AnyGrids};
///
/// let text = "Puzzle 1\nA,,,D\n,,A,\n,A,,\nD,,,A\n";
/// let puzzle = AnyGrids::new(Reader::new(text.as_bytes())).next_puzzle()?.unwrap();
/// assert_eq!((puzzle.side, &puzzle.cells[..4]), (4, &[1, 0, 0, 4][..]));
/// assert_eq!(puzzle.format(&[1, 2, 3, 4]), "A,B,C,D\n");
/// # Ok::<(), shared::input::Refusal>(())
/// ```
pub struct AnyGrids<'a> {
    rows: GridRows<'a>,
    /// The symbols of the latest 16×16 grid.
    previous: Option<Symbols>,
}

impl<'a> AnyGrids<'a> {
    /// Reads from any reader.
    pub fn new(reader: Reader<'a>) -> Self {
        let (rows, previous) = (GridRows::new(reader, None), None);
        Self { rows, previous }
    }

    /// The next grid.
    pub fn next_puzzle(&mut self) -> Result<Option<AnyPuzzle>, Refusal> {
        let Some(raw) = self.rows.next_of(next_shape)? else {
            return Ok(None);
        };
        // The look ahead has seen all of a line, but only the first rows of a grid.
        if raw.lines.len() > 1 && map::looks_like_map(&raw.cells) {
            return Err(map::misplaced(raw.lines[0]));
        }
        let separator = style::separator(&raw.texts[0], Shape::any(raw.side));
        let previous = self.previous.filter(|_| raw.side == 16);
        let (symbols, cells) = Symbols::read(&raw, separator.is_empty(), previous)?;
        if raw.side == 16 {
            self.previous = Some(symbols);
        }
        let are_wide = symbols.notation == Notation::Numbers && raw.side > 9;
        Ok(Some(AnyPuzzle {
            line: raw.lines[0],
            side: raw.side,
            cells,
            boxes: boxes(&raw),
            symbols,
            separator: if are_wide && separator.is_empty() {
                " "
            } else {
                separator
            },
        }))
    }
}

fn boxes(raw: &RawGrid) -> Option<(usize, usize)> {
    let (side, usual) = (raw.side, squarest_box(raw.side));
    if style::is_jigsaw(&raw.texts, side) {
        return None;
    }
    let height = band_height(&raw.lines);
    // A square side has one usual shape, so a break in one direction is only for the eye.
    if usual.0 == usual.1 && height.map_or(true, |rows| rows == usual.0) {
        return Some(usual);
    }
    let mut widths = raw
        .texts
        .iter()
        .map(|text| style::box_width(text, Shape::any(side)));
    let width = widths
        .next()?
        .filter(|&first| widths.all(|it| it == Some(first)));
    match (height, width) {
        (Some(rows), Some(columns)) if rows * columns == side => Some((rows, columns)),
        _ if usual.0 == usual.1 => Some(usual),
        (Some(_), Some(_)) => None,
        (Some(rows), None) => Some((rows, side / rows)),
        (None, Some(columns)) => Some((side / columns, columns)),
        (None, None) => Some(usual),
    }
}

/// The rows in each band, if rules or blank lines part the rows on these `lines` evenly.
fn band_height(lines: &[usize]) -> Option<usize> {
    let step = |row: usize| lines[row] - lines[row - 1];
    let least = (1..lines.len()).map(step).min()?;
    let breaks = (1..lines.len()).filter(|&row| step(row) > least);
    let height = breaks.clone().next()?;
    let is_even = lines.len() % height == 0 && breaks.eq((height..lines.len()).step_by(height));
    is_even.then_some(height)
}
