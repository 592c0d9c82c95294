//! How a row is written, which the answer follows and which may show the boxes.

use super::cells::{self, fields, lone_cell, Shape};

/// What parts the cells of a row or a grid: nothing, a comma, a semicolon, or else a space.
pub fn separator(text: &str, shape: Shape) -> &'static str {
    let text = cells::simplify(text);
    let body = cells::array_body(&text);
    if fields(body).iter().any(|it| lone_cell(it, shape).is_none()) {
        return "";
    }
    [",", ";"]
        .into_iter()
        .find(|it| body.contains(it))
        .unwrap_or(" ")
}

/// The cells in each box, if bars or wider gaps part a row evenly.
pub fn box_width(text: &str, shape: Shape) -> Option<usize> {
    let touch = separator(text, shape).is_empty();
    // Where every cell has a thin bar, the boxes have a thick one.
    let text = cells::simplify(&text.replace(['║', '┃'], "||"));
    let count = |part: &str| match touch {
        true => fields(part).concat().len(),
        false => fields(part).len(),
    };
    ["||", "|", "!", "  ", " "].into_iter().find_map(|divider| {
        let counts = text.split(divider).map(count).filter(|&count| count > 0);
        let width = counts.clone().next()?;
        let is_even = counts.clone().all(|it| it == width) && counts.sum::<usize>() == shape.side;
        (is_even && 1 < width && width < shape.side).then_some(width)
    })
}

/// Whether the bars between cells stand in so many ways that they are a jigsaw's borders, and no slip.
pub fn is_jigsaw(rows: &[String], side: usize) -> bool {
    let widths = |text: &String| {
        let bar = ['║', '┃', '│', '|']
            .into_iter()
            .find(|&bar| text.contains(bar))?;
        let widths = text
            .split(bar)
            .map(|part| fields(&cells::simplify(part)).len());
        let widths = Vec::from_iter(widths.filter(|&width| width > 0));
        (widths.iter().sum::<usize>() == side).then_some(widths)
    };
    let mut ways = Vec::from_iter(rows.iter().filter_map(widths));
    ways.sort_unstable();
    ways.dedup();
    ways.len() > 2
}
