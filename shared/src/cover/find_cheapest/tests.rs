//! A solver visits a small model before it thinks of a bound, so here the bounds are run directly.

use super::dividing::{fractional_branches, Branch};
use super::incumbent::Incumbent;
use super::linear::LinearSearch;
use super::simplex::{Simplex, Status};
use super::{cheapest_connected, cheapest_visited};
use crate::cover::budget::Budget;
use crate::cover::components::components;
use crate::cover::mixed::Mixed;
use crate::cover::search::fastest_engine;
use crate::cover::Model;
use crate::random::Rng;

/// The answer of the linear search alone, unless it does not apply or gives up.
fn linear(model: &Model, rng: &mut Rng) -> Option<Option<Vec<usize>>> {
    let (incumbent, budget) = (Incumbent::new(model), &mut Budget::unlimited());
    let mut search = LinearSearch::new(&incumbent, budget)?;
    while !search.resume(search.work + rng.range(1..=999) as u64, budget)? {
        search.solved_root = None;
    }
    Some(incumbent.take_cover())
}

/// If one did not, the search would come back to the same node for ever.
#[test]
fn both_sides_of_a_branch_rule_out_the_relaxation() {
    let (rng, mut pairs) = (&mut Rng::new(1), 0);
    for _ in 0..200 {
        let mut model = Model::new(16, 0).unwrap();
        for option in 0..120 {
            let length = rng.range(1..=15);
            model
                .add_option(rng.permutation(16).into_iter().take(length))
                .unwrap();
            model.set_cost(option, rng.range(50..=99) as u64).unwrap();
        }
        let mut node = Simplex::new(&model, 1.0, rng);
        if node.solve(1000, f64::MAX, &mut 0) != Status::Optimal {
            continue;
        }
        for (branch, _) in fractional_branches(&model, &node) {
            pairs += usize::from(matches!(branch, Branch::Together(..)));
            for holds in [false, true] {
                let is_moved = |option| {
                    branch
                        .decides(holds, option, &model)
                        .is_some_and(|it| (node.share(option) - f64::from(it)).abs() > 1e-9)
                };
                assert!((0..120).any(is_moved));
            }
        }
    }
    assert!(pairs > 1000, "{pairs}");
}

#[test]
fn each_bound_keeps_the_cheapest_cover() {
    let (rng, mut plain, mut finished) = (&mut Rng::new(1), 0, 0);
    for round in 0..2500 {
        let mut puzzle = Mixed::random(rng, 11);
        if round % 5 == 0 {
            puzzle = Mixed::planted(rng, 15, round % 2, 50, 3);
            puzzle.options.truncate(45);
            puzzle.bounds[0] = [(1, 1), (0, 1), (1, 4)][rng.below(3)];
            let (least, spread) = [(1, 1), (0, 5), (1000, 1000), (1 << 58, 9)][rng.below(4)];
            puzzle.costs.fill_with(|| least + rng.below(spread) as u64);
        }
        if round % 5 == 1 {
            // A weighted set cover, in which every branch takes or leaves an option.
            puzzle = Mixed::planted(rng, 12, 0, 15, 2);
            puzzle.bounds.fill((1, 99));
            puzzle.costs.fill_with(|| 10 + rng.below(3) as u64);
        }
        for part in components(&puzzle.model()).unwrap_or_default() {
            let (model, budget) = (&part.model, &mut Budget::unlimited());
            let cost = |cover: Option<Vec<usize>>| cover.map(|it| model.total_cost(&it));
            let least = cost(cheapest_visited(model, &mut *fastest_engine(model), budget));
            assert_eq!(cost(cheapest_connected(model, budget)), least, "{puzzle:?}");
            let is_small = model.costs.iter().all(|&cost| cost < 1 << 20);
            plain += usize::from(
                is_small && LinearSearch::new(&Incumbent::new(model), budget).is_some(),
            );
            if let Some(cover) = linear(model, rng) {
                assert_eq!(cost(cover), least, "{puzzle:?}");
                finished += usize::from(is_small);
            }
        }
    }
    assert!(plain > 500 && finished == plain, "{finished} of {plain}");
}
