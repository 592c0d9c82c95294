//! The facts that hold at a node, in the order in which they were found.
//!
//! The two rules of exact cover are applied here directly, with no clause written for them: a
//! taken option drops its rivals, and a primary item with one option left takes it.

use super::facts::{Conflict, Fact, Reason};
use crate::cover::model::{can_share, Entry, Model, UNCOLOURED};
use crate::cover::scaling::Group;

/// An option as one of its items sees it.
#[derive(Clone, Copy)]
pub struct Member {
    pub option: u32,
    colour: u32,
}

/// An item's options that are not dropped.
#[derive(Clone, Copy, Default)]
pub struct Remaining {
    pub count: u32,
    /// The exclusive or of their numbers, which names the last one without a search.
    mixed: u32,
}

pub struct Trail<'a> {
    pub model: &'a Model,
    pub columns: Vec<Vec<Member>>,
    pub remaining: Vec<Remaining>,
    pub facts: Vec<Fact>,
    /// Where each guess is in `facts`. A fact's *level* is the number of guesses up to it.
    pub guesses: Vec<usize>,
    /// For each option that is taken or dropped, the level and the reason.
    pub origins: Vec<(u32, Reason)>,
    holding: Vec<bool>,
    /// Primary items that have come down to one option.
    forced: Vec<(u32, u32)>,
    /// Roughly the number of entries visited. Unlike a clock, it is the same in every run.
    pub work: u64,
}

impl<'a> Trail<'a> {
    /// The trail of all that follows from taking `opening`, unless that is a conflict.
    pub fn new(model: &'a Model, opening: &[usize]) -> Option<Self> {
        let mut columns = vec![Vec::new(); model.items];
        let mut remaining = vec![Remaining::default(); model.items];
        for option in 0..model.option_count() as u32 {
            for &Entry { item, colour } in &model.entries[model.span(option as usize)] {
                columns[item as usize].push(Member { option, colour });
                remaining[item as usize].count += 1;
                remaining[item as usize].mixed ^= option;
            }
        }
        let mut forced = Vec::new();
        for (item, left) in remaining[..model.primary].iter().enumerate() {
            match left.count {
                0 => return None,
                1 => forced.push((item as u32, left.mixed)),
                _ => {}
            }
        }
        let mut trail = Self {
            model,
            columns,
            remaining,
            facts: Vec::new(),
            guesses: Vec::new(),
            origins: vec![(0, Reason::None); model.option_count()],
            holding: vec![false; 2 * model.option_count()],
            forced,
            work: 0,
        };
        for &option in opening {
            trail.take(option, Reason::None).ok()?;
        }
        trail.take_forced().ok()?;
        for column in &mut trail.columns {
            column.retain(|it| !trail.holding[Fact::dropped(it.option as usize).index()]);
        }
        Some(trail)
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.holding[fact.index()]
    }

    pub fn level_of(&self, fact: Fact) -> usize {
        self.origins[fact.option()].0 as usize
    }

    /// The options of `item` that are not dropped.
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = usize> + '_ {
        let options = self.columns[item].iter().map(|it| it.option as usize);
        options.filter(|&option| !self.holds(Fact::dropped(option)))
    }

    /// Adds `fact`, unless it holds already.
    #[inline(always)]
    fn add(&mut self, fact: Fact, reason: Reason) -> Result<(), Conflict> {
        if self.holds(fact) {
            return Ok(());
        }
        if self.holds(fact.opposite()) {
            return Err((fact, reason));
        }
        let option = fact.option();
        self.holding[fact.index()] = true;
        self.origins[option] = (self.guesses.len() as u32, reason);
        self.facts.push(fact);
        if !fact.is_taken() {
            for entry in &self.model.entries[self.model.span(option)] {
                let left = &mut self.remaining[entry.item as usize];
                left.count -= 1;
                left.mixed ^= option as u32;
                if left.count == 1 && (entry.item as usize) < self.model.primary {
                    self.forced.push((entry.item, left.mixed));
                }
            }
        }
        Ok(())
    }

    /// Applies the two rules until they find nothing more.
    pub fn take_forced(&mut self) -> Result<(), Conflict> {
        let mut next = 0;
        while let Some(&(item, option)) = self.forced.get(next) {
            self.take(option as usize, Reason::LastOf(item))?;
            next += 1;
        }
        self.forced.clear();
        Ok(())
    }

    /// Adds `fact`, and drops the rivals of an option that it takes.
    pub fn establish(&mut self, fact: Fact, reason: Reason) -> Result<(), Conflict> {
        if fact.is_taken() {
            self.take(fact.option(), reason)
        } else {
            self.add(fact, reason)
        }
    }

    #[inline(always)]
    fn take(&mut self, option: usize, reason: Reason) -> Result<(), Conflict> {
        if self.holds(Fact::taken(option)) {
            return Ok(());
        }
        self.add(Fact::taken(option), reason)?;
        for entry in &self.model.entries[self.model.span(option)] {
            let item = entry.item as usize;
            self.work += self.columns[item].len() as u64;
            for place in 0..self.columns[item].len() {
                if self.remaining[item].count == 1 {
                    break;
                }
                let rival = self.columns[item][place];
                if rival.option as usize != option && !can_share(entry.colour, rival.colour) {
                    let reason = Reason::Rival(option as u32);
                    self.add(Fact::dropped(rival.option as usize), reason)?;
                }
            }
        }
        Ok(())
    }

    /// Forgets the facts above `level`.
    pub fn go_back(&mut self, level: usize) {
        let Some(&start) = self.guesses.get(level) else {
            return;
        };
        self.guesses.truncate(level);
        self.forced.clear();
        for fact in self.facts.drain(start..) {
            self.holding[fact.index()] = false;
            if !fact.is_taken() {
                let entries = &self.model.entries[self.model.span(fact.option())];
                self.work += 2 * entries.len() as u64;
                for entry in entries {
                    let left = &mut self.remaining[entry.item as usize];
                    left.count += 1;
                    left.mixed ^= fact.option() as u32;
                }
            }
        }
    }

    /// What the items that are still open demand of a new trail, colours aside.
    pub fn groups(&self) -> Vec<Group> {
        let group_of = |(item, column): (usize, &Vec<Member>)| {
            let plain = column.iter().filter(|it| it.colour == UNCOLOURED);
            let options = plain.map(|it| it.option as usize).collect();
            let required = item < self.model.primary;
            Group { options, required }
        };
        let groups = self.columns.iter().enumerate().map(group_of);
        groups.filter(|group| group.options.len() > 1).collect()
    }
}
