//! Our own code for three crates. proconio and itertools would take several times the room, and
//! proconio-derive runs inside the compiler.

use super::package::{Package, Treatment};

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
