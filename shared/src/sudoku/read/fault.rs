//! Saying why a line is no row or grid.

use super::cells::{self, cell, lone_cell, Shape, FOREIGN, MISSING};
use super::damage::{spreadsheet_damage, COMMON_SIDES, LONGEST_NUMBER};
use crate::input::quote;

/// Says why `text` is not a row, or a whole grid if it is long or `whole` is set.
pub fn fault(text: &str, shape: Shape, whole: bool) -> String {
    let side = shape.side;
    if let Some(damage) = spreadsheet_damage(text) {
        let damage = quote(damage);
        return format!(
            "a spreadsheet has turned a puzzle into {damage}; save that column as text"
        );
    }
    let simple = cells::simplify(text);
    let fields = cells::fields(cells::array_body(&simple));
    let delimiters = cells::delimiters(simple.trim().trim_matches('|'));
    let named = pencil_marks(&fields, side).or_else(|| another_size(&fields, delimiters, side));
    let is_long = shape.on_one_line && fields.concat().len() > side * side / 2;
    let whole = whole || named.is_none() && is_long;
    let expected = if whole { side * side } else { side };
    let found = named.unwrap_or_else(|| found(fields, delimiters, shape, expected));
    let text = quote(text.trim());
    format!("expected {expected} cells, found {found} in {text}")
}

/// Names them, if each cell of a row lists digits in order, and some list several.
fn pencil_marks(fields: &[&str], side: usize) -> Option<String> {
    let counts_up = |field: &&str| field.as_bytes().windows(2).all(|pair| pair[0] < pair[1]);
    let are_lists = fields.len() == side
        && fields
            .concat()
            .bytes()
            .all(|byte| matches!(byte, b'1'..=b'9'))
        && fields.iter().all(counts_up)
        && fields.iter().filter(|field| field.len() > 1).count() > 1;
    are_lists.then(|| "lists of candidates (pencil marks)".into())
}

/// Names the size, if the line is a row or a grid of another one.
fn another_size(fields: &[&str], delimiters: usize, side: usize) -> Option<String> {
    let is_spaced = fields.iter().all(|field| field.len() <= 2);
    let are_groups = fields.iter().all(|field| field.len() == fields[0].len());
    let count = match (is_spaced, are_groups) {
        (true, _) if delimiters > fields.len() => delimiters + 1,
        (true, _) => fields.len(),
        (false, true) => fields.concat().len(),
        (false, false) => return None,
    };
    let mut others = COMMON_SIDES.into_iter().filter(|&other| other != side);
    let other = others.find(|&other| count == other || count == other * other)?;
    let part = if count == other { "a row" } else { "all" };
    Some(format!(
        "{count} (as many as {part} of a {other}x{other} grid)"
    ))
}

/// The first thing that is no cell, or else the number of cells.
fn found(mut fields: Vec<&str>, delimiters: usize, shape: Shape, expected: usize) -> String {
    let is_long = |field: &str| field.len() > LONGEST_NUMBER;
    // Of a line with several fields, speak of the one that was meant as the puzzle.
    if let Some(&puzzle) = fields.iter().find(|f| is_long(f) && f.len() != expected) {
        fields = vec![puzzle];
    }
    let spaced = fields.len().max(delimiters) > expected / 2 && !fields.iter().any(|f| is_long(f));
    // Had the missing values been the only blanks, a line of the right length would have passed.
    let is_complete = fields.len().max(delimiters + 1) == expected;
    let is_bad =
        |field| lone_cell(field, shape).map_or(true, |cell| cell == MISSING && is_complete);
    let bad = fields.iter().find_map(|&field| match spaced {
        true => is_bad(field).then_some(field),
        false => field.matches(|c| cell(c as u8, shape).is_none()).next(),
    });
    match bad {
        Some(bad) if bad.contains(FOREIGN) => "a stray character".into(),
        Some(bad) => quote(bad),
        None if spaced && delimiters > fields.len() => (delimiters + 1).to_string(),
        None if spaced && fields.len() != expected => fields.len().to_string(),
        None if fields.concat().len() == expected => "uneven groups".into(),
        None => fields.concat().len().to_string(),
    }
}
