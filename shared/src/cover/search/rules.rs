//! Searching by the user's own bound and branching rule.

use super::guided::{branches_on, guided_engine, Guide};
use super::partial::Partial;
use super::walk::Engine;
use crate::cover::model::Model;

pub fn rules_engine<'a>(
    model: &'a Model,
    bound: impl FnMut(&Partial<'_>, u128) -> bool + Send + 'a,
    rule: impl FnMut(&Partial<'_>) -> Option<usize> + Send + 'a,
) -> Box<dyn Engine + 'a> {
    let guide = UserRules {
        bound,
        rule,
        least_cost: u128::MAX,
    };
    guided_engine(model, guide)
}

struct UserRules<B, R> {
    bound: B,
    rule: R,
    least_cost: u128,
}

impl<B, R> Guide for UserRules<B, R>
where
    B: FnMut(&Partial<'_>, u128) -> bool + Send,
    R: FnMut(&Partial<'_>) -> Option<usize> + Send,
{
    fn advise(&mut self, partial: &mut Partial<'_>, branches: &mut Vec<usize>) -> bool {
        if !(self.bound)(partial, self.least_cost) {
            return false;
        }
        if partial.open_items().next().is_none() {
            self.least_cost = self.least_cost.min(partial.cost_so_far());
            branches_on(partial, None, branches);
            return true;
        }
        if let Some(item) = (self.rule)(partial) {
            let is_open = partial.columns.get(item).is_some_and(|it| it.need > 0);
            assert!(
                is_open,
                "the branching rule chose item {item}, which is not open"
            );
            branches_on(partial, Some(item), branches);
        }
        false
    }

    fn start_afresh(&mut self) {
        self.least_cost = u128::MAX;
    }
}
