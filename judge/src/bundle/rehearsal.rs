//! Compiling the crates in their own editions and in the site's, to compare what they do.
//!
//! The migration lints look into no other crate's macro, and miss many temporary values: those of
//! a macro, of a generic type, or of a block inside an expression. Comparing takes a second or more,
//! so it is spared where no drop can show.

use super::editions::{Crossing, Fix};
use super::package::{Request, Treatment};
use super::probe::Probe;
use super::prune::index::{Id, Kind, SOLUTION};
use super::prune::reach::Reach;
use super::tokens::{self, Cursor, is_among};
use super::traces::{self, Trace};
use anyhow::Result;

/// What a program must name for a drop to do more than free memory.
const DESTRUCTORS: &str = "BufWriter Drop LineWriter";
const LOCKS: &str = "Mutex RefCell RwLock lock";
/// The methods that another edition may take from another trait or `impl`.
const COLLIDING: &str = "from_iter into_future into_iter poll try_from try_into";

pub struct Rehearsal<'a> {
    reach: &'a Reach,
    edition: u16,
    /// Whether the program can tell how many owners an `Rc` or an `Arc` has.
    counts_owners: bool,
    /// Whether the time at which some value is dropped can be told.
    pub may_show_drops: bool,
}

impl<'a> Rehearsal<'a> {
    pub fn new(reach: &'a Reach, edition: u16) -> Self {
        let mut rehearsal = Self {
            reach,
            edition,
            counts_owners: false,
            may_show_drops: false,
        };
        rehearsal.counts_owners = rehearsal.has(|_| true, &asks_for_owners);
        rehearsal.may_show_drops = rehearsal.counts_owners
            || rehearsal.names(DESTRUCTORS)
            || (rehearsal.goes_down() && rehearsal.names(LOCKS));
        rehearsal
    }

    fn crossing(&self, root: Id) -> Crossing {
        Crossing::of(&self.reach.index.packages[root], self.edition)
    }

    /// Whether a token passes `test`, in an item that stays and `is_wanted`.
    fn has(&self, is_wanted: impl Fn(Id) -> bool, test: &dyn Fn(Cursor) -> bool) -> bool {
        let index = &self.reach.index;
        self.reach.live.iter().any(|&id| {
            let node = &index.nodes[id];
            let tokens = match index.tokens_of(id) {
                _ if node.is_module() || node.range.is_empty() || !is_wanted(id) => &[],
                // The members that stay are looked at apart.
                [header @ .., _] if !node.children.is_empty() && !node.is_macro() => header,
                all => all,
            };
            tokens::walk(tokens).any(test)
        })
    }

    /// Whether one of `words` stays, outside the stand-ins. It may be imported under another name.
    fn names(&self, words: &str) -> bool {
        let index = &self.reach.index;
        let is_real =
            |id: Id| index.packages[index.nodes[id].krate].treatment != Treatment::StandIn;
        let is_renamed = |&id: &Id| {
            matches!(&index.nodes[id].kind, Kind::Import { import, .. }
                if import.name != import.path.name() && is_among(import.path.name(), words))
        };
        self.has(is_real, &|it| it.is_among(words)) || self.reach.live.iter().any(is_renamed)
    }

    /// Before 2024, a temporary value lives longer, and with it any borrow or lock.
    fn goes_down(&self) -> bool {
        let mut roots = self.reach.inlined_crates().into_iter();
        roots.any(|root| self.crossing(root).from > self.edition)
    }

    /// Whether the program may change where the lints do not look.
    pub fn is_needed(&self) -> bool {
        let index = &self.reach.index;
        let crosses = |id: Id| self.crossing(index.nodes[id].krate).from != self.edition;
        let is_lent = |id: Id| {
            let node = &index.nodes[id];
            crosses(id)
                && node.is_macro()
                && self.reach.callers(id).iter().any(|&it| it != node.krate)
        };
        self.has(is_lent, &|it| it.is_among(COLLIDING))
            || (self.may_show_drops && self.has(crosses, &|_| true))
    }

    /// Refuses a program that differs though it has its `fixes`. Returns the compiler's errors.
    pub fn run(&self, request: &Request, fixes: &[Fix]) -> Result<Vec<String>> {
        let probe = Probe::new(self.reach, |root, edits| {
            for (_, range, text) in fixes.iter().filter(|fix| fix.0 == root) {
                edits.replace(range.clone(), text.as_str());
            }
        });
        let units = |is_on_site: bool| {
            probe.units(&|unit| {
                let Crossing { from, to } = self.crossing(unit.package);
                unit.edition = if is_on_site { to } else { from };
                (unit.flags).extend(traces::FLAGS.split(' ').map(String::from));
            })
        };
        let (written, submitted) = (units(false), units(true));
        let outside = self.reach.outside_crates();
        let (written, submitted) = std::thread::scope(|scope| {
            let submitted = scope.spawn(|| (request.check)(&submitted, &outside));
            let written = (request.check)(&written, &outside);
            (written, submitted.join().expect("a check does not panic"))
        });
        let versions = [written?, submitted?];
        if let Some(failed) = versions.iter().find(|checked| !checked.compiled) {
            return Ok(probe.errors(failed));
        }
        // Only a destructor can trip over a borrow that ends sooner.
        let has_releases = self.goes_down() || self.names("Drop");
        let [written, submitted] =
            [0, 1].map(|it| Trace::new(&versions[it].ir, has_releases, self.counts_owners));
        let Some(difference) = written.difference(&submitted) else {
            return Ok(Vec::new());
        };
        let edition = self.edition;
        let reason = match difference.is_of_order {
            true => format!(
                "a temporary value here is dropped at another time in edition {edition}, which the \
                 site has. Work out the value in a `let` statement first, here or in the macro"
            ),
            false => format!(
                "this calls something else in edition {edition}, which the site has. Write it, or \
                 the macro that it invokes, so that the editions agree, as with `iter` for `into_iter`"
            ),
        };
        let place = probe.line(difference.file, difference.line);
        let (krate, offset) = place.unwrap_or((SOLUTION, 0));
        Err(self.reach.index.crates[krate].text.refuse(offset, reason))
    }
}

/// Whether `name` is that of a call whose result depends on the number of a pointer's owners.
fn asks_for_owners(name: Cursor) -> bool {
    name.is_among("downgrade strong_count try_unwrap")
        || is_among(name.back(2), "Arc Rc") && name.is_among("get_mut into_inner")
}
