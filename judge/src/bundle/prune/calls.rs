//! The call graph, as the compiler resolved it.
//!
//! The compiler does not see what `cfg` leaves out on this machine, though the site's may. There,
//! and before it has been asked, a call counts for every function of its name.

use super::index::{Id, Index, Kind, Place, SOLUTION};
use super::unseen::Unseen;
use super::variants::{Arm, Variants};
use crate::sort;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

#[derive(Clone)]
pub struct Call {
    /// Where the callee is named, then where each macro that this came out of is invoked.
    pub places: Vec<Place>,
    /// The items around those places. The call is made if all of them stay.
    pub callers: Vec<Id>,
    /// If there are any, one of these must stay too.
    pub relays: Vec<Id>,
}

#[derive(Clone, Default)]
pub struct Calls {
    pub by_callee: HashMap<Id, Vec<Call>>,
    pub arms: Vec<Arm>,
    /// Where a pattern names a variant whose constructions are all known, and those.
    matched: BTreeMap<Place, Vec<Call>>,
    /// `None` if the compiler has seen nothing.
    unseen: Option<Unseen>,
}

impl Calls {
    /// `found` are the callees, each with the places of one call. The `variants` are numbered after
    /// the nodes.
    pub fn new(
        index: &Index,
        found: Vec<(Id, Vec<Place>)>,
        variants: Variants,
        unseen: Unseen,
    ) -> Self {
        let (mut by_callee, mut matched) = (HashMap::<Id, Vec<Call>>::new(), BTreeMap::new());
        for (callee, places) in found {
            let callers = places.iter().map(|&place| index.node_at(place)).collect();
            let relays = match (index.nodes.get(callee).map(|it| &it.kind), &places[..]) {
                (Some(Kind::Member(_)), &[place]) => index.relays(place),
                _ => Vec::new(),
            };
            (by_callee.entry(callee).or_default()).push(Call {
                places,
                callers,
                relays,
            });
        }
        let of_variants = by_callee.extract_if(|&callee, _| callee >= index.nodes.len());
        for (number, mut uses) in sort::entries(of_variants) {
            let (place, name) = &variants.declared[number - index.nodes.len()];
            if !unseen.has_word(name) && !unseen.doubts(index.node_at(*place)) {
                let is_match = |it: &mut Call| {
                    it.places
                        .first()
                        .is_some_and(|&it| variants.patterns.holds(it))
                };
                let patterns = Vec::from_iter(uses.extract_if(.., is_match));
                matched.extend(patterns.iter().map(|it| (it.places[0], uses.clone())));
            }
        }
        Self {
            by_callee,
            arms: variants.arms,
            matched,
            unseen: Some(unseen),
        }
    }

    /// Whether `arm` may run, given which constructions are made.
    pub fn may_run(&self, arm: &Arm, is_made: &dyn Fn(&Call) -> bool) -> bool {
        let may_exist = |path: &Range<usize>| {
            let mut variant = self
                .matched
                .range((arm.krate, path.start)..(arm.krate, path.end));
            variant.next().is_none_or(|it| it.1.iter().any(is_made))
        };
        arm.needs.iter().all(|paths| paths.iter().any(may_exist))
    }

    /// Whether the calls at `place` are known.
    pub fn saw(&self, place: Place) -> bool {
        (self.unseen.as_ref()).is_some_and(|unseen| !unseen.holds(place))
    }

    /// The calls of `callee` in the code that was seen, if they are the same on every machine.
    pub fn of(&self, callee: Id, index: &Index) -> Option<&[Call]> {
        let is_known = index.is_callee(callee) && !self.unseen.as_ref()?.doubts(callee);
        is_known.then(|| self.by_callee.get(&callee).map_or(&[][..], Vec::as_slice))
    }

    /// The names of the members among `live` that mean no other thing wherever they are written.
    pub fn own_names<'i>(&self, index: &'i Index, live: &BTreeSet<Id>) -> HashSet<&'i str> {
        let calls = self.by_callee.values().flatten();
        let resolved: HashSet<Place> = calls
            .filter_map(|call| call.places.first())
            .copied()
            .collect();
        let (mut own, mut other) = (HashSet::new(), HashSet::new());
        for &id in live {
            let node = &index.nodes[id];
            match node.kind {
                Kind::Member(_) if index.is_callee(id) => own.insert(&*node.name),
                Kind::Member(_) if index.declarations(id).is_empty() => other.insert(&*node.name),
                _ => false,
            };
            let members = node.mentions.members.iter();
            let unresolved = members.filter(|member| !resolved.contains(&(node.krate, member.at)));
            other.extend(unresolved.map(|member| &*member.name));
        }
        &own - &other
    }
}

impl Index {
    /// Whether `id` is a library's function or constant that a call can resolve to. What a trait's
    /// `impl` holds is not, since a call means the trait's declaration.
    pub fn is_callee(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        node.is_value() && node.krate != SOLUTION && self.trait_of(id).is_none()
    }
}
