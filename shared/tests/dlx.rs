//! The textbook links, against trying every set of rows.

use shared::dlx::Dlx;
use shared::random::Rng;

struct Matrix {
    primary: usize,
    columns: usize,
    rows: Vec<Vec<usize>>,
}

impl Matrix {
    fn random(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let primary = rng.below(7);
        let columns = primary + rng.below(3);
        let rows = (0..rng.below(11)).map(|_| {
            let mut row = Vec::from_iter((0..columns).filter(|_| rng.chance(0.3)));
            rng.shuffle(&mut row);
            row
        });
        let rows = rows.collect();
        Self {
            primary,
            columns,
            rows,
        }
    }

    fn links(&self) -> Dlx {
        let mut dlx = Dlx::with_secondary(self.primary, self.columns - self.primary);
        for (number, row) in self.rows.iter().enumerate() {
            assert_eq!(dlx.add_row(row.iter().chain(row.first()).copied()), number);
        }
        dlx
    }

    /// The sets of rows in which each column's number of 1s `fits`, in order.
    fn sets(&self, fits: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
        let n = self.rows.len();
        let sets = (0..1 << n).map(|set| Vec::from_iter((0..n).filter(|row| set >> row & 1 == 1)));
        let mut sets = Vec::from_iter(sets.filter(|set| {
            let ones = |c| set.iter().filter(|&&r| self.rows[r].contains(&c)).count();
            let has_primary = |&row: &usize| self.rows[row].iter().any(|&c| c < self.primary);
            set.iter().all(has_primary) && (0..self.columns).all(|c| fits(c, ones(c)))
        }));
        sets.sort();
        sets
    }

    fn covers(&self) -> Vec<Vec<usize>> {
        self.sets(|c, ones| ones == 1 || ones == 0 && c >= self.primary)
    }
}

fn sorted(mut covers: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    covers.iter_mut().for_each(|cover| cover.sort());
    covers.sort();
    covers
}

#[test]
fn every_question_agrees_with_brute_force_and_leaves_the_matrix_whole() {
    let mut solvable = 0;
    for seed in 0..2000 {
        let matrix = Matrix::random(seed);
        let (mut dlx, covers) = (matrix.links(), matrix.covers());
        match dlx.first() {
            Some(first) => assert!(covers.contains(&first), "seed {seed}"),
            None => assert!(covers.is_empty(), "seed {seed}"),
        }
        assert_eq!(dlx.count(), covers.len() as u64, "seed {seed}");
        let (mut visited, mut by_last_column) = (Vec::new(), Vec::new());
        dlx.for_each(|rows| visited.push(rows.to_vec()));
        let last_column = |dlx: &Dlx| dlx.open_columns().last();
        dlx.search(last_column, |rows| {
            by_last_column.push(rows.to_vec());
            true
        });
        assert_eq!(sorted(visited), covers, "seed {seed}");
        assert_eq!(sorted(by_last_column), covers, "seed {seed}");
        solvable += usize::from(covers.len() > 1);
    }
    assert!(solvable > 200, "{solvable}");
}

#[test]
fn a_search_from_the_steps_finds_the_same_covers() {
    fn search(dlx: &mut Dlx, taken: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        let Some(c) = dlx.choose_column() else {
            return found.push(taken.clone());
        };
        assert_eq!(
            Some(c),
            dlx.open_columns().min_by_key(|&c| dlx.rows(c).count())
        );
        dlx.cover(c);
        for row in Vec::from_iter(dlx.rows(c)) {
            dlx.cover_others(row, c);
            assert!(dlx.columns(row).iter().all(|&c| !dlx.is_open(c)));
            taken.push(row);
            search(dlx, taken, found);
            taken.pop();
            dlx.uncover_others(row, c);
        }
        dlx.uncover(c);
    }
    for seed in 0..2000 {
        let (matrix, mut found) = (Matrix::random(seed), Vec::new());
        search(&mut matrix.links(), &mut Vec::new(), &mut found);
        assert_eq!(sorted(found), matrix.covers(), "seed {seed}");
    }
}

#[test]
fn removal_finds_the_least_repeated_cover() {
    fn fewest(dlx: &mut Dlx) -> Option<usize> {
        let Some(c) = dlx.choose_column() else {
            return Some(0);
        };
        let rows = Vec::from_iter(dlx.rows(c)).into_iter();
        let sizes = rows.filter_map(|row| {
            let mut gained = dlx.columns(row).to_vec();
            gained.retain(|&c| dlx.is_open(c));
            gained.iter().for_each(|&c| dlx.remove(c));
            let rest = fewest(dlx);
            gained.iter().rev().for_each(|&c| dlx.restore(c));
            Some(rest? + 1)
        });
        sizes.min()
    }
    for seed in 0..1000 {
        let matrix = Matrix::random(seed);
        let covers = matrix.sets(|c, ones| ones > 0 || c >= matrix.primary);
        let least = covers.iter().map(Vec::len).min();
        assert_eq!(fewest(&mut matrix.links()), least, "seed {seed}");
    }
}

#[test]
fn the_tree_is_counted_by_depth() {
    let mut dlx = Dlx::new(2);
    for column in [0, 0, 1, 1, 1] {
        dlx.add_row([column]);
    }
    assert_eq!((dlx.count(), dlx.nodes_by_depth()), (6, &[1, 2, 6][..]));
}

#[test]
fn a_deep_search_takes_no_stack() {
    let mut dlx = Dlx::new(200_000);
    for column in 0..200_000 {
        dlx.add_row([column]);
    }
    assert_eq!(dlx.first(), Some(Vec::from_iter(0..200_000)));
}

#[test]
fn a_wrong_step_is_named() {
    type Steps = fn(&mut Dlx);
    let mistakes: [(Steps, &str); 4] = [
        (|dlx| drop(dlx.rows(3)), "no column 3"),
        (|dlx| dlx.cover(0), "column 0 is not open"),
        (|dlx| dlx.uncover(0), "undo in reverse"),
        (|dlx| _ = dlx.add_row([2]), "add the rows first"),
    ];
    for (steps, message) in mistakes {
        let mut dlx = Dlx::new(3);
        dlx.cover(0);
        dlx.cover(1);
        let panic = std::panic::catch_unwind(move || steps(&mut dlx)).unwrap_err();
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap();
        assert!(text.contains(message), "{text}");
    }
}
