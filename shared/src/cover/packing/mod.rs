//! Packing puzzles: from pictures of a board and its pieces to a model, and back.
//!
//! Each cell is an item, and so is each piece whose copies are limited. Each placement is an option.
//!
//! Packings up to symmetry are counted by Burnside's lemma: their number is the mean, over the
//! symmetries, of the packings that a symmetry leaves unchanged. Those are again the covers of a
//! model, whose options are the sets of placements that the symmetry takes round in a cycle.

mod shape;
mod symmetry;

use super::counting::BigCount;
use super::model::{Model, ModelError};
use super::solver::Solver;
use shape::Cell;
pub use shape::Shape;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Continue};
use std::ops::{Range, RangeInclusive};
use symmetry::{symmetries, Anchor};

/// A board, and pieces that must fill it. Pictures are as for [`Shape::new`].
///
/// ```
/// use shared::cover::Packing;
///
/// let mut puzzle = Packing::new("####/####")?;
/// puzzle.add_pieces("ab", "###/#", 2..=2)?;
/// assert_eq!(puzzle.count().to_string(), "2");
/// assert_eq!(puzzle.count_distinct().to_string(), "1");
/// assert!(["aaab\nabbb\n", "abbb\naaab\n"].contains(&&*puzzle.first().unwrap()));
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Packing {
    picture: String,
    /// In ascending order, which is that of the picture.
    cells: Vec<Cell>,
    pieces: Vec<Piece>,
    placements: Vec<Placement>,
}

#[derive(Clone, Debug)]
struct Piece {
    names: Vec<char>,
    copies: RangeInclusive<usize>,
    placements: Range<usize>,
}

#[derive(Clone, Debug)]
struct Placement {
    piece: usize,
    cells: Vec<usize>,
}

/// A packing's model has each cell at most this many times, and so fits in a [`Model`].
const MAX_PLACED_CELLS: usize = 1 << 26;

impl Packing {
    /// A board with no pieces yet. It may have holes, and several layers.
    ///
    /// # Errors
    ///
    /// If the picture has no `#`.
    pub fn new(board: &str) -> Result<Self, ModelError> {
        let cells = Shape::new(board).cells;
        (!cells.is_empty())
            .then_some(())
            .ok_or(ModelError::EmptyPicture)?;
        Ok(Self {
            picture: board.replace('/', "\n").replace('|', "\n\n"),
            cells,
            pieces: Vec::new(),
            placements: Vec::new(),
        })
    }

    /// Adds a piece that is used exactly once, and drawn as `name`. It may be turned in any way: a flat
    /// piece can be flipped over, but a solid one never becomes its mirror image.
    ///
    /// # Errors
    ///
    /// If the picture has no `#`, or all placements together have over 2²⁶ cells.
    pub fn add_piece(&mut self, name: char, picture: &str) -> Result<(), ModelError> {
        self.add_pieces(&name.to_string(), picture, 1..=1)
    }

    /// Adds a piece of which any number of `copies` is used, such as `0..=usize::MAX`. Copies are
    /// alike, and are drawn with the characters of `names` in turn.
    ///
    /// # Errors
    ///
    /// As [`Packing::add_piece`], and if `names` or `copies` is empty.
    pub fn add_pieces(
        &mut self,
        names: &str,
        picture: &str,
        copies: RangeInclusive<usize>,
    ) -> Result<(), ModelError> {
        self.add(names, Shape::new(picture).turns_in_space(), copies)
    }

