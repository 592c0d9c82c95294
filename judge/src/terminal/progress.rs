//! Signs of life on standard error. They show only on a terminal, and vanish when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub fn spinner(activity: &'static str) -> ProgressBar {
    start(
        ProgressBar::new_spinner(),
        "{spinner} {msg} ({elapsed})",
        activity,
    )
}

pub fn bar(activity: &'static str, steps: usize) -> ProgressBar {
    start(
        ProgressBar::new(steps as u64),
        "{spinner} {msg} {pos}/{len} ({elapsed})",
        activity,
    )
}

fn start(bar: ProgressBar, template: &str, activity: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar
        .with_style(style)
        .with_message(activity)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
