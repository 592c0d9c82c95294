//! Reading YAML within limits of size and nesting, which hold with every alias written out.

use super::document::{DEEPEST, Node, Value};
use anyhow::{Result, anyhow, bail, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::collections::HashMap;
use std::rc::Rc;

/// Reads the first document of `text`. Errors call it `name`.
pub(super) fn parse(text: &str, name: &str, largest_bytes: u64) -> Result<Node> {
    let mut builder = Builder {
        file: name.into(),
        largest_size: largest_bytes as usize,
        ..Builder::default()
    };
    for event in Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| anyhow!("{name}, line {}: {}", error.marker().line(), error.info()))?;
        let line = span.start.line();
        let root = builder
            .take(event, line)
            .map_err(|cause| anyhow!("{name}, line {line}: {cause}"))?;
        if let Some(root) = root {
            return Ok(root);
        }
    }
    Ok(Node::new(&builder.file, 1, Value::Null))
}

#[derive(Default)]
struct Builder {
    file: Rc<str>,
    largest_size: usize,
    /// A byte for each value so far and for each byte of its text, as often as aliases repeat it.
    size: usize,
    open: Vec<Collection>,
    anchors: HashMap<usize, Measured>,
}

/// A list or a map that has not ended yet. A map's keys and values alternate.
struct Collection {
    line: usize,
    anchor: usize,
    size_before: usize,
    height: usize,
    items: Vec<Node>,
}

#[derive(Clone)]
struct Measured {
    node: Node,
    size: usize,
    height: usize,
}

impl Builder {
    /// Returns the document once it is complete.
    fn take(&mut self, event: Event, line: usize) -> Result<Option<Node>> {
        let (value, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let (size_before, items) = (self.size, Vec::new());
                self.grow(1, 1)?;
                self.open.push(Collection {
                    line,
                    anchor,
                    size_before,
                    height: 1,
                    items,
                });
                return Ok(None);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Collection {
                    line,
                    anchor,
                    size_before,
                    height,
                    items,
                }) = self.open.pop()
                else {
                    bail!("this ends nothing");
                };
                let value = if event == Event::MappingEnd {
                    map_of(&items)?
                } else {
                    Value::List(items)
                };
                let node = Node::new(&self.file, line, value);
                (
                    Measured {
                        node,
                        size: self.size - size_before,
                        height,
                    },
                    anchor,
                )
            }
            Event::Scalar(text, style, anchor, _) => {
                let size = 1 + text.len();
                self.grow(size, 0)?;
                let is_null = style == ScalarStyle::Plain
                    && ["", "~", "null", "Null", "NULL"].contains(&&*text);
                let node = Node::new(
                    &self.file,
                    line,
                    if is_null {
                        Value::Null
                    } else {
                        Value::Text(text.into_owned())
                    },
                );
                (
                    Measured {
                        node,
                        size,
                        height: 0,
                    },
                    anchor,
                )
            }
            Event::Alias(anchor) => {
                let Some(value) = self.anchors.get(&anchor).cloned() else {
                    bail!("an alias stands inside its own anchor");
                };
                self.grow(value.size, value.height)?;
                (value, 0)
            }
            _ => return Ok(None),
        };
        // The parser numbers the anchors from 1.
        if anchor > 0 {
            self.anchors.insert(anchor, value.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            return Ok(Some(value.node));
        };
        parent.height = parent.height.max(value.height + 1);
        parent.items.push(value.node);
        Ok(None)
    }

    fn grow(&mut self, size: usize, height: usize) -> Result<()> {
        self.size += size;
        ensure!(
            self.size <= self.largest_size,
            "with its aliases written out, it is larger than the limit of {} bytes",
            self.largest_size
        );
        ensure!(
            self.open.len() + height <= DEEPEST,
            "it nests deeper than the limit of {DEEPEST} levels"
        );
        Ok(())
    }
}

/// The entries that `<<` merges in come first, since of two equal keys the later holds.
fn map_of(items: &[Node]) -> Result<Value> {
    let (mut merged, mut own) = (Vec::new(), Vec::new());
    for [key, value] in items.as_chunks().0 {
        match key.text().unwrap_or_default() {
            "<<" => {
                for map in value.items().iter().rev() {
                    merged.extend_from_slice(map.entries()?);
                }
            }
            key => own.push((key.to_owned(), value.clone())),
        }
    }
    merged.append(&mut own);
    Ok(Value::Map(merged))
}
