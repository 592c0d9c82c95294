//! A solver picks its engine by the model's shape, so here each engine is run directly.

use super::bitsets::bitset_engine;
use super::{linked_engine, Branching, Engine, Search};
use crate::cover::budget::Budget;
use crate::cover::mixed::Mixed;
use crate::cover::Model;
use crate::random::Rng;
use crate::vector::Instructions;
use std::ops::ControlFlow::Continue;

fn engines(model: &Model) -> [Box<dyn Engine + '_>; 3] {
    [
        linked_engine(model, Branching::FewestOptions),
        bitset_engine(model, Instructions::best()).unwrap(),
        bitset_engine(model, Instructions::Portable).unwrap(),
    ]
}

/// All solutions, after a check that counting finds as many.
fn solutions(model: &Model, engine: &mut dyn Engine) -> Vec<Vec<usize>> {
    let (mut found, budget) = (Vec::new(), &mut Budget::unlimited());
    let mut visit = |solution: &[usize]| {
        found.push(solution.to_vec());
        Continue(())
    };
    let mut search = Search::new(model, engine, None);
    search.visitor = Some(&mut visit);
    search.run(budget);
    let counted = Search::new(model, engine, None).run(budget);
    assert_eq!(counted.solutions, found.len() as u128);
    found.iter_mut().for_each(|options| options.sort_unstable());
    found.sort();
    found
}

#[test]
fn every_engine_matches_brute_force() {
    let rng = &mut Rng::new(1);
    for _ in 0..2000 {
        let puzzle = Mixed::random(rng, 9);
        let (model, expected) = (puzzle.model(), puzzle.brute_force());
        for mut engine in engines(&model) {
            assert_eq!(solutions(&model, &mut *engine), expected, "{puzzle:?}");
        }
    }
}

/// Shapes for several words of options and of items, counts past a byte, repacking and pruning.
#[test]
fn bit_sets_agree_with_links_on_larger_models() {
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
                Mixed::planted(rng, primary, secondary, options - seed as usize, length);
            if seed == 2 {
                let model = puzzle.model();
                puzzle
                    .chosen
                    .push(solutions(&model, &mut *engines(&model)[0])[0][0]);
            }
            let model = puzzle.model();
            let [links, fastest, portable] =
                engines(&model).map(|mut it| solutions(&model, &mut *it));
            assert!(puzzle.is_solved_by(&links[0]));
            assert!(
                fastest == links && portable == links,
                "{primary} items, seed {seed}"
            );
        }
    }
}

#[test]
fn bit_sets_need_no_stack_for_depth() {
    let search = || {
        let mut strip = Model::new(2000, 0).unwrap();
        for pair in Rng::new(1).permutation(2000).windows(2) {
            strip.add_option([pair[0], pair[1]]).unwrap();
        }
        assert_eq!(solutions(&strip, &mut *engines(&strip)[1]).len(), 1);
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(search).unwrap().join().unwrap();
}

#[test]
fn bit_sets_refuse_a_model_that_is_too_large() {
    assert!(bitset_engine(&Model::new(100_000, 0).unwrap(), Instructions::best()).is_none());
}
