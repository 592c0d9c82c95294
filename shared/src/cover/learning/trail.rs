//! The literals that hold at a node, in the order in which they were found.
//!
//! The two rules of exact cover are applied here directly, with no clause written for them: a
//! taken option drops its rivals, and a primary item with one option left takes it.

use super::literal::{Conflict, Literal, Reason};
use super::scaling::Group;
use crate::cover::model::{can_share, Entry, Model, UNCOLOURED};

/// An option as one of its items sees it.
#[derive(Clone, Copy)]
pub struct Member {
    pub option: u32,
    colour: u32,
}

pub struct Trail<'a> {
    pub model: &'a Model,
    pub columns: Vec<Vec<Member>>,
    /// For each item, the number of its options that are not dropped.
    pub remaining: Vec<u32>,
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`. A literal's *level* is the number of decisions up to it.
    pub decisions: Vec<usize>,
    /// For each option that is taken or dropped, the level and the reason.
    pub origins: Vec<(u32, Reason)>,
    holding: Vec<bool>,
    /// Primary items that have come down to one option.
    forced: Vec<u32>,
    /// Roughly the number of entries visited. Unlike a clock, it is the same in every run.
    pub work: u64,
}

impl<'a> Trail<'a> {
    /// The trail of all that follows from taking `opening`, unless that is a conflict.
    pub fn new(model: &'a Model, opening: &[usize]) -> Option<Self> {
        let mut columns = vec![Vec::new(); model.items];
        for option in 0..model.option_count() as u32 {
            for &Entry { item, colour } in &model.entries[model.span(option as usize)] {
                columns[item as usize].push(Member { option, colour });
            }
        }
        if columns[..model.primary].iter().any(Vec::is_empty) {
            return None;
        }
        let remaining: Vec<u32> = columns.iter().map(|it| it.len() as u32).collect();
        let forced = (0..model.primary as u32)
            .filter(|&it| remaining[it as usize] == 1)
            .collect();
        let mut trail = Self {
            model,
            columns,
            remaining,
            literals: Vec::new(),
            decisions: Vec::new(),
            origins: vec![(0, Reason::None); model.option_count()],
            holding: vec![false; 2 * model.option_count()],
            forced,
            work: 0,
        };
        for &option in opening {
            trail.assign(Literal::taken(option), Reason::None).ok()?;
        }
        trail.take_forced().ok()?;
        for column in &mut trail.columns {
            column.retain(|it| !trail.holding[Literal::dropped(it.option as usize).index()]);
        }
        Some(trail)
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.holding[literal.index()]
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.option()].0 as usize
    }

    /// The options of `item` that are not dropped.
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = usize> + '_ {
        let options = self.columns[item].iter().map(|it| it.option as usize);
        options.filter(|&option| !self.holds(Literal::dropped(option)))
    }

    /// Adds `literal`, unless it holds already.
    #[inline(always)]
    fn add(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.holds(literal) {
            return Ok(());
        }
        if self.holds(literal.opposite()) {
            return Err((literal, reason));
        }
        let option = literal.option();
        self.holding[literal.index()] = true;
        self.origins[option] = (self.decisions.len() as u32, reason);
        self.literals.push(literal);
        if !literal.is_taken() {
            for entry in &self.model.entries[self.model.span(option)] {
                let item = entry.item as usize;
                self.remaining[item] -= 1;
                if self.remaining[item] == 1 && item < self.model.primary {
                    self.forced.push(entry.item);
                }
            }
        }
        Ok(())
    }

    /// Applies the two rules until they find nothing more.
    pub fn take_forced(&mut self) -> Result<(), Conflict> {
        let mut next = 0;
        while let Some(&item) = self.forced.get(next) {
            // If the last option has been dropped since, taking any one is the conflict.
            let any = self.columns[item as usize][0].option as usize;
            let last = self.options_of(item as usize).next().unwrap_or(any);
            self.assign(Literal::taken(last), Reason::LastOf(item))?;
            next += 1;
        }
        self.forced.clear();
        Ok(())
    }

    /// Adds `literal`, and drops the rivals of an option that it takes.
    pub fn assign(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        let (option, is_news) = (literal.option(), !self.holds(literal));
        self.add(literal, reason)?;
        if !(is_news && literal.is_taken()) {
            return Ok(());
        }
        for entry in &self.model.entries[self.model.span(option)] {
            let item = entry.item as usize;
            self.work += self.columns[item].len() as u64;
            for place in 0..self.columns[item].len() {
                if self.remaining[item] == 1 {
                    break;
                }
                let rival = self.columns[item][place];
                if rival.option as usize != option && !can_share(entry.colour, rival.colour) {
                    let reason = Reason::Rival(option as u32);
                    self.add(Literal::dropped(rival.option as usize), reason)?;
                }
            }
        }
        Ok(())
    }

    /// Forgets the literals above `level`.
    pub fn backjump(&mut self, level: usize) {
        let Some(&start) = self.decisions.get(level) else {
            return;
        };
        self.decisions.truncate(level);
        self.forced.clear();
        for literal in self.literals.drain(start..) {
            self.holding[literal.index()] = false;
            if !literal.is_taken() {
                let entries = &self.model.entries[self.model.span(literal.option())];
                self.work += 2 * entries.len() as u64;
                for entry in entries {
                    self.remaining[entry.item as usize] += 1;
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
