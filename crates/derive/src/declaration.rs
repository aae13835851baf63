//! The annotated type, and what its binrw attributes say of it as a whole.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Path, Token, Type, parse_quote};

use crate::directives::{Directives, is_named};
use crate::options::{self, TypeOptions};

pub(crate) struct Declaration {
    pub(crate) item: DeriveInput,
    pub(crate) options: TypeOptions,
    /// The directives of the type itself, for reading.
    pub(crate) directives: Directives,
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    /// The path of the toolkit.
    pub(crate) wire: TokenStream,
}

impl Declaration {
    pub(crate) fn new(options: TokenStream, item: DeriveInput) -> syn::Result<Self> {
        let macros = take_binrw_macros(&mut item.attrs.clone());
        let has = |names: [&str; 3]| macros.iter().any(|path| ends_with(path, &names));
        let reads = has(["binrw", "binread", "BinRead"]);
        let writes = has(["binrw", "binwrite", "BinWrite"]);
        if !reads && !writes {
            let message =
                "`#[annotate]` must stand above `#[binrw]`, `#[binread]` or `#[derive(BinRead)]`";
            return Err(Error::new(item.ident.span(), message));
        }
        let (options, directives) =
            (TypeOptions::parse(options)?, Directives::for_reading(&item.attrs)?);
        Ok(Self { item, options, directives, reads, writes, wire: toolkit_path() })
    }

    /// The path of what generated code calls.
    pub(crate) fn private(&self) -> TokenStream {
        let wire = &self.wire;
        quote!(#wire::__private)
    }

    /// Whether it has an attribute that is neither binrw's nor a common one of Rust's.
    pub(crate) fn has_other_macros(&self) -> bool {
        const KNOWN: &[&str] = &[
            "binrw",
            "binread",
            "binwrite",
            "br",
            "bw",
            "brw",
            "derive",
            "doc",
            "repr",
            "allow",
            "expect",
            "non_exhaustive",
            "must_use",
            "cfg_attr",
            "serde",
        ];
        self.item.attrs.iter().any(|attr| !ends_with(attr.path(), KNOWN))
    }

    pub(crate) fn is_unit_enum(&self) -> bool {
        let Data::Enum(data) = &self.item.data else { return false };
        data.variants.iter().all(|variant| matches!(variant.fields, Fields::Unit))
    }

    /// Whether another type is read and converted, so that this one has no fields in the file.
    pub(crate) fn is_mapped(&self) -> bool {
        self.directives.has(&["map", "try_map"])
            || (self.directives.has(&["repr"]) && !self.is_unit_enum())
    }

    /// The names and types of `import(...)` or `import_raw(...)`.
    pub(crate) fn imports(&self) -> syn::Result<Vec<(Ident, Type)>> {
        let Some(import) = self.directives.find(&["import", "import_raw"]) else {
            return Ok(Vec::new());
        };
        let all = |input: syn::parse::ParseStream| input.parse_terminated(one_import, Token![,]);
        Ok(all.parse2(import.value.clone())?.into_iter().collect())
    }

    /// Whether it has no imports, for reading or for writing.
    pub(crate) fn takes_no_arguments(&self) -> syn::Result<bool> {
        Ok(!Directives::within(&self.item.attrs, &["br", "bw", "brw"])?
            .has(&["import", "import_raw"]))
    }

    /// Whether it has `import { ... }`, for which binrw declares a type.
    pub(crate) fn has_named_imports(&self) -> bool {
        let group = self.directives.find(&["import"]).and_then(|it| it.group.as_ref());
        group.is_some_and(|group| group.delimiter() == proc_macro2::Delimiter::Brace)
    }

    /// Implements `Annotated`. It can write if the arguments for reading will do for that.
    pub(crate) fn impl_annotated(&self) -> TokenStream {
        const IMPORTS: &[&str] = &["import", "import_raw"];
        let has_import =
            |name| Directives::within(&self.item.attrs, &[name]).is_ok_and(|it| it.has(IMPORTS));
        let args = match (has_import("brw"), has_import("bw")) {
            (true, _) if !self.has_named_imports() => Some(quote!(args)),
            (false, false) => Some(quote!(())),
            _ => None,
        };
        let (wire, name) = (&self.wire, &self.item.ident);
        let write_back = args.filter(|_| self.writes).map(|args| {
            quote! {
                #[inline]
                fn write_back(
                    &self,
                    output: &mut #wire::__private::Output,
                    endian: #wire::Endian,
                    args: <Self as #wire::binrw::BinRead>::Args<'_>,
                ) -> ::core::option::Option<#wire::binrw::BinResult<()>> {
                    ::core::option::Option::Some(#wire::binrw::BinWrite::write_options(self, output, endian, #args))
                }
            }
        });
        let (generics, arguments, bounds) = self.item.generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #generics #wire::Annotated for #name #arguments #bounds { #write_back }
        }
    }

    /// The type under the binrw attribute that reads, writes or does both. A derive cannot have
    /// temporary fields, and no other derive may see them, so that attribute comes first.
    pub(crate) fn with_binrw(self, reads: bool, writes: bool) -> TokenStream {
        let Self { mut item, wire, .. } = self;
        options::strip_all(&mut item);
        let macros = take_binrw_macros(&mut item.attrs);
        let attribute = match (reads, writes) {
            (true, true) => quote!(#[#wire::binrw::binrw]),
            (true, false) => quote!(#[#wire::binrw::binread]),
            (false, true) => quote!(#[#wire::binrw::binwrite]),
            (false, false) => quote!(),
        };
        // The user's imports of those macros would otherwise be reported as unused.
        quote! {
            #attribute #item
            const _: () = { #(#[allow(unused_imports)] use #macros as _;)* };
        }
    }
}

fn one_import(input: syn::parse::ParseStream) -> syn::Result<(Ident, Type)> {
    let (name, _): (Ident, Token![:]) = (input.parse()?, input.parse()?);
    Ok((name, input.parse()?))
}

/// Removes binrw's attribute macros and derives, and gives their paths.
fn take_binrw_macros(attrs: &mut Vec<Attribute>) -> Vec<Path> {
    let mut taken = Vec::new();
    attrs.retain_mut(|attr| {
        if ends_with(attr.path(), &["binrw", "binread", "binwrite"]) {
            taken.push(attr.path().clone());
            return false;
        }
        if is_named(attr, &["derive"])
            && let Ok(paths) = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)
        {
            let (of_binrw, others): (Vec<_>, Vec<_>) =
                paths.into_iter().partition(|path| ends_with(path, &["BinRead", "BinWrite"]));
            if !of_binrw.is_empty() {
                taken.extend(of_binrw);
                *attr = parse_quote!(#[derive(#(#others),*)]);
            }
        }
        true
    });
    taken
}

/// Where the type names binrw's macro.
pub(crate) fn binrw_span(item: &DeriveInput) -> Span {
    let macros = take_binrw_macros(&mut item.attrs.clone());
    let name = macros.first().and_then(|path| path.segments.last());
    name.map_or_else(Span::call_site, |name| name.ident.span())
}

pub(crate) fn ends_with(path: &Path, names: &[&str]) -> bool {
    path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// A package that depends on `mdbtool` alone reaches the toolkit through that.
pub(crate) fn toolkit_path() -> TokenStream {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let manifest = std::path::Path::new(&folder).join("Cargo.toml");
    let manifest = std::fs::read_to_string(manifest).unwrap_or_default();
    match manifest.contains("mdbtool") && !manifest.replace('_', "-").contains("mdbtool-wire") {
        true => quote!(::mdbtool::wire),
        false => quote!(::mdbtool_wire),
    }
}
