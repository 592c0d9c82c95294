//! What a program's functions call and in which order, read from its unoptimised LLVM IR.
//!
//! There generic code has its real types and macros are expanded, so two editions' traces show
//! the changes that the migration lints cannot.

use std::collections::{HashMap, HashSet};

/// For rustc. With these, the IR has every function, full names, lines and no unwinding.
pub const FLAGS: &str = "--emit=llvm-ir --crate-type=lib -Copt-level=0 -Cdebug-assertions=off \
    -Cpanic=abort -Clink-dead-code -Cno-prepopulate-passes -Csymbol-mangling-version=v0 \
    -Cdebuginfo=line-tables-only";

const DROP_GLUE: &str = "core::ptr::drop_";
const DESTRUCTOR: &str = " as core::ops::drop::Drop>::drop";
const STANDARD: [&str; 4] = ["alloc::", "core::", "hashbrown::", "std::"];
/// The standard types that hold a borrow or a lock.
const GUARDS: [&str; 3] = [
    "core::cell::",
    "std::sync::poison::",
    "std::sync::reentrant_lock::",
];
/// The editions format a panic's message in different ways.
const COMPLAINING: [&str; 4] = ["core::fmt::", "::panicking::", "::rt::", "core::hint::"];
/// The step that ends a borrow or a lock. It does not matter which.
const RELEASE: &str = "release";

/// The first place at which two programs do different things.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference<'a> {
    /// Whether nothing is known of the place but that a value is dropped there.
    is_vague: bool,
    pub file: &'a str,
    pub line: usize,
    /// Whether they differ only in the order of their steps.
    pub is_of_order: bool,
}

#[derive(Default)]
pub struct Trace<'a> {
    /// The blocks of each function, by their labels.
    functions: HashMap<&'a str, HashMap<&'a str, Block<'a>>>,
    /// By function and name, the least position at which a temporary is used, which is all that
    /// tells it from another. Its number depends on the edition.
    temporaries: HashMap<(&'a str, &'a str), &'a str>,
    /// The drop glue that does more than free memory, and whether that is only a release.
    telling: HashMap<&'a str, bool>,
}

#[derive(Default)]
struct Block<'a> {
    calls: Vec<Call<'a>>,
    successors: Vec<&'a str>,
}

struct Call<'a> {
    callee: &'a str,
    /// The first argument.
    subject: &'a str,
    place: Option<(&'a str, usize)>,
    /// Its line and column, which tell it from other calls of the same function.
    position: &'a str,
}

/// A callee, and the variable that is dropped or else the call's position.
type Step<'a> = (&'a str, &'a str);

impl<'a> Trace<'a> {
    /// `crates` are the IR of each. A borrow or a lock counts if `has_releases`, and an `Rc` or an
    /// `Arc` if `has_owners`.
    pub fn new(crates: &'a [String], has_releases: bool, has_owners: bool) -> Self {
        let mut trace = Self::default();
        let boxed = Vec::from_iter(crates.iter().flat_map(|ir| trace.read(ir)));
        let mut callers = HashMap::<&str, Vec<&str>>::new();
        for (&caller, blocks) in &trace.functions {
            for call in blocks.values().flat_map(|block| &block.calls) {
                callers.entry(call.callee).or_default().push(caller);
            }
        }
        // A trait object may be any value that is put in one, though hardly an error.
        let is_object = |name: &&&str| name.contains("dyn ") && !name.contains("dyn core::error::");
        let objects = Vec::from_iter(callers.keys().filter(is_object).copied());
        for glue in boxed {
            callers.entry(glue).or_default().extend(&objects);
        }
        let destructors = callers.keys().filter(|name| name.ends_with(DESTRUCTOR));
        let mut pending = Vec::new();
        for &name in destructors {
            let is_in = |path: &str| name.trim_start_matches('<').starts_with(path);
            let is_owner = has_owners && (is_in("alloc::rc::") || is_in("alloc::sync::"));
            if is_owner || is_in("std::io::buffered::") || !STANDARD.into_iter().any(is_in) {
                pending.push((name, false));
            } else if has_releases && GUARDS.into_iter().any(is_in) {
                // The others are followed first.
                pending.insert(0, (name, true));
            }
        }
        while let Some((name, is_release)) = pending.pop() {
            if !trace.telling.contains_key(name) {
                trace.telling.insert(name, is_release);
                pending.extend(
                    callers
                        .get(name)
                        .into_iter()
                        .flatten()
                        .map(|&it| (it, is_release)),
                );
            }
        }
        trace
    }

