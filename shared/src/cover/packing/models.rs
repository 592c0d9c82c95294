//! The models of a packing.
//!
//! Each cell is an item, and so is each piece whose copies are limited. Each placement is an option.
//!
//! Packings up to symmetry are counted by Burnside's lemma: their number is the mean, over the
//! symmetries, of the packings that a symmetry leaves unchanged. Those are again the covers of a
//! model, whose options are the sets of placements that the symmetry takes round in a cycle.

use super::symmetry::Anchor;
use super::{Packing, Piece};
use crate::cover::{BigCount, Model, Solver};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

impl Packing {
    /// The model in which the anchor has only its chosen placements, or those of them with one weight.
    /// With it comes each option's placement.
    pub(super) fn anchored(
        &self,
        anchor: Option<&Anchor>,
        weight: Option<usize>,
    ) -> Option<(Model, Vec<usize>)> {
        let is_allowed = |placement: &usize| match anchor {
            Some(anchor) if self.placements[*placement].piece == anchor.piece => {
                (anchor.weights.get(placement)).is_some_and(|&own| weight.unwrap_or(own) == own)
            }
            _ => true,
        };
        let placements: Vec<usize> = (0..self.placements.len()).filter(is_allowed).collect();
        let (model, _) = self.model_of(&Vec::from_iter(placements.chunks(1)))?;
        Some((model, placements))
    }

    pub(super) fn count_anchored(&self, anchor: Option<&Anchor>) -> BigCount {
        let weights = anchor.map_or([1].into(), |it| {
            BTreeSet::from_iter(it.weights.values().copied())
        });
        let mut total = BigCount::from(0);
        for weight in weights {
            if let Some((model, _)) = self.anchored(anchor, Some(weight)) {
                let count = Solver::automatic(&model).count_exactly();
                total.add(&BigCount::product_of(&[count, (weight as u128).into()]));
            }
        }
        total
    }

    pub(super) fn count_unchanged_by(&self, symmetry: &[usize]) -> Option<BigCount> {
        let mut cycles: Vec<Vec<usize>> = Vec::new();
        for first in 0..symmetry.len() {
            let next = |&placement: &usize| Some(symmetry[placement]).filter(|&it| it != first);
            let cycle = Vec::from_iter(std::iter::successors(Some(first), next));
            let mut cells = BTreeSet::new();
            let is_disjoint = cycle
                .iter()
                .flat_map(|&it| &self.placements[it].cells)
                .all(|cell| cells.insert(cell));
            let has_copies = self
                .copies_in(&cycle)
                .iter()
                .all(|(&it, used)| used <= self.pieces[it].copies.end());
            if is_disjoint && has_copies && cycle.iter().all(|&other| other >= first) {
                cycles.push(cycle);
            }
        }
        let (model, is_exact) = self.model_of(&Vec::from_iter(cycles.iter().map(Vec::as_slice)))?;
        if is_exact {
            return Some(Solver::automatic(&model).count_exactly());
        }
        let mut count: u128 = 0;
        Solver::automatic(&model).for_each(|options| {
            let used = self.copies_in(&Vec::from_iter(
                options.iter().flat_map(|&it| cycles[it].iter().copied()),
            ));
            let mut pieces = self.pieces.iter().enumerate();
            count += u128::from(
                pieces.all(|(piece, it)| it.copies.contains(used.get(&piece).unwrap_or(&0))),
            );
            Continue(())
        });
        Some(count.into())
    }

    /// Whether every packing that keeps to the other pieces' limits keeps to this one's.
    fn is_limit_implied(&self, piece: usize) -> bool {
        let size = |it: &Piece| {
            self.placements[it.placements.clone()]
                .first()
                .map_or(0, |it| it.cells.len())
        };
        let (mut least_left, mut most_left) = (self.cells.len(), self.cells.len());
        for other in self.pieces[..piece].iter().chain(&self.pieces[piece + 1..]) {
            least_left = least_left.saturating_sub(size(other).saturating_mul(*other.copies.end()));
            most_left = most_left.saturating_sub(size(other).saturating_mul(*other.copies.start()));
        }
        let (copies, size) = (&self.pieces[piece].copies, size(&self.pieces[piece]));
        copies.contains(&((least_left + size - 1) / size)) && copies.contains(&(most_left / size))
    }

    /// How many of `placements` each piece has, if it has any.
    fn copies_in(&self, placements: &[usize]) -> BTreeMap<usize, usize> {
        let mut copies = BTreeMap::new();
        (placements.iter())
            .for_each(|&it| *copies.entry(self.placements[it].piece).or_insert(0) += 1);
        copies
    }

    /// The model with an option for each set of disjoint placements, unless it plainly has no solution.
    /// A model counts options and not copies. So if a piece's options differ in their copies, it is
    /// not exact, and has further solutions.
    fn model_of(&self, options: &[&[usize]]) -> Option<(Model, bool)> {
        let copies = Vec::from_iter(options.iter().map(|placements| self.copies_in(placements)));
        let spread = |piece: usize| {
            let used = copies.iter().filter_map(|copies| copies.get(&piece));
            (*used.clone().min().unwrap_or(&1), *used.max().unwrap_or(&1))
        };
        let mut limited: Vec<usize> = (0..self.pieces.len()).collect();
        let is_free =
            |range: &RangeInclusive<usize>| *range.start() == 0 && *range.end() >= self.cells.len();
        limited.retain(|&piece| !is_free(&self.pieces[piece].copies));
        // One limit may follow from the others and the board's area. It is dropped if that is a help.
        let is_needless =
            |&piece: &usize| spread(piece).0 < spread(piece).1 && self.is_limit_implied(piece);
        if let Some(place) = limited.iter().position(is_needless) {
            limited.remove(place);
        }
        let (mut model, mut is_exact) =
            (Model::new(self.cells.len() + limited.len(), 0).ok()?, true);
        for (item, piece) in (self.cells.len()..).zip(&limited) {
            let (fewest, most) = spread(*piece);
            let allowed = &self.pieces[*piece].copies;
            let least = allowed.start().saturating_add(most - 1) / most;
            model
                .set_multiplicity(item, least..=allowed.end() / fewest)
                .ok()?;
            is_exact &= fewest == most;
        }
        for (placements, copies) in options.iter().zip(&copies) {
            let cells = placements
                .iter()
                .flat_map(|&it| self.placements[it].cells.iter().copied());
            let pieces = copies
                .keys()
                .filter_map(|piece| limited.binary_search(piece).ok());
            let added = model.add_option(cells.chain(pieces.map(|place| self.cells.len() + place)));
            added.expect("the placements are disjoint, and limited in size");
        }
        Some((model, is_exact))
    }
}
