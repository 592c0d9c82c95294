//! Inputs for `sudoku16`. In every family but `stress`, the size is the number of grids.

use shared::random::Rng;
use shared::sudoku::generate::{scatter, shuffled, solved, with_clues};
use shared::sudoku::read::Symbols;
use shared::sudoku::{sixteen::Solver, Grid16, Masks};
use shared::tools::generator;

fn main() {
    generator::run(&[
        ("stress", stress),
        ("easy", |rng, size| many(rng, size, |rng| unique(rng, 130))),
        ("minimal", |rng, size| many(rng, size, |rng| unique(rng, 0))),
        ("hard", |rng, size| many(rng, size, hard)),
        ("sparse", |rng, size| many(rng, size, sparse)),
        ("scattered", |rng, size| many(rng, size, scattered)),
        ("wrong-given", |rng, size| many(rng, size, wrong_given)),
        ("pigeonhole", |rng, size| many(rng, size, pigeonhole)),
        ("clash", |rng, size| many(rng, size, clash)),
    ]);
}

fn many(rng: &mut Rng, count: usize, make: impl Fn(&mut Rng) -> Grid16) -> String {
    let grids = (0..count).map(|_| Symbols::LETTERS.format(&make(rng)));
    grids.collect::<Vec<_>>().join("\n")
}

/// Up to five grids with up to 135 blanks. Some have several solutions, and some none.
fn stress(rng: &mut Rng, size: usize) -> String {
    let size = size.min(100);
    many(rng, 1 + size / 25, |rng| {
        let mut puzzle = with_clues(&solved(rng), 256 - size * 27 / 20, rng);
        match rng.below(8) {
            0 => puzzle.set(rng.below(256), rng.range(1..=16) as u8),
            1 | 2 => puzzle = scatter(&puzzle, 1, rng),
            _ => {}
        }
        puzzle
    })
}

/// A puzzle with one solution, thinned until it has `clues` givens or none can go.
fn unique(rng: &mut Rng, clues: usize) -> Grid16 {
    thinned(solved(rng), clues, rng)
}

fn thinned(mut puzzle: Grid16, clues: usize, rng: &mut Rng) -> Grid16 {
    let mut solver = Solver::new();
    for cell in rng.permutation(256) {
        let digit = puzzle.cells()[cell];
        if digit != 0 && givens(&puzzle) > clues {
            puzzle.set(cell, 0);
            if solver.solve_avoiding(&puzzle, cell, digit).is_some() {
                puzzle.set(cell, digit);
            }
        }
    }
    puzzle
}

fn givens(puzzle: &Grid16) -> usize {
    puzzle.cells().iter().filter(|&&digit| digit != 0).count()
}

/// A minimal puzzle made harder by trading givens for others, and keeping the trades that
/// cost the solver more. It is shuffled at the end, so that no unlucky guess is kept with it.
fn hard(rng: &mut Rng) -> Grid16 {
    let effort = |puzzle: &Grid16, rng: &mut Rng| {
        let mut solver = Solver::new();
        for _ in 0..3 {
            solver.solve(&shuffled(puzzle, rng));
        }
        solver.nodes()
    };
    let solution = solved(rng);
    let (mut hardest, mut most) = (solution, 0);
    for _ in 0..30 {
        let mut puzzle = hardest;
        for cell in rng.permutation(256).into_iter().take(12) {
            puzzle.set(cell, solution.cells()[cell]);
        }
        let puzzle = thinned(puzzle, 0, rng);
        let nodes = effort(&puzzle, rng);
        if nodes > most {
            (hardest, most) = (puzzle, nodes);
        }
    }
    shuffled(&hardest, rng)
}

/// Up to 110 cells of a full grid: nearly always many solutions.
fn sparse(rng: &mut Rng) -> Grid16 {
    with_clues(&solved(rng), rng.range(0..=110), rng)
}

/// Random givens that do not clash, about as many as make half such grids unsolvable.
fn scattered(rng: &mut Rng) -> Grid16 {
    scatter(&Grid16::EMPTY, rng.range(65..=95), rng)
}

/// A minimal puzzle and one more given, which clashes with none but is not the solution's.
fn wrong_given(rng: &mut Rng) -> Grid16 {
    let solution = solved(rng);
    let minimal = thinned(solution, 0, rng);
    loop {
        let puzzle = scatter(&minimal, 1, rng);
        if !solution.solves(&puzzle) {
            return puzzle;
        }
    }
}

/// A sparse grid with no solution, because some things have one place too few between them.
fn pigeonhole(rng: &mut Rng) -> Grid16 {
    let (pigeons, kind) = (rng.range(3..=12), rng.below(3));
    loop {
        let puzzle = match kind {
            0 => crowded_unit(0, pigeons, rng),
            1 => crowded_unit(2, pigeons, rng),
            _ => crowded_digit(pigeons, rng),
        };
        if let Some(puzzle) = puzzle {
            return shuffled(&puzzle, rng);
        }
    }
}

/// Leaves the digits 1 to `pigeons` one cell too few in the first row (`kind` 0) or box (2).
fn crowded_unit(kind: usize, pigeons: usize, rng: &mut Rng) -> Option<Grid16> {
    let mut puzzle = Grid16::EMPTY;
    let mut masks = Masks::new(&puzzle)?;
    let in_unit = |cell: usize| Grid16::units(cell)[kind] == 0;
    let unit = rng.permutation(256).into_iter().filter(|&it| in_unit(it));
    for barred in unit.skip(pigeons - 1) {
        for digit in 1..=pigeons {
            if !masks.candidates(barred).contains(digit) {
                continue;
            }
            let guard = rng.permutation(256).into_iter().find(|&cell| {
                let is_peer = (0..3).any(|it| Grid16::units(cell)[it] == Grid16::units(barred)[it]);
                let is_open = puzzle.cells()[cell] == 0 && masks.candidates(cell).contains(digit);
                is_peer && is_open && !in_unit(cell)
            })?;
            masks.place(guard, digit);
            puzzle.set(guard, digit as u8);
        }
    }
    Some(puzzle)
}

/// Leaves the digit 1 one column too few in `pigeons` rows, by filling their other cells.
fn crowded_digit(pigeons: usize, rng: &mut Rng) -> Option<Grid16> {
    let mut puzzle = Grid16::EMPTY;
    let mut masks = Masks::new(&puzzle)?;
    let columns = rng.permutation(16);
    for row in rng.permutation(16).into_iter().take(pigeons) {
        for cell in columns[pigeons - 1..]
            .iter()
            .map(|column| 16 * row + column)
        {
            let mut digits = rng.permutation(15).into_iter().map(|index| index + 2);
            let digit = digits.find(|&digit| masks.candidates(cell).contains(digit))?;
            masks.place(cell, digit);
            puzzle.set(cell, digit as u8);
        }
    }
    Some(puzzle)
}

/// An easy puzzle with one given that repeats a peer.
fn clash(rng: &mut Rng) -> Grid16 {
    let easy = unique(rng, 130);
    loop {
        let mut puzzle = easy;
        puzzle.set(rng.below(256), rng.range(1..=16) as u8);
        if puzzle.clash().is_some() {
            return puzzle;
        }
    }
}
