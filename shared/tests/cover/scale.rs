//! Very deep, very large and very fruitful models.

use shared::cover::{Engine, Model, Solver, Team};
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
        assert_eq!(Team::new(&model, 2).count_up_to(u128::MAX), 1);
    });
}

#[test]
fn a_million_options_with_a_choice_at_every_level() {
    on_small_stack(|| {
        let first = Solver::automatic(&independent(200_000, 5)).first();
        assert!(first == Some((0..200_000).collect()));
    });
}

#[test]
fn bit_sets_need_no_stack_for_depth() {
    on_small_stack(|| {
        let model = strip(1000);
        let mut solver = Solver::with_engine(&model, Engine::Bitsets).unwrap();
        assert_eq!(solver.first().map(|options| options.len()), Some(1000));
    });
}

#[test]
fn a_count_passes_32_bits() {
    assert_eq!(
        Solver::automatic(&independent(3, 1700)).count(),
        1700u128.pow(3)
    );
}
