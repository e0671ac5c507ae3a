//! Pairing a stored type with the live type that it stands for.

/// The stored form of a `Live`.
pub trait Form<Live> {
    /// Stores a value.
    fn of(live: &Live) -> Self;

    /// The value again.
    fn live(&self) -> Live;
}

/// A stored type whose numbers can be checked.
pub trait Check {
    /// Whether each number is of a kind that a state can hold: never NaN, and mostly finite.
    fn is_sound(&self) -> bool {
        true
    }
}

/// Declares stored structs and enums, each `for` a live type with fields or variants of the same
/// names. The conversions go by name and leave nothing out, so reordering the live type changes
/// no stored byte, and adding to it does not compile until the format has been thought about.
///
/// A type that holds a [`Since`](super::Since) or a [`Changed`](super::Changed), however deep, takes
/// the version that is being read as `<V>`.
#[macro_export]
#[doc(hidden)]
macro_rules! stored_forms {
    () => {};
    ($vis:vis struct $name:ident $(<$v:ident>)? for $live:ty { $($field:ident: $form:ty),* $(,)? } $($rest:tt)*) => {
        #[doc = concat!("The stored form of `", stringify!($live), "`.")]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $vis struct $name $(<const $v: u16 = { $crate::snapshot::VERSION }>)? { $($field: $form),* }

        impl $(<const $v: u16>)? $crate::snapshot::Form<$live> for $name $(<$v>)? {
            fn of(live: &$live) -> Self {
                Self { $($field: $crate::snapshot::Form::of(&live.$field)),* }
            }

            fn live(&self) -> $live {
                type Live = $live;
                Live { $($field: $crate::snapshot::Form::live(&self.$field)),* }
            }
        }

        impl $(<const $v: u16>)? $crate::snapshot::Check for $name $(<$v>)? {
            fn is_sound(&self) -> bool {
                $($crate::snapshot::Check::is_sound(&self.$field))&&*
            }
        }

        $crate::stored_forms!($($rest)*);
    };
    ($vis:vis enum $name:ident $(<$v:ident>)? for $live:ty {
        $($variant:ident $(($($item:ident: $item_form:ty),*))? $({ $($field:ident: $form:ty),* $(,)? })?),* $(,)?
    } $($rest:tt)*) => {
        #[doc = concat!("The stored form of `", stringify!($live), "`.")]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        #[allow(missing_docs)]
        $vis enum $name $(<const $v: u16 = { $crate::snapshot::VERSION }>)? { $($variant $(($($item_form),*))? $({ $($field: $form),* })?),* }

        impl $(<const $v: u16>)? $crate::snapshot::Form<$live> for $name $(<$v>)? {
            fn of(live: &$live) -> Self {
                type Live = $live;
                match live {
                    $(Live::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                        $(($($crate::snapshot::Form::of($item)),*))?
                        $({ $($field: $crate::snapshot::Form::of($field)),* })?,)*
                }
            }

            fn live(&self) -> $live {
                type Live = $live;
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => Live::$variant
                        $(($($crate::snapshot::Form::live($item)),*))?
                        $({ $($field: $crate::snapshot::Form::live($field)),* })?,)*
                }
            }
        }

        impl $(<const $v: u16>)? $crate::snapshot::Check for $name $(<$v>)? {
            fn is_sound(&self) -> bool {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => true
                        $($(&& $crate::snapshot::Check::is_sound($item))*)?
                        $($(&& $crate::snapshot::Check::is_sound($field))*)?,)*
                }
            }
        }

        $crate::stored_forms!($($rest)*);
    };
}

macro_rules! stored_as_they_are {
    ($($plain:ty),*) => {$(
        impl Form<$plain> for $plain {
            fn of(live: &$plain) -> Self {
                *live
            }

            fn live(&self) -> $plain {
                *self
            }
        }

        impl Check for $plain {}
    )*};
}

stored_as_they_are!(bool, u8, u16, u32);

impl<Live, F: Form<Live>> Form<Option<Live>> for Option<F> {
    fn of(live: &Option<Live>) -> Self {
        live.as_ref().map(F::of)
    }

    fn live(&self) -> Option<Live> {
        self.as_ref().map(F::live)
    }
}

impl<Live, F: Form<Live>> Form<Box<Live>> for Box<F> {
    fn of(live: &Box<Live>) -> Self {
        Box::new(F::of(live))
    }

    fn live(&self) -> Box<Live> {
        Box::new(F::live(self))
    }
}

impl<Live, F: Form<Live>, const N: usize> Form<[Live; N]> for [F; N] {
    fn of(live: &[Live; N]) -> Self {
        live.each_ref().map(F::of)
    }

    fn live(&self) -> [Live; N] {
        self.each_ref().map(F::live)
    }
}

macro_rules! stored_as_lists {
    ($($list:ty),*) => {$(
        impl<Live, F: Form<Live>> Form<$list> for Vec<F> {
            fn of(live: &$list) -> Self {
                live.iter().map(F::of).collect()
            }

            fn live(&self) -> $list {
                self.iter().map(F::live).collect()
            }
        }
    )*};
}

stored_as_lists!(Vec<Live>, std::collections::VecDeque<Live>);

impl<F: Check> Check for Option<F> {
    fn is_sound(&self) -> bool {
        self.iter().all(F::is_sound)
    }
}

impl<F: Check> Check for Box<F> {
    fn is_sound(&self) -> bool {
        F::is_sound(self)
    }
}

impl<F: Check, const N: usize> Check for [F; N] {
    fn is_sound(&self) -> bool {
        self.iter().all(F::is_sound)
    }
}

impl<F: Check> Check for Vec<F> {
    fn is_sound(&self) -> bool {
        self.iter().all(F::is_sound)
    }
}
