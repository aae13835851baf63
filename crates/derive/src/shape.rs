//! What the spelling of a field's type says about its spans.

use syn::{GenericArgument, PathArguments, Type};

/// Types whose items are numbered.
const LISTS: &[&str] = &["Vec", "VecDeque"];
/// Types that add no span of their own around the one that they hold.
const WRAPPERS: &[&str] =
    &["Option", "Box", "At", "Last", "MaybeAt", "Within", "Conditional", "Nested", "Node"];
/// Types whose value the recorder can show.
const PLAIN: &[&str] = &[
    "u8",
    "u16",
    "u32",
    "u64",
    "u128",
    "usize",
    "i8",
    "i16",
    "i32",
    "i64",
    "i128",
    "isize",
    "f32",
    "f64",
    "NullString",
    "NullWideString",
];

pub(crate) struct Shape<'a> {
    /// The type inside all lists, wrappers and pointers.
    pub(crate) element: &'a Type,
    pub(crate) is_list: bool,
    /// Whether it holds one of binrw's `FilePtr`s.
    pub(crate) has_pointer: bool,
    /// Whether those are the items of a list.
    pub(crate) has_many_pointers: bool,
}

impl<'a> Shape<'a> {
    pub(crate) fn of(ty: &'a Type) -> Self {
        let list_of = |item| {
            let item = Self::of(item);
            Self { is_list: true, has_many_pointers: item.has_pointer, ..item }
        };
        match (ty, last_segment(ty)) {
            (Type::Array(array), _) => list_of(&array.elem),
            (Type::Group(group), _) => Self::of(&group.elem),
            (_, Some((name, Some(inner)))) if LISTS.contains(&&*name) => list_of(inner),
            (_, Some((name, Some(inner)))) if WRAPPERS.contains(&&*name) => Self::of(inner),
            (_, Some((name, Some(inner)))) if name.contains("FilePtr") => {
                Self { has_pointer: true, ..Self::of(inner) }
            }
            _ => Self { element: ty, is_list: false, has_pointer: false, has_many_pointers: false },
        }
    }

    /// Whether it is one number or string of Rust's or binrw's own.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_list && last_segment(self.element).is_some_and(|(name, _)| PLAIN.contains(&&*name))
    }
}

pub(crate) fn is_option(ty: &Type) -> bool {
    last_segment(ty).is_some_and(|(name, _)| name == "Option")
}

/// The name of a type, and its last type argument.
fn last_segment(ty: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let segment = path.path.segments.last()?;
    let inner = match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => arguments.args.last(),
        _ => None,
    };
    let inner = match inner {
        Some(GenericArgument::Type(inner)) => Some(inner),
        _ => None,
    };
    Some((segment.ident.to_string(), inner))
}
