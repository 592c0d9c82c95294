//! Minimum covers, against obvious searches and families whose minimum is known.

use shared::random::Rng;
use shared::repeated_cover::{Cover, Matrix, MatrixError};

type Rows = Vec<Vec<usize>>;

fn matrix(rows: &Rows, width: usize) -> Matrix {
    let mut matrix = Matrix::new(width).unwrap();
    for (number, row) in rows.iter().enumerate() {
        assert_eq!(matrix.add_row(row.iter().copied()), Ok(number));
    }
    matrix
}

fn assert_covers(cover: &Cover, rows: &Rows, width: usize) {
    assert!(cover.rows().windows(2).all(|pair| pair[0] < pair[1]));
    let mut is_covered = vec![false; width];
    for &column in cover.rows().iter().flat_map(|&row| &rows[row]) {
        is_covered[column] = true;
    }
    assert!(!is_covered.contains(&false));
}

/// The size of the solver's cover, which is checked.
fn minimum(rows: &Rows, width: usize) -> Option<usize> {
    let cover = matrix(rows, width).solve()?;
    assert_covers(&cover, rows, width);
    assert!(cover.is_minimum());
    Some(cover.rows().len())
}

/// Deepens until some choice of rows works. `columns` holds each column's rows as bits.
fn obvious_minimum(rows: &Rows, width: usize) -> Option<usize> {
    fn works(columns: &[u64], banned: u64, allowed: usize) -> bool {
        let rarest = columns
            .iter()
            .map(|it| it & !banned)
            .min_by_key(|it| it.count_ones());
        let Some(rarest) = rarest else { return true };
        let mut rows = (0..64)
            .map(|row| 1u64 << row)
            .filter(|row| rarest & row != 0);
        allowed > 0
            && rows.any(|row| {
                let open: Vec<u64> = columns.iter().copied().filter(|it| it & row == 0).collect();
                works(&open, banned | (rarest & (row - 1)), allowed - 1)
            })
    }
    let mut columns = vec![0; width];
    for (number, row) in rows.iter().enumerate() {
        row.iter()
            .for_each(|&column| columns[column] |= 1 << number);
    }
    (0..=rows.len()).find(|&allowed| works(&columns, 0, allowed))
}

/// Puts each column in `depth` random rows, not always distinct.
fn random_rows(rng: &mut Rng, height: usize, width: usize, depth: usize) -> Rows {
    let mut rows = vec![Vec::new(); height];
    for column in (0..width).flat_map(|column| vec![column; depth]) {
        rows[rng.below(height)].push(column);
    }
    rows
}

fn grid_domination(height: usize, width: usize) -> Rows {
    let distance =
        |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
    let row = |a| {
        (0..height * width)
            .filter(|&b| distance(a, b) <= 1)
            .collect()
    };
    (0..height * width).map(row).collect()
}

#[test]
fn tiny_matrices_match_the_obvious_search() {
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let (height, width, density) = (rng.below(11), rng.below(11), rng.below(8) as f64 / 10.0);
        let mut row = |_| (0..width).filter(|_| rng.chance(density)).collect();
        let rows: Rows = (0..height).map(&mut row).collect();
        assert_eq!(
            minimum(&rows, width),
            obvious_minimum(&rows, width),
            "{rows:?}"
        );
    }
}

#[test]
fn matrices_that_need_branching_match_the_obvious_search() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        let (height, width, depth) = (rng.range(12..=26), rng.range(20..=300), rng.range(3..=14));
        let rows = random_rows(&mut rng, height, width, depth);
        assert_eq!(
            minimum(&rows, width),
            obvious_minimum(&rows, width),
            "{rows:?}"
        );
    }
}

#[test]
fn grids_have_the_published_domination_numbers() {
    let sizes =
        [4, 5, 6, 7, 8, 9, 10, 11].map(|side| minimum(&grid_domination(side, side), side * side));
    assert_eq!(sizes.map(Option::unwrap), [4, 7, 10, 12, 16, 20, 24, 29]);
    for length in [12, 21, 30] {
        assert_eq!(
            minimum(&grid_domination(2, length), 2 * length),
            Some(length / 2 + 1)
        );
        assert_eq!(
            minimum(&grid_domination(4, length), 4 * length),
            Some(length)
        );
    }
}

