//! The sizes of selections, or `None` where they do not fit.

pub fn binomial(total: usize, size: usize) -> Option<usize> {
    let Some(rest) = total.checked_sub(size) else {
        return Some(0);
    };
    (0..size.min(rest)).try_fold(1, |ways, at| {
        usize::try_from(ways as u128 * (total - at) as u128 / (at + 1) as u128).ok()
    })
}

pub fn falling(total: usize, size: usize) -> Option<usize> {
    let Some(rest) = total.checked_sub(size) else {
        return Some(0);
    };
    (rest..total).try_fold(1, |ways, below| (below + 1).checked_mul(ways))
}

/// A size hint that grows with the source's as `size` says.
pub fn hint(
    (least, most): (usize, Option<usize>),
    size: impl Fn(usize) -> Option<usize>,
) -> (usize, Option<usize>) {
    (size(least).unwrap_or(usize::MAX), most.and_then(size))
}
