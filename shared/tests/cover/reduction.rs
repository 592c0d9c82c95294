//! Sudoku as exact cover.

use shared::cover::{Finder, Solver};
use shared::random::Rng;
use shared::sudoku::reduction::{Reduction, RegionReduction};
use shared::sudoku::Grid;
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

#[test]
fn any_regions_give_the_fillings_of_brute_force() {
    let mut rng = Rng::new(4);
    for _ in 0..200 {
        let cells = [(); 5].map(|()| rng.below(9).saturating_sub(5) as u8);
        let regions = [(); 3].map(|()| rng.permutation(5)[..rng.range(1..=4)].to_vec());
        let is_filling = |filled: &Vec<u8>| {
            let digits =
                |region: &[usize]| HashSet::<u8>::from_iter(region.iter().map(|&it| filled[it]));
            regions
                .iter()
                .all(|region| digits(region).len() == region.len())
                && cells
                    .iter()
                    .zip(filled)
                    .all(|(given, digit)| *given == 0 || given == digit)
        };
        let all = (0..243).map(|code: u8| (0..5).map(|it| code / 3u8.pow(it) % 3 + 1).collect());
        let reduction = RegionReduction::new(&cells, 3, &regions);
        let solutions = Finder::automatic(reduction.model()).up_to(usize::MAX);
        let found: HashSet<Vec<u8>> = solutions.iter().map(|it| reduction.cells(it)).collect();
        assert_eq!(found.len(), solutions.len());
        assert_eq!(
            found,
            all.filter(is_filling).collect(),
            "{cells:?} {regions:?}"
        );
    }
}
