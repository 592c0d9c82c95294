//! Sets `cfg(avx512)` where the compiler has those intrinsics. Without this script, as in a bundle
//! or a workspace from `judge init`, the library keeps to AVX2.

use std::{env, process::Command};

/// AVX-512 came with Rust 1.89.
const FIRST_MINOR_VERSION: u32 = 89;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let is_x86 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|name| name == "x86_64");
    if is_x86 && minor_version() >= Some(FIRST_MINOR_VERSION) {
        println!("cargo:rustc-cfg=avx512");
    }
}

fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("-V").output();
    let text = String::from_utf8(output.ok()?.stdout).ok()?;
    // A nightly may be older than the features of the version that it names.
    let is_early = u32::from(text.contains("nightly"));
    Some(text.split('.').nth(1)?.parse::<u32>().ok()? - is_early)
}
