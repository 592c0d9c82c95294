//! Counts, costs and the user's own searches, on small models against brute force.

use crate::mixed::Mixed;
use crate::puzzle::{all_solutions, plain, solvers, sorted};
use shared::cover::{Finder, Model, ModelError, Partial, Solver};
use shared::random::Rng;

fn for_small_puzzles(seed: u64, mut check: impl FnMut(&Mixed, &Model, &[Vec<usize>])) {
    let (rng, mut fruitful) = (&mut Rng::new(seed), 0);
    for _ in 0..600 {
        let puzzle = Mixed::random(rng, 10);
        let solutions = puzzle.brute_force();
        fruitful += usize::from(solutions.len() > 1);
        check(&puzzle, &puzzle.model(), &solutions);
    }
    assert!(fruitful > 100, "only {fruitful} had several solutions");
}

fn assert_cheapest(solver: &mut Solver<'_>, puzzle: &Mixed, solutions: &[Vec<usize>]) {
    let cheapest = solver.cheapest_cover();
    let least = solutions.iter().map(|it| puzzle.cost(it)).min();
    assert_eq!(cheapest.as_ref().map(|it| it.0), least, "{puzzle:?}");
    if let Some((cost, options)) = cheapest {
        assert!(solutions.contains(&options) && puzzle.cost(&options) == cost);
    }
}

#[test]
fn every_question_matches_brute_force() {
    for_small_puzzles(1, |puzzle, model, solutions| {
        let count = solutions.len() as u128;
        for (name, mut solver) in solvers(model) {
            assert_eq!(all_solutions(&mut solver), solutions, "{name} {puzzle:?}");
            assert_eq!(solver.count_exactly(), count.into(), "{name} {puzzle:?}");
            assert_eq!(
                (solver.count(), solver.count_at_most(2)),
                (count, count.min(2))
            );
            let few = solver.up_to(3);
            assert_eq!(few.len(), solutions.len().min(3), "{name} {puzzle:?}");
            assert!(
                few.iter().all(|it| solutions.contains(it)),
                "{name} {puzzle:?}"
            );
        }
        for mut finder in [Finder::automatic(model), Finder::learning_only(model)] {
            assert_eq!(finder.up_to(usize::MAX), solutions, "{puzzle:?}");
        }
        let mut solver = Solver::automatic(model);
        assert_cheapest(&mut solver, puzzle, solutions);
        solver.limit_memory(0);
        assert_cheapest(&mut solver, puzzle, solutions);
        let estimate = solver.estimate_search(1);
        assert_eq!(estimate.solutions.round(), count as f64, "{puzzle:?}");
    });
}

#[test]
fn the_users_rules_are_followed() {
    for_small_puzzles(2, |puzzle, model, solutions| {
        let last_item = |node: &Partial<'_>| node.open_items().last();
        let mut short = Solver::with_rules(model, |node, _| node.taken().len() <= 3, last_item);
        let mut expected = solutions.to_vec();
        expected.retain(|options| options.len() <= 3);
        assert_eq!(all_solutions(&mut short), expected, "{puzzle:?}");
        assert_eq!(short.count_at_most(u128::MAX), expected.len() as u128);
        assert_cheapest(&mut short, puzzle, &expected);

        let mut bounded =
            Solver::with_rules(model, |node, least| node.cost_so_far() < least, last_item);
        for _ in 0..2 {
            assert_cheapest(&mut bounded, puzzle, solutions);
        }
    });
}

/// Takes or bans each live option in turn.
fn drive(partial: &mut Partial<'_>, primary: usize, found: &mut Vec<Vec<usize>>) {
    if partial.scarcest_item().is_none() {
        found.push(sorted(partial.taken()));
    }
    while let Some(&option) = (0..primary).find_map(|item| partial.live_options(item).first()) {
        partial.take_live(option);
        drive(partial, primary, found);
        assert_eq!(partial.undo_take(), Some(option));
        partial.ban_option(option);
    }
}

#[test]
fn a_search_driven_by_hand_finds_each_solution_once() {
    for_small_puzzles(3, |puzzle, model, solutions| {
        let mut found = Vec::new();
        if let Some(mut partial) = Partial::new(model) {
            drive(&mut partial, puzzle.bounds.len(), &mut found);
            assert_eq!(partial.undo_take(), None);
        }
        found.sort();
        assert_eq!(found, solutions, "{puzzle:?}");
    });
}

#[test]
fn the_largest_costs_are_told_apart() {
    let mut model = plain(3, 0, &[&[0, 1], &[2], &[0], &[1, 2]]);
    for (option, saving) in [0, 1, 2, 0].into_iter().enumerate() {
        model.set_cost(option, u64::MAX - saving).unwrap();
    }
    let least = 2 * u128::from(u64::MAX) - 2;
    assert_eq!(
        Solver::automatic(&model).cheapest_cover(),
        Some((least, vec![2, 3]))
    );
}

#[test]
fn bad_multiplicities_and_costs_are_refused() {
    let mut model = plain(1, 1, &[&[0]]);
    let empty = std::ops::RangeInclusive::new(2, 1);
    assert_eq!(
        model.set_multiplicity(0, empty),
        Err(ModelError::BadMultiplicity(0))
    );
    assert_eq!(
        model.set_multiplicity(1, 0..=1),
        Err(ModelError::BadMultiplicity(1))
    );
    assert_eq!(
        model.set_multiplicity(2, 0..=1),
        Err(ModelError::UnknownItem(2))
    );
    assert_eq!(model.set_cost(1, 5), Err(ModelError::UnknownOption(1)));
    assert_eq!(
        Solver::automatic(&model).cheapest_cover(),
        Some((0, vec![0]))
    );
}
