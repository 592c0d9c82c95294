//! Problems as plain lists, with an obvious way to solve them.

use shared::cover::{Branching, Engine, Model, Solver};
use shared::random::Rng;
use std::ops::ControlFlow::Continue;

pub const ENGINES: [Engine; 4] = [
    Engine::Links(Branching::FewestOptions),
    Engine::Links(Branching::FirstItem),
    Engine::Bitsets,
    Engine::PortableBitsets,
];

/// A solver of each kind, with its name.
pub fn solvers(model: &Model) -> Vec<(String, Solver<'_>)> {
    let named = |engine| {
        (
            format!("{engine:?}"),
            Solver::with_engine(model, engine).unwrap(),
        )
    };
    let mut solvers = Vec::from(ENGINES.map(named));
    solvers.push(("automatic".into(), Solver::automatic(model)));
    solvers
}

pub fn sorted(solution: &[usize]) -> Vec<usize> {
    let mut solution = solution.to_vec();
    solution.sort_unstable();
    solution
}

pub fn all_solutions(solver: &mut Solver<'_>) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    solver.for_each(|solution| {
        solutions.push(sorted(solution));
        Continue(())
    });
    solutions.sort();
    solutions
}

pub fn plain(primary: usize, secondary: usize, options: &[&[usize]]) -> Model {
    let mut model = Model::new(primary, secondary).unwrap();
    for option in options {
        model.add_option(option.iter().copied()).unwrap();
    }
    model
}

pub fn queens(n: usize) -> Model {
    let mut model = Model::new(2 * n, 4 * n).unwrap();
    for (row, column) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        let items = [row, n + column, 2 * n + row + column, 5 * n + row - column];
        model.add_option(items).unwrap();
    }
    model
}

#[derive(Debug)]
pub struct Puzzle {
    pub primary: usize,
    pub secondary: usize,
    pub options: Vec<Vec<(usize, Option<usize>)>>,
    pub chosen: Vec<usize>,
}

impl Puzzle {
    /// Random options of `length` primary items and up to two secondary ones. Some of them
    /// are a solution.
    pub fn planted(
        rng: &mut Rng,
        primary: usize,
        secondary: usize,
        options: usize,
        length: usize,
    ) -> Self {
        let plain = |items: &[usize]| items.iter().map(|&item| (item, None)).collect::<Vec<_>>();
        let mut all: Vec<_> = rng.permutation(primary).chunks(length).map(plain).collect();
        while all.len() < options {
            let mut option = plain(&rng.permutation(primary)[..length]);
            for item in rng.permutation(secondary).into_iter().take(rng.below(3)) {
                option.push((primary + item, rng.below(4).checked_sub(1)));
            }
            all.push(option);
        }
        rng.shuffle(&mut all);
        Self {
            primary,
            secondary,
            options: all,
            chosen: Vec::new(),
        }
    }

    pub fn model(&self) -> Model {
        let mut model = Model::new(self.primary, self.secondary).unwrap();
        for option in &self.options {
            model.add_coloured_option(option.iter().copied()).unwrap();
        }
        for &option in &self.chosen {
            model.choose(option).unwrap();
        }
        model
    }

    /// The definition of a solution.
    pub fn is_solved_by(&self, options: &[usize]) -> bool {
        let has_primary = |option: usize| {
            self.options[option]
                .iter()
                .any(|entry| entry.0 < self.primary)
        };
        let item_is_fine = |item| {
            let entries = options.iter().flat_map(|&option| &self.options[option]);
            let colours: Vec<_> = entries
                .filter(|entry| entry.0 == item)
                .map(|entry| entry.1)
                .collect();
            match colours.len() {
                0 => item >= self.primary,
                1 => true,
                _ => colours
                    .iter()
                    .all(|colour| colour.is_some() && *colour == colours[0]),
            }
        };
        self.chosen.iter().all(|option| options.contains(option))
            && options
                .iter()
                .all(|option| has_primary(*option) || self.chosen.contains(option))
            && (0..self.primary + self.secondary).all(item_is_fine)
    }

    /// Tries every set of options.
    pub fn brute_force(&self) -> Vec<Vec<usize>> {
        let sets =
            (0..1 << self.options.len()).map(|set| shared::bits::BitSet(set).iter().collect());
        let mut solutions: Vec<Vec<usize>> = sets.collect();
        solutions.retain(|options| self.is_solved_by(options));
        solutions.sort();
        solutions
    }
}
