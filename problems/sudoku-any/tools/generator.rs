//! Inputs for `sudoku-any`.

use shared::random::Rng;
use shared::sudoku::read::AnyPuzzle;
use shared::sudoku::regions::squarest_box;
use shared::tools::generator;

/// The exchanges for each cell that turn the regular pattern into a random grid.
const EXCHANGES_PER_CELL: usize = 4;

/// A full grid. It is made without a search, so it shares nothing with the solution.
fn full(rng: &mut Rng, side: usize) -> Vec<usize> {
    let (height, width) = squarest_box(side);
    let pattern = |row, column| (row % height * width + row / height + column) % side + 1;
    let mut grid: Vec<usize> = (0..side * side)
        .map(|cell| pattern(cell / side, cell % side))
        .collect();
    for _ in 0..EXCHANGES_PER_CELL * side * side {
        // Two rows of a band, or two columns of a stack, can trade the cells of a cycle.
        let (group, across, along) = [(height, side, 1), (width, 1, side)][rng.below(2)];
        let one = rng.below(side);
        let other = one / group * group + rng.below(group);
        let cell = |line: usize, place: usize| line * across + place * along;
        let mut cycle = vec![rng.below(side)];
        loop {
            let digit = grid[cell(other, cycle[cycle.len() - 1])];
            match (0..side).find(|&place| grid[cell(one, place)] == digit) {
                Some(place) if place != cycle[0] => cycle.push(place),
                _ => break,
            }
        }
        cycle
            .iter()
            .for_each(|&place| grid.swap(cell(one, place), cell(other, place)));
    }
    grid
}

/// A grid with this percentage of its cells given.
fn puzzle(rng: &mut Rng, side: usize, percent: usize) -> Vec<usize> {
    let mut grid = full(rng, side);
    for cell in rng
        .permutation(side * side)
        .into_iter()
        .skip(side * side * percent / 100)
    {
        grid[cell] = 0;
    }
    grid
}

fn text(grid: &[usize], side: usize, separator: &str) -> String {
    let name = |&digit: &usize| match digit {
        0 if separator.is_empty() => ".".into(),
        _ if separator.is_empty() && side > 9 => char::from(b'A' + digit as u8 - 1).into(),
        _ => digit.to_string(),
    };
    let line = |row: &[usize]| Vec::from_iter(row.iter().map(name)).join(separator) + "\n";
    grid.chunks(side).map(line).collect::<String>() + "\n"
}

/// One grid of up to 16×16 in any style. A third have a random digit, so many have no solution.
fn small(rng: &mut Rng, size: usize) -> String {
    let (side, percent) = (rng.range(4..=(4 + size / 8).min(16)), rng.range(0..=70));
    let mut grid = puzzle(rng, side, percent);
    if rng.below(3) == 0 {
        grid[rng.below(side * side)] = rng.range(1..=side);
    }
    text(&grid, side, ["", " ", ","][rng.below(3)])
}

/// `size` small grids.
fn many(rng: &mut Rng, size: usize) -> String {
    (0..size).map(|_| small(rng, 100)).collect()
}

/// `size` grids of 25×25, with the share of givens at which they are hardest.
fn hard25(rng: &mut Rng, size: usize) -> String {
    (0..size)
        .map(|number| text(&puzzle(rng, 25, 40 + 2 * (number % 5)), 25, ""))
        .collect()
}

fn side_for(size: usize) -> usize {
    size.clamp(*AnyPuzzle::SIDES.start(), *AnyPuzzle::SIDES.end())
}

/// A grid whose side is `size`, with most cells given.
fn easy(rng: &mut Rng, size: usize) -> String {
    text(&puzzle(rng, side_for(size), 65), side_for(size), " ")
}

/// An empty grid whose side is `size`.
fn empty(_: &mut Rng, size: usize) -> String {
    text(&vec![0; side_for(size).pow(2)], side_for(size), " ")
}

fn main() {
    generator::run(&[
        ("small", small),
        ("many", many),
        ("hard25", hard25),
        ("easy", easy),
        ("empty", empty),
    ]);
}
