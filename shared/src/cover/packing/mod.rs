//! Packing puzzles: from pictures of a board and its pieces to a model, and back.

mod models;
mod shape;
mod symmetry;

use super::big_count::BigCount;
use super::model::ModelError;
use super::solver::Solver;
use shape::Cell;
pub use shape::Shape;
use std::collections::BTreeSet;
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

/// The most cells in all placements together, so that a packing fits in a model.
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
            picture: shape::tidy(board).replace('|', "\n|\n"),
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

    /// The picture of one packing, with a line for each row and a line of `|` between layers.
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
    ///
    /// If several pieces each have a limited number of copies above 1, the packings that are their own
    /// mirror images may be visited one by one. That is slow where there are billions.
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
}
