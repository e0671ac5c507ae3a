//! Keeping players' names out of what is made for sharing.

use std::collections::{HashMap, HashSet};

use acmotion::wire::Message;
use acmotion::{ObjectId, Update};
use indexmap::IndexSet;
use replay::{Applied, label};

/// How a server names a corpse, before its owner's name.
const CORPSE_OF: &str = "Corpse of ";
/// How it names a pet or a house, after its owner's name.
const POSSESSIVE: &str = "'s ";
/// What only a player can own, who is seldom there to be seen.
const DWELLINGS: [&str; 4] = ["Apartment", "Cottage", "Villa", "Mansion"];

/// Calls players "Player 1", "Player 2" and so on, in the order in which they are first named.
/// Creatures and items keep their names, but for an owner's within them.
#[derive(Debug, Default)]
pub struct Aliases {
    players: IndexSet<ObjectId>,
    by_name: HashMap<String, usize>,
    /// The names of objects that are not players.
    others: HashSet<String>,
    /// The creatures with an owner in their names, which may be pets.
    owned_creatures: HashSet<ObjectId>,
    /// The objects that a PlayerCreate named, whatever their ids.
    own: HashSet<ObjectId>,
}

impl Aliases {
    /// Learns the name that an input gives, if any, and returns a label for it that is safe to show.
    pub fn relabel(&mut self, input: &Applied) -> Option<String> {
        let Some(Message::Server(message)) = input.message else {
            return None;
        };
        let id = message.object;
        if matches!(message.update, Update::Player) {
            self.own.insert(id);
        }
        let name = message.object_name().filter(|name| !name.is_empty())?;
        if message.describes_player() || self.own.contains(&id) {
            let number = self.players.insert_full(id).0 + 1;
            self.by_name.insert(bare(&name).into(), number);
        } else {
            self.others.insert(name.to_string());
            if let Update::Create(described) | Update::Recreate(described) = &message.update
                && described.creature
                && name.contains(POSSESSIVE)
            {
                self.owned_creatures.insert(id);
            }
        }
        let shown = self.shown(id, &name);
        // A pet may be created before its owner is known for a player.
        let mention = match shown == name && name.contains(POSSESSIVE) {
            true => String::new(),
            false => label::named(&shown),
        };
        Some(input.label.replace(&label::named(&name), &mention))
    }

    /// What to call an object whose real name is `name`.
    pub(crate) fn shown(&self, id: ObjectId, name: &str) -> String {
        if let Some(index) = self.players.get_index_of(&id) {
            return alias(index + 1);
        }
        let player = |owner| self.by_name.get(bare(owner)).copied().map(alias);
        if let Some(owner) = name.strip_prefix(CORPSE_OF) {
            return match player(owner) {
                Some(alias) => format!("{CORPSE_OF}{alias}"),
                None if self.others.contains(owner) => name.into(),
                // Its owner was never seen, and may be a player.
                None => "Corpse".into(),
            };
        }
        for (at, _) in name.rmatch_indices(POSSESSIVE) {
            let (owner, thing) = (&name[..at], &name[at + POSSESSIVE.len()..]);
            match player(owner) {
                Some(alias) => return format!("{alias}{POSSESSIVE}{thing}"),
                None if DWELLINGS.contains(&thing) => return thing.into(),
                None => {}
            }
        }
        match name.rsplit_once(POSSESSIVE) {
            // Its owner was never seen, and may be a player.
            Some((owner, pet))
                if self.owned_creatures.contains(&id) && !self.others.contains(owner) =>
            {
                pet.into()
            }
            _ => name.into(),
        }
    }

    /// Whether a player's name is in `text`, however it is spaced or capitalised.
    pub(crate) fn is_mentioned_in(&self, text: &str) -> bool {
        let letters = |text: &str| {
            text.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let text = letters(text);
        self.by_name
            .keys()
            .any(|name| text.contains(&letters(name)))
    }
}

fn alias(number: usize) -> String {
    format!("Player {number}")
}

/// A name without the plus that marks an administrator.
fn bare(name: &str) -> &str {
    name.trim_start_matches('+')
}
