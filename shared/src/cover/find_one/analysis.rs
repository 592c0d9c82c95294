//! From a conflict to a nogood.
//!
//! The literals that clash are a nogood already, but one that the rules knew. Replacing a literal by
//! its causes gives another. That is done, latest literal first, until just one is left from the
//! last decision's level. The others held earlier, so the search can go back to where they did, and
//! there rule that one out.

use super::literal::{Conflict, Literal, Reason};
use super::nogoods::Nogoods;
use super::trail::Trail;

/// A literal is kept if showing that the others imply it takes a longer chain than this.
const MAX_CHAIN: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// It is in the nogood, or follows from literals that are.
    Implied,
    Independent,
}

#[derive(Default)]
pub struct Analysis {
    /// Its literals, from the last level down.
    pub nogood: Vec<Literal>,
    /// How many levels its literals are from.
    pub glue: usize,
    /// The options on the way to the conflict, and the items that forced any.
    pub options: Vec<usize>,
    pub items: Vec<usize>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    has_level: Vec<bool>,
}

/// Whether `test` accepts each cause of `literal`.
#[inline(always)]
fn all_causes(
    (literal, reason): Conflict,
    trail: &Trail<'_>,
    nogoods: &Nogoods,
    mut test: impl FnMut(Literal) -> bool,
) -> bool {
    let accept = |cause: Literal| cause.option() == literal.option() || test(cause);
    let options_of = |item: u32| {
        trail.columns[item as usize]
            .iter()
            .map(|it| it.option as usize)
    };
    match reason {
        Reason::None => false,
        Reason::Rival(option) => [Literal::taken(option as usize)].into_iter().all(accept),
        Reason::LastOf(item) => options_of(item).map(Literal::dropped).all(accept),
        Reason::NeededBy(item) => {
            // Those that were dropped later are no cause. In a conflict, none was.
            let place_of = |literal: Literal| trail.origins[literal.option()].place;
            let is_earlier =
                |&it: &Literal| !trail.holds(literal) || place_of(it) < place_of(literal);
            let dropped = options_of(item).map(Literal::dropped);
            dropped
                .filter(|&it| trail.holds(it))
                .filter(is_earlier)
                .all(accept)
        }
        Reason::Full(item) => (options_of(item).map(Literal::taken))
            .filter(|&it| trail.holds(it))
            .all(accept),
        Reason::Nogood(nogood) => nogoods.get(nogood).iter().copied().all(accept),
    }
}

impl Analysis {
    pub fn new(options: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; options],
            ..Self::default()
        }
    }

    /// Finds the nogood for a conflict that came after a decision.
    pub fn explain(&mut self, conflict: Conflict, trail: &Trail<'_>, nogoods: &Nogoods) {
        let level = trail.decisions.len();
        self.nogood.clear();
        self.items.clear();
        let mut unexplained = self.note(conflict.0.opposite(), trail);
        let (mut step, mut earlier) = (conflict, trail.literals.iter().rev());
        loop {
            if let Reason::LastOf(item) | Reason::NeededBy(item) | Reason::Full(item) = step.1 {
                self.items.push(item as usize);
            }
            all_causes(step, trail, nogoods, |cause| {
                unexplained += self.note(cause, trail);
                true
            });
            let latest = earlier.find(|literal| self.marks[literal.option()] == Mark::Implied);
            let literal = *latest.expect("a conflict follows from the last decision");
            step = (literal, trail.origins[literal.option()].reason);
            unexplained -= 1;
            if unexplained == 0 {
                break;
            }
        }

        self.options.clone_from(&self.marked);
        self.has_level = vec![false; level];
        let mut nogood = std::mem::take(&mut self.nogood);
        for &literal in &nogood {
            self.has_level[trail.level_of(literal)] = true;
        }
        nogood.retain(|&literal| !self.follows(literal, trail, nogoods, MAX_CHAIN));
        nogood.push(step.0);
        nogood.sort_unstable_by_key(|&literal| level - trail.level_of(literal));
        self.nogood = nogood;
        self.glue = 1 + self.has_level.iter().filter(|&&has| has).count();
        for option in self.marked.drain(..) {
            self.marks[option] = Mark::Unseen;
        }
    }

    /// Notes a cause. Returns 1 if it is a new one from the last level, which must be explained.
    fn note(&mut self, literal: Literal, trail: &Trail<'_>) -> usize {
        let level = trail.level_of(literal);
        if level == 0 || self.marks[literal.option()] == Mark::Implied {
            return 0;
        }
        self.marks[literal.option()] = Mark::Implied;
        self.marked.push(literal.option());
        if level < trail.decisions.len() {
            self.nogood.push(literal);
        }
        usize::from(level == trail.decisions.len())
    }

    /// Whether the causes of `literal` are implied by the nogood, which then has no need of it.
    fn follows(
        &mut self,
        literal: Literal,
        trail: &Trail<'_>,
        nogoods: &Nogoods,
        chain: usize,
    ) -> bool {
        let reason = trail.origins[literal.option()].reason;
        all_causes((literal, reason), trail, nogoods, |cause| {
            let (option, level) = (cause.option(), trail.level_of(cause));
            if self.marks[option] == Mark::Unseen && self.has_level[level] && chain > 0 {
                let follows = self.follows(cause, trail, nogoods, chain - 1);
                self.marks[option] = if follows {
                    Mark::Implied
                } else {
                    Mark::Independent
                };
                self.marked.push(option);
            }
            level == 0 || self.marks[option] == Mark::Implied
        })
    }
}
