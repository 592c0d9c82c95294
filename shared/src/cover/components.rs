//! Splitting a model into components that share no item, so that their work adds up and does
//! not multiply.

use super::model::{can_share, Entry, Model, Multiplicities, UNCOLOURED};

/// A connected model with nothing chosen in advance, in which every item has an option and every
/// option has a primary item.
pub(super) struct Component {
    pub model: Model,
    /// The whole model's number for each option.
    pub options: Vec<usize>,
}

/// What the options chosen in advance leave of a model.
struct Remainder<'a> {
    model: &'a Model,
    /// For each item, how many more options it needs, and how many it has room for.
    bounds: Vec<(u32, u32)>,
    colours: Vec<u32>,
}

impl<'a> Remainder<'a> {
    fn after(opening: &[usize], model: &'a Model) -> Option<Self> {
        let mut left = Self {
            model,
            bounds: (0..model.items).map(|it| model.multiplicity(it)).collect(),
            colours: vec![UNCOLOURED; model.items],
        };
        for entry in opening.iter().flat_map(|&option| model.entries_of(option)) {
            left.admits(entry).then_some(())?;
            let (need, room) = &mut left.bounds[entry.item as usize];
            (*need, *room) = (need.saturating_sub(1), room.saturating_sub(1));
            left.colours[entry.item as usize] = entry.colour;
        }
        Some(left)
    }

    fn has_room(&self, entry: &Entry) -> bool {
        self.bounds[entry.item as usize].1 > 0
    }

    fn admits(&self, entry: &Entry) -> bool {
        self.has_room(entry) || can_share(entry.colour, self.colours[entry.item as usize])
    }

    fn is_possible(&self, option: usize) -> bool {
        let mut entries = self.model.entries_of(option).iter();
        self.model.has_primary(option) && entries.all(|entry| self.admits(entry))
    }

    /// The entries of a possible option that can still conflict with another's.
    fn contested(&self, option: usize) -> impl Iterator<Item = &Entry> {
        self.model
            .entries_of(option)
            .iter()
            .filter(|it| self.has_room(it))
    }

    /// `items` are in ascending order. `numbers` is scratch, with a place for every item.
    fn extract(
        &self,
        items: &[usize],
        options: Vec<usize>,
        numbers: &mut [u32],
    ) -> Option<Component> {
        let primary = items.partition_point(|&item| item < self.model.primary);
        let mut model = Model::new(primary, items.len() - primary).ok()?;
        for (&item, number) in items.iter().zip(0..) {
            numbers[item] = number;
        }
        let bounds = items[..primary].iter().map(|&item| self.bounds[item]);
        if let Multiplicities::Ranges(_) = self.model.multiplicities {
            if bounds.clone().any(|bounds| bounds != (1, 1)) {
                model.multiplicities = Multiplicities::Ranges(bounds.collect());
            }
        }
        for &option in &options {
            model
                .entries
                .extend(self.contested(option).map(|entry| Entry {
                    item: numbers[entry.item as usize],
                    colour: entry.colour,
                }));
            model.starts.push(model.entries.len() as u32);
            model.costs.push(self.model.cost_of(option));
        }
        Some(Component { model, options })
    }
}

/// The item that stands for the set that `item` is in.
fn leader(leaders: &mut [usize], mut item: usize) -> usize {
    while leaders[item] != item {
        leaders[item] = leaders[leaders[item]];
        item = leaders[item];
    }
    item
}

/// The components that the options chosen in advance leave, the smallest first. `None` if it is
/// already plain that there is no solution.
pub(super) fn components(model: &Model) -> Option<Vec<Component>> {
    let opening = model.opening()?;
    let left = Remainder::after(&opening, model)?;
    let mut options: Vec<usize> = (0..model.option_count()).collect();
    options.retain(|&option| left.is_possible(option) && opening.binary_search(&option).is_err());

    let first_item = |option: usize| model.entries_of(option)[0].item as usize;
    let mut leaders: Vec<usize> = (0..model.items).collect();
    let mut sizes = vec![0; model.items];
    for &option in &options {
        let first = leader(&mut leaders, first_item(option));
        for entry in left.contested(option) {
            let other = leader(&mut leaders, entry.item as usize);
            leaders[other] = first;
            sizes[entry.item as usize] += 1;
        }
    }

    let mut members = vec![(Vec::new(), Vec::new()); model.items];
    for (item, &size) in sizes.iter().enumerate() {
        if size < left.bounds[item].0 {
            return None;
        } else if size > 0 {
            members[leader(&mut leaders, item)].0.push(item);
        }
    }
    for option in options {
        members[leader(&mut leaders, first_item(option))]
            .1
            .push(option);
    }
    members.retain(|(items, _)| !items.is_empty());
    members.sort_by_key(|(_, options)| options.len());
    let mut numbers = vec![0; model.items];
    let extract = |(items, options): (Vec<_>, _)| left.extract(&items, options, &mut numbers);
    members.into_iter().map(extract).collect()
}
