//! The `#[annotate]` attribute. Use it through `mdbtool-wire`, which documents it.
//!
//! binrw has no hook for each field, so the attribute adds temporary fields that take no bytes and
//! report to the recorder in `mdbtool-wire`. binrw's own derive then reads and writes the type.

mod bit_fields;
mod declaration;
mod directives;
mod dispatch;
mod enums;
mod hooks;
mod options;
mod shape;
#[cfg(test)]
mod tests;
mod text_form;
mod tokens;
mod tree;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Data, DeriveInput, parse_quote};

use crate::declaration::Declaration;
use crate::directives::Directives;
use crate::hooks::Record;

/// Gives a binrw struct or enum its spans. Put it above `#[binrw]`, `#[binread]` or
/// `#[derive(BinRead)]`.
#[proc_macro_attribute]
pub fn annotate(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    // Inside a `macro_rules!`, this attribute and binrw's may see different local variables. The
    // hooks need binrw's, so the work is done by a second attribute that has the span of that one.
    let (options, item) =
        (TokenStream::from(options), syn::parse_macro_input!(item as DeriveInput));
    let (span, wire) = (declaration::binrw_span(&item), declaration::toolkit_path());
    quote_spanned!(span=> #[#wire::__private::annotate_beside_binrw(#options)] #item).into()
}

#[doc(hidden)]
#[proc_macro_attribute]
pub fn annotate_beside_binrw(
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let mut item = syn::parse_macro_input!(item as DeriveInput);
    match expand(options.into(), item.clone()) {
        Ok(tokens) => tokens.into(),
        Err(error) => {
            // The type is still declared, so that this is the only error.
            options::strip_all(&mut item);
            let error = error.to_compile_error();
            quote!(#error #item).into()
        }
    }
}

fn expand(options: TokenStream, item: DeriveInput) -> syn::Result<TokenStream> {
    let mut declaration = Declaration::new(options, item)?;
    if !declaration.reads {
        options::strip_all(&mut declaration.item);
        return Ok(declaration.item.into_token_stream());
    }
    let mut annotated = declaration.impl_annotated();
    if bit_fields::is_bit_field(&declaration) {
        annotated.extend(bit_fields::annotate(declaration)?);
        return Ok(annotated);
    }
    // A tree has a text form of its own.
    if !declaration.options.tree {
        annotated.extend(text_form::derive(&declaration)?);
    }
    if declaration.is_mapped() {
        hooks::note_mapped_type(&mut declaration)?;
        let item = &declaration.item;
        return Ok(quote!(#item #annotated));
    }
    let tree = declaration.options.tree.then(|| tree::derive(&declaration)).transpose()?;
    let item = match declaration.item.data {
        Data::Struct(_) => annotate_struct(declaration)?,
        Data::Enum(_) => enums::annotate(declaration)?,
        Data::Union(_) => declaration.item.into_token_stream(),
    };
    Ok(quote!(#item #annotated #tree))
}

fn annotate_struct(mut declaration: Declaration) -> syn::Result<TokenStream> {
    let (mut data, mut attrs) = (declaration.item.data.clone(), declaration.item.attrs.clone());
    if let Data::Struct(data) = &mut data {
        let private = declaration.private();
        let magic_size = Directives::for_reading(&attrs)?.magic_size();
        if data.fields.is_empty() {
            attrs.push(parse_quote!(#[br(pre_assert(#private::unit_struct(#magic_size), ""))]));
        } else if !hooks::describe_newtype(&declaration, &mut data.fields)? {
            let record = Record::of_struct(&declaration, &data.fields, magic_size);
            record.add_hooks(&declaration, &mut attrs, &mut data.fields)?;
            attrs.push(hooks::finish());
        }
    }
    (declaration.item.data, declaration.item.attrs) = (data, attrs);
    let (reads, writes) = (declaration.reads, declaration.writes);
    Ok(declaration.with_binrw(reads, writes))
}
