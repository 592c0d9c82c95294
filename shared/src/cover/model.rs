//! The statement of a cover problem.

use std::fmt;
use std::ops::{Range, RangeInclusive};

/// The colour of an item that an option will not share.
pub(super) const UNCOLOURED: u32 = u32::MAX;

/// Engines number items, options and entries with 32 bits.
pub(super) const MAX_SIZE: usize = 1 << 30;

/// One item of one option.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub item: u32,
    pub colour: u32,
}

/// Whether two options that give an item these colours may both be chosen.
pub(super) fn can_share(first: u32, second: u32) -> bool {
    first == second && first != UNCOLOURED
}

/// How many of a solution's options each primary item must be in.
#[derive(Clone, Debug, Default)]
pub(super) enum Multiplicities {
    #[default]
    ExactlyOne,
    /// The least and the most, by item.
    Ranges(Vec<(u32, u32)>),
}

/// Items and options. Both are numbered from 0, and the primary items come first.
///
/// Two options with the same items are distinct. An option with no primary item, such as an
/// empty one, is in no solution unless it is [chosen in advance](Model::choose). A model with
/// no primary items has one solution. Memory is in proportion to the options' total length.
///
/// ```
/// use shared::cover::{Model, Solver};
///
/// // Items 0 and 1 are primary, and item 2 is secondary.
/// let mut model = Model::new(2, 1)?;
/// let red = model.add_coloured_option([(0, None), (2, Some(7))])?;
/// let also_red = model.add_coloured_option([(1, None), (2, Some(7))])?;
/// model.add_option([1, 2])?;
/// assert_eq!(Solver::automatic(&model).first(), Some(vec![red, also_red]));
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) primary: usize,
    pub(super) items: usize,
    /// The options end to end, each sorted by item.
    pub(super) entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    pub(super) starts: Vec<u32>,
    chosen: Vec<usize>,
    pub(super) multiplicities: Multiplicities,
    /// By option. Those past the end cost 0.
    pub(super) costs: Vec<u64>,
}

impl Model {
    /// A model with these numbers of items and no options.
    ///
    /// # Errors
    ///
    /// If there are more than 2³⁰ items.
    pub fn new(primary: usize, secondary: usize) -> Result<Self, ModelError> {
        let items = primary.saturating_add(secondary);
        if items > MAX_SIZE {
            return Err(ModelError::TooLarge);
        }
        Ok(Self {
            primary,
            items,
            entries: Vec::new(),
            starts: vec![0],
            chosen: Vec::new(),
            multiplicities: Multiplicities::ExactlyOne,
            costs: Vec::new(),
        })
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Adds an option that covers `items`, given in any order, and returns its number.
    ///
    /// # Errors
    ///
    /// If an item is unknown or repeated, or the model is full. The model stays as it was.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = usize>,
    ) -> Result<usize, ModelError> {
        self.add_coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option whose secondary items may each have a colour, and returns its number.
    ///
    /// # Errors
    ///
    /// As [`Model::add_option`], and if a primary item has a colour or a colour is 2³⁰ or more.
    pub fn add_coloured_option(
        &mut self,
        items: impl IntoIterator<Item = (usize, Option<usize>)>,
    ) -> Result<usize, ModelError> {
        let start = self.entries.len();
        if let Err(error) = self.push_entries(items) {
            self.entries.truncate(start);
            return Err(error);
        }
        self.starts.push(self.entries.len() as u32);
        Ok(self.option_count() - 1)
    }

    /// Puts `option` in every solution, as a puzzle's givens are. If chosen options conflict,
    /// there is no solution. Choosing an option twice is the same as choosing it once.
    ///
    /// # Errors
    ///
    /// If there is no such option.
    pub fn choose(&mut self, option: usize) -> Result<(), ModelError> {
        if option >= self.option_count() {
            return Err(ModelError::UnknownOption(option));
        }
        self.chosen.push(option);
        Ok(())
    }

    /// Lets a primary item be in any number of a solution's options within `range`, instead of
    /// exactly one. No option is in a solution twice.
    ///
    /// ```
    /// use shared::cover::{Model, Solver};
    ///
    /// let mut model = Model::new(1, 0)?;
    /// model.set_multiplicity(0, 2..=3)?;
    /// for _ in 0..4 {
    ///     model.add_option([0])?;
    /// }
    /// assert_eq!(Solver::automatic(&model).count(), 6 + 4);
    /// # Ok::<(), shared::cover::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the item is unknown or secondary, or the range is empty.
    pub fn set_multiplicity(
        &mut self,
        item: usize,
        range: RangeInclusive<usize>,
    ) -> Result<(), ModelError> {
        if item >= self.items {
            return Err(ModelError::UnknownItem(item));
        }
        if item >= self.primary || range.is_empty() {
            return Err(ModelError::BadMultiplicity(item));
        }
        // No item has this many options, so all larger bounds mean the same.
        let narrow = |bound: usize| bound.min(MAX_SIZE + 1) as u32;
        let bounds = (narrow(*range.start()), narrow(*range.end()));
        if bounds != self.multiplicity(item) {
            let mut ranges = match std::mem::take(&mut self.multiplicities) {
                Multiplicities::ExactlyOne => vec![(1, 1); self.primary],
                Multiplicities::Ranges(ranges) => ranges,
            };
            ranges[item] = bounds;
            self.multiplicities = Multiplicities::Ranges(ranges);
        }
        Ok(())
    }

    /// Sets what `option` costs, which is 0 until then.
    ///
    /// # Errors
    ///
    /// If there is no such option.
    pub fn set_cost(&mut self, option: usize, cost: u64) -> Result<(), ModelError> {
        if option >= self.option_count() {
            return Err(ModelError::UnknownOption(option));
        }
        if cost != self.cost_of(option) {
            self.costs.resize(self.option_count(), 0);
            self.costs[option] = cost;
        }
        Ok(())
    }

    fn push_entries(
        &mut self,
        items: impl IntoIterator<Item = (usize, Option<usize>)>,
    ) -> Result<(), ModelError> {
        let start = self.entries.len();
        for (item, colour) in items {
            if item >= self.items {
                return Err(ModelError::UnknownItem(item));
            }
            if item < self.primary && colour.is_some() {
                return Err(ModelError::ColouredPrimary(item));
            }
            if self.entries.len() >= MAX_SIZE || colour >= Some(MAX_SIZE) {
                return Err(ModelError::TooLarge);
            }
            self.entries.push(Entry {
                item: item as u32,
                colour: colour.map_or(UNCOLOURED, |colour| colour as u32),
            });
        }
        let option = &mut self.entries[start..];
        option.sort_unstable_by_key(|entry| entry.item);
        match option.windows(2).find(|pair| pair[0].item == pair[1].item) {
            Some(pair) => Err(ModelError::RepeatedItem(pair[0].item as usize)),
            None if self.starts.len() > MAX_SIZE => Err(ModelError::TooLarge),
            None => Ok(()),
        }
    }

    /// Where `option` lies in `entries`.
    #[inline]
    pub(super) fn span(&self, option: usize) -> Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }

