//! Implements `TextForm`: a struct is `(name: value, ...)`, and a variant is `kind(name: value, ...)`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Data, Fields, Member, parse_quote};

use crate::declaration::Declaration;
use crate::dispatch::is_temporary;
use crate::options::FieldOptions;
use crate::tokens::kebab_case;

pub(crate) fn derive(declaration: &Declaration) -> syn::Result<TokenStream> {
    let (wire, private, name) = (&declaration.wire, declaration.private(), &declaration.item.ident);
    let (print, parse, generate) = match &declaration.item.data {
        // Another attribute may replace the fields that are seen here.
        _ if declaration.has_other_macros() && declaration.is_mapped() => {
            if !declaration.writes || !declaration.takes_no_arguments()? {
                return Ok(TokenStream::new());
            }
            (
                quote!(#private::print_as_bytes(self, printing)),
                quote!(#private::parse_as_bytes(term)),
                quote!(#private::generate_as_bytes(choices)),
            )
        }
        Data::Struct(data) => for_struct(declaration, &data.fields)?,
        Data::Enum(data) => {
            let (mut prints, mut parses, mut kinds) =
                (TokenStream::new(), TokenStream::new(), Vec::new());
            let mut makers = TokenStream::new();
            for (index, variant) in data.variants.iter().enumerate() {
                let (ident, kind) = (&variant.ident, kebab_case(&variant.ident));
                let Kept { members, variables, names, forms, made } =
                    Kept::of(declaration, &variant.fields)?;
                prints.extend(quote! {
                    Self::#ident { #(#members: #variables),* } => {
                        printing.call(#kind, &[#(#private::print_field(#forms, #names, #variables, printing)),*])
                    }
                });
                parses.extend(quote! {
                    #index => {
                        let fields = #private::TextFields::of_call(term, &[#(#names),*])?;
                        ::core::result::Result::Ok(Self::#ident { #(#members: fields.parse(#names, #forms.parse)?),* })
                    }
                });
                makers.extend(quote!(#index => ::core::option::Option::Some(Self::#ident { #(#members: #made),* }),));
                kinds.push(kind);
            }
            let parse = quote! {
                match #private::variant_index(term, &[#(#kinds),*])? {
                    #parses
                    _ => ::core::unreachable!("the index is that of a variant"),
                }
            };
            let count = kinds.len();
            let generate =
                quote!(match choices.below(#count) { #makers _ => ::core::option::Option::None });
            (quote!(match self { #prints }), parse, generate)
        }
        Data::Union(_) => return Ok(TokenStream::new()),
    };
    let mut generics = declaration.item.generics.clone();
    generics
        .type_params_mut()
        .for_each(|parameter| parameter.bounds.push(parse_quote!(#wire::TextForm)));
    let (generics, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_imports, unused_variables, clippy::all)]
        impl #generics #wire::TextForm for #name #arguments #bounds {
            #[inline]
            fn print<'__t>(&self, printing: &#wire::Printing<'__t>) -> #wire::node::Term<'__t> {
                use #private::{HasBytes as _, HasForm as _, HasNoForm as _};
                #print
            }

            #[inline]
            fn parse(term: &#wire::node::Term) -> ::core::result::Result<Self, #wire::node::ParseError> {
                use #private::{HasBytes as _, HasForm as _, HasNoForm as _};
                #parse
            }

            #[inline]
            fn generate(choices: &mut #wire::Choices) -> ::core::option::Option<Self> {
                use #private::{HasBytes as _, HasForm as _, HasNoForm as _};
                #generate
            }
        }
    })
}

fn for_struct(
    declaration: &Declaration,
    fields: &Fields,
) -> syn::Result<(TokenStream, TokenStream, TokenStream)> {
    let (private, Kept { members, names, forms, made, .. }) =
        (declaration.private(), Kept::of(declaration, fields)?);
    if let (Fields::Unnamed(_), [form]) = (fields, &forms[..]) {
        let name = declaration.item.ident.to_string();
        let print = quote!(#private::print_field(#form, #name, &self.0, printing).named(""));
        return Ok((
            print,
            quote!((#form.parse)(term).map(Self)),
            quote!((#form.generate)(choices).map(Self)),
        ));
    }
    let print = quote!(printing.call("", &[#(#private::print_field(#forms, #names, &self.#members, printing)),*]));
    let parse = quote! {
        let fields = #private::TextFields::new(term, &[#(#names),*])?;
        ::core::result::Result::Ok(Self { #(#members: fields.parse(#names, #forms.parse)?),* })
    };
    Ok((print, parse, quote!(::core::option::Option::Some(Self { #(#members: #made),* }))))
}

/// The fields that binrw leaves in the type.
#[derive(Default)]
struct Kept {
    members: Vec<Member>,
    variables: Vec<syn::Ident>,
    names: Vec<String>,
    /// An expression for the `FieldForm` of each.
    forms: Vec<TokenStream>,
    /// An expression that makes each up.
    made: Vec<TokenStream>,
}

impl Kept {
    fn of(declaration: &Declaration, fields: &Fields) -> syn::Result<Self> {
        let (wire, private, mut kept) = (&declaration.wire, declaration.private(), Self::default());
        for field in fields {
            if !is_temporary(declaration, field)? {
                let (index, ty) = (kept.members.len(), &field.ty);
                kept.members.push(field.ident.clone().map_or(index.into(), Member::Named));
                kept.variables.push(format_ident!("field_{index}"));
                let name =
                    field.ident.as_ref().map_or(index.to_string(), |it| it.unraw().to_string());
                let form = quote!(#private::FormProbe::<#ty>(::core::marker::PhantomData).form());
                // The path of a fault has no step for a flattened field.
                let step = if FieldOptions::of(&field.attrs)?.flatten { "" } else { &name };
                kept.made.push(quote!(choices.field(#wire::Slot::field(#step), #form.generate)?));
                kept.names.push(name);
                kept.forms.push(form);
            }
        }
        Ok(kept)
    }
}
