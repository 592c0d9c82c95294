//! Giving each item some bits of a state's key.
//!
//! An item needs its bits only while it is in a frontier, and then they pass to another. So a key is
//! as wide as the frontier, however large the model. An item has the same bits in every table.

use super::plan::{Choice, Stage, MAX_WORDS};
use crate::cover::model::{Model, UNCOLOURED};

/// What a key must remember of an item.
pub enum Encoding {
    /// One bit: whether it is taken.
    Once,
    /// One bit, for an item that cannot be covered too often: whether it is covered.
    AtLeastOnce,
    /// How often it is covered, up to this limit, below a guard bit that is always clear.
    Counter(u32),
    /// Which of these colours it has. The colour's place in the list is followed by the
    /// complement of that, so any two colours each have a bit that the other lacks.
    Colour(Vec<u32>),
}

impl Encoding {
    fn bits(&self) -> u32 {
        let digits = |number: u32| u32::BITS - number.leading_zeros();
        match self {
            Self::Once | Self::AtLeastOnce => 1,
            Self::Counter(most) => digits(*most) + 1,
            Self::Colour(colours) => 2 * digits(colours.len() as u32 - 1).max(1),
        }
    }
}

/// Where an item lies in a key.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub word: usize,
    pub mask: u64,
}

impl Field {
    /// The value 1 in this field.
    pub fn unit(self) -> u64 {
        self.mask & self.mask.wrapping_neg()
    }

    /// The highest bit, which for a counter is its guard.
    pub fn top(self) -> u64 {
        self.mask & !(self.mask >> 1)
    }
}

pub struct Layout {
    pub stages: Vec<Stage>,
    /// For each item.
    pub encodings: Vec<Encoding>,
    pub fields: Vec<Field>,
    pub least: Vec<u32>,
    pub words: usize,
}

impl Layout {
    /// The layout for a plan's stages, unless it is too wide. Each item has `options`, of which it
    /// needs `least`.
    pub fn new(
        model: &Model,
        options: &[Vec<usize>],
        least: &[u32],
        stages: Vec<Stage>,
    ) -> Option<Self> {
        let (encodings, mut fields) = (
            encodings(model, options),
            vec![Field::default(); model.items],
        );
        // Backwards, so that a table's last items have their bits from the table that it joins.
        let (mut used, mut used_at_end) = ([0; MAX_WORDS], vec![None::<Box<_>>; stages.len()]);
        for (index, Stage { choice, touched }) in stages.iter().enumerate().rev() {
            used = used_at_end[index].take().map_or(used, |used| *used);
            let mut here = [0; MAX_WORDS];
            for touch in touched {
                let field = &mut fields[touch.item];
                if touch.undecided == 0 {
                    *field = vacant_field(&used, encodings[touch.item].bits())?;
                }
                used[field.word] |= field.mask;
                here[field.word] |= field.mask;
            }
            if let Choice::Join(end) = *choice {
                used_at_end[end] = Some(Box::new(here));
            }
            for field in touched
                .iter()
                .filter(|it| it.is_new)
                .map(|it| fields[it.item])
            {
                used[field.word] &= !field.mask;
            }
        }
        Some(Self {
            stages,
            encodings,
            words: fields.iter().map(|field| field.word + 1).max()?,
            fields,
            least: least.to_vec(),
        })
    }
}

fn vacant_field(used: &[u64], bits: u32) -> Option<Field> {
    used.iter().enumerate().find_map(|(word, &taken)| {
        let mut masks = (0..=u64::BITS - bits).map(|shift| u64::MAX >> (u64::BITS - bits) << shift);
        let mask = masks.find(|mask| mask & taken == 0)?;
        Some(Field { word, mask })
    })
}

fn encodings(model: &Model, options: &[Vec<usize>]) -> Vec<Encoding> {
    let mut colours = vec![Vec::new(); model.items];
    for entry in model.entries.iter().filter(|it| it.colour != UNCOLOURED) {
        colours[entry.item as usize].push(entry.colour);
    }
    let mut limits: Vec<u32> = (0..model.items)
        .map(|it| model.multiplicity(it).1)
        .collect();
    let mut encodings = Vec::new();
    for (item, mut colours) in colours.into_iter().enumerate() {
        colours.sort_unstable();
        colours.dedup();
        let ((least, most), options) = (model.multiplicity(item), &options[item]);
        encodings.push(if !colours.is_empty() {
            Encoding::Colour(colours)
        } else if most == 1 {
            Encoding::Once
        } else if least <= 1 && is_limit_implied(model, item, options, &limits) {
            // It is no longer enforced, so it implies no other.
            limits[item] = u32::MAX;
            Encoding::AtLeastOnce
        } else {
            Encoding::Counter(most.min(options.len() as u32))
        });
    }
    encodings
}

/// Whether `item` has too few options to pass its limit, or all of them have another primary item
/// whose limit is no higher. States then need not differ in how often it is covered.
fn is_limit_implied(model: &Model, item: usize, options: &[usize], limits: &[u32]) -> bool {
    let has = |option: usize, other: u32| {
        let found = model
            .entries_of(option)
            .binary_search_by_key(&other, |it| it.item);
        found.is_ok()
    };
    let implies = |other: usize| {
        let is_tighter = other != item && other < model.primary && limits[other] <= limits[item];
        is_tighter && options.iter().all(|&option| has(option, other as u32))
    };
    options.len() <= limits[item] as usize
        || (model.entries_of(options[0]).iter()).any(|entry| implies(entry.item as usize))
}