/// The blocks fall apart once the search has decided on the one row that joins them.
#[test]
fn blocks_joined_by_one_row_are_solved_apart() {
    let mut rng = Rng::new(3);
    for _ in 0..5 {
        let (mut rows, mut hub, mut with_hub, mut without_hub) = (Rows::new(), Vec::new(), 1, 0);
        let (blocks, width, shared) = (12, 50, 35);
        for start in (0..blocks).map(|block| block * width) {
            let mut block = random_rows(&mut rng, 16, width, 4);
            rows.extend(
                block
                    .iter()
                    .map(|row| row.iter().map(|it| start + it).collect()),
            );
            without_hub += obvious_minimum(&block, width).unwrap();
            hub.extend(start + shared..start + width);
            block
                .iter_mut()
                .for_each(|row| row.retain(|&column| column < shared));
            with_hub += obvious_minimum(&block, shared).unwrap();
        }
        rows.push(hub);
        let cover = matrix(&rows, blocks * width).solve_within(100_000).unwrap();
        assert_covers(&cover, &rows, blocks * width);
        assert!(cover.is_minimum());
        assert_eq!(cover.rows().len(), with_hub.min(without_hub));
    }
}

#[test]
fn any_budget_gives_a_cover_and_a_true_bound() {
    let mut rng = Rng::new(4);
    for depth in [3, 5, 12] {
        let rows = random_rows(&mut rng, 50, 120, depth);
        let matrix = matrix(&rows, 120);
        let full = matrix.solve().unwrap();
        for budget in [0, 1, full.nodes() / 2, full.nodes() - 1] {
            let cover = matrix.solve_within(budget).unwrap();
            assert_covers(&cover, &rows, 120);
            assert_eq!(cover.nodes(), budget);
            assert!(cover.lower_bound() <= full.rows().len() && !cover.is_minimum());
        }
        assert_eq!(matrix.solve_within(full.nodes()), Some(full));
    }
}

#[test]
fn large_sparse_matrices_need_little_stack() {
    const SIZE: usize = 30_000;
    let solve = || {
        let path = (1..SIZE).map(|column| vec![column - 1, column]).collect();
        assert_eq!(minimum(&path, SIZE), Some(SIZE / 2));
        let ring = (0..SIZE)
            .map(|row| (row..row + 3).map(|it| it % SIZE).collect())
            .collect();
        assert_eq!(minimum(&ring, SIZE), Some(SIZE / 3));
        let pentagons = (0..SIZE)
            .map(|row| vec![row, row / 5 * 5 + (row + 1) % 5])
            .collect();
        assert_eq!(minimum(&pentagons, SIZE), Some(SIZE / 5 * 3));
    };
    let thread = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(solve);
    thread.unwrap().join().unwrap();
}

#[test]
fn a_bad_row_leaves_the_matrix_as_it_was() {
    assert_eq!(Matrix::new(usize::MAX).unwrap_err(), MatrixError::TooLarge);
    let mut matrix = Matrix::new(2).unwrap();
    assert_eq!(
        matrix.add_row([0, 1, 2]),
        Err(MatrixError::UnknownColumn(2))
    );
    assert_eq!(matrix.solve(), None);
    assert_eq!(matrix.add_row([1, 0, 1]), Ok(0));
    assert_eq!(matrix.solve().unwrap().rows(), [0]);
}

#[test]
fn at_most_so_many_rows_is_answered_as_the_minimum_implies() {
    let rng = &mut Rng::new(17);
    for _ in 0..150 {
        // Up to three blocks that share nothing, so that they must divide the rows between them.
        let (mut rows, mut width, mut least) = (Rows::new(), 0, 0);
        for _ in 0..rng.range(1..=3) {
            let (height, columns) = (rng.range(6..=20), rng.range(10..=50));
            let block = random_rows(rng, height, columns, 3);
            least += obvious_minimum(&block, columns).unwrap();
            let shifted = |row: &Vec<usize>| row.iter().map(|column| column + width).collect();
            rows.extend(block.iter().map(shifted));
            width += columns;
        }
        let matrix = matrix(&rows, width);
        for allowed in [0, least - 1, least, least + 1, usize::MAX] {
            let cover = matrix.cover_by_at_most(allowed);
            assert_eq!(cover.is_some(), allowed >= least, "{allowed} of {rows:?}");
            if let Some(cover) = cover {
                let covers = |column| cover.iter().any(|&row| rows[row].contains(&column));
                assert!(cover.len() <= allowed && (0..width).all(covers));
            }
        }
    }
}

#[test]
fn bounds_settle_at_most_so_many_where_the_minimum_is_out_of_reach() {
    let matrix = matrix(&random_rows(&mut Rng::new(1), 400, 1000, 12), 1000);
    assert_eq!(matrix.cover_by_at_most(30), None);
    assert!(matrix.cover_by_at_most(100).is_some());
}
