//! Telling 4×4 grids, one a line, from the rows of a 16×16 grid, and so for sides of 5 and 6.
//!
//! The lines vote. One that repeats a digit is no row, and one that has a digit above 4, or none
//! at all, is no small puzzle.

use super::cells::{is_mark, Shape};
use super::line::{classify, Line};
use super::symbols::Notation;
use crate::input::{Reader, Refusal};

/// The lead that decides, so that one mistyped line does not.
const CLEAR_LEAD: i32 = 2;

/// The shape, if `first` and the lines after it are grids of `side`. The reader is left where it was.
pub fn small_grids(
    reader: &mut Reader,
    first: &str,
    side: usize,
    previous: Option<Shape>,
) -> Result<Option<Shape>, Refusal> {
    let small = Shape {
        on_one_line: true,
        ..Shape::any(side)
    };
    let Some(mut lead) = vote(first, small) else {
        return Ok(None);
    };
    lead += i32::from(previous == Some(small));
    let (large, line, mut voters, mut seen) = (side * side, reader.line(), 1, Vec::new());
    while lead.abs() < CLEAR_LEAD && voters < large {
        let Some((_, text)) = reader.next_line()? else {
            break;
        };
        seen.push(text.to_string());
        match (vote(text, small), classify(text, small)) {
            (Some(vote), _) => (lead, voters) = (lead + vote, voters + 1),
            (None, Line::Blank | Line::Decoration) if lead <= 0 => {}
            _ => break,
        }
    }
    reader.unread(seen);
    if lead == 0 && voters == large {
        let cause = format!(
            "cannot tell whether {large} lines from here are {side}x{side} grids or the rows of one \
             grid; write a {side}x{side} grid on {side} lines, or a {large}x{large} grid on one"
        );
        return Err(Refusal::new(line, cause));
    }
    Ok((lead >= 0).then_some(small))
}

/// 1 for a small grid, -1 for a row, and 0 for what may be either.
fn vote(text: &str, small: Shape) -> Option<i32> {
    let side = small.side;
    let is_row = matches!(classify(text, Shape::any(side * side)), Line::Row(_));
    let Line::Whole(mut givens) = classify(text, small) else {
        return is_row.then_some(-1);
    };
    givens.retain(|&cell| cell != 0 && !is_mark(cell));
    let fits = |notation: Notation| notation.read(&givens, side).is_ok();
    if givens.is_empty() || !fits(Notation::Numbers) && !fits(Notation::Letters) {
        return Some(-1);
    }
    let repeats = (1..givens.len()).any(|index| givens[..index].contains(&givens[index]));
    Some(i32::from(repeats || !is_row))
}
