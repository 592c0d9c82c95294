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

/// A logarithmic axis over whole powers of ten.
pub struct LogAxis {
    powers: [i32; 2],
    pixels: [f64; 2],
}

impl LogAxis {
    /// The shortest axis that holds all of `values`, from the first pixel to the second.
    pub fn over(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let logs: Vec<f64> = values
            .into_iter()
            .filter(|&value| value > 0.0)
            .map(f64::log10)
            .collect();
        let low = logs.iter().copied().reduce(f64::min).unwrap_or(0.0).floor() as i32;
        let high = logs.iter().copied().reduce(f64::max).unwrap_or(0.0).ceil() as i32;
        Self {
            powers: [low, high.max(low + 1)],
            pixels,
        }
    }

    /// A value off the axis, 0 for one, sits at its end.
    pub fn pixel(&self, value: f64) -> f64 {
        let [low, high] = self.powers.map(f64::from);
        let share = (value.log10().clamp(low, high) - low) / (high - low);
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// The pixel and the label of each power of ten.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.powers[0]..=self.powers[1]).map(|power| {
            let value = 10f64.powi(power);
            let label = match power {
                ..0 => format!("{value:.*}", -power as usize),
                0..4 => format!("{value}"),
                _ => format!("1e{power}"),
            };
            (self.pixel(value), label)
        })
    }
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
