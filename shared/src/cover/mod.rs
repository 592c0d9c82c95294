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
//! An item may also have a [multiplicity](Model::set_multiplicity), and an option a
//! [cost](Model::set_cost). A solver can [count](Solver::count_exactly) without visiting, find the
//! [cheapest](Solver::cheapest_cover) solution, and [estimate](Solver::estimate_search) a search.
//! To prune by your own rules, use [`Solver::with_rules`] or drive a [`Partial`].
//!
//! | Files | Job |
//! |---|---|
//! | `model`, `weights`, `shape`, `read/` | Stating a problem |
//! | `links`, `bitsets/`, `walk` | Algorithm X |
//! | `partial`, `guided`, `position` | Searching with multiplicities, or by someone's rules |
//! | `count`, `parts`, `dead_ends`, `sweep/` | Counting without visiting |
//! | `cheapest/` | Branch and bound |
//! | `estimate`, `probe` | Sizing up a search |
//! | `controls`, `office` | Budgets, progress and threads |
//!
//! # Example: tiling with pentominoes
//!
//! The twelve pentominoes fill a 3 × 20 board in two ways, each of which can be turned and
//! flipped. Each piece is an item, since it is used once, and so is each cell, since it is filled
//! once. Each way to lay a piece on the board is an option.
//!
//! ```
//! use shared::cover::{Model, Shape, Solver};
//!
//! const NAMES: &str = "FILNPTUVWXYZ";
//! const SHAPES: [&str; 12] = [
//!     ".##/##/.#", "#####", "####/#", "##/.###", "###/##", "###/.#/.#",
//!     "#.#/###", "###/#/#", "##/.##/..#", ".#/###/.#", "####/.#", "##/.#/.##",
//! ];
//!
//! // Items 0 to 59 are the cells, and 60 to 71 the pieces.
//! let (mut model, mut placements) = (Model::new(72, 0)?, Vec::new());
//! for (piece, picture) in SHAPES.iter().enumerate() {
//!     for cells in Shape::new(picture).on_board(3, 20) {
//!         model.add_option(cells.iter().copied().chain([60 + piece]))?;
//!         placements.push((piece, cells));
//!     }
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

mod big_count;
mod bitsets;
mod cheapest;
mod controls;
mod count;
#[cfg(not(submission))]
mod dead_ends;
mod estimate;
mod find;
mod guided;
mod links;
mod lists;
mod model;
mod office;
mod partial;
mod parts;
mod position;
mod probe;
mod ranking;
pub mod read;
pub(crate) mod scaling;
mod settings;
mod shape;
mod solver;
mod sweep;
mod team;
mod walk;
mod weights;

pub use big_count::BigCount;
pub use estimate::Estimate;
pub use find::Finder;
pub use links::Branching;
pub use model::{Model, ModelError};
pub use office::Progress;
pub use partial::Partial;
pub use read::Instance;
pub use shape::Shape;
pub use solver::{Engine, OutOfBudget, Solver};
pub use team::Team;
pub use walk::Effort;
