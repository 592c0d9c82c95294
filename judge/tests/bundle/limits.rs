//! Code that is deeper or longer than people write.

use crate::fixture::Fixture;

fn nested(depth: usize) -> String {
    format!("{}1{}", "(".repeat(depth), ")".repeat(depth))
}

#[test]
fn deep_code_is_bundled_or_refused_with_its_line() {
    let (deep, long) = (nested(5_000), "1 + ".repeat(20_000));
    let library = format!("pub fn f() -> u32 {{ let _ = {deep}; let sum = {long} 1; sum }}");
    let fixture = Fixture::new(&library, "fn main() { shared::f(); }");
    fixture.bundle(&["--no-proof", "--for", "kattis"]).exits(0);
    fixture.write(
        "shared/src/lib.rs",
        format!("\npub fn f() -> u32 {{ {} }}", nested(10_000)),
    );
    fixture
        .is_refused()
        .says("lib.rs:2: this is too deeply nested");
}
