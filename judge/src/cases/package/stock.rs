//! testlib's stock checkers that a built-in comparison stands for, so that they need no build.

use crate::settings::{Mode, Settings, Tolerance};

/// Sets the comparison that the checker called `name` makes, if the judge has it.
pub fn compare_as(name: &str, settings: &mut Settings) -> bool {
    let (mode, tolerance) = match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => (Mode::Tokens, None),
        "yesno" | "nyesno" => {
            settings.ignore_case = Some(true);
            (Mode::Tokens, None)
        }
        "rcmp4" => (Mode::Floats, Some(1e-4)),
        "rcmp6" | "dcmp" => (Mode::Floats, Some(1e-6)),
        "rcmp9" => (Mode::Floats, Some(1e-9)),
        "acmp" | "rcmp" | "rncmp" => {
            // These allow no relative error, which only Kattis's flags can say.
            let error = if name == "rncmp" { "1.5e-5" } else { "1.5e-6" };
            settings.checker_args =
                Some(["float_absolute_tolerance", error].map(String::from).into());
            (Mode::Kattis, None)
        }
        _ => return false,
    };
    (settings.compare, settings.tolerance) = (Some(mode), tolerance.map(Tolerance));
    true
}
