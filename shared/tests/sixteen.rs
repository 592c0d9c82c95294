//! The 16×16 solver against Dancing Links, and against puzzles whose answers are known.

use shared::cover::{self, Branching};
use shared::random::Rng;
use shared::sudoku::generate::{scatter, shuffled, solved, with_clues};
use shared::sudoku::{reduction::Reduction, sixteen::Solver, Grid16};

/// Solves with both kernels, which must agree in every step, and checks any solution.
fn solve(puzzle: &Grid16) -> (Option<Grid16>, u64) {
    let (mut fastest, mut portable) = (Solver::new(), Solver::portable());
    let found = fastest.solve(puzzle);
    assert_eq!(found, portable.solve(puzzle), "{puzzle:?}");
    assert_eq!(fastest.nodes(), portable.nodes(), "{puzzle:?}");
    assert!(found.iter().all(|grid| grid.solves(puzzle)), "{puzzle:?}");
    (found, fastest.nodes())
}

fn links_solve(puzzle: &Grid16) -> bool {
    let reduction = Reduction::new(puzzle);
    let mut solver = cover::Solver::dancing_links(reduction.model(), Branching::FewestOptions);
    solver.first().is_some()
}

/// Blanks the cells of `solution`, in a random order, wherever it stays the only one.
fn minimal(solution: &Grid16, rng: &mut Rng) -> Grid16 {
    let mut puzzle = *solution;
    for cell in rng.permutation(256) {
        let digit = solution.cells()[cell];
        puzzle.set(cell, 0);
        if let Some(other) = Solver::new().solve_avoiding(&puzzle, cell, digit) {
            assert!(other.solves(&puzzle) && other.cells()[cell] != digit);
            puzzle.set(cell, digit);
        }
    }
    puzzle
}

#[test]
fn agrees_with_dancing_links_on_whether_there_is_a_solution() {
    let mut rng = Rng::new(1);
    let mut solvable = 0;
    for _ in 0..400 {
        let puzzle = with_clues(&solved(&mut rng), rng.range(112..=150), &mut rng);
        let puzzle = scatter(&puzzle, 1, &mut rng);
        let expected = links_solve(&puzzle);
        assert_eq!(solve(&puzzle).0.is_some(), expected, "{puzzle:?}");
        solvable += usize::from(expected);
    }
    assert!((80..320).contains(&solvable), "{solvable} were solvable");
}

#[test]
fn avoiding_a_digit_agrees_with_trying_each_of_the_others() {
    let mut rng = Rng::new(2);
    let mut avoidable = 0;
    for _ in 0..100 {
        let solution = solved(&mut rng);
        let mut puzzle = with_clues(&solution, 120, &mut rng);
        let cell = rng.below(256);
        let digit = solution.cells()[cell];
        puzzle.set(cell, 0);
        let expected = (1..=16).filter(|&other| other != digit).any(|other| {
            let mut tried = puzzle;
            tried.set(cell, other);
            tried.clash().is_none() && links_solve(&tried)
        });
        let found = Solver::new().solve_avoiding(&puzzle, cell, digit);
        assert_eq!(found.is_some(), expected, "{puzzle:?}");
        avoidable += usize::from(expected);
    }
    assert!((10..90).contains(&avoidable), "{avoidable} were avoidable");
}

/// These need restarts and matching, and one unsound deduction would lose the solution.
#[test]
fn finds_the_one_solution_of_a_minimal_puzzle() {
    let mut rng = Rng::new(3);
    let mut most_nodes = 0;
    for _ in 0..40 {
        let solution = solved(&mut rng);
        let puzzle = minimal(&solution, &mut rng);
        let (found, nodes) = solve(&puzzle);
        assert_eq!(found, Some(solution));
        assert!(solve(&shuffled(&puzzle, &mut rng)).0.is_some());
        let changed = scatter(&puzzle, 1, &mut rng);
        let expected = solution.solves(&changed).then_some(solution);
        assert_eq!(solve(&changed).0, expected);
        most_nodes = most_nodes.max(nodes);
    }
    assert!(most_nodes > 200, "no puzzle needed a real search");
}

#[test]
fn no_number_of_clues_needs_a_long_search() {
    let mut rng = Rng::new(4);
    for clues in 0..=256 {
        let puzzle = with_clues(&solved(&mut rng), clues, &mut rng);
        let (found, nodes) = solve(&puzzle);
        assert!(found.is_some() && nodes < 2000, "{nodes} nodes: {puzzle:?}");
        let (_, nodes) = solve(&scatter(&puzzle, 1, &mut rng));
        assert!(nodes < 2000, "{nodes} nodes: {puzzle:?}");
    }
}

#[test]
fn two_equal_givens_are_unsolvable_exactly_if_they_are_peers() {
    for first in [0, 85, 119, 255] {
        for second in (0..256).filter(|&second| second != first) {
            let mut puzzle = Grid16::EMPTY;
            puzzle.set(first, (second % 16 + 1) as u8);
            puzzle.set(second, (second % 16 + 1) as u8);
            assert_eq!(solve(&puzzle).0.is_none(), puzzle.clash().is_some());
        }
    }
}

#[test]
fn a_full_grid_with_one_cell_changed_is_unsolvable() {
    let solution = solved::<256>(&mut Rng::new(5));
    for cell in 0..256 {
        let mut changed = solution;
        changed.set(cell, solution.cells()[cell] % 16 + 1);
        assert_eq!(solve(&changed).0, None);
    }
}

#[test]
fn a_used_solver_gives_the_same_answer_and_adds_up_its_nodes() {
    let mut solver = Solver::default();
    let first = solver.solve(&Grid16::EMPTY);
    let nodes = solver.nodes();
    assert_eq!(solver.solve(&Grid16::EMPTY), first);
    assert!(nodes > 1 && solver.nodes() == 2 * nodes);
}