    /// As [`Packing::add_pieces`], for a flat piece that is never flipped over, as in Tetris.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn add_one_sided(
        &mut self,
        names: &str,
        picture: &str,
        copies: RangeInclusive<usize>,
    ) -> Result<(), ModelError> {
        self.add(names, Shape::new(picture).turns_on_table(), copies)
    }

    /// The picture of one packing, with a line for each row and a blank line between layers.
    pub fn first(&self) -> Option<String> {
        let (model, placements) =
            self.anchored(Anchor::best(self, &symmetries(self)).as_ref(), None)?;
        let options = Solver::automatic(&model).first()?;
        Some(self.draw(options.iter().map(|&option| placements[option])))
    }

    /// The number of packings, where one that is turned or mirrored counts as another.
    pub fn count(&self) -> BigCount {
        self.count_anchored(Anchor::best(self, &symmetries(self)).as_ref())
    }

    /// The number of packings up to the board's symmetries. Reflections count as symmetries unless
    /// some piece's mirror image is missing from the set.
    pub fn count_distinct(&self) -> BigCount {
        let symmetries = symmetries(self);
        let mut total = self.count_anchored(Anchor::best(self, &symmetries).as_ref());
        for symmetry in &symmetries[1..] {
            total.add(&self.count_unchanged_by(symmetry).unwrap_or(0.into()));
        }
        total.divide(symmetries.len() as u64);
        total
    }

    /// Calls `visit` with the picture of each packing that [`Packing::count_distinct`] counts, until
    /// it breaks.
    pub fn for_each_distinct(&self, mut visit: impl FnMut(&str) -> ControlFlow<()>) {
        let symmetries = symmetries(self);
        let anchor = Anchor::best(self, &symmetries);
        let Some((model, placements)) = self.anchored(anchor.as_ref(), None) else {
            return;
        };
        Solver::automatic(&model).for_each(|options| {
            let image = |symmetry: &Vec<usize>| {
                BTreeSet::from_iter(options.iter().map(|&it| symmetry[placements[it]]))
            };
            // Of the images that this search finds, only the least is shown.
            let is_found = |image: &BTreeSet<usize>| {
                image.iter().all(|it| placements.binary_search(it).is_ok())
            };
            let own = image(&symmetries[0]);
            match symmetries
                .iter()
                .map(image)
                .any(|image| image < own && is_found(&image))
            {
                true => Continue(()),
                false => visit(&self.draw(own.into_iter())),
            }
        });
    }

    fn add(
        &mut self,
        names: &str,
        turns: BTreeSet<Vec<Cell>>,
        copies: RangeInclusive<usize>,
    ) -> Result<(), ModelError> {
        let piece = self.pieces.len();
        (!turns.is_empty() && !names.is_empty())
            .then_some(())
            .ok_or(ModelError::EmptyPicture)?;
        (!copies.is_empty())
            .then_some(())
            .ok_or(ModelError::BadMultiplicity(piece))?;
        let (mut placed, mut new): (usize, _) = (
            self.placements.iter().map(|it| it.cells.len()).sum(),
            Vec::new(),
        );
        for (turn, first) in turns
            .iter()
            .flat_map(|turn| self.cells.iter().map(move |first| (turn, first)))
        {
            let number = |cell: &Cell| {
                self.cells
                    .binary_search(&std::array::from_fn(|axis| first[axis] + cell[axis]))
                    .ok()
            };
            if let Some(cells) = turn.iter().map(number).collect::<Option<Vec<usize>>>() {
                placed += cells.len();
                (placed <= MAX_PLACED_CELLS)
                    .then_some(())
                    .ok_or(ModelError::TooLarge)?;
                new.push(Placement { piece, cells });
            }
        }
        let start = self.placements.len();
        self.placements.extend(new);
        self.pieces.push(Piece {
            names: names.chars().collect(),
            copies,
            placements: start..self.placements.len(),
        });
        Ok(())
    }

    fn draw(&self, placements: impl Iterator<Item = usize>) -> String {
        let mut placements = Vec::from_iter(placements.map(|it| &self.placements[it]));
        placements.sort_unstable_by_key(|placement| placement.cells[0]);
        let (mut marks, mut drawn) = (vec!['#'; self.cells.len()], vec![0; self.pieces.len()]);
        for Placement { piece, cells } in placements {
            let names = &self.pieces[*piece].names;
            cells
                .iter()
                .for_each(|&cell| marks[cell] = names[drawn[*piece] % names.len()]);
            drawn[*piece] += 1;
        }
        let mut marks = marks.into_iter();
        let filled = |mark: char| {
            if mark == '#' {
                marks.next().unwrap_or(mark)
            } else {
                mark
            }
        };
        String::from_iter(self.picture.trim_end().chars().map(filled)) + "\n"
    }

    /// The model in which the anchor has only its chosen placements, or those of them with one weight.
    /// With it comes each option's placement.
    fn anchored(
        &self,
        anchor: Option<&Anchor>,
        weight: Option<usize>,
    ) -> Option<(Model, Vec<usize>)> {
        let is_allowed = |placement: &usize| match anchor {
            Some(anchor) if self.placements[*placement].piece == anchor.piece => {
                (anchor.weights.get(placement)).is_some_and(|&own| weight.unwrap_or(own) == own)
            }
            _ => true,
        };
        let placements: Vec<usize> = (0..self.placements.len()).filter(is_allowed).collect();
        let (model, _) = self.model_of(&Vec::from_iter(placements.chunks(1)))?;
        Some((model, placements))
    }

    fn count_anchored(&self, anchor: Option<&Anchor>) -> BigCount {
        let weights = anchor.map_or([1].into(), |it| {
            BTreeSet::from_iter(it.weights.values().copied())
        });
        let mut total = BigCount::from(0);
        for weight in weights {
            if let Some((model, _)) = self.anchored(anchor, Some(weight)) {
                let count = Solver::automatic(&model).count_exactly();
                total.add(&BigCount::product_of(&[count, (weight as u128).into()]));
            }
        }
        total
    }

    fn count_unchanged_by(&self, symmetry: &[usize]) -> Option<BigCount> {
        let mut cycles: Vec<Vec<usize>> = Vec::new();
        for first in 0..symmetry.len() {
            let next = |&placement: &usize| Some(symmetry[placement]).filter(|&it| it != first);
            let cycle = Vec::from_iter(std::iter::successors(Some(first), next));
            let mut cells = BTreeSet::new();
            let is_disjoint = cycle
                .iter()
                .flat_map(|&it| &self.placements[it].cells)
                .all(|cell| cells.insert(cell));
            let has_copies = self
                .copies_in(&cycle)
                .iter()
                .all(|(&it, used)| used <= self.pieces[it].copies.end());
            if is_disjoint && has_copies && cycle.iter().all(|&other| other >= first) {
                cycles.push(cycle);
            }
        }
        let (model, is_exact) = self.model_of(&Vec::from_iter(cycles.iter().map(Vec::as_slice)))?;
        if is_exact {
            return Some(Solver::automatic(&model).count_exactly());
        }
        let mut count: u128 = 0;
        Solver::automatic(&model).for_each(|options| {
            let used = self.copies_in(&Vec::from_iter(
                options.iter().flat_map(|&it| cycles[it].iter().copied()),
            ));
            let mut pieces = self.pieces.iter().enumerate();
            count += u128::from(
                pieces.all(|(piece, it)| it.copies.contains(used.get(&piece).unwrap_or(&0))),
            );
            Continue(())
        });
        Some(count.into())
    }

    /// How many of `placements` each piece has, if it has any.
    fn copies_in(&self, placements: &[usize]) -> BTreeMap<usize, usize> {
        let mut copies = BTreeMap::new();
        (placements.iter())
            .for_each(|&it| *copies.entry(self.placements[it].piece).or_insert(0) += 1);
        copies
    }

    /// The model with an option for each set of disjoint placements, unless it plainly has no solution.
    /// A model counts options and not copies. So if a piece's options differ in their copies, it is
    /// not exact, and has further solutions.
    fn model_of(&self, options: &[&[usize]]) -> Option<(Model, bool)> {
        let copies = Vec::from_iter(options.iter().map(|placements| self.copies_in(placements)));
        let is_limited = |piece: &usize| {
            *self.pieces[*piece].copies.start() > 0
                || *self.pieces[*piece].copies.end() < self.cells.len()
        };
        let limited: Vec<usize> = (0..self.pieces.len()).filter(is_limited).collect();
        let (mut model, mut is_exact) =
            (Model::new(self.cells.len() + limited.len(), 0).ok()?, true);
        for (item, piece) in (self.cells.len()..).zip(&limited) {
            let used = copies.iter().filter_map(|copies| copies.get(piece));
            let (fewest, most) = (*used.clone().min().unwrap_or(&1), *used.max().unwrap_or(&1));
            let allowed = &self.pieces[*piece].copies;
            let least = allowed.start().saturating_add(most - 1) / most;
            model
                .set_multiplicity(item, least..=allowed.end() / fewest)
                .ok()?;
            is_exact &= fewest == most;
        }
        for (placements, copies) in options.iter().zip(&copies) {
            let cells = placements
                .iter()
                .flat_map(|&it| self.placements[it].cells.iter().copied());
            let pieces = copies
                .keys()
                .filter_map(|piece| limited.binary_search(piece).ok());
            let added = model.add_option(cells.chain(pieces.map(|place| self.cells.len() + place)));
            added.expect("the placements are disjoint, and limited in size");
        }
        Some((model, is_exact))
    }
}
