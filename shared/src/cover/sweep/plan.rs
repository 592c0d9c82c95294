//! From an order of the items to the stages of a sweep, by bucket elimination.
//!
//! Each option is decided at the first of its items. A *table* of states waits in the bucket of the
//! first item of its frontier. At an item's turn, the tables in its bucket are joined and its
//! options are decided, after which no table needs to remember it. On a board there is one table,
//! which moves along a line. On a tree, each branch has its own until the branches meet.

use crate::cover::model::Model;

/// A frontier wider than this many words has too many states.
pub const MAX_WORDS: usize = 8;

/// The bits that an item adds to the number of states when it is as likely covered as not.
/// This is under 1 because neighbouring items are not independent.
const BITS_PER_ITEM: f64 = 0.8;

/// A join takes one unit of work for about this many pairs of states.
const PAIRS_PER_WORK: f64 = 4.0;

/// What a stage does to each state of its table.
pub enum Choice {
    /// Takes one of these options, unless the item, which needs exactly one, is covered.
    OneOf(usize, Vec<usize>),
    /// Takes this option, or leaves it.
    Optional(usize),
    /// Adds a state of the table that ended at this stage.
    Join(usize),
    /// Nothing: the table is complete, and the next stage starts another.
    End,
}

/// An item that a stage may cover.
pub struct Touch {
    pub item: usize,
    /// How many of its options the table has still not decided. With none, it leaves the frontier.
    pub undecided: u32,
    /// Whether it enters the frontier here.
    pub is_new: bool,
}

pub struct Stage {
    pub choice: Choice,
    pub touched: Vec<Touch>,
}

pub struct Plan {
    /// Each table's stages stand together, and before the stage that joins it to another.
    pub stages: Vec<Stage>,
    /// A guess at the work of the sweep.
    pub work: f64,
}

struct Table {
    stages: Vec<Stage>,
    /// Each item of the frontier, with the number of its options that are decided.
    frontier: Vec<(usize, u32)>,
    /// A guess at the number of states.
    states: f64,
}

struct Planner<'a> {
    options: &'a [Vec<usize>],
    /// By item, and 0 between stages: the options decided by the table, and by the new stage.
    earlier: Vec<u32>,
    added: Vec<u32>,
    plan: Plan,
}

impl Plan {
    /// The plan for a model, unless a frontier is too wide. `order` has every item, and
    /// `options` has each item's options.
    pub fn new(model: &Model, options: &[Vec<usize>], order: &[usize]) -> Option<Self> {
        let mut planner = Planner {
            options,
            earlier: vec![0; model.items],
            added: vec![0; model.items],
            plan: Self {
                stages: Vec::new(),
                work: 0.0,
            },
        };
        let mut ranks = vec![0; model.items];
        (order.iter().zip(0..)).for_each(|(&item, rank)| ranks[item] = rank);
        let mut buckets: Vec<Vec<Table>> = order.iter().map(|_| Vec::new()).collect();
        let mut is_decided = vec![false; model.option_count()];
        let entries = |&option: &usize| {
            model
                .entries_of(option)
                .iter()
                .map(|it| (it.item as usize, 1))
        };
        for (rank, &item) in order.iter().enumerate() {
            let mut tables = std::mem::take(&mut buckets[rank]);
            tables.sort_unstable_by_key(|table| table.states.to_bits());
            let mut table = tables.pop().unwrap_or(Table {
                stages: Vec::new(),
                frontier: Vec::new(),
                states: 1.0,
            });
            for other in tables {
                let end = Choice::Join(planner.end(other.stages));
                planner.plan.work += table.states * other.states / PAIRS_PER_WORK;
                planner.add(&mut table, end, other.states, other.frontier.into_iter())?;
            }
            let mut own = options[item].clone();
            own.retain(|&option| !std::mem::replace(&mut is_decided[option], true));
            if model.multiplicity(item) != (1, 1) {
                for option in &own {
                    planner.add(&mut table, Choice::Optional(*option), 2.0, entries(option))?;
                }
            } else if !own.is_empty() {
                let (choice, ways) = (Choice::OneOf(item, own.clone()), own.len() as f64 + 1.0);
                planner.add(&mut table, choice, ways, own.iter().flat_map(entries))?;
            }
            // A table with no frontier is an independent part, and is joined at the very end.
            let next = table.frontier.iter().map(|&(item, _)| ranks[item]).min();
            if rank + 1 == order.len() {
                planner.end(table.stages);
            } else if !table.stages.is_empty() {
                buckets[next.unwrap_or(order.len() - 1)].push(table);
            }
        }
        Some(planner.plan)
    }
}

impl Planner<'_> {
    /// Puts a table's stages into the plan, and returns the number of its end.
    fn end(&mut self, stages: Vec<Stage>) -> usize {
        self.plan.stages.extend(stages);
        self.plan.stages.push(Stage {
            choice: Choice::End,
            touched: Vec::new(),
        });
        self.plan.stages.len() - 1
    }

    /// Adds a stage that has so many `ways` to go on, and decides so many options of some items.
    fn add(
        &mut self,
        table: &mut Table,
        choice: Choice,
        ways: f64,
        decided: impl Iterator<Item = (usize, u32)>,
    ) -> Option<()> {
        let Self { earlier, added, .. } = self;
        (table.frontier.iter()).for_each(|&(item, count)| earlier[item] = count);
        for (item, count) in decided {
            if earlier[item] == 0 && added[item] == 0 {
                table.frontier.push((item, 0));
            }
            added[item] += count;
        }
        (table.frontier.len() <= MAX_WORDS * u64::BITS as usize).then_some(())?;
        let (mut touched, mut doubt) = (Vec::new(), 0.0);
        table.frontier.retain_mut(|(item, count)| {
            let (item, all) = (*item, self.options[*item].len() as u32);
            let is_new = std::mem::take(&mut earlier[item]) == 0;
            if let more @ 1.. = std::mem::take(&mut added[item]) {
                *count += more;
                let undecided = all - *count;
                touched.push(Touch {
                    item,
                    undecided,
                    is_new,
                });
            }
            // An item is most in doubt, and so adds most states, when half its options are decided.
            let share = f64::from(*count) / f64::from(all);
            doubt += 4.0 * share * (1.0 - share);
            *count < all
        });
        table.states = (table.states * ways).min((BITS_PER_ITEM * doubt).exp2());
        self.plan.work += table.states;
        table.stages.push(Stage { choice, touched });
        Some(())
    }
}
