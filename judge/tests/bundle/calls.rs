//! The compiler says what is called, and only that stays.

use crate::fixture::Fixture;

#[test]
fn a_namesake_costs_nothing() {
    let library = r#"pub struct Bag(pub Vec<u8>);
        impl Bag {
            pub fn count(&self) -> usize { dear_count() }
            pub fn len(&self) -> usize { dear_len() }
            pub fn first(&self) -> u8 { *self.0.first().unwrap() + self.0.iter().count() as u8 }
            pub const MAX: u8 = DEAR_MAX;
        }
        const DEAR_MAX: u8 = 0;
        fn dear_count() -> usize { 0 }
        fn dear_len() -> usize { 0 }
        pub fn total() -> &'static str { "dear" }
        pub trait Last { fn last(&self) -> &'static str { "dear" } }
        impl Last for Bag {}"#;
    let solution = r#"use shared::*;
        macro_rules! size { ($of:expr) => { $of.len() } }
        fn main() {
            let bag = Bag(vec![4, 5]);
            let total = bag.0.iter().count() + size!(bag.0);
            println!("{total} {} {} {:?}", Bag::first(&bag), u8::MAX, bag.0.last());
        }"#;
    let fixture = Fixture::new(library, solution);
    fixture.prints("4 6 255 Some(5)").lacks(&["dear", "DEAR"]);
    fixture.write(
        "problems/p/src/main.rs",
        solution.replace("size!(bag.0)", "size!(bag)"),
    );
    let bundle = fixture.prints("2 6 255 Some(5)");
    bundle.has(&["dear_len"]).lacks(&["dear_count"]);
}

#[test]
fn a_trait_object_brings_only_the_constructor_and_the_question() {
    let library = r#"trait Method { fn first(&self) -> &'static str; fn count(&self) -> &'static str; }
        struct Links; struct Bits;
        impl Method for Links { fn first(&self) -> &'static str { "links first" } fn count(&self) -> &'static str { "links count" } }
        impl Method for Bits { fn first(&self) -> &'static str { "bits first" } fn count(&self) -> &'static str { "bits count" } }
        pub struct Solver(Box<dyn Method>);
        impl Solver {
            pub fn links() -> Self { Self(Box::new(Links)) }
            pub fn bits() -> Self { Self(Box::new(Bits)) }
            pub fn first(&self) -> &'static str { self.0.first() }
            pub fn count(&self) -> &'static str { self.0.count() }
        }"#;
    let solution =
        r#"fn main() { println!("{} {}", shared::Solver::links().first(), (0..2).count()); }"#;
    Fixture::new(library, solution)
        .prints("links first 2")
        .lacks(&["links count", "bits"]);
}

/// The probe's flags are the site's, and the fixture compiles with debug assertions, as another
/// machine might with another target.
#[test]
fn what_this_machine_leaves_out_keeps_what_it_would_call() {
    let library = r#"pub struct Fast; pub struct Plain; pub struct Log;
        impl Fast { pub fn new() -> Self { Fast } pub fn name(&self) -> &'static str { "fast" } }
        impl Plain { pub fn new() -> Self { Plain } pub fn name(&self) -> &'static str { "plain" } }
        impl Log { pub fn line(&self) -> u8 { 1 } pub fn note(&self) -> u8 { 2 } pub fn idle(&self) {} }
        #[cfg(debug_assertions)] pub type Kernel = Plain;
        #[cfg(not(debug_assertions))] pub type Kernel = Fast;
        #[macro_export] macro_rules! debug { ($e:expr) => { #[cfg(debug_assertions)] print!("{} ", $e); } }"#;
    let solution = r#"fn main() {
            let log = shared::Log;
            #[cfg(debug_assertions)]
            print!("{} ", log.line());
            shared::debug!(log.note());
            println!("{}", shared::Kernel::new().name());
        }"#;
    let fixture = Fixture::new(library, solution);
    fixture.prints("1 2 plain").lacks(&["idle"]);
    fixture.prints_with(&["--minify"], "", "1 2 plain");
}

#[test]
fn a_variant_that_nothing_constructs_brings_no_function() {
    let library = r#"#[derive(Clone)] enum Threads { One, Many(u64) }
        #[derive(Clone)] pub struct Team(Threads);
        impl Team {
            pub fn new() -> Self { Self(Threads::One) }
            pub fn hire(&mut self) { self.0 = Threads::Many(7) }
            pub fn is_alone(&self) -> bool { !matches!(self.0, Threads::Many(_)) }
            pub fn run(&self) -> String {
                // Only the arm that never runs says that this is no `i32`.
                let mut work = 1 << 30;
                match (&self.0, 0) {
                    (Threads::Many(threads), _) => work = share(*threads),
                    (Threads::One, _) => work *= 4,
                }
                work.to_string()
            }
        }
        fn share(threads: u64) -> u64 { scheduler() + threads }
        fn scheduler() -> u64 { 100 }"#;
    let solution = r#"#[allow(unused_mut)] fn main() {
        let mut team = shared::Team::new(); /* hire */
        println!("{} {}", team.clone().run(), team.is_alone());
    }"#;
    let fixture = Fixture::new(library, solution);
    fixture.prints("4294967296 true").lacks(&["scheduler"]);
    let hiring = solution.replace("/* hire */", "team.hire();");
    fixture.write("problems/p/src/main.rs", hiring);
    fixture.prints("107 false");
}

#[test]
fn a_variant_may_come_from_a_default_a_number_or_another_machine() {
    let library = r#"#[derive(Default)] enum Mode { #[default] Plain, Other(u8) }
        enum Side { Left = (1 - 1), Right }
        enum Build { Checked(u8), Release }
        fn build() -> Build {
            #[cfg(debug_assertions)] return Build::Checked(0);
            Build::Release
        }
        fn a() -> u8 { 1 } fn b() -> u8 { 2 } fn c() -> u8 { 3 }
        pub fn all() -> [u8; 3] {
            let side: Side = unsafe { std::mem::transmute(1u8) };
            [
                match Mode::default() { Mode::Plain => a(), Mode::Other(n) => n },
                match side { Side::Left => 0, Side::Right => b() },
                if let Build::Checked(_) = build() { c() } else { 0 },
            ]
        }"#;
    Fixture::new(library, r#"fn main() { println!("{:?}", shared::all()); }"#).prints("[1, 2, 3]");
}

#[test]
fn a_variant_may_come_from_zero_bytes() {
    let library = "enum Slot { Empty, Full(u32) }
        fn miss() -> u32 { 7 }
        pub fn get(i: usize) -> u32 {
            let mut table: [Slot; 2] = unsafe { std::mem::zeroed() };
            table[1] = Slot::Full(3);
            match table[i] { Slot::Empty => miss(), Slot::Full(n) => n }
        }";
    Fixture::new(library, r#"fn main() { println!("{}", shared::get(0)); }"#).prints("7");
}

#[test]
fn a_type_that_only_a_dead_arm_names_still_works_where_it_is_inferred() {
    let library = "pub struct Mint(pub u64);
        impl From<u64> for Mint { fn from(n: u64) -> Self { Mint(n % 7) } }
        impl Mint { pub fn value(&self) -> u64 { self.0 } }
        #[derive(Default)] pub struct Count(u8);
        impl Count { pub fn next(&self) -> u8 { self.0 + 1 } }
        pub fn count() -> Count { Count(5) }
        pub trait Sized2 { fn size(&self) -> u8; }
        impl Sized2 for u8 { fn size(&self) -> u8 { *self } }";
    let solution = r#"#[allow(dead_code)] enum Query { Reset, Add(u8) }
        fn main() {
            let (mut mints, mut counts, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
            match Query::Add(9) {
                Query::Reset => {
                    (mints, counts) = (vec![shared::Mint(0)], vec![shared::count()]);
                    boxes = Vec::<Box<dyn shared::Sized2>>::new();
                }
                Query::Add(n) => {
                    mints.push(u64::from(n).into());
                    counts.push(Default::default());
                    boxes.push(Box::new(n));
                }
            }
            println!("{} {} {}", mints[0].value(), counts[0].next(), boxes[0].size());
        }"#;
    Fixture::new(library, solution).prints("2 1 9");
}

#[test]
fn a_macro_finds_its_constant_through_the_glob_of_each_function() {
    let library = "pub mod x { pub const LIMIT: u32 = 1; } pub mod y { pub const LIMIT: u32 = 2; }
        macro_rules! at_limit { ($n:expr) => { match $n { LIMIT => true, _ => false } } }
        pub fn a(n: u32) -> bool { use x::*; at_limit!(n) }
        pub fn b(n: u32) -> bool { use y::*; at_limit!(n) }";
    let solution = r#"fn main() { println!("{} {}", shared::a(5), shared::b(5)); }"#;
    Fixture::new(library, solution).prints("false false");
}

#[test]
fn a_traits_method_stays_where_another_build_would_fall_back_on_it() {
    let library = "pub trait Check { fn check(&self) -> u32 { 1 } }
        pub struct T; impl Check for T {}
        impl T { #[cfg(not(debug_assertions))] pub fn check(&self) -> u32 { 2 } }";
    let solution = r#"use shared::*; fn main() { println!("{}", T.check()); }"#;
    // The bundler asks an optimising compiler, and this runs a debug build.
    Fixture::new(library, solution).prints("1");
}

#[test]
fn a_bundle_that_is_too_large_names_the_dearest_call_and_its_advice() {
    let library = format!(
        r#"pub struct Solver;
        impl Solver {{
            pub fn new() -> Self {{ Self }}
            /// Counts.
            ///
            /// For a smaller bundle, call `first`
            /// instead.
            ///
            /// # Panics
            #[inline]
            pub fn count(&self) -> usize {{ TABLE.len() }}
        }}
        const TABLE: &str = "{}";"#,
        "x".repeat(60_000)
    );
    let solution = "fn main() {\n    let solver = shared::Solver::new();\n    solver.count();\n}";
    let ran = Fixture::new(&library, solution).is_refused();
    let dearest = ran.stderr.lines().find(|line| line.contains("come with"));
    assert!(
        dearest
            .unwrap()
            .ends_with("come with `Solver::count`, called at problems/p/src/main.rs:3"),
        "{ran:?}"
    );
    ran.says("For a smaller bundle, call `first` instead.\n");
}

#[test]
fn the_calls_in_a_large_library_are_all_found_though_several_compilers_share_it() {
    let padding = "x".repeat(4_000);
    let step = |n: usize| {
        format!(
            "fn step{n}(&self) -> usize {{ let _ = {padding:?}; self.step{}() + 1 }}",
            n + 1
        )
    };
    let library = format!(
        "pub struct S; impl S {{ pub {} fn step9(&self) -> usize {{ [0].len() }} pub fn len(&self) {{}} }}",
        String::from_iter((0..9).map(step))
    );
    Fixture::new(
        &library,
        r#"fn main() { println!("{}", shared::S.step0()); }"#,
    )
    .prints("10")
    .lacks(&["fn len"]);
}

#[test]
fn a_librarys_plain_comments_stay_and_its_documentation_goes() {
    let library = "//! For rustdoc.\n\n// How it works.\n\n// About the spare.\npub fn spare() {}\n\n\
        /// For rustdoc.\n// About one.\npub fn one() -> u8 {\n    // Why.\n    1\n}\n";
    Fixture::new(library, r#"fn main() { println!("{}", shared::one()); }"#)
        .prints("1")
        .has(&["// How it works.", "// About one.", "// Why."])
        .lacks(&["rustdoc", "spare"]);
}

#[test]
fn what_a_macro_writes_in_an_impl_stays_or_goes_with_the_traits_declaration() {
    let library = r#"pub trait Named { fn idle(&self) -> u8; }
        macro_rules! named { ($name:ident) => { impl Named for u8 { fn $name(&self) -> u8 { 0 } } } }
        named!(idle);
        pub trait Sent { fn sent(&self); fn asked(&self); }
        macro_rules! send { (Self::$name:ident) => { fn $name(&self) {} } }
        impl Sent for u8 { send!(Self::sent); fn asked(&self) {} }
        pub trait Cast { fn narrow(&self) -> u8; }
        macro_rules! cast { () => { fn narrow(&self) -> u8 { dear() } } }
        macro_rules! casts { ($t:ty) => { impl Cast for $t { cast!(); } } }
        casts!(u8);
        impl Cast for u16 { cast! {} }
        pub trait Make { fn make(from: u16) -> u8; }
        macro_rules! make { ($t:ty, $how:ident) => { impl Make for $t { fn make(from: u16) -> u8 { from.$how() } } } }
        make!(u8, narrow);
        fn dear() -> u8 { 7 }
        pub fn one<T: Named + Cast + Make + Sent>(it: T) -> u8 { it.asked(); 1 }"#;
    let fixture = Fixture::new(
        library,
        r#"fn main() { println!("{}", shared::one(0u8)); }"#,
    );
    fixture.prints("1").lacks(&["dear"]);
    let calling = r#"use shared::Make; fn main() { println!("{}", 2 * u8::make(1)); }"#;
    fixture.write("problems/p/src/main.rs", calling);
    fixture.prints("14");
}
