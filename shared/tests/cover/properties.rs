//! Seeded random problems, and some whose counts are well known.

use crate::puzzle::{all_solutions, queens, solvers, Puzzle};
use shared::cover::{Branching, Engine, Model, Solver};
use shared::random::Rng;

/// Any option may be empty, repeated, without a primary item or chosen in advance.
fn tiny(rng: &mut Rng) -> Puzzle {
    let (primary, secondary) = (rng.below(6), rng.below(4));
    let mut options = vec![Vec::new(); rng.below(11)];
    for option in &mut options {
        for item in rng
            .permutation(primary + secondary)
            .into_iter()
            .take(rng.below(4))
        {
            option.push((
                item,
                rng.below(3).checked_sub(1).filter(|_| item >= primary),
            ));
        }
    }
    let count = rng.below(6).saturating_sub(2).min(options.len());
    let chosen = (0..count).map(|_| rng.below(options.len())).collect();
    Puzzle {
        primary,
        secondary,
        options,
        chosen,
    }
}

#[test]
fn engines_agree_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..2000 {
        let puzzle = tiny(&mut Rng::new(seed));
        let (model, expected) = (puzzle.model(), puzzle.brute_force());
        solvable += usize::from(!expected.is_empty());
        for (name, mut solver) in solvers(&model) {
            let first = solver.first();
            assert_eq!(first.is_some(), !expected.is_empty(), "{name} {puzzle:?}");
            assert!(
                first.map_or(true, |it| expected.contains(&it)),
                "{name} {puzzle:?}"
            );
            assert_eq!(all_solutions(&mut solver), expected, "{name} {puzzle:?}");
            assert_eq!(solver.count(), expected.len() as u128, "{name} {puzzle:?}");
        }
    }
    assert!((500..1500).contains(&solvable), "{solvable} were solvable");
}

/// Shapes for several words of options and of items, counts past a byte, repacking and pruning.
#[test]
fn engines_agree_on_larger_problems() {
    let shapes = [
        (12, 6, 60, 2),
        (18, 8, 200, 3),
        (40, 5, 250, 4),
        (70, 9, 330, 5),
        (140, 0, 300, 4),
        (24, 4, 1100, 6),
        (200, 20, 560, 8),
    ];
    for (primary, secondary, options, length) in shapes {
        for seed in 0..3 {
            let rng = &mut Rng::new(seed);
            let mut puzzle =
                Puzzle::planted(rng, primary, secondary, options - seed as usize, length);
            if seed % 3 == 2 {
                puzzle
                    .chosen
                    .push(Solver::automatic(&puzzle.model()).first().unwrap()[0]);
            }
            let model = puzzle.model();
            let expected =
                all_solutions(&mut Solver::dancing_links(&model, Branching::FewestOptions));
            assert!(puzzle.is_solved_by(&expected[0]));
            for engine in [Engine::Bitsets, Engine::PortableBitsets] {
                let mut solver = Solver::with_engine(&model, engine).unwrap();
                let label = format!("{engine:?}, {primary} items, seed {seed}");
                assert!(all_solutions(&mut solver) == expected, "{label}");
                assert_eq!(solver.count(), expected.len() as u128, "{label}");
            }
        }
    }
}

/// Past a few thousand items, links rank them instead of scanning. The choice must be the same.
#[test]
fn ranked_links_search_the_same_tree() {
    const PADDING: usize = 5000;
    for seed in 0..5 {
        let mut puzzle = Puzzle::planted(&mut Rng::new(seed), 40, 0, 200, 4);
        let search = |puzzle: &Puzzle| {
            let model = puzzle.model();
            let mut solver = Solver::dancing_links(&model, Branching::FewestOptions);
            (
                solver.first().is_some(),
                solver.count(),
                solver.effort().nodes,
            )
        };
        let scanned = search(&puzzle);
        puzzle.primary += PADDING;
        puzzle.chosen.push(puzzle.options.len());
        puzzle
            .options
            .push((40..40 + PADDING).map(|item| (item, None)).collect());
        assert_eq!(search(&puzzle), scanned);
    }
}

#[test]
fn queens_have_their_known_counts() {
    for (n, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724]) {
        for (name, mut solver) in solvers(&queens(n)) {
            assert_eq!(solver.count(), count, "{name}, {n} queens");
        }
    }
}

#[test]
fn set_partitions_have_their_known_count() {
    let mut model = Model::new(10, 0).unwrap();
    for subset in 1..1 << 10 {
        model
            .add_option(shared::bits::BitSet(subset).iter())
            .unwrap();
    }
    for (name, mut solver) in solvers(&model) {
        assert_eq!(solver.count(), 115_975, "{name}");
    }
}
