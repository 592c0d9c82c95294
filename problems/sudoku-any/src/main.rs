//! Sudoku of any side and shape. Standard 9×9 and 16×16 grids go to their own solvers. Any other is
//! exact cover, where rows, columns, boxes, jigsaw pieces and diagonals are all just regions in
//! which no digit repeats.

mod flags;

use flags::Flags;
use shared::cover::Solver;
use shared::input::{warn, Reader, Refusal};
use shared::output::Output;
use shared::sudoku::read::{AnyGrids, AnyPuzzle};
use shared::sudoku::reduction::RegionReduction;
use shared::sudoku::regions::{self, Regions};
use shared::sudoku::{nine, sixteen, Grid, Grid9};
use std::io::{stdin, IsTerminal};

/// The 9×9 solver is fastest on many grids at once.
const BATCH: usize = 512;

const UNANSWERED: &str = "without --box or --regions, the grids above get no answer";

enum Answer {
    None,
    One(Vec<u8>),
    Several,
}

impl Answer {
    fn of(mut solutions: impl Iterator<Item = Vec<u8>>) -> Self {
        match (solutions.next(), solutions.next()) {
            (None, _) => Self::None,
            (Some(cells), None) => Self::One(cells),
            _ => Self::Several,
        }
    }
}

fn main() {
    let flags = Flags::from_command_line();
    let (mut grids, mut is_first) = (AnyGrids::new(Reader::stdin()), true);
    let mut waiting = Vec::new();
    // A jigsaw's map may come below its puzzles, in any form, and would make the answers for ordinary
    // boxes wrong. So without a flag for the regions, nothing is answered until all has been read.
    let is_typed = stdin().is_terminal();
    if is_typed && !flags.name_regions() {
        warn(
            0,
            "end the grids with Ctrl-D; with --box, each is answered at the next blank line",
        );
    }
    while let Some(puzzle) = grids.next_puzzle().transpose() {
        match puzzle {
            Ok(puzzle) => waiting.push(puzzle),
            Err(refusal) if waiting.is_empty() || flags.name_regions() => {
                answer_all(&waiting, &flags, &mut is_first);
                refusal.exit()
            }
            Err(refusal) => Refusal::new(0, format!("{refusal}; {UNANSWERED}")).exit(),
        }
        if flags.name_regions() && (is_typed || waiting.len() == BATCH) {
            answer_all(&std::mem::take(&mut waiting), &flags, &mut is_first);
        }
    }
    for batch in waiting.chunks(BATCH) {
        answer_all(batch, &flags, &mut is_first);
    }
}

fn answer_all(puzzles: &[AnyPuzzle], flags: &Flags, is_first: &mut bool) {
    let (mut out, limit) = (Output::stdout(), 1 + usize::from(flags.unique));
    let nines: Vec<Grid9> = puzzles
        .iter()
        .filter_map(|it| standard(it, flags))
        .collect();
    let (mut nine, mut sixteen) = (nine::Solver::new(), sixteen::Solver::new());
    let mut outcomes = nine.search_all(&nines, limit as u64).iter();
    for puzzle in puzzles {
        let answer = if standard::<81>(puzzle, flags).is_some() {
            let outcome = outcomes.next().expect("each 9×9 grid has an outcome");
            let solution = outcome.solution().map(|grid| grid.cells().to_vec());
            Answer::of(solution.into_iter().cycle().take(outcome.count() as usize))
        } else if let Some(grid) = standard(puzzle, flags) {
            let grids = match flags.unique {
                true => sixteen.up_to_two(&grid),
                false => Vec::from_iter(sixteen.solve(&grid)),
            };
            Answer::of(grids.iter().map(|grid| grid.cells().to_vec()))
        } else {
            by_exact_cover(puzzle, &flags.regions(puzzle), limit)
        };
        let text = match answer {
            Answer::One(cells) => puzzle.format(&cells),
            Answer::Several => "Multiple solutions\n".into(),
            Answer::None => {
                name_any_clash(puzzle, flags);
                "No solution\n".into()
            }
        };
        let gap = if std::mem::take(is_first) { "" } else { "\n" };
        write!(out, "{gap}{text}");
    }
    shared::counters::report("nodes", nine.nodes() + sixteen.nodes());
}

/// The puzzle, if it has `CELLS` cells, square boxes and no other rule.
fn standard<const CELLS: usize>(puzzle: &AnyPuzzle, flags: &Flags) -> Option<Grid<CELLS>> {
    let size = Grid::<CELLS>::BOX;
    let cells = puzzle.cells[..].try_into().ok()?;
    Grid::new(cells).filter(|_| !flags.diagonals && flags.boxes(puzzle) == Some((size, size)))
}

fn by_exact_cover(puzzle: &AnyPuzzle, regions: &Regions, limit: usize) -> Answer {
    let reduction = RegionReduction::new(&puzzle.cells, puzzle.side as u8, regions);
    let mut solver = Solver::automatic(reduction.model());
    let solutions = solver.up_to(limit);
    solver.effort().report();
    Answer::of(solutions.iter().map(|options| reduction.cells(options)))
}

/// Warns of two givens that clash, and names any other boxes in which none do.
fn name_any_clash(puzzle: &AnyPuzzle, flags: &Flags) {
    let side = puzzle.side;
    let clash = |regions: Regions| regions::clash(&puzzle.cells, side, &regions);
    let Some(found) = clash(flags.regions(puzzle)) else {
        return;
    };
    let shapes = (2..side).filter(|rows| side % rows == 0 && flags.boxes(puzzle).is_some());
    let fitting = shapes
        .map(|rows| (rows, side / rows))
        .filter(|&shape| clash(flags.with(side, regions::boxes(shape))).is_none())
        .map(|(rows, columns)| format!("--box {rows}x{columns}"));
    match Vec::from_iter(fitting).join(" or ") {
        hint if hint.is_empty() => warn(puzzle.line, found),
        hint => warn(puzzle.line, format!("{found}; they fit {hint}")),
    }
}
