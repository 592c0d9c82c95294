//! The parts that the plots are drawn from.

use crate::terminal::printable;

/// `text` as it can stand in an element or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let text = printable::line(text).replace('&', "&amp;");
    text.replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// The CSS class that gives an entry its colour.
pub fn colour_class(entry: usize) -> String {
    format!("c{}", entry % 8)
}

/// Shapes tell the entries apart where colours do not. Seven shapes and eight colours give
/// 56 distinct marks.
fn shape(entry: usize) -> &'static str {
    const SHAPES: [&str; 7] = [
        "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
        "M-4-4h8v8h-8z",
        "M0-5l5 9h-10z",
        "M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
        "M0 5l5-9h-10z",
        "M-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
        "M5 0l-9 5v-10z",
    ];
    SHAPES[entry % SHAPES.len()]
}

pub struct Canvas {
    markup: String,
}

impl Canvas {
    /// `label` is for readers who cannot see it.
    pub fn new(width: f64, height: f64, label: &str) -> Self {
        let label = escape(label);
        let markup =
            format!(r#"<svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}">"#);
        Self { markup }
    }

    pub fn line(&mut self, class: &str, points: &[(f64, f64)]) {
        let points: Vec<String> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        self.markup += &format!(
            r#"<polyline class="{class}" points="{}"/>"#,
            points.join(" ")
        );
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, (x, y): (f64, f64), anchor: &str, text: &str) {
        let text = escape(text);
        self.markup +=
            &format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#);
    }

    /// An entry's mark, hollow for a failure, with a tooltip.
    pub fn mark(&mut self, entry: usize, (x, y): (f64, f64), passed: bool, tooltip: &str) {
        self.markup += &format!(
            r#"<path class="mark {}{}" transform="translate({x:.1} {y:.1})" d="{}"><title>{}</title></path>"#,
            colour_class(entry),
            if passed { "" } else { " failed" },
            shape(entry),
            escape(tooltip),
        );
    }

    pub fn finish(self) -> String {
        self.markup + "</svg>"
    }
}
