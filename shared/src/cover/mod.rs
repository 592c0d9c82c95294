//! Exact cover: choose *options* so that every *item* is covered once.
//!
//! An option is a set of items. A *primary* item must be in exactly one chosen option. A
//! *secondary* item may be in at most one, or in several that all give it the same *colour*.
//! State a puzzle as a [`Model`], then ask a [`Solver`] for one solution, for their number,
//! or for each in turn. A [`Team`] does the same on several threads, and an [`Instance`] is a
//! model read from text.
//!
//! The solver picks its [`Engine`] from the model's shape: bit sets where the matrix is small or
//! dense enough, and Dancing Links for the rest.
//!
//! # Example: tiling with pentominoes
//!
//! The twelve pentominoes fill a 3 × 20 board in two ways, each of which can be turned and
//! flipped. Each piece is an item, since it is used once, and so is each cell, since it is filled
//! once. Each way to lay a piece on the board is an option.
//!
//! ```
//! use shared::cover::{Model, Solver};
//! use std::collections::BTreeSet;
//!
//! const NAMES: &str = "FILNPTUVWXYZ";
//! const SHAPES: [&str; 12] = [
//!     ".##/##/.#", "#####", "####/#", "##/.###", "###/##", "###/.#/.#",
//!     "#.#/###", "###/#/#", "##/.##/..#", ".#/###/.#", "####/.#", "##/.#/.##",
//! ];
//! let (rows, columns) = (3, 20);
//!
//! // A set, because a symmetric piece looks the same in several of its eight orientations.
//! let mut placements = BTreeSet::new();
//! for (piece, shape) in SHAPES.iter().enumerate() {
//!     let mut squares = Vec::new();
//!     for (y, line) in shape.split('/').enumerate() {
//!         squares.extend(line.match_indices('#').map(|(x, _)| (y as i32, x as i32)));
//!     }
//!     for turn in 0..8 {
//!         for (y, x) in &mut squares {
//!             (*y, *x) = if turn == 4 { (*x, *y) } else { (*x, -*y) };
//!         }
//!         squares.sort();
//!         for cell in 0..rows * columns {
//!             let (down, right) = (cell / columns - squares[0].0, cell % columns - squares[0].1);
//!             let moved = squares.iter().map(|(y, x)| (y + down, x + right));
//!             let inside = moved.filter(|(y, x)| (0..rows).contains(y) && (0..columns).contains(x));
//!             let cells: Vec<usize> = inside.map(|(y, x)| (y * columns + x) as usize).collect();
//!             if cells.len() == 5 {
//!                 placements.insert((piece, cells));
//!             }
//!         }
//!     }
//! }
//!
//! // Items 0 to 59 are the cells, and 60 to 71 the pieces.
//! let placements = Vec::from_iter(placements);
//! let mut model = Model::new(72, 0)?;
//! for (piece, cells) in &placements {
//!     model.add_option(cells.iter().copied().chain([60 + piece]))?;
//! }
//! let mut solver = Solver::automatic(&model);
//! assert_eq!(solver.count(), 2 * 4);
//!
//! let mut board = [b'.'; 60];
//! for option in solver.first().unwrap() {
//!     let (piece, cells) = &placements[option];
//!     cells.iter().for_each(|&cell| board[cell] = NAMES.as_bytes()[*piece]);
//! }
//! assert!(!board.contains(&b'.'));
//! for row in board.chunks(20) {
//!     println!("{}", String::from_utf8_lossy(row));
//! }
//! # Ok::<(), shared::cover::ModelError>(())
//! ```

mod bitsets;
mod find;
mod links;
mod lists;
mod model;
mod ranking;
pub mod read;
pub(crate) mod scaling;
mod solver;
mod team;
mod walk;

pub use find::Finder;
pub use links::Branching;
pub use model::{Model, ModelError};
pub use read::Instance;
pub use solver::{Engine, OutOfBudget, Solver};
pub use team::{Progress, Team};
pub use walk::Effort;
