//! Grids as the sites send them.

use crate::input::read_plain;
use crate::sudoku::Grid;

/// The 9×9 or 16×16 grids of standard input, in a site's format only. Their givens may clash.
///
/// A word is a cell, a row or a grid. A cell is `1` to `9`, or `A` to `P` in a 16×16 grid, and a
/// blank is `0`, `.` or `-`. A count may come before 16×16 grids, and `end` after any. Other
/// input ends the process with a refusal.
pub fn plain_grids<const CELLS: usize>() -> Vec<Grid<CELLS>> {
    read_plain("whole grids in the site's format", parse)
}

fn parse<const CELLS: usize>(text: &str) -> Option<Vec<Grid<CELLS>>> {
    text.split_whitespace().next()?;
    let side = Grid::<CELLS>::SIDE;
    let words = text.split_whitespace().take_while(|&word| word != "end");
    let is_count = |word: &&str| side > 9 && word.parse().is_ok_and(|count: u32| count > 0);
    let mut cells = Vec::new();
    for word in words.skip_while(is_count) {
        if ![1, side, CELLS].contains(&word.len()) {
            return None;
        }
        for symbol in word.bytes() {
            cells.push(match symbol {
                b'0' | b'.' | b'-' => 0,
                b'1'..=b'9' if side <= 9 => symbol - b'0',
                b'A'..=b'P' if side > 9 => symbol - b'A' + 1,
                _ => return None,
            });
        }
    }
    let grid = |cells: &[u8]| Grid::new(cells.try_into().ok()?);
    cells.chunks(CELLS).map(grid).collect()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn any_white_space_parts_cells_rows_or_grids() {
        let row = "120000009";
        let spaced = row.replace("", " ");
        let expected = parse::<81>(&row.repeat(9)).unwrap();
        assert_eq!(expected[0].cells()[72..], [1, 2, 0, 0, 0, 0, 0, 0, 9]);
        for line in [format!("{row}\r"), format!("\t{spaced}\r\n")] {
            let text = format!("{}end\nmore", line.repeat(18));
            assert_eq!(parse(&text), Some(expected.repeat(2)));
        }
        let letters = parse::<256>(&format!("1\nAP{:-<254}\n", "")).unwrap();
        assert_eq!(letters[0].cells()[..3], [1, 16, 0]);
    }

    #[test]
    fn other_input_is_refused() {
        let cells = |count| "0 ".repeat(count);
        for text in [
            cells(0),
            cells(80),
            cells(82),
            cells(79) + "12",
            cells(80) + "A",
        ] {
            assert_eq!(parse::<81>(&text), None, "{text}");
        }
        assert_eq!(parse::<256>(&format!("A1{:-<254}", "")), None);
    }
}
