//! A search that the caller drives: take an option, look at what is left, undo.
//!
//! Each item's options lie in one stretch of an array, the live ones first. An option is hidden
//! by swapping it behind the live ones, so it comes back when the stretch is lengthened again.
//! Unlike links, that leaves the live options in a slice, which a bound can read quickly.

use super::ranking::{Ranking, MAX_SCANNED};
use crate::cover::model::{can_share, Model, UNCOLOURED};

/// What is left of an item.
#[derive(Clone, Copy, Default)]
pub(in crate::cover) struct Column {
    start: u32,
    /// The number of its live options.
    pub size: u32,
    /// How many more options must have it, if this is positive, and how many more may.
    pub need: i32,
    pub room: i32,
}

impl Column {
    /// How many of its options could be the first to be taken, if it is open.
    fn branches(self) -> u32 {
        match self.need {
            need @ 1.. => (self.size + 1).saturating_sub(need as u32),
            _ => u32::MAX,
        }
    }
}

/// A partial solution, for writing a search of your own.
///
/// An option is *live* if it could be taken next. An item is *open* if it needs more options.
/// Colours and multiplicities are looked after. Taking an option costs time in proportion to the
/// total length of the options that it rules out, and so does undoing it.
///
/// ```
/// use shared::cover::{Model, Partial};
///
/// fn count(partial: &mut Partial) -> usize {
///     let Some(item) = partial.scarcest_item() else { return 1 };
///     let mut total = 0;
///     for option in partial.live_options(item).to_vec() {
///         partial.take_live(option);
///         total += count(partial);
///         partial.undo_take();
///     }
///     total
/// }
///
/// let mut model = Model::new(2, 0)?;
/// for option in [vec![0], vec![1], vec![0, 1]] {
///     model.add_option(option)?;
/// }
/// assert_eq!(count(&mut Partial::new(&model).unwrap()), 2);
/// # Ok::<(), shared::cover::ModelError>(())
/// ```
pub struct Partial<'a> {
    pub(in crate::cover) model: &'a Model,
    pub(in crate::cover) columns: Vec<Column>,
    /// The items' stretches: each place's option, and the model's entry that it stands for.
    options: Vec<usize>,
    entries: Vec<u32>,
    place_of_entry: Vec<u32>,
    is_live: Vec<bool>,
    /// The options that are not live, in the order they were hidden.
    hidden: Vec<usize>,
    taken: Vec<usize>,
    /// For each take that can be undone, the length that `hidden` had.
    marks: Vec<usize>,
    cost: u128,
    ranking: Option<Ranking>,
    pub(in crate::cover) updates: u64,
}

impl<'a> Partial<'a> {
    /// The options [chosen in advance](Model::choose) and no others, or `None` if they conflict.
    pub fn new(model: &'a Model) -> Option<Self> {
        let mut partial = Self::with_all_live(model);
        for item in 0..model.primary {
            partial.close_if_full(item);
        }
        for option in model.opening()? {
            partial.is_live[option].then(|| partial.take_live(option))?;
        }
        for option in 0..model.option_count() {
            if !model.has_primary(option) {
                partial.ban_option(option);
            }
        }
        partial.marks.clear();
        partial.hidden.clear();
        Some(partial)
    }

    fn with_all_live(model: &'a Model) -> Self {
        let (mut columns, mut options, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        let mut place_of_entry = vec![0; model.entries.len()];
        for (item, holders) in model.options_by_item().iter().enumerate() {
            let (need, room) = model.multiplicity(item);
            columns.push(Column {
                start: options.len() as u32,
                size: holders.len() as u32,
                need: need as i32,
                room: room as i32,
            });
            for &option in holders {
                let row = model.entries_of(option);
                let before = row.partition_point(|entry| (entry.item as usize) < item);
                let entry = model.span(option).start + before;
                place_of_entry[entry] = options.len() as u32;
                options.push(option);
                entries.push(entry as u32);
            }
        }
        Self {
            model,
            columns,
            options,
            entries,
            place_of_entry,
            is_live: vec![true; model.option_count()],
            hidden: Vec::new(),
            taken: Vec::new(),
            marks: Vec::new(),
            cost: 0,
            ranking: (model.primary > MAX_SCANNED).then(|| Ranking::new(model.primary)),
            updates: 0,
        }
    }

    /// The options taken so far, in that order.
    pub fn taken(&self) -> &[usize] {
        &self.taken
    }

    /// The total cost of the options taken.
    pub fn cost_so_far(&self) -> u128 {
        self.cost
    }

    /// The open items, in ascending order. With none, the options taken are a solution.
    pub fn open_items(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.model.primary).filter(|&item| self.columns[item].need > 0)
    }

