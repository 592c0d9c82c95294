//! Makes inputs for `repeated-cover`. Rows and columns come in a random order.

use itertools::{iproduct, Itertools};
use shared::random::Rng;
use shared::tools::generator;

type Rows = Vec<Vec<usize>>;

fn main() {
    generator::run(&[
        ("mixed", mixed),
        ("dense", |rng, size| random(rng, size, size * 3 / 2, 10)),
        ("sparse", |rng, size| random(rng, size, size * 3 / 2, 4)),
        ("graph", |rng, size| random(rng, size, size * 5 / 2, 2)),
        ("grid", |rng, size| domination(rng, size, |x, y| x + y <= 1)),
        ("queens", |rng, size| {
            domination(rng, size, |x, y| x * y == 0 || x == y)
        }),
        ("steiner", steiner),
        ("rectangles", rectangles),
        ("planted", planted),
        ("ring", ring),
        ("mesh", mesh),
    ]);
}

/// One to three small cases. Some have no cover, and some have empty rows or repeated columns.
fn mixed(rng: &mut Rng, size: usize) -> String {
    let case = |rng: &mut Rng| {
        let most = size.min(8 + size / 4);
        let (height, width) = (
            rng.range(most / 2 + 1..=most),
            rng.range(most / 2 + 1..=most),
        );
        let mut rows = vec![Vec::new(); height];
        let (depth, is_coverable) = (rng.range(2..=5), rng.chance(0.8));
        for column in 0..width {
            for _ in 0..rng.range(2 * usize::from(is_coverable)..=depth) {
                rows[rng.below(height)].push(column);
            }
        }
        shuffled(rng, rows, width)
    };
    (0..rng.range(1..=size.min(3))).map(|_| case(rng)).collect()
}

/// Each column lies in `depth` random rows. With a depth of 2, this is vertex cover.
fn random(rng: &mut Rng, height: usize, width: usize, depth: usize) -> String {
    let mut rows = vec![Vec::new(); height];
    for column in 0..width {
        for _ in 0..depth.min(height) {
            let mut row = rng.below(height);
            while rows[row].last() == Some(&column) {
                row = rng.below(height);
            }
            rows[row].push(column);
        }
    }
    shuffled(rng, rows, width)
}

/// The fewest pieces that guard a square board, given the distances at which one guards.
fn domination(rng: &mut Rng, side: usize, guards: fn(usize, usize) -> bool) -> String {
    let squares = || iproduct!(0..side, 0..side);
    let row = |(x, y): (usize, usize)| {
        squares()
            .positions(|(u, v)| guards(x.abs_diff(u), y.abs_diff(v)))
            .collect()
    };
    shuffled(rng, squares().map(row).collect(), side * side)
}

/// The fewest points that meet every triple of Bose's Steiner system, whose linear program
/// says almost nothing. The size is rounded to a number of points that is 3 modulo 6.
fn steiner(rng: &mut Rng, size: usize) -> String {
    let order = size / 6 * 2 + 1;
    let point = |x: usize, layer: usize| 3 * x + layer % 3;
    let mut triples: Vec<_> = (0..order)
        .map(|x| [0, 1, 2].map(|layer| point(x, layer)))
        .collect();
    for ((x, y), layer) in iproduct!((0..order).tuple_combinations(), 0..3) {
        let middle = (x + y) * (order + 1) / 2 % order;
        triples.push([point(x, layer), point(y, layer), point(middle, layer + 1)]);
    }
    let row = |point| triples.iter().positions(|it| it.contains(&point)).collect();
    shuffled(rng, (0..3 * order).map(row).collect(), triples.len())
}

/// The fewest 3 × 3 blocks that cover the marked cells of a square board.
fn rectangles(rng: &mut Rng, side: usize) -> String {
    let marked: Vec<_> = iproduct!(0..side, 0..side)
        .filter(|_| rng.chance(0.6))
        .collect();
    let row = |(x, y): (usize, usize)| {
        let cells = iproduct!(x..x + 3, y..y + 3);
        cells
            .filter_map(|cell| marked.binary_search(&cell).ok())
            .collect()
    };
    let corners = 0..side.saturating_sub(2).max(1);
    shuffled(
        rng,
        iproduct!(corners.clone(), corners).map(row).collect(),
        marked.len(),
    )
}

/// A square matrix in which a partition into rows of 50 hides among random rows of up to 45.
fn planted(rng: &mut Rng, size: usize) -> String {
    let columns: Vec<_> = (0..size).collect();
    let mut rows: Rows = columns.chunks(50).map(<[usize]>::to_vec).collect();
    rows.resize_with(size, || {
        (0..rng.range(1..=45)).map(|_| rng.below(size)).collect()
    });
    shuffled(rng, rows, size)
}

/// The fewest nodes that dominate a mesh, in which each new node joins both ends of some edge.
fn mesh(rng: &mut Rng, size: usize) -> String {
    let (mut rows, mut edges): (Rows, _) = (vec![vec![0, 1], vec![0, 1]], vec![[0, 1]]);
    for node in 2..size {
        let [first, second] = edges.swap_remove(rng.below(edges.len()));
        rows.push(vec![node, first, second]);
        for other in [first, second] {
            rows[other].push(node);
            edges.push([node, other]);
        }
    }
    let width = rows.len();
    shuffled(rng, rows, width)
}

/// Every run of three columns around a ring: as large as one likes, with no reduction to start.
fn ring(rng: &mut Rng, size: usize) -> String {
    let row = |first: usize| (first..first + 3).map(|column| column % size).collect();
    shuffled(rng, (0..size).map(row).collect(), size)
}

fn shuffled(rng: &mut Rng, mut rows: Rows, width: usize) -> String {
    let names = rng.permutation(width);
    rng.shuffle(&mut rows);
    let mut text = format!("{} {width}\n", rows.len());
    for row in rows {
        let columns = row.iter().map(|&column| names[column] + 1);
        text += &[row.len()].into_iter().chain(columns).join(" ");
        text.push('\n');
    }
    text
}
