//! What has been learnt: *nogoods*, sets of facts that no solution has all of.
//!
//! A nogood matters only when all its facts but one hold. So it *watches* two that do not, its
//! first two, and is looked at only when one of those comes to hold. Going back costs nothing.

use super::facts::{Conflict, Fact, Reason};
use super::trail::Trail;
use std::ops::Range;

pub struct Nogood {
    span: Range<usize>,
    /// The levels that its facts had. With few, it is likely to apply again. 0 keeps it for good.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// While this holds, the nogood cannot apply and need not be read.
    excuse: Fact,
}

#[derive(Default)]
pub struct Nogoods {
    pub all: Vec<Nogood>,
    pub facts: Vec<Fact>,
    /// By fact, and only as long as need be: a large model is often solved with no nogood.
    watches: Vec<Vec<Watch>>,
}

impl Nogoods {
    pub fn get(&self, nogood: u32) -> &[Fact] {
        &self.facts[self.all[nogood as usize].span.clone()]
    }

    /// Stores a nogood, and returns it as the reason against its first fact.
    pub fn add(&mut self, facts: &[Fact], glue: usize) -> Reason {
        let [first, second, ..] = *facts else {
            return Reason::None;
        };
        let nogood = self.all.len() as u32;
        let needed = facts.iter().map(|fact| fact.index() + 1);
        self.watches
            .resize(needed.fold(self.watches.len(), usize::max), Vec::new());
        for (watched, other) in [(first, second), (second, first)] {
            let excuse = other.opposite();
            self.watches[watched.index()].push(Watch { nogood, excuse });
        }
        let span = self.facts.len()..self.facts.len() + facts.len();
        self.facts.extend(facts);
        self.all.push(Nogood { span, glue });
        Reason::Nogood(nogood)
    }

    /// Now that `fact` holds, moves its watchers to other facts, and applies those that have none.
    pub fn notify(&mut self, fact: Fact, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let Some(mut watchers) = self.watches.get_mut(fact.index()).map(std::mem::take) else {
            return Ok(());
        };
        let mut outcome = Ok(());
        trail.work += watchers.len() as u64;
        watchers.retain_mut(|watch| {
            if trail.holds(watch.excuse) || outcome.is_err() {
                return true;
            }
            let facts = &mut self.facts[self.all[watch.nogood as usize].span.clone()];
            let other = facts[usize::from(facts[0] == fact)];
            watch.excuse = other.opposite();
            if trail.holds(watch.excuse) {
                return true;
            }
            trail.work += facts.len() as u64 / 2;
            if let Some(place) = facts[2..].iter().position(|&it| !trail.holds(it)) {
                (facts[0], facts[1], facts[2 + place]) = (other, facts[2 + place], fact);
                self.watches[facts[1].index()].push(*watch);
                return false;
            }
            outcome = trail.establish(watch.excuse, Reason::Nogood(watch.nogood));
            true
        });
        self.watches[fact.index()] = watchers;
        outcome
    }

    /// Keeps the better half, by glue and then by youth. The trail must have no guess, and nothing left to deduce.
    pub fn forget_half(&mut self, trail: &Trail<'_>) {
        let mut old = std::mem::take(self);
        old.all.reverse();
        old.all.sort_by_key(|nogood| nogood.glue);
        for Nogood { span, glue } in old.all {
            if glue > 0 && 2 * self.facts.len() > old.facts.len() {
                break;
            }
            let mut facts = old.facts[span].to_vec();
            if !facts.iter().any(|fact| trail.holds(fact.opposite())) {
                facts.retain(|&fact| !trail.holds(fact));
                self.add(&facts, glue);
            }
        }
    }
}
