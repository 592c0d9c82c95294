//! What the learner knows about an option, and why.

/// That an option is taken, or that it is dropped.
#[derive(Clone, Copy, PartialEq)]
pub struct Literal(u32);

impl Literal {
    pub fn taken(option: usize) -> Self {
        Self(2 * option as u32)
    }

    pub fn dropped(option: usize) -> Self {
        Self::taken(option).opposite()
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn option(self) -> usize {
        self.index() / 2
    }

    pub fn is_taken(self) -> bool {
        self.0 % 2 == 0
    }

    /// Its place in a table of all literals.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a literal holds.
#[derive(Clone, Copy)]
pub enum Reason {
    /// It was decided, or it holds in every solution.
    None,
    /// The option cannot share an item with this one, which is taken.
    Rival(u32),
    /// All other options of this item are dropped.
    LastOf(u32),
    /// So many options of this item are dropped that it needs all the others.
    NeededBy(u32),
    /// This item has as many options taken as it may.
    Full(u32),
    /// All other literals of this nogood hold.
    Nogood(u32),
}

/// A literal that has a reason to hold, while its opposite holds already.
pub type Conflict = (Literal, Reason);
