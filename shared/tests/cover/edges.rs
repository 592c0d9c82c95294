//! Degenerate models, bad models, and solvers that are stopped and used again.

use crate::puzzle::{all_solutions, plain, queens, solvers, visit_all};
use shared::cover::{Branching, Model, ModelError, Solver};
use std::ops::ControlFlow::{Break, Continue};

#[track_caller]
fn assert_solutions(model: &Model, expected: &[&[usize]]) {
    for (name, mut solver) in solvers(model) {
        assert_eq!(all_solutions(&mut solver), expected, "{name}");
        assert_eq!(solver.count(), expected.len() as u128, "{name}");
    }
}

#[test]
fn one_item_with_one_option_is_solved_by_option_0() {
    assert_solutions(&plain(1, 0, &[&[0]]), &[&[0]]);
}

#[test]
fn no_primary_items_have_the_empty_solution() {
    assert_solutions(&plain(0, 0, &[]), &[&[]]);
    assert_solutions(&plain(0, 1, &[&[0], &[]]), &[&[]]);
}

#[test]
fn an_item_without_options_has_no_solution() {
    assert_solutions(&plain(1, 0, &[]), &[]);
    assert_solutions(&plain(2, 0, &[&[1]]), &[]);
}

#[test]
fn duplicate_options_are_distinct_and_empty_ones_unused() {
    assert_solutions(&plain(2, 0, &[&[], &[0, 1], &[1, 0], &[]]), &[&[1], &[2]]);
}

#[test]
fn a_secondary_item_is_covered_at_most_once() {
    let model = plain(2, 1, &[&[0, 2], &[1, 2], &[0], &[1], &[2]]);
    assert_solutions(&model, &[&[0, 3], &[1, 2], &[2, 3]]);
}

#[test]
fn chosen_options_are_kept_or_conflict() {
    let mut model = plain(2, 0, &[&[0], &[1], &[0, 1]]);
    model.choose(0).unwrap();
    model.choose(0).unwrap();
    assert_solutions(&model, &[&[0, 1]]);
    model.choose(2).unwrap();
    assert_solutions(&model, &[]);
}

#[test]
fn a_refused_option_leaves_the_model_as_it_was() {
    let mut model = Model::new(2, 1).unwrap();
    assert_eq!(model.add_option([0, 3]), Err(ModelError::UnknownItem(3)));
    assert_eq!(
        model.add_option([1, 0, 1]),
        Err(ModelError::RepeatedItem(1))
    );
    for (option, error) in [
        ([(2, None), (0, Some(1))], ModelError::ColouredPrimary(0)),
        ([(2, Some(1)), (2, Some(1))], ModelError::RepeatedItem(2)),
        ([(0, None), (2, Some(usize::MAX))], ModelError::TooLarge),
    ] {
        assert_eq!(model.add_coloured_option(option), Err(error));
    }
    assert_eq!(model.choose(0), Err(ModelError::UnknownOption(0)));
    assert_eq!(model.add_option([0, 1]), Ok(0));
    assert_solutions(&model, &[&[0]]);
}

#[test]
fn sizes_past_the_limits_are_errors() {
    assert_eq!(Model::new(usize::MAX, 1).err(), Some(ModelError::TooLarge));
}

#[test]
fn a_solver_is_reusable_after_any_early_stop() {
    for (name, mut solver) in solvers(&queens(9)) {
        for stop in [1, 2, 50, 351, 352] {
            let mut seen = 0;
            solver.for_each(|_| {
                seen += 1;
                if seen == stop {
                    Break(())
                } else {
                    Continue(())
                }
            });
            assert_eq!(seen, stop, "{name}");
            assert!(solver.within(stop, Solver::count).is_err(), "{name}");
            assert_eq!(solver.count(), 352, "{name}");
        }
    }
}

#[test]
fn a_budget_is_exact() {
    let model = queens(6);
    for ((name, mut probe), (_, mut solver)) in solvers(&model).into_iter().zip(solvers(&model)) {
        visit_all(&mut probe);
        let nodes = probe.effort().nodes;
        assert_eq!(solver.within(nodes, visit_all), Ok(4), "{name}");
        assert!(solver.within(nodes - 1, visit_all).is_err(), "{name}");
        assert!(solver.within(0, Solver::first).is_err(), "{name}");
        assert_eq!(solver.effort().nodes, 2 * nodes - 1, "{name}");
    }
}

#[test]
fn budgets_nest() {
    let model = queens(8);
    let mut solver = Solver::automatic(&model);
    let inner_fails = solver.within(1 << 30, |it| {
        (it.within(5, Solver::count).is_err(), it.count())
    });
    assert_eq!(inner_fails, Ok((true, 92)));
    assert!(solver
        .within(5, |it| it.within(1 << 30, Solver::count))
        .is_err());
}

#[test]
fn the_fewest_options_rule_shrinks_the_tree() {
    let model = queens(8);
    let [fewest, first] = [Branching::FewestOptions, Branching::FirstItem].map(|branching| {
        let mut solver = Solver::dancing_links(&model, branching);
        solver.count();
        solver.effort()
    });
    // Row by row, there are 2,057 ways to place up to 8 queens.
    assert_eq!(first.nodes, 2057);
    assert!(fewest.nodes < first.nodes && 0 < fewest.updates && fewest.updates < first.updates);
}
