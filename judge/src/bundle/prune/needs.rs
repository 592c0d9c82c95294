//! What must be in the bundle for a type or a trait to be in use.

use super::index::{Id, Index, Kind, Scope};
use super::path::Path;
use crate::bundle::tokens::{PRELUDE, is_among};

/// Conditions that must all hold, each being that one of its nodes is in the bundle.
pub type Needs = Vec<Vec<Id>>;

impl Index {
    /// What must be in the bundle for the type or trait `path` to be in use. In doubt, nothing.
    pub(super) fn needs(&self, path: &Path, scope: Scope) -> Needs {
        self.needs_through(path, scope, &[])
    }

    fn needs_through(&self, path: &Path, scope: Scope, aliases: &[Id]) -> Needs {
        let found = self.resolve(path, scope);
        if found.is_foreign || found.is_partial || found.targets.is_empty() {
            return Vec::new();
        }
        // The type that an alias stands for can be in use while the alias is not.
        if let &[alias] = &found.targets[..]
            && let Kind::Alias(paths) = &self.nodes[alias].kind
            && !aliases.contains(&alias)
        {
            let scope = self.home(alias);
            let aliases = [aliases, &[alias]].concat();
            return paths
                .iter()
                .flat_map(|path| self.needs_through(path, scope, &aliases))
                .collect();
        }
        let name = path.name();
        let is_certain = |&id: &Id| match &self.nodes[id].kind {
            Kind::Type(_) | Kind::Trait => true,
            Kind::Generated(generated) => {
                !generated.has_alias
                    && name.starts_with(char::is_uppercase)
                    && name.len() > 1
                    && !is_among(name, PRELUDE)
                    && !found.may_be_foreign
            }
            _ => false,
        };
        let is_guess = |&id: &Id| matches!(self.nodes[id].kind, Kind::Generated(_));
        let (guesses, known): (Vec<Id>, Vec<Id>) =
            found.targets.iter().copied().partition(is_guess);
        let decisive = if known.is_empty() { guesses } else { known };
        if decisive.iter().all(is_certain) {
            vec![found.targets]
        } else {
            Vec::new()
        }
    }
}
