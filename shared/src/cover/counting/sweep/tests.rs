//! A solver searches a small model before it thinks of a sweep, so here the sweep is run directly.

use super::front::{Advance, Front};
use super::layout::Layout;
use super::{Gauge, Goal, Sweep};
use crate::cover::components::components;
use crate::cover::mixed::Mixed;
use crate::cover::Model;
use crate::random::Rng;

/// A finished sweep in a random order, with keys of either width, paused at random.
fn swept<'a>(model: &'a Model, goal: Goal, rng: &mut Rng) -> Box<dyn Advance + 'a> {
    let order = rng.permutation(model.primary);
    let layout = Layout::new(model, &model.options_by_item(), &order).unwrap();
    let mut front: Box<dyn Advance> = match layout.words == 1 && rng.chance(0.5) {
        true => Box::new(Front::<1>::new(model, layout, goal)),
        false => Box::new(Front::<3>::new(model, layout, goal)),
    };
    let mut gauge = Gauge::default();
    while front.advance(rng.range(1..=9) as u64, &mut gauge) {}
    front
}

#[test]
fn a_sweep_in_any_order_matches_brute_force() {
    let (rng, mut solvable) = (&mut Rng::new(1), 0);
    for _ in 0..3000 {
        let puzzle = Mixed::random(rng, 11);
        let (model, solutions) = (puzzle.model(), puzzle.brute_force());
        let opening = model.opening();
        let parts = components(&model);
        let (mut count, mut cover) = (u64::from(parts.is_some()), opening.unwrap_or_default());
        for part in parts.iter().flatten() {
            let counted = swept(&part.model, Goal::Count, rng).count();
            let cheapest = swept(&part.model, Goal::LeastCost, rng).cover();
            assert_eq!(cheapest.is_none(), counted.is_empty(), "{puzzle:?}");
            count *= counted.first().unwrap_or(&0);
            cover.extend(cheapest.iter().flatten().map(|&it| part.options[it]));
        }
        assert_eq!(count, solutions.len() as u64, "{puzzle:?}");
        if let Some(least) = solutions.iter().map(|it| puzzle.cost(it)).min() {
            cover.sort_unstable();
            assert!(solutions.contains(&cover), "{puzzle:?}");
            assert_eq!(puzzle.cost(&cover), least, "{puzzle:?}");
            solvable += 1;
        }
    }
    assert!((1000..2700).contains(&solvable), "{solvable} were solvable");
}

#[test]
fn ordering_the_items_keeps_to_the_memory_budget() {
    let mut model = Model::new(100, 0).unwrap();
    model.add_option(0..100).unwrap();
    let starts = |bytes| {
        Sweep::new(&model, Goal::Count)
            .prepare(1.0, bytes)
            .is_some()
    };
    assert!(starts(40_000) && !starts(39_000));
}
