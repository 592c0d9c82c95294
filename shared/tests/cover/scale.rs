//! Very deep, very large and very fruitful models.

use shared::cover::{Branching, Model, Solver};
use shared::random::Rng;

/// Runs `test` with a stack far too small for a frame per option.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(test).unwrap().join().unwrap();
}

/// Dominoes on a strip of `2 * depth` cells, which are numbered at random.
fn strip(depth: usize) -> Model {
    let mut model = Model::new(2 * depth, 0).unwrap();
    for pair in Rng::new(1).permutation(2 * depth).windows(2) {
        model.add_option([pair[0], pair[1]]).unwrap();
    }
    model
}

/// `items` items that each have `options` options to themselves.
fn independent(items: usize, options: usize) -> Model {
    let mut model = Model::new(items, 0).unwrap();
    for option in 0..items * options {
        model.add_option([option % items]).unwrap();
    }
    model
}

#[test]
fn a_forced_solution_may_be_200_000_options_deep() {
    on_small_stack(|| {
        let model = strip(200_000);
        let expected = (0..400_000).step_by(2).collect();
        assert!(Solver::automatic(&model).first() == Some(expected));
        let mut solver = Solver::dancing_links(&model, Branching::FewestOptions);
        solver.use_threads(2);
        assert_eq!(solver.count(), 1);
    });
}

#[test]
fn a_million_options_with_a_choice_at_every_level() {
    on_small_stack(|| {
        let model = independent(200_000, 5);
        let links = Solver::dancing_links(&model, Branching::FewestOptions);
        for mut solver in [links, Solver::automatic(&model)] {
            let mut items = Vec::from_iter(solver.first().unwrap().iter().map(|it| it % 200_000));
            items.sort_unstable();
            assert!(items.into_iter().eq(0..200_000));
        }
    });
}

#[test]
fn a_count_passes_32_bits() {
    assert_eq!(
        Solver::automatic(&independent(3, 1700)).count(),
        1700u128.pow(3)
    );
}

#[test]
#[should_panic = "call count_exactly"]
fn a_count_never_wraps() {
    Solver::automatic(&independent(128, 2)).count();
}
