//! What must be in the bundle for a type or a trait to be in use.

use super::index::{Id, Index, Kind, Scope};
use super::path::{Path, Role};
use crate::bundle::tokens::{PRELUDE, is_among};

/// Conditions that must all hold, each being that one of its nodes is in the bundle.
pub type Needs = Vec<Vec<Id>>;

impl Index {
    /// The nodes of which one must be in the bundle for the type or trait `path` to be in use,
    /// unless that is in doubt.
    pub(super) fn needs(&self, path: &Path, scope: Scope) -> Option<Vec<Id>> {
        self.needs_through(&path.in_role(Role::Type), scope, &[])
    }

    fn needs_through(&self, path: &Path, scope: Scope, aliases: &[Id]) -> Option<Vec<Id>> {
        let found = self.resolve(path, scope);
        if found.is_foreign || found.is_partial || found.targets.is_empty() {
            return None;
        }
        // The type that an alias stands for can be in use while the alias is not.
        if let &[alias] = &found.targets[..]
            && let Kind::Alias(path) = &self.nodes[alias].kind
            && !aliases.contains(&alias)
        {
            return self.needs_through(
                path.as_ref()?,
                self.home(alias),
                &[aliases, &[alias]].concat(),
            );
        }
        let name = path.name();
        let may_be_new = name.starts_with(char::is_uppercase)
            && name.len() > 1
            && !is_among(name, PRELUDE)
            && !found.may_be_foreign;
        // What a macro may define counts only if nothing else is found.
        let are_guesses = found
            .targets
            .iter()
            .all(|&id| self.nodes[id].is_generated());
        let is_certain = |&id: &Id| match &self.nodes[id].kind {
            Kind::Generated(generated) => !are_guesses || may_be_new && !generated.has_alias,
            kind => matches!(kind, Kind::Type(_) | Kind::Trait),
        };
        found
            .targets
            .iter()
            .all(is_certain)
            .then_some(found.targets)
    }
}
