//! The call graph, as the compiler resolved it.
//!
//! The compiler does not see what `cfg` leaves out on this machine, though the site's may. There,
//! and before it has been asked, a call counts for every function of its name.

use super::index::{Id, Index, Kind, Place, SOLUTION, Shape};
use super::unseen::Unseen;
use std::collections::{BTreeMap, BTreeSet};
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

#[derive(Clone)]
pub struct Arm {
    pub krate: Id,
    pub body: Range<usize>,
    /// One construction of each list must be made.
    pub needs: Vec<Vec<Call>>,
}

#[derive(Clone, Default)]
pub struct Calls {
    pub by_callee: BTreeMap<Id, Vec<Call>>,
    /// The arms that run only if a variant is constructed.
    pub arms: Vec<Arm>,
    /// `None` if the compiler has seen nothing.
    unseen: Option<Unseen>,
}

impl Calls {
    /// `found` are the callees, each with the places of one call. The variants are numbered after
    /// the nodes.
    pub fn new(
        index: &Index,
        found: impl Iterator<Item = (Id, Vec<Place>)>,
        unseen: Unseen,
    ) -> Self {
        let mut by_callee = BTreeMap::<Id, Vec<Call>>::new();
        for (callee, places) in found {
            let callers = places.iter().map(|&place| index.node_at(place));
            let callers = callers.collect();
            let calls = by_callee.entry(callee).or_default();
            let relays = match (index.nodes.get(callee), &places[..]) {
                (Some(node), &[place]) if matches!(node.kind, Kind::Member(_)) => {
                    index.relays(place)
                }
                _ => Vec::new(),
            };
            calls.push(Call {
                places,
                callers,
                relays,
            });
        }
        let variants = by_callee.split_off(&index.nodes.len());
        let arms = arms(index, &variants, &unseen);
        let unseen = Some(unseen);
        Self {
            by_callee,
            arms,
            unseen,
        }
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
    pub fn own_names<'i>(&self, index: &'i Index, live: &BTreeSet<Id>) -> BTreeSet<&'i str> {
        let calls = self.by_callee.values().flatten();
        let resolved: BTreeSet<&Place> = calls.filter_map(|call| call.places.first()).collect();
        let (mut own, mut other) = (BTreeSet::new(), BTreeSet::new());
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

/// The arms that depend on the variants whose uses are `uses`.
fn arms(index: &Index, uses: &BTreeMap<usize, Vec<Call>>, unseen: &Unseen) -> Vec<Arm> {
    let is_in_pattern = |call: &&Call| {
        let mut patterns = index.variants.patterns.iter();
        patterns.any(|(krate, range)| call.is_named_in(*krate, range))
    };
    // Each mention in a pattern, with the constructions of its variant.
    let mut matched = Vec::new();
    for (number, uses) in uses {
        let (place, name) = &index.variants.declared[number - index.nodes.len()];
        if !unseen.has_word(index, name) && !unseen.doubts(index.node_at(*place)) {
            let (patterns, made): (Vec<&Call>, Vec<&Call>) = uses.iter().partition(is_in_pattern);
            matched.extend(patterns.into_iter().map(|pattern| (pattern, made.clone())));
        }
    }
    let arm = |arm: &super::variants::Arm| {
        let made = |path: &Range<usize>| {
            let found = matched
                .iter()
                .find(|(pattern, _)| pattern.is_named_in(arm.krate, path));
            Some(
                found?
                    .1
                    .iter()
                    .map(|&call| call.clone())
                    .collect::<Vec<_>>(),
            )
        };
        let any =
            |paths: &Vec<_>| Some(paths.iter().map(made).collect::<Option<Vec<_>>>()?.concat());
        Arm {
            krate: arm.krate,
            body: arm.body.clone(),
            needs: arm.needs.iter().filter_map(any).collect(),
        }
    };
    let arms = index.variants.arms.iter().map(arm);
    arms.filter(|arm| !arm.needs.is_empty()).collect()
}

impl Call {
    fn is_named_in(&self, krate: Id, range: &Range<usize>) -> bool {
        (self.places.first()).is_some_and(|place| place.0 == krate && range.contains(&place.1))
    }
}

impl Index {
    /// Whether `id` is a library's function or constant that a call can resolve to. What a trait's
    /// `impl` holds is not, since a call means the trait's declaration.
    pub fn is_callee(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        let block = node.parent.map(|parent| &self.nodes[parent].kind);
        let is_callee = match (&node.kind, block) {
            (_, Some(Kind::Impl { trait_path, .. })) if trait_path.is_some() => false,
            (kind, _) => matches!(kind, Kind::Value | Kind::Member(Shape::Value)),
        };
        is_callee && node.krate != SOLUTION
    }
}
