//! The tree that a YAML or XML file is read into. Its errors name the file and the line.

use anyhow::{Error, Result, anyhow};
use std::fmt::Display;
use std::rc::Rc;

/// How deeply a file may nest. Real ones need under ten levels.
pub const DEEPEST: usize = 32;

/// Cheap to clone, so an alias costs no memory.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) file: Rc<str>,
    pub(super) line: usize,
    pub(super) value: Rc<Value>,
}

#[derive(Debug)]
pub(super) enum Value {
    Null,
    Text(String),
    List(Vec<Node>),
    /// An XML element's attributes and children are its entries, so a key may recur.
    Map(Vec<(String, Node)>),
}

impl Node {
    pub(super) fn new(file: &Rc<str>, line: usize, value: Value) -> Self {
        let (file, value) = (Rc::clone(file), Rc::new(value));
        Self { file, line, value }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}, line {}: {cause}", self.file, self.line)
    }

    /// Those of a map. Nothing at all is an empty map.
    pub fn entries(&self) -> Result<&[(String, Node)]> {
        match &*self.value {
            Value::Map(entries) => Ok(entries),
            Value::Null => Ok(&[]),
            _ => Err(self.error("expected keys with values")),
        }
    }

    /// Says where the first of its keys stands that is not among the words of `known`.
    pub fn unknown_key(&self, known: &str) -> Option<Error> {
        let is_unknown = |(key, node): &&(String, Node)| {
            !matches!(*node.value, Value::Null) && known.split_whitespace().all(|word| word != key)
        };
        let (key, node) = self.entries().ok()?.iter().find(is_unknown)?;
        Some(node.error(format!("the judge does not know what `{key}` means")))
    }

    /// Every value of the last key of `path`, as in `groups/group`.
    pub fn all_at(&self, path: &str) -> Vec<&Node> {
        let (parent, key) = path.rsplit_once('/').expect("it is a path");
        Vec::from_iter(self.get(parent).into_iter().flat_map(|it| it.all(key)))
    }

    /// Every value of `key`.
    pub fn all<'a>(&'a self, key: &str) -> impl DoubleEndedIterator<Item = &'a Node> {
        let entries = self.entries().unwrap_or_default().iter();
        entries
            .filter(move |(name, _)| name == key)
            .map(|(_, node)| node)
    }

    /// The value at a path of keys such as `limits/memory`, unless it is missing or null.
    pub fn get(&self, path: &str) -> Option<&Node> {
        let node = path
            .split('/')
            .try_fold(self, |node, key| node.all(key).next_back())?;
        (!matches!(*node.value, Value::Null)).then_some(node)
    }

    /// Those of a list. Anything else is a list of itself.
    pub fn items(&self) -> &[Node] {
        match &*self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_at(&self, path: &str) -> &[Node] {
        self.get(path).map_or(&[], Node::items)
    }

    pub fn text(&self) -> Result<&str> {
        match &*self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error("expected a single value")),
        }
    }

    pub fn text_at(&self, path: &str) -> Result<Option<&str>> {
        self.get(path).map(Node::text).transpose()
    }

    pub fn texts_at(&self, path: &str) -> Result<Vec<String>> {
        self.items_at(path)
            .iter()
            .map(|item| item.text().map(str::to_owned))
            .collect()
    }

    /// The number at `path`, divided by `unit`, as a type that checks its range.
    pub fn number_at<T: TryFrom<f64, Error: Display>>(
        &self,
        path: &str,
        unit: f64,
    ) -> Result<Option<T>> {
        let read = |node: &Node| {
            let number = node
                .text()?
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite());
            let number = number.ok_or_else(|| node.error("expected a number"))?;
            T::try_from(number / unit).map_err(|cause| node.error(cause))
        };
        self.get(path).map(read).transpose()
    }
}
