//! Sudoku of any side and shape, as exact cover. Rows, columns, boxes, jigsaw pieces and diagonals
//! are all just regions in which no digit repeats.

#[cfg(not(submission))]
mod flags;

use shared::cover::Solver;
use shared::input::{OrRefuse, Reader};
use shared::output::Output;
use shared::sudoku::reduction::RegionReduction;
use sudoku_any::puzzle::Puzzle;
use sudoku_any::regions::Regions;

#[cfg(not(submission))]
fn main() {
    let flags = flags::Flags::from_command_line();
    answer_each(flags.unique, |side| flags.regions(side));
}

#[cfg(submission)]
fn main() {
    answer_each(false, sudoku_any::regions::standard);
}

fn answer_each(must_be_unique: bool, regions: impl Fn(usize) -> Regions) {
    let (mut reader, mut out) = (Reader::stdin(), Output::stdout());
    let mut next = Some(Puzzle::first(&mut reader).or_refuse());
    let mut gap = "";
    while let Some(puzzle) = next {
        #[cfg(not(submission))]
        if sudoku_any::layouts::is_map_of_regions(&puzzle.cells, puzzle.side) {
            let cause = "this grid is a map of regions: put it in a file of its own, for --regions";
            shared::input::Refusal::new(reader.line(), cause).exit();
        }
        let reduction =
            RegionReduction::new(&puzzle.cells, puzzle.side as u8, &regions(puzzle.side));
        let mut solver = Solver::automatic(reduction.model());
        let answer = match &solver.up_to(1 + usize::from(must_be_unique))[..] {
            [] => "No solution\n".into(),
            [solution] => puzzle.format(&reduction.cells(solution)),
            _ => "Multiple solutions\n".into(),
        };
        solver.effort().report();
        write!(out, "{gap}{answer}");
        (gap, next) = ("\n", Puzzle::next(&mut reader).or_refuse());
    }
}
