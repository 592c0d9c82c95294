//! Grids as the sites send them.

use crate::input::INVISIBLE;
use crate::sudoku::Grid;
use std::io::{stdin, BufRead, BufReader};

/// The 9×9 or 16×16 grids of standard input, in a site's format only. Their givens may clash.
///
/// A word is a cell, a row or a grid. A cell is `1` to `9`, or `A` to `P` in a 16×16 grid, and a
/// blank is `0`, `.` or `-`. A count may come before 16×16 grids, and `end` after any. Other
/// input ends the process with a refusal.
pub fn plain_grids<const CELLS: usize>() -> Vec<Grid<CELLS>> {
    let mut grids = Vec::new();
    each_plain_grid(|grid| grids.push(grid));
    grids
}

/// Calls `visit` with each of the [`plain_grids`] as it arrives, and holds one line at a time.
pub fn each_plain_grid<const CELLS: usize>(visit: impl FnMut(Grid<CELLS>)) {
    if read(BufReader::with_capacity(1 << 16, stdin()), visit).is_none() {
        eprintln!("expected whole grids in the site's format");
        std::process::exit(2)
    }
}

fn read<const CELLS: usize>(
    mut input: impl BufRead,
    mut visit: impl FnMut(Grid<CELLS>),
) -> Option<()> {
    let side = Grid::<CELLS>::SIDE;
    let (mut line, mut symbols, mut has_begun) = (String::new(), Vec::new(), false);
    while input.read_line(&mut line).ok()? > 0 {
        // A grid on one line needs no cutting into words.
        if let Some(grid) = grid(line.trim_end().as_bytes()).filter(|_| symbols.is_empty()) {
            visit(grid);
            has_begun = true;
        } else {
            for word in line.replace(INVISIBLE, "").split_whitespace() {
                if word == "end" {
                    return symbols.is_empty().then_some(());
                }
                if !has_begun && side > 9 && word.parse().is_ok_and(|count: u32| count > 0) {
                    continue;
                }
                has_begun = true;
                [1, side, CELLS].contains(&word.len()).then_some(())?;
                symbols.extend(word.bytes());
                if symbols.len() >= CELLS {
                    visit(grid(&symbols)?);
                    symbols.clear();
                }
            }
        }
        line.clear();
    }
    (has_begun && symbols.is_empty()).then_some(())
}

/// With a fixed length and no early exit, the loop becomes vector code.
fn grid<const CELLS: usize>(symbols: &[u8]) -> Option<Grid<CELLS>> {
    let mut cells: [u8; CELLS] = symbols.try_into().ok()?;
    let one = if CELLS > 81 { b'A' } else { b'1' };
    for cell in &mut cells {
        let is_blank = (*cell == b'0') | (*cell == b'.') | (*cell == b'-');
        let digit = cell.wrapping_sub(one).saturating_add(1);
        *cell = if is_blank { 0 } else { digit };
    }
    Grid::new(cells)
}

#[cfg(test)]
mod tests {
    use super::{read, Grid};

    fn parse<const CELLS: usize>(text: &str) -> Option<Vec<Grid<CELLS>>> {
        let mut grids = Vec::new();
        read(text.as_bytes(), |grid| grids.push(grid)).map(|()| grids)
    }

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
        let lines = format!("\u{feff}{0}\r\n{0}\r\n\x1a", row.repeat(9));
        assert_eq!(parse(&lines), Some(expected.repeat(2)));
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
            cells(80) + "end",
            "0".repeat(80) + "/",
            "0\n".to_string() + &"0".repeat(81),
        ] {
            assert_eq!(parse::<81>(&text), None, "{text}");
        }
        assert_eq!(parse::<256>(&format!("A1{:-<254}", "")), None);
        assert_eq!(parse::<256>(&format!("A@{:-<254}", "")), None);
    }
}
