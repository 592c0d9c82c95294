//! The turns and reflections that take a puzzle to itself.

use super::shape::Cell;
use super::{Packing, Placement};
use std::collections::{BTreeMap, BTreeSet};

/// The orders of the three axes. With the eight ways to reverse some, they give all 48 symmetries of
/// a cube.
const AXES: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// Where a symmetry takes each placement.
pub type Symmetry = Vec<usize>;

/// Every symmetry of the board that also suits the pieces. The first leaves all as it is.
///
/// A reflection turns a piece that cannot be flipped into its mirror image. So it counts only if the
/// set has that one too, as the Soma cube does.
pub fn symmetries(puzzle: &Packing) -> Vec<Symmetry> {
    let mut moves: BTreeSet<Vec<usize>> = BTreeSet::new();
    for (axes, reversed) in AXES
        .iter()
        .flat_map(|axes| (0..8).map(move |bits| (axes, bits)))
    {
        let sign = |axis: usize| 1 - 2 * (reversed >> axis & 1);
        let turn =
            |cell: &Cell| -> Cell { std::array::from_fn(|axis| sign(axis) * cell[axes[axis]]) };
        let turned: Vec<Cell> = puzzle.cells.iter().map(turn).collect();
        // The least cell must land on the board's least, which is its first.
        let least = turned.iter().min().unwrap_or(&[0; 3]);
        let number = |cell: &Cell| {
            let moved: Cell =
                std::array::from_fn(|axis| cell[axis] - least[axis] + puzzle.cells[0][axis]);
            puzzle.cells.binary_search(&moved).ok()
        };
        moves.extend(turned.iter().map(number).collect::<Option<Vec<usize>>>());
    }
    moves
        .iter()
        .filter_map(|cells| acting_on_placements(puzzle, cells))
        .collect()
}

/// What moving each cell to its place in `cells` does, unless it makes some piece into none of the set.
fn acting_on_placements(puzzle: &Packing, cells: &[usize]) -> Option<Symmetry> {
    let image = |Placement { cells: own, .. }: &Placement| {
        let mut image: Vec<usize> = own.iter().map(|&cell| cells[cell]).collect();
        image.sort_unstable();
        image
    };
    let (mut symmetry, mut is_matched) = (Vec::new(), vec![false; puzzle.pieces.len()]);
    for piece in &puzzle.pieces {
        let images: Vec<Vec<usize>> = puzzle.placements[piece.placements.clone()]
            .iter()
            .map(image)
            .collect();
        let (partner, numbers) =
            puzzle
                .pieces
                .iter()
                .enumerate()
                .find_map(|(partner, other)| {
                    let is_alike =
                        other.copies == piece.copies && other.placements.len() == images.len();
                    (is_alike && !is_matched[partner]).then_some(())?;
                    let numbers = other
                        .placements
                        .clone()
                        .map(|it| (&puzzle.placements[it].cells, it));
                    let numbers: BTreeMap<&Vec<usize>, usize> = numbers.collect();
                    let numbers: Option<Vec<usize>> =
                        images.iter().map(|it| numbers.get(it).copied()).collect();
                    Some((partner, numbers?))
                })?;
        is_matched[partner] = true;
        symmetry.extend(numbers);
    }
    Some(symmetry)
}

/// A piece with one copy, and one placement of it from each set that symmetries take to each other.
/// Any packing can be turned so that it has one of those, so a search need try no others.
pub struct Anchor {
    pub piece: usize,
    /// Each of those placements, with the size of its set.
    pub weights: BTreeMap<usize, usize>,
}

impl Anchor {
    /// The one with the fewest placements, since the search then starts from it.
    pub fn best(puzzle: &Packing, symmetries: &[Symmetry]) -> Option<Self> {
        let singles = puzzle
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, it)| it.copies == (1..=1));
        let anchors = singles.map(|(piece, it)| {
            let mut weights = BTreeMap::new();
            for placement in it.placements.clone() {
                let images = symmetries.iter().map(|symmetry| symmetry[placement]);
                let least = images.filter(|image| it.placements.contains(image)).min();
                *weights.entry(least.unwrap_or(placement)).or_insert(0) += 1;
            }
            Self { piece, weights }
        });
        anchors.min_by_key(|anchor| anchor.weights.len())
    }
}
