//! The macro that gives declarations their source text, their walk and their generator.

/// Implements [`Fields`](super::Fields) or [`Family`](super::Family) for each declaration of a
/// `record!` or `tagged!` that starts `with tables: Tables, also tree;`.
///
/// Items of `Family` may follow the kinds of an enum, in `+ { ... }`. The first kind must not need
/// a node of its own family: generated trees end with it.
macro_rules! tree {
    (record [$tables:ident: $env:ty] [$(#[$attribute:meta])*] $name:ident { $($field:ident: $ty:ty $(=> $args:expr)?),* }) => {
        impl Eq for $name {}

        #[allow(unused_parens, unused_variables)]
        impl $crate::wire::node::Fields<$env> for $name {
            const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

            fn build<B: $crate::wire::node::Builder<$env>>(builder: &mut B, $tables: &$env) -> Result<Self, B::Error> {
                $(let $field: $ty = builder.field(stringify!($field), ($($args)?))?;)*
                Ok(Self { $($field),* })
            }

            fn visit<V: $crate::wire::node::Visitor<$env>>(&self, visitor: &mut V, $tables: &$env) {
                let Self { $($field),* } = self;
                $(visitor.field(stringify!($field), $field, ($($args)?));)*
            }
        }

        impl $crate::wire::node::Tree<$env> for $name {
            fn print<'t>(&self, printer: &mut $crate::wire::node::Printer<'t, $env>, (): ()) -> $crate::wire::node::Term<'t> {
                printer.row(self)
            }

            fn parse(
                term: &$crate::wire::node::Term,
                parser: &mut $crate::wire::node::Parser<$env>,
                slot: $crate::wire::Slot,
                (): (),
            ) -> Result<Self, $crate::wire::node::Failed> {
                parser.row(term, slot)
            }

            fn generate(generator: &mut $crate::wire::node::Generator<$env>, (): ()) -> Self {
                generator.row()
            }

            fn walk<I: $crate::wire::node::Inspector>(&self, walk: &mut $crate::wire::node::Walk<$env, I>, slot: $crate::wire::Slot, (): ()) {
                walk.row(slot, self);
            }
        }

        #[cfg(test)]
        impl $crate::wire::node::Declared for $name {
            const NAME: &str = stringify!($name);
            const NOTES: &[&str] = &[$(stringify!($attribute)),*];
            const FORMS: &[$crate::wire::node::Written] = &[$crate::wire::node::Written {
                kind: None,
                notes: &[],
                fields: &[$([stringify!($field), stringify!($ty), stringify!($($args)?)]),*],
            }];
        }
    };
    (
        tagged [$tables:ident: $env:ty] [$(#[$attribute:meta])*] $name:ident $arg:tt: $arg_ty:ty,
        { $([$(#[$kind_attribute:meta])*] $id:literal $kind:ident [$($shared:ty)?] { $($field:ident: $ty:ty $(=> $args:expr)?),* })+ }
        { $($item:item)* }
    ) => {
        impl Eq for $name {}

        #[allow(unused_parens, unused_variables, irrefutable_let_patterns, clippy::redundant_closure_call)]
        impl $crate::wire::node::Family<$env> for $name {
            fn kinds() -> &'static [$crate::wire::node::Kind] {
                static KINDS: &[$crate::wire::node::Kind] = &[$($crate::wire::node::Kind {
                    id: $id,
                    name: $crate::__tagged!(@name $kind),
                    layout: $crate::wire::node::Layout {
                        shared: tree!(@names $env $(, $shared)?),
                        own: &[$(stringify!($field)),*],
                    },
                }),+];
                KINDS
            }

            #[inline]
            fn kind(&self) -> &'static $crate::wire::node::Kind {
                #[allow(clippy::enum_variant_names, reason = "the format names its kinds")]
                enum Position { $($kind),+ }
                &Self::kinds()[match self { $(Self::$kind { .. } => Position::$kind as usize),+ }]
            }

            fn maker<B: $crate::wire::node::Builder<$env>>(id: u8) -> Option<$crate::wire::node::Maker<Self, $env, B>> {
                Some(match id {
                    $($id => |builder, $tables, $arg| {
                        $(let shared = <$shared as $crate::wire::node::Fields<$env>>::build(builder, $tables)?;)?
                        $(let $field: $ty = builder.field(stringify!($field), ($($args)?))?;)*
                        Ok(Box::new(Self::$kind { $(shared: shared as $shared,)? $($field,)* }))
                    },)+
                    _ => return None,
                })
            }

            fn visit<V: $crate::wire::node::Visitor<$env>>(&self, visitor: &mut V, env: &$env, args: $arg_ty) {
                match self {
                    $(Self::$kind { .. } => (|visitor: &mut V, $tables: &$env, $arg: $arg_ty| {
                        $(if let Self::$kind { shared, .. } = self {
                            <$shared as $crate::wire::node::Fields<$env>>::visit(shared, visitor, $tables);
                        })?
                        if let Self::$kind { $($field,)* .. } = self {
                            $(visitor.field(stringify!($field), $field, ($($args)?));)*
                        }
                    })(visitor, env, args),)+
                }
            }

            $($item)*
        }

        #[cfg(test)]
        impl $crate::wire::node::Declared for $name {
            const NAME: &str = stringify!($name);
            const NOTES: &[&str] = &[$(stringify!($attribute)),*];
            const FORMS: &[$crate::wire::node::Written] = &[$($crate::wire::node::Written {
                kind: Some(($id, $crate::__tagged!(@name $kind))),
                notes: &[$(stringify!($kind_attribute)),*],
                fields: &[
                    $(["", stringify!($shared), ""],)?
                    $([stringify!($field), stringify!($ty), stringify!($($args)?)]),*
                ],
            }),+];
        }
    };
    (@names $env:ty) => { &[] };
    (@names $env:ty, $shared:ty) => { <$shared as $crate::wire::node::Fields<$env>>::NAMES };
}

pub(crate) use tree;