    /// The least and the most options that may have `item`, leaving colours aside.
    #[inline]
    pub(super) fn multiplicity(&self, item: usize) -> (u32, u32) {
        let usual = (u32::from(item < self.primary), 1);
        match &self.multiplicities {
            Multiplicities::ExactlyOne => usual,
            Multiplicities::Ranges(ranges) => ranges.get(item).copied().unwrap_or(usual),
        }
    }

    pub(super) fn has_colours(&self) -> bool {
        self.entries.iter().any(|entry| entry.colour != UNCOLOURED)
    }

    pub(super) fn has_multiplicities(&self) -> bool {
        !matches!(self.multiplicities, Multiplicities::ExactlyOne)
    }

    #[inline]
    pub(super) fn cost_of(&self, option: usize) -> u64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    pub(super) fn total_cost(&self, options: &[usize]) -> u128 {
        let costs = options.iter().map(|&option| self.cost_of(option));
        costs.map(u128::from).sum()
    }

    #[inline]
    pub(super) fn entries_of(&self, option: usize) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    pub(super) fn has_primary(&self, option: usize) -> bool {
        let first = self.entries_of(option).first();
        first.is_some_and(|entry| (entry.item as usize) < self.primary)
    }

    /// For each item, the options that have it, in ascending order.
    pub(super) fn options_by_item(&self) -> Vec<Vec<usize>> {
        let mut options = vec![Vec::new(); self.items];
        for option in 0..self.option_count() {
            for entry in self.entries_of(option) {
                options[entry.item as usize].push(option);
            }
        }
        options
    }

    /// The options chosen in advance, each once, or `None` if two of them conflict. With
    /// multiplicities, that is left to the engine.
    pub(super) fn opening(&self) -> Option<Vec<usize>> {
        let mut chosen = self.chosen.clone();
        chosen.sort_unstable();
        chosen.dedup();
        let mut colours = vec![None; self.items];
        let mut entries = chosen.iter().flat_map(|&it| &self.entries[self.span(it)]);
        let agree = entries.all(|entry| {
            let earlier = colours[entry.item as usize].replace(entry.colour);
            earlier.map_or(true, |colour| can_share(colour, entry.colour))
        });
        (agree || self.has_multiplicities()).then_some(chosen)
    }
}

/// Why a model, or a part of one, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelError {
    /// An option names this item, which the model does not have.
    UnknownItem(usize),
    /// An option names this item twice.
    RepeatedItem(usize),
    /// An option gives a colour to this primary item.
    ColouredPrimary(usize),
    /// The model does not have this option.
    UnknownOption(usize),
    /// The items, the options, their total length or a colour would pass 2³⁰.
    TooLarge,
    /// This item's multiplicity is an empty range, or the item is secondary.
    BadMultiplicity(usize),
    /// A picture has no `#`, or a piece has no name.
    EmptyPicture,
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownItem(item) => write!(f, "there is no item {item}"),
            Self::RepeatedItem(item) => write!(f, "item {item} is in the option twice"),
            Self::ColouredPrimary(item) => write!(f, "primary item {item} has a colour"),
            Self::UnknownOption(option) => write!(f, "there is no option {option}"),
            Self::TooLarge => f.write_str("the model is too large"),
            Self::BadMultiplicity(item) => write!(f, "item {item} has a bad multiplicity"),
            Self::EmptyPicture => {
                f.write_str("a picture needs a # for each cell, and a piece a name")
            }
        }
    }
}

impl std::error::Error for ModelError {}
