//! A struct under the `#[bitfield]` of the crate `modular-bitfield`, whose fields are bits.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, Field, Meta};

use crate::declaration::{Declaration, ends_with};
use crate::directives::Directives;
use crate::options::{self, FieldOptions};

/// Whether it is such a struct, and is read with a `map`. The `#[bitfield]` of other crates starts
/// with the type that holds the bits, where this one has only `name = value`.
pub(crate) fn is_bit_field(declaration: &Declaration) -> bool {
    let is_modular = |attr: &Attribute| match &attr.meta {
        Meta::List(list) => Directives::parse(list.tokens.clone())
            .is_ok_and(|options| options.0.iter().all(|option| !option.value.is_empty())),
        _ => true,
    };
    let mut attrs = declaration.item.attrs.iter();
    declaration.is_mapped() && attrs.any(|it| ends_with(it.path(), &["bitfield"]) && is_modular(it))
}

pub(crate) fn annotate(mut declaration: Declaration) -> syn::Result<TokenStream> {
    let (wire, private) = (declaration.wire.clone(), declaration.private());
    let mut fields = Vec::new();
    if let Data::Struct(data) = &declaration.item.data {
        for (index, field) in data.fields.iter().enumerate() {
            fields.push(describe_field(&declaration, index, field)?);
        }
    }
    options::strip_all(&mut declaration.item);
    for attr in &mut declaration.item.attrs {
        record_after_mapping(attr, &private)?;
    }
    let (item, name) = (&declaration.item, &declaration.item.ident);
    // `bytes` is the one field that `#[bitfield]` leaves. Its methods for them consume the struct.
    Ok(quote! {
        #item

        #[automatically_derived]
        #[allow(unused_imports, clippy::all)]
        impl #private::BitFields for #name {
            const FIELDS: &'static [#private::BitField] = {
                use #private::{NameByDebug as _, NameNothing as _};
                &[#(#fields),*]
            };

            fn zero() -> Self {
                Self { bytes: ::core::array::from_fn(|_| 0) }
            }

            fn packed(&self) -> &[u8] {
                &self.bytes
            }

            fn packed_mut(&mut self) -> &mut [u8] {
                &mut self.bytes
            }
        }

        #[automatically_derived]
        impl #wire::TextForm for #name {
            fn print<'t>(&self, printing: &#wire::Printing<'t>) -> #wire::node::Term<'t> {
                #private::print_bits(self, printing)
            }

            fn parse(term: &#wire::node::Term) -> ::core::result::Result<Self, #wire::node::ParseError> {
                #private::parse_bits(term)
            }

            fn generate(choices: &mut #wire::Choices) -> ::core::option::Option<Self> {
                #private::generate_bits(choices)
            }
        }
    })
}

/// An expression for a `BitField`.
fn describe_field(
    declaration: &Declaration,
    index: usize,
    field: &Field,
) -> syn::Result<TokenStream> {
    let (wire, private, ty) = (&declaration.wire, declaration.private(), &field.ty);
    let name = match field.ident.as_ref().map(|ident| ident.unraw().to_string()) {
        // Several skipped fields may all be called `__`.
        Some(name) if name == "__" => format!("unused_{index}"),
        name => name.unwrap_or_else(|| index.to_string()),
    };
    let options = FieldOptions::of(&field.attrs)?;
    let role = options.role.unwrap_or_else(|| quote!(Number));
    let describe = match options.describe {
        Some(describe) => quote!(#private::call(value, label, #describe)),
        None => quote!(#private::NameProbe(value).name(label)),
    };
    Ok(quote! {
        #private::BitField {
            name: #name,
            width: <#ty as ::modular_bitfield::Specifier>::BITS,
            describe: |bits, label| match <#ty as ::modular_bitfield::Specifier>::from_bytes(bits as _) {
                ::core::result::Result::Ok(value) => {
                    label.role(#wire::Role::#role);
                    #describe
                }
                ::core::result::Result::Err(_) => label.role(#wire::Role::Unknown),
            },
        }
    })
}

/// Makes a `map` or a `try_map` record its result. That can fail, if an edit does not fit its field.
fn record_after_mapping(attr: &mut Attribute, private: &TokenStream) -> syn::Result<()> {
    let Meta::List(list) = &mut attr.meta else { return Ok(()) };
    if !list.path.is_ident("br") {
        return Ok(());
    }
    let directives = Directives::parse(list.tokens.clone())?.0.into_iter().map(|directive| {
        let function = &directive.value;
        match directive.keyword.to_string().as_str() {
            "map" => quote!(try_map = #private::map_bits(#function)),
            "try_map" => quote!(try_map = #private::try_map_bits(#function)),
            _ => quote!(#directive),
        }
    });
    list.tokens = quote!(#(#directives),*);
    Ok(())
}
