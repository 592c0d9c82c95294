//! Our own code for three crates. proconio and itertools would take several times the room, and
//! proconio-derive runs inside the compiler.

use super::package::{Package, Treatment};
use super::tokens::{Token, is_among, text_at};
use std::ops::Range;

/// The root file of a stand-in, with its modules in place.
macro_rules! stand_in {
    (@file $folder:ident $file:ident) => {
        include_str!(concat!("../../assets/bundle/", stringify!($folder), "/", stringify!($file), ".rs"))
    };
    ($folder:ident: $($module:ident)*) => {
        stand_in!(@file $folder mod)$(.replace(
            concat!("mod ", stringify!($module), ";"),
            concat!("mod ", stringify!($module), " {\n", stand_in!(@file $folder $module), "}"),
        ))*
    };
}

/// The text that replaces `package`, if any does.
pub fn source(package: &Package) -> Option<String> {
    (package.treatment == Treatment::StandIn).then(|| match package.name.as_str() {
        "itertools" => stand_in!(itertools: adaptors combine counting free groups products results selections tuples),
        "proconio" => stand_in!(proconio: marker source),
        _ => stand_in!(@file proconio derive).to_owned(),
    })
}

/// Whether `package` is replaced by a stand-in that can give way to the real crate.
pub fn may_lack(package: &Package) -> bool {
    package.treatment == Treatment::StandIn && package.name != "proconio-derive"
}

/// Whether the macro `name` of `package` takes the place of an attribute.
pub fn is_attribute(package: &Package, name: &str) -> bool {
    package.treatment == Treatment::StandIn && matches!(name, "fastout" | "derive_readable")
}

/// Whether the `#[fastout]` of `package` redirects only the calls that it finds in the function's
/// syntax. Later versions shadow the macros.
pub fn rewrites_prints(package: &Package) -> bool {
    is_among(
        &package.environment["CARGO_PKG_VERSION"],
        "0.1.6 0.1.8 0.1.9",
    )
}

/// The places and names of those calls in `body`. It looks into no arm, macro or inner item.
pub fn rewritten_prints(body: &[Token]) -> Vec<(Range<usize>, &str)> {
    let (mut prints, mut skips_block) = (Vec::new(), false);
    for (at, token) in body.iter().enumerate() {
        let back = |steps: usize| text_at(body, at.wrapping_sub(steps));
        let is_call = text_at(body, at + 1) == "!" && text_at(body, at + 2) != "{";
        let is_macro = back(1) == "!"
            && at > 1
            && body[at - 2].is_word()
            && !is_among(back(2), "if in match return while");
        if is_call && is_among(&token.text, "print println") {
            let path = ["::", "std", "::"]
                .iter()
                .zip(1..)
                .take_while(|&(word, steps)| back(steps) == *word);
            prints.push((
                body[at - path.count()].range.start..token.range.end,
                &*token.text,
            ));
        } else if is_among(&token.text, "impl macro_rules match mod trait")
            || (token.is("fn") && text_at(body, at + 1) != "(")
        {
            skips_block = true;
        } else if token.is("{") && skips_block {
            skips_block = false;
        } else if !is_macro {
            prints.extend(rewritten_prints(&token.inner));
        }
    }
    prints
}

/// The statements that open a `#[fastout]` function. `path` is how it spells the attribute, so
/// that its import stays in use.
///
/// The macros cannot come out of `fastout!` itself: an expansion may not shadow the prelude.
pub fn fastout_statements(path: &str, rewrites_prints: bool) -> [String; 3] {
    let prefix = if rewrites_prints { "fast_" } else { "" };
    let redirect = |name: &str| {
        format!(
            "#[allow(unused_macros)] macro_rules! {prefix}{name} {{ ($($t:tt)*) => {{ {path}!({name} __out $($t)*) }} }}"
        )
    };
    [
        format!("#[allow(unused_mut)] let mut __out = {path}!();"),
        redirect("print"),
        redirect("println"),
    ]
}
