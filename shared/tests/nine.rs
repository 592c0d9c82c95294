//! The 9×9 solver, on each of its paths, against plain backtracking.

use shared::random::Rng;
use shared::sudoku::generate::{shuffled, solved, with_clues};
use shared::sudoku::{nine::Solver, Grid9, Masks};

fn every_path() -> Vec<Solver> {
    match cfg!(target_arch = "x86_64") {
        true => vec![Solver::new(), Solver::without_avx512(), Solver::portable()],
        false => vec![Solver::new()],
    }
}

fn plain_count(puzzle: &Grid9, limit: u64) -> u64 {
    fn count(grid: &mut Grid9, masks: &mut Masks<81>, limit: u64) -> u64 {
        let blanks = (0..81).filter(|&cell| grid.cells()[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| masks.candidates(cell).len()) else {
            return 1;
        };
        let mut found = 0;
        for digit in masks.candidates(cell).iter() {
            if found < limit {
                grid.set(cell, digit as u8);
                masks.place(cell, digit);
                found += count(grid, masks, limit - found);
                masks.remove(cell, digit);
            }
        }
        grid.set(cell, 0);
        found
    }
    Masks::new(puzzle).map_or(0, |mut masks| count(&mut { *puzzle }, &mut masks, limit))
}

/// Puzzles with many solutions, one, none and clashing givens.
fn assorted(seed: u64, len: usize) -> Vec<Grid9> {
    let mut rng = Rng::new(seed);
    let puzzle = |_| {
        let clues = if rng.chance(0.9) { 23..=38 } else { 39..=81 };
        let mut puzzle = with_clues(&solved(&mut rng), rng.range(clues), &mut rng);
        for _ in 0..rng.below(4) {
            let mut changed = puzzle;
            changed.set(rng.below(81), rng.range(1..=9) as u8);
            if changed.clash().is_none() || rng.chance(0.1) {
                puzzle = changed;
            }
        }
        puzzle
    };
    (0..len).map(puzzle).collect()
}

/// Digits 1 to 3 have only two places in the second column.
fn flawed() -> Grid9 {
    let mut puzzle = Grid9::EMPTY;
    for step in 0..3 {
        for cell in [9 * step, 29 + 9 * step, 75 + 2 * step] {
            puzzle.set(cell, step as u8 + 1);
        }
    }
    puzzle
}

/// Digits 1 to 3 have only two places in the first box, and no one triad shows it.
fn deeply_flawed() -> Grid9 {
    grid(
        "...12.3.. .4....... ..5...... 1........ 2........ ......... 3........ ......... .........",
    )
}

/// `puzzle` without its first given, so that a guess can bring its flaw back.
fn near_flaw(mut puzzle: Grid9) -> Grid9 {
    let first = puzzle.cells().iter().position(|&digit| digit > 0).unwrap();
    puzzle.set(first, 0);
    puzzle
}

/// `puzzle` with up to `more` givens that clash with none, and shuffled.
fn crowded(mut puzzle: Grid9, more: usize, rng: &mut Rng) -> Grid9 {
    for _ in 0..more {
        let (mut fuller, cell) = (puzzle, rng.below(81));
        fuller.set(cell, rng.range(4..=9) as u8);
        if puzzle.cells()[cell] == 0 && fuller.clash().is_none() {
            puzzle = fuller;
        }
    }
    shuffled(&puzzle, rng)
}

fn grid(text: &str) -> Grid9 {
    let symbols = text.bytes().filter(|&symbol| symbol != b' ');
    let cells: Vec<u8> = symbols.map(|symbol| symbol.saturating_sub(b'0')).collect();
    Grid9::new(cells.try_into().unwrap()).unwrap()
}

/// By plain backtracking: one solution, and more as soon as any given goes.
fn is_minimal(puzzle: &Grid9) -> bool {
    let is_needed = |cell: usize| {
        let mut fewer = *puzzle;
        fewer.set(cell, 0);
        fewer == *puzzle || plain_count(&fewer, 2) == 2
    };
    plain_count(puzzle, 2) == 1 && (0..81).all(is_needed)
}

#[test]
fn generated_puzzles_are_minimal_and_the_same_everywhere() {
    let puzzles = Solver::new().generate(34, &mut Rng::new(1));
    for mut solver in every_path() {
        assert!(solver.generate(34, &mut Rng::new(1)) == puzzles);
    }
    assert!(puzzles[..12].iter().all(is_minimal));
    assert_eq!(Solver::new().generate(3, &mut Rng::new(1)), puzzles[..3]);
    let first = "..8..5..379..2.8....5.......5..8..4..6...9...2...4.3.1....7.......9.16....2...95.";
    assert_eq!(puzzles[0], grid(first));
}

#[test]
fn minimizing_removes_just_the_needless_givens() {
    let puzzles = assorted(9, 150);
    let all = Solver::new().minimize_all(&puzzles, 4);
    for mut solver in every_path() {
        assert!(solver.minimize_all(&puzzles, 4) == all);
    }
    assert!(all.iter().flatten().count() >= 6);
    let (mut solver, rng) = (Solver::new(), &mut Rng::new(9));
    for (puzzle, result) in puzzles.iter().zip(all) {
        assert_eq!(solver.minimize_all(&[*puzzle], 4), [result]);
        for result in [result, solver.minimize(puzzle, rng)] {
            assert_eq!(result.is_some(), plain_count(puzzle, 2) == 1);
            let Some(minimal) = result else { continue };
            let mut pairs = minimal.cells().iter().zip(puzzle.cells());
            assert!(pairs.all(|(&left, &given)| left == 0 || left == given));
            assert!(is_minimal(&minimal), "{puzzle:?}");
        }
    }
}

#[test]
fn a_triad_with_too_many_digits_or_too_few_needs_no_guess() {
    let rng = &mut Rng::new(10);
    // Only 8 and 9 are left for the first three cells.
    let starved = grid(&format!("...123... 45....... 67.......{:.<54}", ""));
    let puzzles = [flawed(), starved].map(|puzzle| [(); 40].map(|()| crowded(puzzle, 3, rng)));
    for mut solver in every_path() {
        let puzzles = puzzles.concat();
        let outcomes = solver.search_all(&puzzles, 1);
        assert!(outcomes.iter().all(|outcome| outcome.count() == 0));
        assert!(puzzles.iter().all(|grid| solver.solve(grid).is_none()));
        assert_eq!(solver.nodes(), 160);
    }
}

#[test]
fn counts_match_plain_backtracking() {
    let puzzles = assorted(1, 600);
    let counts: Vec<u64> = puzzles.iter().map(|grid| plain_count(grid, 40)).collect();
    for kind in [0, 1, 2, 40] {
        assert!(counts.contains(&kind), "no puzzle has {kind} solutions");
    }
    for mut solver in every_path() {
        for limit in [0, 1, 2, 40] {
            let outcomes = solver.search_all(&puzzles, limit);
            assert_eq!(outcomes.len(), puzzles.len());
            for ((puzzle, &count), outcome) in puzzles.iter().zip(&counts).zip(outcomes) {
                assert_eq!(outcome.count(), count.min(limit), "{puzzle:?}");
                let solves = outcome.solution().map(|grid| grid.solves(puzzle));
                assert_eq!(solves, (outcome.count() > 0).then_some(true));
            }
        }
        for (puzzle, &count) in puzzles.iter().zip(&counts) {
            assert_eq!(solver.count(puzzle, 40), count, "{puzzle:?}");
        }
    }
}

#[test]
fn neither_batch_nor_path_changes_an_answer_or_its_effort() {
    let (mut puzzles, rng) = (assorted(2, 600), &mut Rng::new(2));
    puzzles.extend((0..200).map(|_| crowded(near_flaw(flawed()), 4, rng)));
    let mut alone = Solver::new();
    let expected: Vec<Option<Grid9>> = puzzles.iter().map(|grid| alone.solve(grid)).collect();
    assert!(alone.nodes() > 2 * puzzles.len() as u64);
    for size in [1, 9, 10, 16, 17, 32, 33, 800] {
        for mut solver in every_path() {
            let mut solutions = Vec::new();
            for batch in puzzles.chunks(size) {
                let outcomes = solver.search_all(batch, 1).iter();
                solutions.extend(outcomes.map(|outcome| outcome.solution().copied()));
            }
            assert!(solutions == expected, "batches of {size}");
            assert_eq!(solver.nodes(), alone.nodes(), "batches of {size}");
        }
    }
}

#[test]
fn an_empty_batch_has_no_outcomes() {
    let mut solver = Solver::new();
    assert_eq!(solver.search_all(&[Grid9::EMPTY; 20], 1).len(), 20);
    assert!(solver.search_all(&[], 1).is_empty());
}

#[test]
fn every_clash_of_two_givens_is_seen_without_a_guess() {
    let mut puzzles = Vec::new();
    for first in 0..81 {
        for second in 0..first {
            let mut puzzle = Grid9::EMPTY;
            puzzle.set(first, (first % 9) as u8 + 1);
            puzzle.set(second, (first % 9) as u8 + 1);
            puzzles.extend(puzzle.clash().map(|_| puzzle));
        }
    }
    assert_eq!(puzzles.len(), 81 * 20 / 2);
    for mut solver in every_path() {
        let outcomes = solver.search_all(&puzzles, 1);
        assert!(outcomes.iter().all(|outcome| outcome.count() == 0));
        assert!(puzzles.iter().all(|grid| solver.solve(grid).is_none()));
        assert_eq!(solver.nodes(), 2 * puzzles.len() as u64);
    }
}

#[test]
fn sparse_grids_are_solved() {
    let mut rng = Rng::new(3);
    let sparse = |round: usize| with_clues(&solved(&mut rng), round % 20, &mut rng);
    let puzzles: Vec<Grid9> = (0..200).map(sparse).collect();
    for mut solver in every_path() {
        for (puzzle, outcome) in puzzles.iter().zip(solver.search_all(&puzzles, 1)) {
            assert!(outcome.solution().unwrap().solves(puzzle));
        }
    }
}

#[test]
fn a_hidden_flaw_is_found_in_few_nodes_and_spares_its_neighbours() {
    let mut rng = Rng::new(4);
    let (mut solver, mut puzzles) = (Solver::new(), assorted(5, 60));
    let mut counts: Vec<u64> = puzzles.iter().map(|grid| plain_count(grid, 2)).collect();
    // These are the rare forms in which guessing alone does not find the flaw.
    let forms = (0..3000).map(|_| crowded(deeply_flawed(), 12, &mut rng));
    let stubborn = forms.filter(|form| {
        let before = solver.nodes();
        solver.solve(form);
        solver.nodes() - before > 4096
    });
    for (index, form) in stubborn.take(6).enumerate() {
        (puzzles[10 * index], counts[10 * index]) = (form, 0);
    }
    for mut solver in every_path() {
        let outcomes = solver.search_all(&puzzles, 2).iter();
        let found: Vec<u64> = outcomes.map(|outcome| outcome.count()).collect();
        assert_eq!(found, counts);
        let nodes = solver.nodes();
        assert!((6 * 4096..50_000).contains(&nodes), "{nodes}");
    }
}

#[test]
fn a_guess_that_makes_a_hidden_flaw_is_undone() {
    let mut rng = Rng::new(6);
    let (mut solver, mut most_nodes) = (Solver::new(), 0);
    for _ in 0..3000 {
        let puzzle = crowded(near_flaw(deeply_flawed()), 12, &mut rng);
        let before = solver.nodes();
        if let Some(solution) = solver.solve(&puzzle) {
            assert!(solution.solves(&puzzle));
            most_nodes = most_nodes.max(solver.nodes() - before);
        }
    }
    assert!((4_000..10_000).contains(&most_nodes), "{most_nodes}");
}

#[test]
fn counting_by_bands_agrees_with_visiting() {
    let (mut solver, rng) = (Solver::new(), &mut Rng::new(8));
    let mut puzzles = assorted(8, 60);
    puzzles.extend((0..8).map(|_| with_clues(&solved(rng), 23, rng)));
    for puzzle in &puzzles {
        let count = solver.count(puzzle, u64::MAX);
        assert_eq!(solver.count_by_bands(puzzle, u64::MAX, |_| {}), count);
        assert_eq!(
            solver.count_by_bands(puzzle, 30_000, |_| {}),
            count.min(30_000)
        );
    }
}

#[test]
fn a_grid_too_sparse_for_one_join_is_the_sum_of_its_branches() {
    let mut solver = Solver::new();
    let mut puzzle = with_clues(&solved(&mut Rng::new(3)), 16, &mut Rng::new(3));
    let whole = solver.count_by_bands(&puzzle, u64::MAX, |_| {});
    let blank = puzzle
        .cells()
        .iter()
        .rposition(|&digit| digit == 0)
        .unwrap();
    let branch = |digit| {
        puzzle.set(blank, digit);
        solver.count_by_bands(&puzzle, u64::MAX, |_| {})
    };
    assert!(whole > 10_000_000 && whole == (1..=9).map(branch).sum());
    assert_eq!(
        solver.count_by_bands(&Grid9::EMPTY, 50_000_000, |_| {}),
        50_000_000
    );
}
