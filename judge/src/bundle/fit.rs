//! Making a bundle fit its site, or else finding the calls that are to blame.

use super::assembly::Assembly;
use super::editions::Fix;
use super::minify::Minify;
use super::package::{Minifying, Request, Treatment};
use super::probe::Findings;
use super::prune::calls::{Call, Calls};
use super::prune::index::{Id, Index, SOLUTION};
use super::prune::reach::Reach;
use super::rehearsal::Rehearsal;
use super::text::Text;
use super::{callers, faults};
use crate::sort;
use anyhow::Result;

/// A paragraph of a function's documentation that begins so says what to call instead.
const ADVICE: &str = "For a smaller bundle,";

pub struct Bundle {
    pub text: String,
    /// The same before any minifying, which knows the files that it came from.
    pub readable: Text,
    pub edition: u16,
    pub minified: Option<Minify>,
    /// The indices of the packages that it names and does not hold.
    pub outside_crates: Vec<usize>,
    /// Those that are on in the user's crates that it holds. A library's are `CRATE/FEATURE`.
    pub features: Vec<String>,
    /// What the compiler has said against the program, with the user's lines.
    pub errors: Vec<String>,
    /// Present if it is too large.
    pub excess: Option<Excess>,
}

/// Why a bundle is too large.
pub struct Excess {
    pub fits_minified: bool,
    /// The size of the solution's own code.
    pub own_bytes: usize,
    /// The dearest first.
    pub calls: Vec<Cost>,
}

/// A function that the solution calls.
pub struct Cost {
    pub name: String,
    /// `FILE:LINE` of the first call.
    pub place: String,
    /// How much smaller the bundle would be without it, before minifying.
    pub bytes: usize,
    pub advice: Option<String>,
}

/// The most readable form that is allowed and that fits, or else the smallest that is allowed.
pub fn bundle(request: &Request, index: &Index, findings: Findings) -> Result<Bundle> {
    let Findings {
        edition,
        changes,
        calls,
        mut errors,
    } = findings;
    let reach = &Reach::find(index, &calls);
    faults::check(reach, request.site)?;
    let mut fixes = callers::settle(reach)?;
    let rehearsal = Rehearsal::new(reach, edition);
    let mut doubts_drops = false;
    for change in changes.into_iter().filter(|it| reach.holds(it.place)) {
        let (krate, offset) = change.place;
        match change.fixes {
            _ if change.is_of_drop && !rehearsal.may_show_drops => {}
            Ok(needed) if needed.iter().all(|fix| fixes.contains(fix)) => {}
            Ok(needed) => fixes.extend(needed),
            Err(_) if change.is_of_drop => doubts_drops = true,
            Err(reason) => return Err(index.crates[krate].text.refuse(offset, reason)),
        }
    }
    if errors.is_empty() && (doubts_drops || rehearsal.is_needed()) {
        errors = rehearsal.run(request, &fixes)?;
    }
    let assembly = Assembly::new(reach, &fixes);
    let readable = assembly.text();
    let form = |how: Option<Minify>| -> Result<String> {
        let minified =
            how.map(|how| assembly.minified(how, &calls.own_names(&reach.index, &reach.live)));
        let text = minified.transpose()?.map(|assembly| assembly.text());
        Ok(text.as_ref().unwrap_or(&readable).as_str().to_owned())
    };
    let has_libraries = reach.inlined_crates().len() > 1;
    let forms = match request.minifying {
        Minifying::IfNeeded if has_libraries => &[
            None,
            Some(Minify::Spaces),
            Some(Minify::Names),
            Some(Minify::Packed),
        ][..],
        Minifying::Always if has_libraries => &[Some(Minify::Names), Some(Minify::Packed)],
        _ => &[None],
    };
    let (mut text, mut minified) = (String::new(), None);
    for &how in forms {
        if text.is_empty() || text.len() > request.size_limit {
            (text, minified) = (form(how)?, how);
        }
    }
    let mut excess = None;
    if text.len() > request.size_limit {
        excess = Some(Excess {
            fits_minified: minified.is_none()
                && form(Some(Minify::Packed))?.len() <= request.size_limit,
            own_bytes: assembly.own_bytes(),
            calls: costs(index, &calls, &fixes, readable.as_str().len()),
        });
    }
    Ok(Bundle {
        text,
        readable,
        edition,
        minified,
        outside_crates: reach.outside_crates(),
        features: features(reach),
        errors,
        excess,
    })
}

fn features(reach: &Reach) -> Vec<String> {
    let packages = &reach.index.packages;
    let mut features = Vec::from_iter(packages[SOLUTION].features.iter().cloned());
    for library in reach
        .inlined_crates()
        .into_iter()
        .map(|root| &packages[root])
    {
        if library.treatment == Treatment::Own && library.id != packages[SOLUTION].id {
            let named = library.features.iter().filter(|name| *name != "default");
            features.extend(named.map(|name| format!("{}/{name}", library.name)));
        }
    }
    features
}

/// What each function that the solution calls adds to a bundle of `total` bytes.
fn costs(index: &Index, calls: &Calls, fixes: &[Fix], total: usize) -> Vec<Cost> {
    let is_users = |call: &Call| call.places.last().is_some_and(|place| place.0 == SOLUTION);
    let cost = |(&callee, made): (&Id, &Vec<Call>)| {
        let users = made.iter().filter(|call| is_users(call));
        // An import is no call.
        let users = users.filter(|call| {
            call.callers
                .last()
                .is_some_and(|&id| !index.nodes[id].is_module())
        });
        let place = *users.filter_map(|call| call.places.last()).min()?;
        let mut fewer = calls.clone();
        (fewer.by_callee.entry(callee).or_default()).retain(|call| !is_users(call));
        let rest = Assembly::new(&Reach::find(index, &fewer), fixes)
            .text()
            .as_str()
            .len();
        let node = &index.nodes[callee];
        let documentation = index.crates[node.krate]
            .text
            .documentation(node.range.start);
        let mut paragraphs = documentation.split("\n\n");
        Some(Cost {
            name: index.qualified_name(callee),
            place: index.shown(place),
            bytes: total.checked_sub(rest).filter(|&bytes| bytes > 0)?,
            advice: (paragraphs.find(|paragraph| paragraph.starts_with(ADVICE)))
                .map(|advice| advice.trim_end().replace('\n', " ")),
        })
    };
    let mut costs: Vec<Cost> = sort::entries(&calls.by_callee)
        .into_iter()
        .filter_map(cost)
        .collect();
    sort::by_key(&mut costs, |cost| std::cmp::Reverse(cost.bytes));
    costs
}
