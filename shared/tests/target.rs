//! The target Sudoku solver against exhaustive enumeration, and against itself where a grid
//! has too many completions for that.

use shared::random::Rng;
use shared::sudoku::target::{score, weight, Solver};
use shared::sudoku::{generate, Grid9, Masks};

/// The best score, after checking the grid that is said to have it.
fn best_score(solver: &mut Solver, puzzle: &Grid9) -> Option<u32> {
    let best = solver.solve(puzzle)?;
    assert!(best.grid.solves(puzzle), "{puzzle:?}");
    assert_eq!(best.score, score(&best.grid));
    Some(best.score)
}

/// Visits every completion. Fails once `budget` nodes are spent.
fn enumerate(grid: &mut Grid9, masks: &mut Masks<81>, budget: &mut u32) -> Result<Option<u32>, ()> {
    *budget = budget.checked_sub(1).ok_or(())?;
    let blanks = (0..81).filter(|&cell| grid.cells()[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| masks.candidates(cell).len()) else {
        return Ok(Some(score(grid)));
    };
    let mut best = None;
    for digit in masks.candidates(cell).iter() {
        grid.set(cell, digit as u8);
        masks.place(cell, digit);
        best = best.max(enumerate(grid, masks, budget)?);
        masks.remove(cell, digit);
    }
    grid.set(cell, 0);
    Ok(best)
}

/// Up to `clues` givens that do not clash, but need not have a completion.
fn scattered(clues: usize, rng: &mut Rng) -> Grid9 {
    generate::scatter(&Grid9::EMPTY, clues, rng)
}

fn from_line(line: &str) -> Grid9 {
    let cells: Vec<u8> = line.bytes().map(|byte| byte - b'0').collect();
    Grid9::new(cells.try_into().unwrap()).unwrap()
}

#[test]
fn weights_fall_by_one_with_each_ring() {
    let row = |row: usize| (9 * row..9 * row + 9).map(weight).collect::<Vec<_>>();
    assert_eq!(row(0), [6; 9]);
    assert_eq!(row(4), [6, 7, 8, 9, 10, 9, 8, 7, 6]);
    assert_eq!(row(6), [6, 7, 8, 8, 8, 8, 8, 7, 6]);
}

#[test]
fn seventeen_cells_decide_the_score() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let grid: Grid9 = generate::solved(&mut rng);
        let at = |row: usize, column: usize| u32::from(grid.cells()[9 * row + column]);
        let crossings = |lines: &[usize]| -> u32 {
            let in_row = |&row: &usize| lines.iter().map(|&column| at(row, column)).sum::<u32>();
            lines.iter().map(in_row).sum()
        };
        let bonus = crossings(&[0, 8]) + crossings(&[0, 1, 7, 8]) + at(4, 4);
        assert_eq!(score(&grid), 2745 + bonus);
    }
}

#[test]
fn agrees_with_exhaustive_enumeration() {
    let mut rng = Rng::new(2);
    let mut solver = Solver::new();
    let (mut solvable, mut unsolvable) = (0, 0);
    for round in 0..400 {
        let puzzle = match round % 8 {
            0 => generate::with_clues(&generate::solved(&mut rng), rng.range(28..=81), &mut rng),
            1 => generate::with_clues(&generate::solved(&mut rng), rng.range(25..=28), &mut rng),
            _ => scattered(rng.range(22..=26), &mut rng),
        };
        let mut masks = Masks::new(&puzzle).unwrap();
        let Ok(expected) = enumerate(&mut puzzle.clone(), &mut masks, &mut 100_000) else {
            continue;
        };
        assert_eq!(best_score(&mut solver, &puzzle), expected, "{puzzle:?}");
        solvable += usize::from(expected.is_some());
        unsolvable += usize::from(expected.is_none());
    }
    assert!(solvable >= 100 && unsolvable >= 100);
}

#[test]
fn a_sparse_grid_scores_the_best_of_its_nine_extensions() {
    let mut rng = Rng::new(3);
    let mut solver = Solver::new();
    for round in 0..110 {
        let puzzle = scattered(round % 22, &mut rng);
        let mut cells = rng.permutation(81).into_iter();
        let blank = cells.find(|&cell| puzzle.cells()[cell] == 0).unwrap();
        let extensions = (1..=9).filter_map(|digit| {
            let mut extension = puzzle;
            extension.set(blank, digit);
            best_score(&mut solver, &extension)
        });
        assert_eq!(
            extensions.max(),
            best_score(&mut solver, &puzzle),
            "{puzzle:?}"
        );
    }
}

#[test]
fn turning_a_sparse_grid_keeps_its_score() {
    let mut rng = Rng::new(4);
    let mut solver = Solver::new();
    for round in 0..200 {
        let puzzle = scattered(round % 22, &mut rng);
        let turned = std::array::from_fn(|cell| puzzle.cells()[9 * (8 - cell % 9) + cell / 9]);
        let turned = Grid9::new(turned).unwrap();
        let expected = best_score(&mut solver, &puzzle);
        assert_eq!(best_score(&mut solver, &turned), expected, "{puzzle:?}");
    }
}

#[test]
fn clashing_givens_have_no_completion() {
    let mut solver = Solver::new();
    for first in 0..81 {
        for second in 0..first {
            let mut puzzle = Grid9::EMPTY;
            puzzle.set(first, 5);
            puzzle.set(second, 5);
            if puzzle.clash().is_some() {
                assert_eq!(solver.solve(&puzzle), None, "{puzzle:?}");
            }
        }
    }
}

/// Sparse grids that a hill climb found costly to refute.
const SUBTLY_UNSOLVABLE: [&str; 3] = [
    "000000200800500000005100040087020030003080700020006000000000000010000005000060000",
    "000090100000020006010000209090680001000700000001000070100800040000004300003005000",
    "000007000006002000000060002000005200000004000003009700038000000000000504610000000",
];

#[test]
fn subtly_unsolvable_grids_take_little_effort() {
    let mut rng = Rng::new(5);
    for line in SUBTLY_UNSOLVABLE {
        for _ in 0..20 {
            let puzzle = generate::shuffled(&from_line(line), &mut rng);
            let mut solver = Solver::new();
            assert_eq!(solver.solve(&puzzle), None, "{puzzle:?}");
            assert!(solver.nodes() + solver.steps() < 20_000, "{puzzle:?}");
        }
    }
}

/// Sparse grids on which the relaxation is too hopeful, with the scores that CP-SAT proves.
const LOOSELY_BOUNDED: [(&str, u32); 3] = [
    (
        "000000900000000000009000078200300000000000700000000000000000000000000000000000000",
        2884,
    ),
    (
        "000100700000800000000007085000000003000000000000060000000000000500200000000000000",
        2894,
    ),
    (
        "009000000006000000870000000000030800007000000080000000000009000000000000000000000",
        2878,
    ),
];

#[test]
fn loosely_bounded_grids_take_little_effort() {
    for (line, expected) in LOOSELY_BOUNDED {
        let mut solver = Solver::new();
        assert_eq!(best_score(&mut solver, &from_line(line)), Some(expected));
        assert!(solver.nodes() + solver.steps() < 5_000, "{line}");
    }
}
