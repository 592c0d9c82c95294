//! Puzzles, one to a line. In every family, the size is the number of puzzles.
//!
//! | Family | Puzzles |
//! |---|---|
//! | `mixed` | One solution or none, clashing givens included |
//! | `easy` | One solution, 34 givens, solved without a guess |
//! | `minimal` | One solution, and no given to spare |
//! | `hard` | Minimal, then changed a given at a time for as long as that makes them harder |
//! | `multiple` | Several solutions: a minimal puzzle less one given |
//! | `sparse` | 0 to 24 givens that do not clash, with any number of solutions |
//! | `fruitful` | Thousands to hundreds of millions of solutions |
//! | `flawed` | Sparse, with three digits that share two places in a column: no solution |
//!
//! A long input repeats its puzzles in shuffled forms.

use shared::random::Rng;
use shared::sudoku::generate::{scatter, shuffled, solved, with_clues};
use shared::sudoku::{nine::Solver, Grid9};
use shared::tools::generator;

fn main() {
    generator::run(&[
        ("mixed", |rng, size| lines(rng, size, 1000, mixed)),
        ("easy", |rng, size| lines(rng, size, 1000, easy)),
        ("minimal", |rng, size| lines(rng, size, 1000, minimal)),
        ("hard", |rng, size| lines(rng, size, 20, hard)),
        ("multiple", |rng, size| lines(rng, size, 1000, multiple)),
        ("sparse", |rng, size| lines(rng, size, size, sparse)),
        ("fruitful", |rng, size| lines(rng, size, size, fruitful)),
        ("flawed", |rng, size| lines(rng, size, size, flawed)),
    ]);
}

/// `size` lines, which are shuffled forms of at most `distinct` puzzles.
fn lines(rng: &mut Rng, size: usize, distinct: usize, make: fn(&mut Rng) -> Grid9) -> String {
    let puzzles: Vec<Grid9> = (0..size.min(distinct)).map(|_| make(rng)).collect();
    let mut text = String::new();
    for puzzle in puzzles.iter().cycle().take(size) {
        let symbol = |&digit: &u8| char::from(b".123456789"[usize::from(digit)]);
        text.extend(shuffled(puzzle, rng).cells().iter().map(symbol));
        text.push('\n');
    }
    text + "end\n"
}

fn mixed(rng: &mut Rng) -> Grid9 {
    let mut puzzle = proper(rng.range(17..=50), rng);
    // One given more leaves at most one solution, and rarely that.
    if rng.chance(0.2) {
        let cell = random_cell(&puzzle, false, rng);
        puzzle.set(cell, rng.range(1..=9) as u8);
    }
    puzzle
}

fn easy(rng: &mut Rng) -> Grid9 {
    loop {
        let puzzle = proper(34, rng);
        if effort(&puzzle) == 1 {
            return puzzle;
        }
    }
}

fn minimal(rng: &mut Rng) -> Grid9 {
    Solver::new().generate(1, rng)[0]
}

fn multiple(rng: &mut Rng) -> Grid9 {
    let mut puzzle = minimal(rng);
    puzzle.set(random_cell(&puzzle, true, rng), 0);
    puzzle
}

/// Climbs towards puzzles that take many guesses, however they are shuffled.
fn hard(rng: &mut Rng) -> Grid9 {
    let mut solver = Solver::new();
    let (mut best, mut best_effort) = (minimal(rng), 0);
    for _ in 0..1500 {
        let mut puzzle = best;
        for _ in 0..rng.range(1..=2) {
            puzzle.set(random_cell(&puzzle, true, rng), 0);
        }
        puzzle = shuffled(&puzzle, rng);
        let solution = solver.solve(&puzzle).expect("it had a solution before");
        while solver.count(&puzzle, 2) > 1 {
            let cell = random_cell(&puzzle, false, rng);
            puzzle.set(cell, solution.cells()[cell]);
        }
        puzzle = solver.minimize(&puzzle, rng).expect("it is unique now");
        let effort = (0..3).map(|_| effort(&shuffled(&puzzle, rng))).sum();
        // A slight step down is allowed, to get off a lucky measurement.
        if 10 * effort >= 9 * best_effort {
            (best, best_effort) = (puzzle, effort);
        }
    }
    best
}

/// Some thousands to some hundred millions of solutions.
fn fruitful(rng: &mut Rng) -> Grid9 {
    with_clues(&solved(rng), rng.range(17..=22), rng)
}

fn sparse(rng: &mut Rng) -> Grid9 {
    let givens = rng.range(0..=24);
    if rng.chance(0.5) {
        with_clues(&solved(rng), givens, rng)
    } else {
        scatter(&Grid9::EMPTY, givens, rng)
    }
}

/// Digits 1 to 3 stand in the first column of one box, the last column of the box below, and
/// the last row. That leaves them two places in the middle column, which no one cell or digit
/// shows.
fn flawed(rng: &mut Rng) -> Grid9 {
    let mut puzzle = Grid9::EMPTY;
    for digit in 1..=3 {
        let step = usize::from(digit) - 1;
        puzzle.set(9 * step, digit);
        puzzle.set(9 * (3 + step) + 2, digit);
        puzzle.set(72 + 3 + 2 * step, digit);
    }
    scatter(&puzzle, rng.range(0..=8), rng)
}

/// A minimal puzzle, filled in from its solution until it has at least `fewest` givens.
fn proper(fewest: usize, rng: &mut Rng) -> Grid9 {
    let mut puzzle = minimal(rng);
    let solution = Solver::new().solve(&puzzle).expect("it has one solution");
    for _ in cells_where(&puzzle, true).len()..fewest {
        let cell = random_cell(&puzzle, false, rng);
        puzzle.set(cell, solution.cells()[cell]);
    }
    puzzle
}

/// The nodes that it takes to prove a solution unique.
fn effort(puzzle: &Grid9) -> u64 {
    let mut solver = Solver::new();
    solver.count(puzzle, 2);
    solver.nodes()
}

fn cells_where(puzzle: &Grid9, given: bool) -> Vec<usize> {
    let matches = |&cell: &usize| (puzzle.cells()[cell] != 0) == given;
    (0..81).filter(matches).collect()
}

fn random_cell(puzzle: &Grid9, given: bool, rng: &mut Rng) -> usize {
    let cells = cells_where(puzzle, given);
    cells[rng.below(cells.len())]
}
