//! Seeded random problems, and some whose counts are well known.

use crate::mixed::Mixed;
use crate::puzzle::{queens, solvers};
use shared::cover::{Branching, Model, Solver};
use shared::random::Rng;

/// Past a few thousand items, links rank them instead of scanning. The choice must be the same.
#[test]
fn ranked_links_search_the_same_tree() {
    const PADDING: usize = 5000;
    for seed in 0..5 {
        let mut puzzle = Mixed::planted(&mut Rng::new(seed), 40, 0, 200, 4);
        let search = |puzzle: &Mixed| {
            let model = puzzle.model();
            let mut solver = Solver::dancing_links(&model, Branching::FewestOptions);
            (
                solver.first().is_some(),
                solver.count(),
                solver.effort().nodes,
            )
        };
        let scanned = search(&puzzle);
        puzzle.bounds.extend([(1, 1); PADDING]);
        puzzle.costs.push(0);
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
