//! An order for a model that branches like a tree: the min-fill heuristic.
//!
//! Once an item is eliminated, its neighbours share a table, so they become each other's neighbours.
//! Each step takes the item for which that adds the fewest new pairs.

use crate::cover::search::ranking::Ranking;
use crate::random::Rng;

/// An item with more neighbours than this is left until the end, and out of the others' scores.
const MAX_NEIGHBOURS: usize = 128;

/// Every item, in order, unless that takes more than `steps`, which is lowered by those taken.
/// Each item that has an option is among its own `neighbours`.
pub fn min_fill_order(
    neighbours: &[Vec<u32>],
    steps: &mut f64,
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let items = neighbours.len();
    let is_hub = |item: usize| neighbours[item].len() > MAX_NEIGHBOURS;
    let without_hubs = |all: &Vec<u32>| {
        all.iter()
            .map(|&it| it as usize)
            .filter(|&it| !is_hub(it))
            .collect()
    };
    let mut graph: Vec<Vec<usize>> = neighbours.iter().map(without_hubs).collect();
    // The ranking prefers the first of equals, so it knows the items by random tickets.
    let (holders, mut tickets) = (rng.permutation(items), vec![0; items]);
    (holders.iter().zip(0..)).for_each(|(&item, ticket)| tickets[item] = ticket);

    let (mut ranking, mut scores) = (Ranking::new(items), vec![u32::MAX - 1; items]);
    let mut changed: Vec<usize> = (0..items).filter(|&item| !is_hub(item)).collect();
    let (mut order, mut is_near) = (Vec::new(), vec![false; items]);
    while order.len() < items {
        for &item in &changed {
            let near = &graph[item];
            near.iter().for_each(|&other| is_near[other] = true);
            let mut missing = near.len() * near.len();
            for &other in near {
                missing -= graph[other].iter().filter(|&&it| is_near[it]).count();
                *steps -= graph[other].len() as f64;
            }
            near.iter().for_each(|&other| is_near[other] = false);
            scores[item] = missing.min(u32::MAX as usize - 2) as u32;
            ranking.touch(tickets[item]);
            (*steps > 0.0).then_some(())?;
        }
        let item = holders[ranking.lowest(|ticket| scores[holders[ticket]])];
        order.push(item);
        scores[item] = u32::MAX;
        ranking.touch(tickets[item]);
        changed = std::mem::take(&mut graph[item]);
        changed.retain(|&other| other != item && !is_hub(item));
        changed
            .iter()
            .chain([&item])
            .for_each(|&it| is_near[it] = true);
        for &other in &changed {
            graph[other].retain(|&it| !is_near[it]);
            graph[other].extend(&changed);
        }
        changed
            .iter()
            .chain([&item])
            .for_each(|&it| is_near[it] = false);
    }
    Some(order)
}
