//! Sudoku as exact cover.

use shared::cover::{Finder, Solver};
use shared::random::Rng;
use shared::sudoku::reduction::{Constraints, Reduction, RegionReduction};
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

#[test]
fn further_items_and_options_keep_the_fillings_that_obey_them() {
    let (mut rng, regions) = (Rng::new(5), shared::sudoku::regions::standard(4));
    let fillings = |reduction: RegionReduction| {
        let solutions = Solver::automatic(reduction.model()).up_to(usize::MAX);
        let mut grids = Vec::from_iter(solutions.iter().map(|it| reduction.cells(it)));
        grids.sort();
        grids
    };
    let mut kept = 0;
    for _ in 0..200 {
        let mut cells = [0; 16];
        cells[rng.below(16)] = 1 + rng.below(4) as u8;
        let mut rules = Constraints::default();
        // Exactly one of the first three, at most one of the next, and all or none of the last two.
        let spots = rng.permutation(64).into_iter();
        let spots = Vec::from_iter(spots.take(8).map(|it| (it / 4, it as u8 % 4 + 1)));
        let (one, few) = (rules.add_item(), rules.add_secondary_item());
        let pair = [rules.add_item(), rules.add_item()];
        let items = [one, one, one, few, few, few, pair[0], pair[1]];
        for (&(cell, digit), item) in spots.iter().zip(items) {
            rules.attach(cell, digit, item);
        }
        rules.add_option(pair);
        let mut expected = fillings(RegionReduction::new(&cells, 4, &regions));
        expected.retain(|grid| {
            let held = |some: &[(usize, u8)]| some.iter().filter(|it| grid[it.0] == it.1).count();
            held(&spots[..3]) == 1 && held(&spots[3..6]) <= 1 && held(&spots[6..]) != 1
        });
        kept += expected.len();
        let found = fillings(RegionReduction::with_constraints(
            &cells, 4, &regions, &rules,
        ));
        assert_eq!(found, expected, "{spots:?}");
    }
    assert!(kept > 1000, "{kept}");
}
