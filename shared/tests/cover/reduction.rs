//! Sudoku as exact cover.

use shared::cover::Solver;
use shared::random::Rng;
use shared::sudoku::{reduction::Reduction, Grid};
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

fn both_reductions<const CELLS: usize>(puzzle: &Grid<CELLS>) -> [Reduction<CELLS>; 2] {
    [
        Reduction::new(puzzle),
        Reduction::with_givens_merged(puzzle),
    ]
}

fn completions(mut grid: Grid<16>, found: &mut HashSet<Grid<16>>) {
    if grid.clash().is_some() {
        return;
    }
    let Some(cell) = grid.cells().iter().position(|&digit| digit == 0) else {
        found.insert(grid);
        return;
    };
    for digit in 1..=4 {
        grid.set(cell, digit);
        completions(grid, found);
    }
}

#[test]
fn solutions_are_the_completions_even_if_givens_clash() {
    for seed in 0..200 {
        let (rng, mut puzzle) = (&mut Rng::new(seed), Grid::<16>::EMPTY);
        for _ in 0..rng.below(7) {
            puzzle.set(rng.below(16), rng.range(1..=4) as u8);
        }
        let mut expected = HashSet::new();
        completions(puzzle, &mut expected);
        for reduction in both_reductions(&puzzle) {
            let mut missing = expected.clone();
            Solver::automatic(reduction.model()).for_each(|solution| {
                assert!(missing.remove(&reduction.grid(solution)), "{puzzle:?}");
                Continue(())
            });
            assert!(missing.is_empty(), "{puzzle:?}");
        }
    }
}

fn solves_a_pattern_with_holes<const CELLS: usize>() {
    let (side, size) = (Grid::<CELLS>::SIDE, Grid::<CELLS>::BOX);
    let (mut rng, mut puzzle) = (Rng::new(1), Grid::<CELLS>::EMPTY);
    for cell in (0..CELLS).filter(|_| rng.chance(0.6)) {
        let (row, column) = (cell / side, cell % side);
        puzzle.set(cell, ((row * size + row / size + column) % side + 1) as u8);
    }
    for reduction in both_reductions(&puzzle) {
        let solution = Solver::automatic(reduction.model()).first().unwrap();
        assert!(reduction.grid(&solution).solves(&puzzle));
    }
}

#[test]
fn every_box_size_works() {
    solves_a_pattern_with_holes::<1>();
    solves_a_pattern_with_holes::<81>();
    solves_a_pattern_with_holes::<256>();
    solves_a_pattern_with_holes::<625>();
}
