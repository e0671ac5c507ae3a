//! Fields that differ between the versions of a snapshot. Only the newest is ever written.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Check, Form};

/// The version that this release writes.
pub const VERSION: u16 = 2;

/// A field that came with version `FIRST`. In an earlier one, or in a recording that leaves it
/// out, it has the live type's default.
#[derive(Clone, Debug, PartialEq)]
pub struct Since<const FIRST: u16, const V: u16, F>(pub Option<F>);

/// A field that was an `Old` until version `FIRST`, and is migrated as it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Changed<const FIRST: u16, const V: u16, Old, F>(pub F, std::marker::PhantomData<Old>);

impl<const FIRST: u16, const V: u16, Old, F> Changed<FIRST, V, Old, F> {
    /// The field, as it is now.
    pub fn new(field: F) -> Self {
        Self(field, Default::default())
    }
}

impl<const FIRST: u16, const V: u16, Live: Default, F: Form<Live>> Form<Live>
    for Since<FIRST, V, F>
{
    fn of(live: &Live) -> Self {
        Self(Some(F::of(live)))
    }

    fn live(&self) -> Live {
        self.0.as_ref().map(F::live).unwrap_or_default()
    }
}

impl<const FIRST: u16, const V: u16, F: Check> Check for Since<FIRST, V, F> {
    fn is_sound(&self) -> bool {
        self.0.is_sound()
    }
}

impl<const FIRST: u16, const V: u16, F: Serialize> Serialize for Since<FIRST, V, F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(field) => field.serialize(out),
            None => out.serialize_none(),
        }
    }
}

impl<'de, const FIRST: u16, const V: u16, F: Deserialize<'de>> Deserialize<'de>
    for Since<FIRST, V, F>
{
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        if source.is_human_readable() {
            return Option::deserialize(source).map(Self);
        }
        (V >= FIRST)
            .then(|| F::deserialize(source))
            .transpose()
            .map(Self)
    }
}

impl<const FIRST: u16, const V: u16, Old, Live, F: Form<Live>> Form<Live>
    for Changed<FIRST, V, Old, F>
{
    fn of(live: &Live) -> Self {
        Self::new(F::of(live))
    }

    fn live(&self) -> Live {
        self.0.live()
    }
}

impl<const FIRST: u16, const V: u16, Old, F: Check> Check for Changed<FIRST, V, Old, F> {
    fn is_sound(&self) -> bool {
        self.0.is_sound()
    }
}

impl<const FIRST: u16, const V: u16, Old, F: Serialize> Serialize for Changed<FIRST, V, Old, F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(out)
    }
}

impl<'de, const FIRST: u16, const V: u16, Old, F> Deserialize<'de> for Changed<FIRST, V, Old, F>
where
    Old: Deserialize<'de> + Into<F>,
    F: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let field = if V < FIRST {
            Old::deserialize(source)?.into()
        } else {
            F::deserialize(source)?
        };
        Ok(Self::new(field))
    }
}
