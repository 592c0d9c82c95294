//! The cheap bound: k rows cover no more than the k largest gains add up to.

use super::residual::Residual;

/// Bans the rows that gain too little to be among `allowed` rows that cover the open columns.
/// `None` means that no `allowed` rows can. `tally` is scratch space.
pub(super) fn prune(residual: &mut Residual, allowed: usize, tally: &mut Vec<usize>) -> Option<()> {
    let rows = &residual.rows;
    let gains = || {
        rows.live
            .members()
            .iter()
            .map(|&row| rows.degree[row as usize] as usize)
    };
    tally.clear();
    tally.resize(gains().max()? + 1, 0);
    gains().for_each(|gain| tally[gain] += 1);

    let (mut left, mut total, mut smallest) = (allowed, 0, 0);
    for (gain, &count) in tally.iter().enumerate().rev() {
        let taken = count.min(left);
        (left, total, smallest) = (left - taken, total + taken * gain, gain);
        if left == 0 {
            break;
        }
    }
    let spare = total.checked_sub(residual.columns.live.len())?;

    // At best, a weak row stands in for the smallest of the gains that were added up.
    if smallest > spare + 1 {
        for position in (0..rows.live.len()).rev() {
            let row = residual.rows.live.members()[position];
            if residual.rows.degree[row as usize] as usize + spare < smallest {
                residual.ban(row);
            }
        }
    }
    Some(())
}