    /// Adds one crate's functions, and returns the drop glue in its tables of methods.
    fn read(&mut self, ir: &'a str) -> Vec<&'a str> {
        let notes: HashMap<&str, &str> = (ir.lines().filter(|line| line.starts_with('!')))
            .filter_map(|line| line.split_once(" = "))
            .collect();
        let place = |instruction: &'a str| {
            let location = notes.get(after(instruction, "!dbg ")?)?;
            let scope = notes.get(after(location, "scope: ")?)?;
            let file = notes.get(after(scope, "file: ")?)?.split('"').nth(1)?;
            Some((file, after(location, "line: ")?.parse().ok()?))
        };
        let position = |instruction: &'a str| {
            Some(
                notes
                    .get(after(instruction, "!dbg ")?)?
                    .split_once("scope: ")?
                    .0,
            )
        };
        let tables = ir.lines().filter(|line| line.starts_with("@vtable"));
        let in_tables = HashSet::<&str>::from_iter(tables.filter_map(|it| after(it, "ptr @")));
        // A comment above each definition and call has the function's name.
        let (mut name, mut function, mut label, mut boxed) = ("", "", "", Vec::new());
        for line in ir.lines() {
            if let Some(comment) = line.strip_prefix("; ") {
                if !comment.starts_with("Function Attrs") {
                    name = comment.strip_prefix("call ").unwrap_or(comment);
                }
                continue;
            }
            if line.starts_with("define ") {
                (function, label) = (name, "start");
                self.functions.insert(function, HashMap::new());
                let is_boxed = after(line, "@").is_some_and(|symbol| in_tables.contains(symbol));
                boxed.extend(Some(name).filter(|_| is_boxed && name.starts_with(DROP_GLUE)));
            } else if let (true, Some(blocks)) =
                (line.starts_with(' '), self.functions.get_mut(function))
            {
                let block = blocks.entry(label).or_default();
                let successors = line.split("label %").skip(1);
                (block.successors).extend(successors.filter_map(|it| after(it, "")));
                let is_use = line.contains("%_") && !name.starts_with(DROP_GLUE);
                if let Some(position) = Some(line).filter(|_| is_use).and_then(position) {
                    for value in line.split('%').skip(1).filter_map(|it| after(it, "")) {
                        let least = self
                            .temporaries
                            .entry((function, value))
                            .or_insert(position);
                        *least = position.min(least);
                    }
                }
                if line.contains(" call ") && !line.contains("@llvm.") {
                    block.calls.push(Call {
                        callee: name,
                        subject: after(line, "%").unwrap_or_default(),
                        place: place(line),
                        position: position(line).unwrap_or_default(),
                    });
                }
            } else if let Some((opened, _)) = line.split_once(':') {
                label = opened;
            }
            name = "";
        }
        boxed
    }

    /// What `call` does in `function`, unless nobody could tell.
    fn step(&self, function: &'a str, call: &Call<'a>) -> Option<Step<'a>> {
        if !call.callee.starts_with(DROP_GLUE) {
            let path = call.callee.split("::<").next().unwrap_or_default();
            let complains =
                COMPLAINING.iter().any(|it| path.contains(it)) && !path.contains(" as ");
            return (!complains).then_some((call.callee, call.position));
        }
        if *self.telling.get(call.callee)? {
            return Some((RELEASE, "_"));
        }
        let variable = (call.subject).trim_end_matches(|it: char| it.is_ascii_digit());
        let temporary = self.temporaries.get(&(function, call.subject));
        let subject = temporary.filter(|_| variable == "_").unwrap_or(&variable);
        Some((call.callee, subject))
    }

    /// The pairs of steps that follow one another in `function`, each with the place of the first.
    /// They do not depend on how the blocks are laid out.
    fn pairs(&self, function: &'a str) -> HashMap<[Step<'a>; 2], Option<(&'a str, usize)>> {
        let (mut pairs, mut seen) = (HashMap::new(), HashSet::new());
        let mut pending = vec![("start", ("", ""), None)];
        while let Some((label, mut last, mut place)) = pending.pop() {
            let block = self.functions[function].get(label);
            let Some(block) = block.filter(|_| seen.insert((label, last))) else {
                continue;
            };
            for call in &block.calls {
                if let Some(step) = self.step(function, call).filter(|&step| step != last) {
                    pairs.insert([last, step], place.or(call.place));
                    (last, place) = (step, call.place);
                }
            }
            pending.extend(block.successors.iter().map(|&next| (next, last, place)));
        }
        pairs
    }

    pub fn difference(&self, other: &Self) -> Option<Difference<'a>> {
        let common = (self.functions.keys()).filter(|name| other.functions.contains_key(*name));
        let in_function = |function: &&'a str| {
            let both = [self.pairs(function), other.pairs(function)];
            let steps = |side: usize| HashSet::<Step>::from_iter(both[side].keys().map(|it| it[1]));
            let is_lone = |pair: &[Step; 2]| both.iter().any(|pairs| !pairs.contains_key(pair));
            let lone = both.iter().flatten().filter(|(pair, _)| is_lone(pair));
            lone.map(|([(callee, _), _], place)| Difference {
                is_vague: *callee == RELEASE || callee.starts_with(DROP_GLUE) || place.is_none(),
                file: place.unwrap_or_default().0,
                line: place.unwrap_or_default().1,
                is_of_order: steps(0) == steps(1),
            })
            .min()
        };
        common.filter_map(in_function).min()
    }
}

/// The name or the number that follows `opening` in `text`.
fn after<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    text.split_once(opening)?
        .1
        .split([' ', ',', '(', ')'])
        .next()
}
