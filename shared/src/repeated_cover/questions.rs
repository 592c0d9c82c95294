//! What is asked of the search: the fewest rows, or any cover with few enough.

use super::relaxation::Relaxation;
use super::residual::{Part, Residual};
use super::search::Search;
use crate::cover::budget::Budget;

/// The best cover found for a reduced, connected matrix, and the rows that any cover needs.
pub(super) fn minimise(residual: Residual, budget: &mut Budget<'static>) -> (Vec<u32>, usize) {
    let (relaxation, floor) = relax(&residual);
    let mut search = Search::new(residual, relaxation, floor, usize::MAX, budget);
    search.find_first_cover();
    let cover = search.run().expect("the local search found a cover");
    let bound = if budget.cut_short { floor } else { cover.len() };
    (cover, bound)
}

/// Covers of the parts of a reduced matrix that have at most `allowed` rows in all, if there are any.
/// Each step is taken for all the parts before a dearer one is taken for any.
pub(super) fn fit_into(
    whole: &Residual,
    parts: &[Part],
    allowed: usize,
    budget: &mut Budget<'static>,
) -> Option<Vec<Vec<u32>>> {
    let (relaxations, floors): (Vec<_>, Vec<_>) =
        parts.iter().map(|part| relax(&whole.extract(part))).unzip();
    let mut spare = allowed.checked_sub(floors.iter().sum())?;

    let (mut covers, mut excess) = (Vec::new(), 0);
    for ((part, relaxation), &floor) in parts.iter().zip(&relaxations).zip(&floors) {
        let enough = floor + spare / parts.len();
        let mut search = Search::new(
            whole.extract(part),
            relaxation.clone(),
            enough,
            usize::MAX,
            budget,
        );
        search.find_first_cover();
        let cover = search.best?;
        excess += cover.len() - floor;
        covers.push(cover);
    }

    // `excess` is how far the covers are above the floors, and `spare` how far they may be.
    for (index, relaxation) in relaxations.into_iter().enumerate() {
        if excess <= spare {
            break;
        }
        let (floor, size) = (floors[index], covers[index].len());
        let enough = floor.max(size.saturating_sub(excess - spare));
        let limit = size.min(floor + spare + 1);
        if let Some(cover) = Search::new(
            whole.extract(&parts[index]),
            relaxation,
            enough,
            limit,
            budget,
        )
        .run()
        {
            covers[index] = cover;
        }
        // Either that was enough, or this cover is the smallest, or none is small enough.
        excess -= size - floor;
        spare = spare.checked_sub(covers[index].len() - floor)?;
    }
    Some(covers)
}

/// The converged relaxation, and the rows that a cover needs at least.
fn relax(residual: &Residual) -> (Relaxation, usize) {
    let mut relaxation = Relaxation::new(residual);
    let floor = relaxation.converge(residual);
    (relaxation, floor)
}
