//! Rules beyond the regions, as further items and options.

use std::collections::BTreeMap;

/// An item of some [`Constraints`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub(super) is_secondary: bool,
    pub(super) number: usize,
}

/// Further items and options for a [`RegionReduction`](super::reduction::RegionReduction), which state rules beyond the regions.
///
/// ```
/// use shared::cover::Solver;
/// use shared::sudoku::reduction::{Constraints, RegionReduction};
///
/// // One of the two top corners holds a 1.
/// let mut rules = Constraints::default();
/// let corner = rules.add_item();
/// rules.attach(0, 1, corner);
/// rules.attach(3, 1, corner);
/// let regions = shared::sudoku::regions::standard(4);
/// let reduction = RegionReduction::with_constraints(&[0; 16], 4, &regions, &rules);
/// assert_eq!(Solver::automatic(reduction.model()).count(), 288 / 2);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    pub(super) primary: usize,
    pub(super) secondary: usize,
    pub(super) attached: BTreeMap<(usize, u8), Vec<Item>>,
    pub(super) options: Vec<Vec<Item>>,
}

impl Constraints {
    /// Adds an item that must be covered exactly once.
    pub fn add_item(&mut self) -> Item {
        self.primary += 1;
        Item {
            is_secondary: false,
            number: self.primary - 1,
        }
    }

    /// Adds an item that may be covered once at most.
    pub fn add_secondary_item(&mut self) -> Item {
        self.secondary += 1;
        Item {
            is_secondary: true,
            number: self.secondary - 1,
        }
    }

    /// Makes `digit` in `cell` cover `item` too, whether it is given or found.
    pub fn attach(&mut self, cell: usize, digit: u8, item: Item) {
        let items = self.attached.entry((cell, digit)).or_default();
        if !items.contains(&item) {
            items.push(item);
        }
    }

    /// Adds an option that covers `items` and writes no digit. It can be in a solution only if one
    /// of them is from [`add_item`](Self::add_item).
    pub fn add_option(&mut self, items: impl IntoIterator<Item = Item>) {
        self.options.push(items.into_iter().collect());
    }
}
