//! A solver searches a small model before it thinks of a sweep, so here the sweep is run directly.

use super::case::Case;
use super::front::{Advance, Front};
use super::layout::Layout;
use super::plan::Plan;
use super::{Count, Gauge, Goal, LeastCost, Sweep};
use crate::cover::budget::Budget;
use crate::cover::components::components;
use crate::cover::mixed::Mixed;
use crate::cover::Model;
use crate::random::Rng;

/// The answer of a sweep in a random order, with keys of either width, paused and divided at random.
fn swept<'a, G: Goal<'a>>(model: &'a Model, rng: &mut Rng) -> G::Answer {
    swept_case::<G>(model, &Case::whole(model), rng)
}

fn swept_case<'a, G: Goal<'a>>(model: &'a Model, case: &Case, rng: &mut Rng) -> G::Answer {
    let plan = Plan::new(model, &case.options, &rng.permutation(model.items)).unwrap();
    let layout = Layout::new(model, &case.options, &case.least, plan.stages).unwrap();
    let mut front: Box<dyn Advance<G::Answer>> = match layout.words == 1 && rng.chance(0.5) {
        true => Box::new(Front::<G, 1>::new(model, layout)),
        false => Box::new(Front::<G, 3>::new(model, layout)),
    };
    let mut gauge = Gauge::default();
    loop {
        if let Some(answer) = front.advance(rng.range(1..=9) as u64, &mut gauge) {
            return answer;
        }
        if let Some(parts) = rng.chance(0.05).then(|| front.divide(case)).flatten() {
            let answers = parts.iter().map(|it| swept_case::<G>(model, it, rng));
            return G::merge(model, answers);
        }
    }
}

/// Short options over many items, so that a random order has many joins. In a set cover, no item has
/// an upper limit.
fn sparse(rng: &mut Rng, is_set_cover: bool) -> Mixed {
    let (primary, secondary) = (rng.range(5..=8), if is_set_cover { 0 } else { 2 });
    let mut puzzle = Mixed::planted(rng, primary, secondary, 12, 2);
    for bounds in &mut puzzle.bounds {
        *bounds =
            [(1, 99), (1, 1), (1, 2), (0, 2), (2, 3)][if is_set_cover { 0 } else { rng.below(5) }];
    }
    let spread = rng.range(1..=3);
    puzzle.costs.fill_with(|| 1 + rng.below(spread) as u64);
    puzzle
}

#[test]
fn a_sweep_in_any_order_matches_brute_force() {
    let (rng, mut solvable) = (&mut Rng::new(1), 0);
    for round in 0..3000 {
        let puzzle = match round % 8 {
            kind @ (0 | 1) => sparse(rng, kind == 0),
            _ => Mixed::random(rng, 11),
        };
        let (model, solutions) = (puzzle.model(), puzzle.brute_force());
        let opening = model.opening();
        let parts = components(&model);
        let (mut count, mut cover) = (u64::from(parts.is_some()), opening.unwrap_or_default());
        for part in parts.iter().flatten() {
            let counted = swept::<Count>(&part.model, rng).to_u128().unwrap() as u64;
            let cheapest = swept::<LeastCost>(&part.model, rng);
            assert_eq!(cheapest.is_none(), counted == 0, "{puzzle:?}");
            count *= counted;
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

/// The answer within `memory`, unless the sweep gives up, and whether it was divided.
fn swept_within<'a, G: Goal<'a>>(model: &'a Model, memory: usize) -> (Option<G::Answer>, bool) {
    let (mut sweep, mut budget) = (Sweep::<G>::new(model), Budget::unlimited());
    budget.memory = memory;
    let answer = sweep.resume(f64::MAX, f64::MAX, &mut budget);
    (answer, sweep.front_start > 0)
}

#[test]
fn too_little_memory_changes_no_answer() {
    let (rng, mut divided) = (&mut Rng::new(2), [0; 2]);
    for _ in 0..40 {
        let mut puzzle = Mixed::planted(rng, 36, 2, 100, 2);
        puzzle.bounds[..4].fill([(1, 1), (0, 1), (1, 2)][rng.below(3)]);
        puzzle.costs.fill_with(|| rng.below(99) as u64);
        let Some(part) = components(&puzzle.model()).unwrap().pop() else {
            continue;
        };
        let (model, memory) = (&part.model, rng.range(60_000..=120_000));
        if let (count @ Some(_), true) = swept_within::<Count>(model, memory) {
            assert_eq!(count, swept_within::<Count>(model, 1 << 30).0);
            divided[0] += 1;
        }
        if let (Some(cover), true) = swept_within::<LeastCost>(model, 2 * memory) {
            let best = swept_within::<LeastCost>(model, 1 << 30).0.unwrap();
            let cost = |cover: Option<Vec<usize>>| cover.map(|it| model.total_cost(&it));
            assert_eq!(cost(cover), cost(best));
            divided[1] += 1;
        }
    }
    assert!(divided.iter().all(|&it| it >= 10), "{divided:?}");
}

#[test]
fn ordering_the_items_keeps_to_the_memory_budget() {
    let mut model = Model::new(100, 0).unwrap();
    model.add_option(0..100).unwrap();
    let starts = |bytes| {
        Sweep::<Count>::new(&model)
            .replan(|_| 0.0, bytes, 0)
            .is_some()
    };
    assert!(starts(40_000) && !starts(39_000));
}
