//! The search: Algorithm X on a table, moving to a smaller table when that pays.
//!
//! All that a node does is inlined into one closure, so that it can be compiled for
//! the processor's own instructions.

use super::claims::Claims;
use super::column_counts::ColumnCounts;
use super::endgame::{is_endgame, Endgame};
use super::forecast::{repacking_pays, Forecast};
use super::prune::Pruner;
use super::table::{count_bits, count_common, for_common, Table};
use crate::cover::search::{Engine, Walk};
use std::ops::ControlFlow::{self, Continue};

/// A table, and the way to count its columns.
struct Level<C> {
    table: Table,
    counts: C,
}

/// The engine.
pub struct Bitsets<'a, C> {
    root: Level<C>,
    search: Search<'a, C>,
}

impl<'a, C: ColumnCounts> Bitsets<'a, C> {
    pub fn new(claims: Claims<'a>, mut counts: C) -> Self {
        let mut table = Table::default();
        table.options.extend(0..claims.model.option_count());
        table.items.extend(0..claims.model.primary);
        table.fill(&claims);
        counts.prepare(&table);
        let search = Search {
            forecast: Forecast::new(table.items.len()),
            claims,
            pruner: Pruner::default(),
            endgame: Endgame::new(),
            spare: Vec::new(),
            ranked: Vec::new(),
        };
        Self {
            root: Level { table, counts },
            search,
        }
    }
}

impl<C: ColumnCounts> Engine for Bitsets<'_, C> {
    fn explore(&mut self, walk: &mut Walk<'_>) -> ControlFlow<()> {
        walk.enter_node()?;
        let (table, mut states) = (&self.root.table, Vec::new());
        table.start_states(&mut states);
        for &option in &walk.path {
            table.take(
                &self.search.claims,
                option,
                &mut states[..table.state_words],
            );
        }
        self.search.forecast.restart();
        self.search.descend(&self.root, &mut states, walk)
    }
}

struct Search<'a, C> {
    claims: Claims<'a>,
    forecast: Forecast,
    pruner: Pruner,
    endgame: Endgame,
    /// Levels that are not in use and their states, kept for their allocations.
    spare: Vec<(Level<C>, Vec<u64>)>,
    /// Scratch for sorting items.
    ranked: Vec<(usize, usize)>,
}

impl<C: ColumnCounts> Search<'_, C> {
    /// Searches below the first of `states`. The rest is room for those on the way down.
    fn descend(
        &mut self,
        level: &Level<C>,
        states: &mut [u64],
        walk: &mut Walk<'_>,
    ) -> ControlFlow<()> {
        // Small tables get loops of a known length; 0 stands for any length.
        match (level.table.option_words, level.table.state_words) {
            (1, 2) => self.descend_sized::<1, 2>(level, states, walk),
            (2, 3) => self.descend_sized::<2, 3>(level, states, walk),
            (3, 4) => self.descend_sized::<3, 4>(level, states, walk),
            (4, 5) => self.descend_sized::<4, 5>(level, states, walk),
            _ => self.descend_sized::<0, 0>(level, states, walk),
        }
    }

    fn descend_sized<const OPTION_WORDS: usize, const WIDTH: usize>(
        &mut self,
        level: &Level<C>,
        states: &mut [u64],
        walk: &mut Walk<'_>,
    ) -> ControlFlow<()> {
        level.counts.accelerate(
            #[inline(always)]
            move || {
                let (option_words, width) = match WIDTH {
                    0 => (level.table.option_words, level.table.state_words),
                    _ => (OPTION_WORDS, WIDTH),
                };
                let mut forks = 0;
                loop {
                    let (live, uncovered) = states[forks * width..][..width].split_at(option_words);
                    forks += usize::from(self.expand(level, live, uncovered, walk)?);
                    let place = loop {
                        if forks == 0 {
                            return Continue(());
                        }
                        match walk.next_branch() {
                            Some(place) => break place,
                            None => self.forecast.close_fork(),
                        }
                        forks -= 1;
                    };
                    walk.enter_node()?;
                    self.forecast.add_nodes(1);
                    let (parent, child) =
                        states[(forks - 1) * width..][..2 * width].split_at_mut(width);
                    child.copy_from_slice(parent);
                    level.table.take(&self.claims, place, child);
                }
            },
        )
    }

    /// Either makes a node a fork and returns true, or finishes with it and all below it.
    #[inline(always)]
    fn expand(
        &mut self,
        level: &Level<C>,
        live: &[u64],
        uncovered: &[u64],
        walk: &mut Walk<'_>,
    ) -> ControlFlow<(), bool> {
        let Level { table, counts } = level;
        let items = count_bits(uncovered);
        if items == 0 {
            walk.solution_found()?;
            return Continue(false);
        }
        if live.len() <= 2 && uncovered.len() == 1 && is_endgame(count_bits(live), items) {
            let nodes = self
                .endgame
                .play_out(table, counts, live, uncovered[0], walk)?;
            self.forecast.add_nodes(nodes);
            return Continue(false);
        }
        let (count, place) = counts.scarcest(table, live.len(), live, uncovered);
        // Each option of the last item completes a solution, so a count need not try them.
        if count == 0 || (items == 1 && walk.visitor.is_none()) {
            walk.findings.solutions += count as u128;
            return Continue(false);
        }
        let nodes = self.forecast.open_fork(items, count);
        if count > 1 && repacking_pays(table, count_bits(live), items, nodes) {
            self.repack(level, live, uncovered, walk)?;
            self.forecast.close_fork();
            return Continue(false);
        }
        let offer = |place| walk.branches.push((table.options[place], place));
        for_common(live, table.column(place), offer);
        walk.fork(count);
        Continue(true)
    }

    /// Searches below a state of `old` in a new table that holds only what is left.
    fn repack(
        &mut self,
        old: &Level<C>,
        live: &[u64],
        uncovered: &[u64],
        walk: &mut Walk<'_>,
    ) -> ControlFlow<()> {
        let (mut new, mut states) = self.spare.pop().unwrap_or_else(|| {
            let (table, counts) = (Table::default(), old.counts.sibling());
            (Level { table, counts }, Vec::new())
        });
        old.counts.accelerate(
            #[inline(always)]
            || {
                let (old, table) = (&old.table, &mut new.table);
                table.options.clear();
                for_common(live, live, |place| table.options.push(old.options[place]));
                // With scarce items first, counting can often stop early at a forced move.
                for_common(
                    uncovered,
                    uncovered,
                    #[inline(always)]
                    |place| {
                        self.ranked
                            .push((count_common(live, old.column(place)), old.items[place]));
                    },
                );
                self.ranked.sort_unstable();
                table.items.clear();
                table
                    .items
                    .extend(self.ranked.drain(..).map(|(_, item)| item));
                table.fill(&self.claims);
                table.start_states(&mut states);
                new.counts.prepare(table);
                self.pruner.prune(&self.claims, table, &mut states);
            },
        );
        let flow = self.descend(&new, &mut states, walk);
        self.spare.push((new, states));
        flow
    }
}
