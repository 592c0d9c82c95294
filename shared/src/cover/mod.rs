//! Exact cover: choose *options* so that every *item* is covered once.
//!
//! An option is a set of items. A *primary* item must be in exactly one chosen option. A
//! *secondary* item may be in at most one, or in several that all give it the same *colour*.
//! An item may also have a [multiplicity](Model::set_multiplicity), and an option a
//! [cost](Model::set_cost).
//!
//! State a puzzle as a [`Model`], or read one as an [`Instance`], and put a question to a
//! [`Solver`]. `solver.rs` sends each question to its folder:
//!
//! | Question | Answered in |
//! |---|---|
//! | One solution or a few: [`first`](Solver::first), [`up_to`](Solver::up_to) | `learning/` |
//! | How many: [`count`](Solver::count), [`count_exactly`](Solver::count_exactly) | `counting/` |
//! | The cheapest: [`cheapest_cover`](Solver::cheapest_cover) | `min_cost/` |
//! | Each in turn: [`for_each`](Solver::for_each), and any question on [your own rules](Solver::with_rules) | `search/`, through `team.rs` |
//! | How long that would take: [`estimate_search`](Solver::estimate_search) | `estimate.rs` |
//!
//! They all stand on these:
//!
//! | File | Job |
//! |---|---|
//! | `model.rs`, `shape.rs`, `read/` | Stating a problem |
//! | `components.rs` | Splitting it into independent parts |
//! | `budget.rs` | The limits on nodes and memory, and the report of progress |
//! | `portfolio.rs` | How methods take turns |
//! | `parallel.rs` | Work sharing among threads |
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

pub(crate) mod budget;
mod components;
mod counting;
mod estimate;
pub(crate) mod learning;
mod min_cost;
#[cfg(test)]
#[path = "../../tests/cover/mixed.rs"]
mod mixed;
mod model;
mod parallel;
mod portfolio;
pub mod read;
mod search;
mod shape;
mod solver;
mod team;

#[cfg(test)]
use crate::random::Rng;
pub use budget::{Effort, OutOfBudget, Progress};
pub use counting::BigCount;
pub use estimate::Estimate;
pub use learning::Finder;
pub use model::{Model, ModelError};
pub use read::Instance;
pub use search::{Branching, Partial};
pub use shape::Shape;
pub use solver::Solver;
pub use team::Team;
