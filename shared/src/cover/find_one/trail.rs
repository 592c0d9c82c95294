//! The literals that hold at a node, in the order in which they were found.
//!
//! The two rules of a cover are applied here directly, with no clause written for them. An item
//! that is full drops its other options, and one that needs all the options it has left takes them.

use super::literal::{Conflict, Literal, Reason};
use super::scaling::Group;
use crate::cover::model::{can_share, Entry, Model, UNCOLOURED};

/// An option as one of its items sees it.
#[derive(Clone, Copy)]
pub struct Member {
    pub option: u32,
    colour: u32,
}

/// When and why an option was taken or dropped.
#[derive(Clone, Copy)]
pub struct Origin {
    pub level: u32,
    /// Its place in `Trail::literals`.
    pub place: u32,
    pub reason: Reason,
}

pub struct Trail<'a> {
    pub model: &'a Model,
    pub columns: Vec<Vec<Member>>,
    /// For each item: how many of its options may yet be dropped, and how many more it needs.
    pub spare: Vec<i32>,
    pub need: Vec<i32>,
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`. A literal's *level* is the number of decisions up to it.
    pub decisions: Vec<usize>,
    /// By option.
    pub origins: Vec<Origin>,
    holding: Vec<bool>,
    /// Primary items that have no option to spare.
    forced: Vec<u32>,
    /// Roughly the number of entries visited. Unlike a clock, it is the same in every run.
    pub work: u64,
}

impl<'a> Trail<'a> {
    /// The trail of all that follows from the options chosen in advance, unless that is a conflict.
    pub fn new(model: &'a Model) -> Option<Self> {
        let mut columns = vec![Vec::new(); model.items];
        for option in 0..model.option_count() as u32 {
            for &Entry { item, colour } in model.entries_of(option as usize) {
                columns[item as usize].push(Member { option, colour });
            }
        }
        let need: Vec<i32> = (0..model.items)
            .map(|it| model.multiplicity(it).0 as i32)
            .collect();
        let spare = Vec::from_iter((0..model.items).map(|it| columns[it].len() as i32 - need[it]));
        spare.iter().all(|&spare| spare >= 0).then_some(())?;
        let unset = Origin {
            level: 0,
            place: 0,
            reason: Reason::None,
        };
        let mut trail = Self {
            model,
            columns,
            forced: (0..model.primary as u32)
                .filter(|&it| spare[it as usize] == 0)
                .collect(),
            spare,
            need,
            literals: Vec::new(),
            decisions: Vec::new(),
            origins: vec![unset; model.option_count()],
            holding: vec![false; 2 * model.option_count()],
            work: 0,
        };
        for item in (0..model.primary).filter(|&item| model.multiplicity(item).1 == 0) {
            trail.drop_the_rest(item).ok()?;
        }
        for option in model.opening()? {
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

    /// Whether `option` is neither taken nor dropped.
    pub fn is_open(&self, option: usize) -> bool {
        !self.holds(Literal::dropped(option)) && !self.holds(Literal::taken(option))
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.option()].level as usize
    }

    pub fn taken(&self) -> impl Iterator<Item = usize> + '_ {
        let taken = self.literals.iter().filter(|literal| literal.is_taken());
        taken.map(|literal| literal.option())
    }

    /// The options of `item` that are open.
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = usize> + '_ {
        let options = self.columns[item].iter().map(|it| it.option as usize);
        options.filter(|&option| self.is_open(option))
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
        self.holding[literal.index()] = true;
        self.origins[literal.option()] = Origin {
            level: self.decisions.len() as u32,
            place: self.literals.len() as u32,
            reason,
        };
        self.literals.push(literal);
        let (need, spare) = (&mut self.need[..], &mut self.spare[..]);
        for entry in self.model.entries_of(literal.option()) {
            let item = entry.item as usize;
            if literal.is_taken() {
                need[item] -= 1;
            } else {
                spare[item] -= 1;
                if (spare[item] == 0) & (need[item] > 0) {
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
            let (item, reason) = match self.model.multiplicity(item as usize).0 {
                1 => (item as usize, Reason::LastOf(item)),
                _ => (item as usize, Reason::NeededBy(item)),
            };
            let mut place = 0;
            while self.need[item] > 0 {
                // If one too many has been dropped since, taking such a one is the conflict.
                let is_short = self.spare[item] < 0;
                let is_wanted = |member: &Member| match is_short {
                    true => self.holds(Literal::dropped(member.option as usize)),
                    false => self.is_open(member.option as usize),
                };
                let column = &self.columns[item];
                place = if is_short { 0 } else { place };
                place += column[place..]
                    .iter()
                    .take_while(|it| !is_wanted(it))
                    .count();
                self.assign(Literal::taken(column[place].option as usize), reason)?;
            }
            next += 1;
        }
        self.forced.clear();
        Ok(())
    }

    /// Adds `literal`, and drops the options for which that leaves no room.
    pub fn assign(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        let (option, is_news) = (literal.option(), !self.holds(literal));
        self.add(literal, reason)?;
        if !(is_news && literal.is_taken()) {
            return Ok(());
        }
        for entry in self.model.entries_of(option) {
            let item = entry.item as usize;
            let (least, most) = self.model.multiplicity(item);
            if most > 1 {
                if least as i32 - self.need[item] == most as i32 {
                    self.drop_the_rest(item)?;
                }
                continue;
            }
            self.work += self.columns[item].len() as u64;
            for place in 0..self.columns[item].len() {
                if self.spare[item] + least as i32 == 1 {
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

    /// Drops the open options of an item that is full.
    fn drop_the_rest(&mut self, item: usize) -> Result<(), Conflict> {
        self.work += self.columns[item].len() as u64;
        for place in 0..self.columns[item].len() {
            let option = self.columns[item][place].option as usize;
            if self.is_open(option) {
                self.add(Literal::dropped(option), Reason::Full(item as u32))?;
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
            let entries = self.model.entries_of(literal.option());
            let counts = match literal.is_taken() {
                true => &mut self.need,
                false => &mut self.spare,
            };
            self.work += 2 * entries.len() as u64;
            entries.iter().for_each(|it| counts[it.item as usize] += 1);
        }
    }

    /// What the items still demand of the open options, colours aside.
    pub fn groups(&self) -> Vec<Group> {
        let group_of = |(item, column): (usize, &Vec<Member>)| {
            let plain = column.iter().filter(|it| it.colour == UNCOLOURED);
            let options = plain.map(|it| it.option as usize);
            let (least, most) = self.model.multiplicity(item);
            Group {
                options: options.filter(|&option| self.is_open(option)).collect(),
                least: self.need[item].max(0) as usize,
                most: (most as i32 - least as i32 + self.need[item]).max(0) as usize,
            }
        };
        let groups = self.columns.iter().enumerate().map(group_of);
        groups.filter(|group| group.options.len() > 1).collect()
    }
}
