//! Reading grids as people save them, and refusing what is broken or ambiguous.
//!
//! Nobody names a layout. Each line is cut into cells (`cells.rs`) and sorted by what it holds
//! (`line.rs`). One that holds no row is a title, unless it looks damaged (`damage.rs`). Then
//! rows that touch are gathered (`stack.rs`), and cut into grids once they have all come
//! (`block.rs`). Where the side is not known, a look ahead finds it (`side.rs` and `small.rs`),
//! and refuses a jigsaw's map (`map.rs`). A submission needs none of that (`plain.rs`).

mod any;
mod block;
mod cells;
mod count;
mod damage;
mod fault;
mod grids;
mod grids16;
mod line;
mod map;
mod plain;
mod puzzle_lines;
mod side;
mod small;
mod stack;
mod style;
mod symbols;

pub use any::{AnyGrids, AnyPuzzle};
pub use grids::{Grids, Puzzle};
pub use grids16::Grids16;
pub use map::regions;
pub use plain::{each_plain_grid, plain_grids};
pub use puzzle_lines::{Batch, PuzzleLines};
pub use symbols::Symbols;

use super::{Grid, Grid16, Grid9};
use crate::input::OrRefuse;
use std::iter::from_fn;

/// The 9×9 grids of standard input, each `None` if its givens clash. A refusal ends the process.
/// It takes the layouts of [`Grids`], and in a submission only those of [`plain_grids`].
pub fn puzzles() -> Box<dyn Iterator<Item = Option<Grid9>>> {
    if cfg!(submission) {
        Box::new(plain_puzzles())
    } else {
        let mut grids = Grids::stdin();
        Box::new(from_fn(move || grids.next_puzzle().or_refuse()).map(|it| it.consistent()))
    }
}

/// As [`puzzles`] for 16×16 grids, each with the symbols to write its answer in. It takes the
/// layouts of [`Grids16`] in a submission too; [`plain_puzzles`] is the small reader.
pub fn puzzles16() -> impl Iterator<Item = (Option<Grid16>, Symbols)> {
    let mut grids = Grids16::stdin();
    let puzzles = from_fn(move || grids.next_puzzle().or_refuse());
    puzzles.map(|(puzzle, symbols)| (puzzle.consistent(), symbols))
}

/// The grids of [`plain_grids`], each `None` if its givens clash.
pub fn plain_puzzles<const CELLS: usize>() -> impl Iterator<Item = Option<Grid<CELLS>>> {
    plain_grids().into_iter().map(|grid: Grid<CELLS>| {
        let mut seen = std::collections::HashSet::new();
        for (cell, &digit) in grid.cells().iter().enumerate() {
            for unit in Grid::<CELLS>::units(cell).into_iter().enumerate() {
                if digit != 0 && !seen.insert((unit, digit)) {
                    return None;
                }
            }
        }
        Some(grid)
    })
}
