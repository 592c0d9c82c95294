//! A solver searches a small model before it thinks of a sweep, so here the sweep is run directly.

use super::branch::Branch;
use super::front::{Advance, Front};
use super::layout::Layout;
use super::plan::Plan;
use super::{Count, Gauge, Goal, LeastCost, Sweep};
use crate::cover::components::components;
use crate::cover::mixed::Mixed;
use crate::cover::Model;
use crate::random::Rng;

/// The answer of a sweep in a random order, with keys of either width, paused and divided at random.
fn swept<'a, G: Goal<'a>>(model: &'a Model, rng: &mut Rng) -> G::Answer {
    swept_branch::<G>(model, &Branch::whole(model), rng)
}

fn swept_branch<'a, G: Goal<'a>>(model: &'a Model, branch: &Branch, rng: &mut Rng) -> G::Answer {
    let plan = Plan::new(model, &branch.options, &rng.permutation(model.items)).unwrap();
    let layout = Layout::new(model, branch, plan.stages).unwrap();
    let mut front: Box<dyn Advance<G::Answer>> = match layout.words == 1 && rng.chance(0.5) {
        true => Box::new(Front::<G, 1>::new(model, layout)),
        false => Box::new(Front::<G, 3>::new(model, layout)),
    };
    let mut gauge = Gauge::default();
    loop {
        if let Some(answer) = front.advance(rng.range(1..=9) as u64, &mut gauge) {
            return answer;
        }
        if let Some(parts) = rng.chance(0.05).then(|| front.divide(branch)).flatten() {
            let answers = parts.iter().map(|it| swept_branch::<G>(model, it, rng));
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
