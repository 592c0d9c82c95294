//! What has been learnt: *nogoods*, sets of literals that no solution has all of.
//!
//! A nogood matters only when all its literals but one hold. So it *watches* two that do not, its
//! first two, and is looked at only when one of those comes to hold. Going back costs nothing.

use super::literal::{Conflict, Literal, Reason};
use super::trail::Trail;
use std::ops::Range;

pub struct Nogood {
    span: Range<usize>,
    /// The levels that its literals had. With few, it is likely to apply again. 0 keeps it for good.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// While this holds, the nogood cannot apply and need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub struct Nogoods {
    pub all: Vec<Nogood>,
    pub literals: Vec<Literal>,
    /// By literal, and only as long as need be: a large model is often solved with no nogood.
    watches: Vec<Vec<Watch>>,
}

impl Nogoods {
    pub fn get(&self, nogood: u32) -> &[Literal] {
        &self.literals[self.all[nogood as usize].span.clone()]
    }

    /// Stores a nogood, and returns it as the reason against its first literal.
    pub fn add(&mut self, literals: &[Literal], glue: usize) -> Reason {
        let [first, second, ..] = *literals else {
            return Reason::None;
        };
        let nogood = self.all.len() as u32;
        let needed = literals.iter().map(|literal| literal.index() + 1);
        self.watches
            .resize(needed.fold(self.watches.len(), usize::max), Vec::new());
        for (watched, other) in [(first, second), (second, first)] {
            let blocker = other.opposite();
            self.watches[watched.index()].push(Watch { nogood, blocker });
        }
        let span = self.literals.len()..self.literals.len() + literals.len();
        self.literals.extend(literals);
        self.all.push(Nogood { span, glue });
        Reason::Nogood(nogood)
    }

    /// Now that `literal` holds, moves its watchers to other literals, and applies those that have none.
    pub fn notify(&mut self, literal: Literal, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let watchers = self
            .watches
            .get_mut(literal.index())
            .filter(|it| !it.is_empty());
        let Some(mut watchers) = watchers.map(std::mem::take) else {
            return Ok(());
        };
        let mut outcome = Ok(());
        trail.work += watchers.len() as u64;
        watchers.retain_mut(|watch| {
            if trail.holds(watch.blocker) || outcome.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.all[watch.nogood as usize].span.clone()];
            let other = literals[usize::from(literals[0] == literal)];
            watch.blocker = other.opposite();
            if trail.holds(watch.blocker) {
                return true;
            }
            trail.work += literals.len() as u64 / 2;
            if let Some(place) = literals[2..].iter().position(|&it| !trail.holds(it)) {
                (literals[0], literals[1], literals[2 + place]) =
                    (other, literals[2 + place], literal);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            outcome = trail.assign(watch.blocker, Reason::Nogood(watch.nogood));
            true
        });
        self.watches[literal.index()] = watchers;
        outcome
    }

    /// Keeps the better half, by glue and then by youth. The trail must have no decision, and nothing left to propagate.
    pub fn forget_half(&mut self, trail: &Trail<'_>) {
        let mut old = std::mem::take(self);
        old.all.reverse();
        old.all.sort_by_key(|nogood| nogood.glue);
        for Nogood { span, glue } in old.all {
            if glue > 0 && 2 * self.literals.len() > old.literals.len() {
                break;
            }
            let mut literals = old.literals[span].to_vec();
            if !literals
                .iter()
                .any(|literal| trail.holds(literal.opposite()))
            {
                literals.retain(|&literal| !trail.holds(literal));
                self.add(&literals, glue);
            }
        }
    }
}
