//! Hydro's amounts of time and memory.

use crate::cases::package::document::Node;
use crate::settings::Limit;
use anyhow::Result;
use std::collections::HashMap;

/// The rates at `key`, by extension. Hydro has one for each compiler, as in `cc.cc17`, and which
/// of those the user would pick is not known, so a language may get several.
pub fn factors_of(config: &Node, key: &str) -> Result<HashMap<String, Vec<Limit>>> {
    let mut factors: HashMap<String, Vec<Limit>> = HashMap::new();
    let Some(rates) = config.get(key) else {
        return Ok(factors);
    };
    for (id, _) in rates.entries()? {
        let rate = rates.number_at(id, 1.0)?.unwrap_or(Limit(1.0));
        let family = id.split('.').next().unwrap_or(id);
        let extension = match (family, id.as_str()) {
            (_, "py3" | "py.py3") => "py",
            // Other versions of Python are languages of their own.
            ("py", id) if id != "py" || rates.get("py.py3").or(rates.get("py3")).is_some() => {
                "other-py"
            }
            ("cc", _) => "cpp",
            _ => family,
        };
        let known = factors.entry(extension.to_owned()).or_default();
        let has_unlisted_compilers = extension != "py" && rates.get(family).is_none();
        for rate in [rate]
            .into_iter()
            .chain(has_unlisted_compilers.then_some(Limit(1.0)))
        {
            known.extend((!known.contains(&rate)).then_some(rate));
        }
    }
    Ok(factors)
}

/// `1s`, `500ms`, or a whole number of milliseconds.
pub fn time_of(node: &Node) -> Result<Option<Limit>> {
    let units = [
        ("ms", 1e3),
        ("us", 1e6),
        ("m", 1e3),
        ("u", 1e6),
        ("s", 1.0),
        ("", 1e3),
    ];
    limit_of(node, "time", &units)
}

/// `256m`, `1g`, or a whole number of MiB.
pub fn memory_of(node: &Node) -> Result<Option<Limit>> {
    let (kib, gib) = (1024.0, 1.0 / 1024.0);
    let units = [
        ("kb", kib),
        ("k", kib),
        ("mb", 1.0),
        ("m", 1.0),
        ("gb", gib),
        ("g", gib),
        ("", 1.0),
    ];
    limit_of(node, "memory", &units)
}

/// `units` has each suffix, with how many of it make one second or one MiB.
fn limit_of(node: &Node, key: &str, units: &[(&str, f64)]) -> Result<Option<Limit>> {
    let Some(value) = node.get(key) else {
        return Ok(None);
    };
    let text = value.text()?.to_ascii_lowercase();
    let number = units.iter().find_map(|(suffix, count)| {
        Some(text.strip_suffix(suffix)?.trim().parse::<f64>().ok()? / count)
    });
    let number = number.ok_or_else(|| value.error(format!("{text:?} is no amount of {key}")))?;
    Limit::try_from(number)
        .map(Some)
        .map_err(|cause| value.error(cause))
}
