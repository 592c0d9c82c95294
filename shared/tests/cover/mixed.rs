//! Problems as plain lists, and the definition of their solutions.

use super::{Model, Rng};

#[derive(Debug)]
pub struct Mixed {
    /// For each primary item.
    pub bounds: Vec<(usize, usize)>,
    pub secondary: usize,
    pub options: Vec<Vec<(usize, Option<usize>)>>,
    pub costs: Vec<u64>,
    pub chosen: Vec<usize>,
}

impl Mixed {
    pub fn random(rng: &mut Rng, max_options: usize) -> Self {
        let (primary, secondary) = (rng.range(0..=5), rng.range(0..=3));
        let loose = [0.0, 0.3, 0.9][rng.below(3)];
        let mut bounds = vec![(1, 1); primary];
        for bounds in &mut bounds {
            if rng.chance(loose) {
                let least = rng.below(3);
                *bounds = (least, least + [0, 0, 1, 2, 100][rng.below(5)]);
            }
        }
        let mut options = vec![Vec::new(); rng.range(max_options / 2..=max_options)];
        for option in &mut options {
            let length = [0, 1, 1, 1, 1, 2, 2, 3][rng.below(8)];
            let items = rng.permutation(primary).into_iter().take(length);
            option.extend(items.map(|item| (item, None)));
            for item in primary..primary + secondary {
                if rng.chance(0.3) {
                    option.push((item, rng.below(4).checked_sub(1)));
                }
            }
        }
        let (kinds, scale) = [(2, 1), (9, 6), (1000, 1), (1000, 1 << 45)][rng.below(4)];
        let costs = options.iter().map(|_| rng.below(kinds) as u64 * scale);
        let costs = costs.collect();
        let chosen = (0..options.len()).filter(|_| rng.chance(0.04)).collect();
        Self {
            bounds,
            secondary,
            options,
            costs,
            chosen,
        }
    }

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
            bounds: vec![(1, 1); primary],
            secondary,
            costs: vec![0; all.len()],
            options: all,
            chosen: Vec::new(),
        }
    }

    pub fn model(&self) -> Model {
        let mut model = Model::new(self.bounds.len(), self.secondary).unwrap();
        for (item, &(least, most)) in self.bounds.iter().enumerate() {
            model.set_multiplicity(item, least..=most).unwrap();
        }
        for option in &self.options {
            let number = model.add_coloured_option(option.iter().copied()).unwrap();
            model.set_cost(number, self.costs[number]).unwrap();
        }
        for &option in &self.chosen {
            model.choose(option).unwrap();
        }
        model
    }

    pub fn cost(&self, options: &[usize]) -> u128 {
        options.iter().map(|&it| u128::from(self.costs[it])).sum()
    }

    pub fn is_solved_by(&self, options: &[usize]) -> bool {
        let primary = self.bounds.len();
        let item_is_fine = |item: usize| {
            let entries = options.iter().flat_map(|&option| &self.options[option]);
            let mut colours = entries.filter(|it| it.0 == item).map(|it| it.1);
            if let Some(&(least, most)) = self.bounds.get(item) {
                return (least..=most).contains(&colours.count());
            }
            let first = colours.next().flatten();
            colours.all(|colour| colour.is_some() && colour == first)
        };
        let may_be_taken = |option: &usize| {
            self.chosen.contains(option) || self.options[*option].iter().any(|it| it.0 < primary)
        };
        self.chosen.iter().all(|option| options.contains(option))
            && options.iter().all(may_be_taken)
            && (0..primary + self.secondary).all(item_is_fine)
    }

    /// Tries every set of options.
    pub fn brute_force(&self) -> Vec<Vec<usize>> {
        let (mut solutions, mut options) = (Vec::new(), Vec::new());
        for set in 0..1u32 << self.options.len() {
            options.clear();
            options.extend((0..self.options.len()).filter(|option| set >> option & 1 == 1));
            if self.is_solved_by(&options) {
                solutions.push(options.clone());
            }
        }
        solutions.sort();
        solutions
    }
}
