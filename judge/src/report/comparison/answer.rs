//! One conclusion, before it is escaped for a terminal, for Markdown or for a page.

pub struct Answer {
    pub sentence: String,
    /// Further sentences, with the figures.
    pub evidence: Vec<String>,
    /// Lines to be shown as they are.
    pub exhibit: String,
}

impl Answer {
    pub fn new(sentence: String, evidence: impl IntoIterator<Item = String>) -> Self {
        Self {
            sentence,
            evidence: evidence.into_iter().collect(),
            exhibit: String::new(),
        }
    }
}