    /// The first open item with the fewest live options, less those that it needs.
    pub fn scarcest_item(&self) -> Option<usize> {
        let columns = self.columns[..self.model.primary].iter().zip(0..);
        let key = |(column, item): (&Column, u64)| u64::from(column.branches()) << 32 | item;
        let item = columns.map(key).min()? as u32 as usize;
        (self.columns[item].need > 0).then_some(item)
    }

    /// As `scarcest_item`, but without reading all the items of a large model.
    pub(in crate::cover) fn scarcest_ranked(&mut self) -> Option<usize> {
        let Some(ranking) = &mut self.ranking else {
            return self.scarcest_item();
        };
        let item = ranking.lowest(|item| self.columns[item].branches());
        (self.columns[item].need > 0).then_some(item)
    }

    /// The live options that have `item`, in no particular order.
    ///
    /// # Panics
    ///
    /// If the model has no such item.
    #[inline]
    pub fn live_options(&self, item: usize) -> &[usize] {
        let Column { start, size, .. } = self.columns[item];
        &self.options[start as usize..][..size as usize]
    }

    /// Adds `option` to the solution. This covers its items, which hides its rivals.
    ///
    /// # Panics
    ///
    /// If it is not live.
    pub fn take_live(&mut self, option: usize) {
        assert!(self.is_live[option], "option {option} is not live");
        self.marks.push(self.hidden.len());
        self.taken.push(option);
        self.cost += u128::from(self.model.cost_of(option));
        self.ban_option(option);
        for entry in self.model.entries_of(option) {
            let item = entry.item as usize;
            if entry.colour == UNCOLOURED {
                self.columns[item].need -= 1;
                self.columns[item].room -= 1;
                self.close_if_full(item);
            } else {
                self.hide_rivals(item, entry.colour);
            }
        }
    }

    /// Rules `option` out until the latest take is undone. Where an item may be covered several
    /// times, ban each option once it has been tried, or a solution is found in every order.
    ///
    /// # Panics
    ///
    /// If the model has no such option.
    pub fn ban_option(&mut self, option: usize) {
        if !std::mem::take(&mut self.is_live[option]) {
            return;
        }
        self.hidden.push(option);
        for (entry, stated) in self.model.span(option).zip(self.model.entries_of(option)) {
            let column = &mut self.columns[stated.item as usize];
            column.size -= 1;
            let (place, last) = (self.place_of_entry[entry], column.start + column.size);
            let (moved, other) = (self.entries[last as usize], self.options[last as usize]);
            (self.entries[place as usize], self.options[place as usize]) = (moved, other);
            (self.entries[last as usize], self.options[last as usize]) = (entry as u32, option);
            self.place_of_entry[moved as usize] = place;
            self.place_of_entry[entry] = last;
        }
        self.updates += self.model.span(option).len() as u64;
        self.rerank(option);
    }

    /// Undoes the latest take and every ban since, and returns its option. The options chosen in
    /// advance are never undone: at that point this does nothing and returns `None`.
    pub fn undo_take(&mut self) -> Option<usize> {
        let mark = self.marks.pop()?;
        let option = self.taken.pop()?;
        self.cost -= u128::from(self.model.cost_of(option));
        for entry in self.model.entries_of(option) {
            let column = &mut self.columns[entry.item as usize];
            column.need += i32::from(entry.colour == UNCOLOURED);
            column.room += i32::from(entry.colour == UNCOLOURED);
        }
        self.unhide_from(mark);
        Some(option)
    }

    /// Undoes every take and every ban.
    pub(in crate::cover) fn undo_all(&mut self) {
        while self.undo_take().is_some() {}
        self.unhide_from(0);
    }

    #[inline]
    pub(in crate::cover) fn is_live(&self, option: usize) -> bool {
        self.is_live[option]
    }

    fn unhide_from(&mut self, mark: usize) {
        for index in mark..self.hidden.len() {
            let option = self.hidden[index];
            self.is_live[option] = true;
            for entry in self.model.entries_of(option) {
                self.columns[entry.item as usize].size += 1;
            }
            self.rerank(option);
        }
        self.hidden.truncate(mark);
    }

    fn close_if_full(&mut self, item: usize) {
        if self.columns[item].room == 0 {
            self.hide_rivals(item, UNCOLOURED);
        }
    }

    fn hide_rivals(&mut self, item: usize, colour: u32) {
        let Column { start, size, .. } = self.columns[item];
        // Backwards, since hiding an option moves a later one into its place.
        for place in (start as usize..(start + size) as usize).rev() {
            if !can_share(
                colour,
                self.model.entries[self.entries[place] as usize].colour,
            ) {
                self.ban_option(self.options[place]);
            }
        }
    }

    #[inline]
    fn rerank(&mut self, option: usize) {
        if let Some(ranking) = &mut self.ranking {
            for entry in self.model.entries_of(option) {
                ranking.touch(entry.item as usize);
            }
        }
    }
}
