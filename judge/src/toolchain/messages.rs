//! The lines of a build: [Cargo's](https://doc.rust-lang.org/cargo/reference/external-tools.html)
//! and [rustc's](https://doc.rust-lang.org/rustc/json.html).

use super::Target;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

pub enum Message {
    Artifact(Artifact),
    Complaint(Complaint),
    BuildScript(BuildScript),
}

impl Message {
    /// Those in Cargo's `output`, which also holds whatever procedural macros print.
    pub fn all_in(output: &[u8]) -> Vec<Self> {
        #[derive(Deserialize)]
        struct Head {
            reason: String,
        }
        let message = |line| match &*parse::<Head>(line)?.reason {
            "compiler-artifact" => parse(line).map(Self::Artifact),
            "compiler-message" => parse(line).map(Self::Complaint),
            "build-script-executed" => parse(line).map(Self::BuildScript),
            _ => None,
        };
        let output = String::from_utf8_lossy(output);
        output.lines().filter_map(message).collect()
    }
}

fn parse<T: DeserializeOwned>(line: &str) -> Option<T> {
    let mut json = serde_json::Deserializer::from_str(line);
    // A span nests two levels for each macro that it came out of.
    json.disable_recursion_limit();
    T::deserialize(&mut json).ok()
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    /// An old Cargo leaves it out.
    #[serde(default)]
    pub manifest_path: PathBuf,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Whether an earlier call has built it.
    pub fresh: bool,
}

#[derive(Deserialize)]
pub struct Complaint {
    pub target: Target,
    pub message: Diagnostic,
}

/// What a build script has asked for.
#[derive(Deserialize)]
pub struct BuildScript {
    pub package_id: String,
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
}

#[derive(Clone, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    code: Option<Code>,
    level: String,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
    /// As rustc would print it.
    pub rendered: Option<String>,
}

#[derive(Clone, Deserialize)]
struct Code {
    code: String,
}

impl Diagnostic {
    /// Those in rustc's `log`.
    pub fn all_in(log: &str) -> Vec<Self> {
        log.lines().filter_map(parse).collect()
    }

    /// An error's number or a lint's name, and empty if it has neither.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn is_error(&self) -> bool {
        self.level == "error"
    }

    pub fn is_warning(&self) -> bool {
        self.level == "warning"
    }

    pub fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }
}

#[derive(Clone, Deserialize)]
pub struct Span {
    pub file_name: String,
    pub byte_start: usize,
    pub byte_end: usize,
    pub is_primary: bool,
    pub label: Option<String>,
    pub suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    text: Vec<Line>,
    expansion: Option<Box<Expansion>>,
}

/// A line of a span. Its columns count characters, from 1.
#[derive(Clone, Deserialize)]
struct Line {
    text: String,
    highlight_start: usize,
    highlight_end: usize,
}

#[derive(Clone, Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// Where the macro that it came out of is invoked.
    pub fn invocation(&self) -> Option<&Self> {
        Some(&self.expansion.as_ref()?.span)
    }

    /// Whether rustc vouches for the replacement.
    pub fn is_sure(&self) -> bool {
        self.suggestion_applicability.as_deref() == Some("MachineApplicable")
    }

    /// What it covers of each of its lines.
    pub fn marked(&self) -> impl Iterator<Item = String> {
        self.text.iter().map(|line| {
            let start = line.text.chars().take(line.highlight_end.saturating_sub(1));
            String::from_iter(start.skip(line.highlight_start.saturating_sub(1)))
        })
    }
}
