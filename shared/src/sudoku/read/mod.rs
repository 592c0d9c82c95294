//! Reading grids as people save them, and refusing what is broken or ambiguous.
//!
//! Nobody names a layout. Each line is cut into cells (`cells.rs`) and sorted by what it holds
//! (`line.rs`). One that holds no row is a title, unless it looks damaged (`damage.rs`). Then
//! rows are stacked into grids (`stack.rs`), which settles the lines that can be read in two
//! ways (`doubt.rs`).

mod cells;
mod count;
mod damage;
mod doubt;
mod grids;
mod grids16;
mod line;
mod puzzle_lines;
mod stack;

pub use grids::{Grids, Puzzle, Sudoku};
pub use grids16::{Grids16, Symbols};
pub use puzzle_lines::{Batch, PuzzleLines};

use super::{Grid16, Grid9};
use crate::text::OrRefuse;
use std::iter::from_fn;

/// The 9×9 grids of standard input, each `None` if its givens clash. A refusal ends the process.
pub fn puzzles() -> impl Iterator<Item = Option<Grid9>> {
    let mut grids = Grids::stdin();
    from_fn(move || Some(grids.next_puzzle().or_refuse()?.consistent()))
}

/// As [`puzzles`] for 16×16 grids, each with the symbols to write its answer in.
pub fn puzzles16() -> impl Iterator<Item = (Option<Grid16>, Symbols)> {
    let mut grids = Grids16::stdin();
    from_fn(move || grids.next_puzzle().or_refuse()).map(|(p, symbols)| (p.consistent(), symbols))
}
