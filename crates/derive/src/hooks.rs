//! The temporary fields that tell the recorder where each real field starts.
//!
//! `struct S { a: A, b: B }` becomes `struct S { guard, hook, a: A, hook, b: B, hook }`. The guard
//! opens the record's group, and notices if reading fails. Each hook ends the field before it and
//! starts the one after it. An assertion that always holds closes the group.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Field, Fields, parse_quote};

use crate::declaration::Declaration;
use crate::directives::{Directives, wrap_maps};
use crate::options::FieldOptions;
use crate::shape::{Shape, is_option};
use crate::tokens::{rename, words};

const ITEM_PARSERS: &[&str] = &["until", "until_exclusive", "until_eof", "count"];
const PADDING: &[&str] = &["pad_before", "pad_after", "align_before", "align_after", "pad_size_to"];

/// The fields of a struct or a variant.
pub(crate) struct Record {
    /// An expression for its `RecordInfo`. `None` if it is only written.
    pub(crate) info: Option<TokenStream>,
    pub(crate) writes: bool,
    /// Whether it is a tuple struct of one field, which then has the name of the struct's field.
    pub(crate) is_newtype: bool,
    pub(crate) describe: Option<TokenStream>,
}

impl Record {
    pub(crate) fn of_struct(declaration: &Declaration, fields: &Fields, magic_size: usize) -> Self {
        let (private, options) = (declaration.private(), &declaration.options);
        let is_plain = magic_size == 0 && options.describe.is_none() && options.packed.is_none();
        let is_newtype = is_plain && is_single(fields);
        let grouping = match &options.packed {
            Some(size) => quote!(Packed(#size)),
            None if is_newtype => {
                let is_list = fields.iter().any(|field| Shape::of(&field.ty).is_list);
                quote!(Newtype { is_list: #is_list })
            }
            None => quote!(Group),
        };
        let info = quote!(#private::RecordInfo::new(#private::Grouping::#grouping, #magic_size));
        Self {
            info: Some(info),
            writes: declaration.writes,
            is_newtype,
            describe: options.describe.clone(),
        }
    }

    /// Adds the hooks to `fields`. `attrs` are those of the struct or variant.
    pub(crate) fn add_hooks(
        &self,
        declaration: &Declaration,
        attrs: &mut Vec<Attribute>,
        fields: &mut Fields,
    ) -> syn::Result<()> {
        let (private, is_tuple) = (declaration.private(), matches!(fields, Fields::Unnamed(_)));
        let has_assertions = declaration.directives.has(&["assert"])
            || Directives::for_reading(attrs)?.has(&["assert"]);
        let mut all = Vec::new();
        if let Some(info) = &self.info {
            let name = (!is_tuple).then(|| quote!(self_0:));
            let on_writing = self.writes.then(|| quote!(#[bw(ignore)]));
            all.push(parse_quote! {
                #[br(temp, parse_with = #private::enter_record, args(const { &#info }))] #on_writing
                #name #private::RecordGuard
            });
        }
        if let Some(describe) = &self.describe {
            attrs.push(parse_quote!(#[br(assert(self_0_guard.describe(#describe), ""))]));
        }
        let first = all.len() + 1;
        let mut reading = TokenStream::new();
        let mut writing = quote!(#private::enter_written_record(););
        for (index, mut field) in fields.iter().cloned().enumerate() {
            let variable = field.ident.clone().unwrap_or_else(|| format_ident!("self_{index}"));
            let name = match &field.ident {
                Some(ident) => ident.unraw().to_string(),
                None if self.is_newtype => String::new(),
                None => index.to_string(),
            };
            let hooks = FieldHooks::new(declaration, &field, &name, &variable)?;
            reading.extend(hooks.before_reading);
            writing.extend(hooks.before_writing);
            all.push(self.hook(is_tuple, index, &reading, &writing));
            (reading, writing) = (hooks.after_reading, TokenStream::new());
            if self.info.is_some() {
                wrap_maps(&mut field.attrs, &quote!(#private::note_input))?;
            }
            add_directives(declaration, &mut field, &variable)?;
            all.push(field);
        }
        // What an assertion on the whole record refuses is no fault of its last field.
        if has_assertions {
            reading.extend(quote!(self_0_guard.end_field();));
        }
        writing.extend(quote!(#private::leave_written_record();));
        all.push(self.hook(is_tuple, fields.len(), &reading, &writing));

        all.iter_mut().for_each(|field| renumber(&mut field.attrs, first));
        renumber(attrs, first);
        *fields = match is_tuple {
            true => Fields::Unnamed(parse_quote!((#(#all),*))),
            false => Fields::Named(parse_quote!({ #(#all),* })),
        };
        Ok(())
    }

    fn hook(
        &self,
        is_tuple: bool,
        index: usize,
        reading: &TokenStream,
        writing: &TokenStream,
    ) -> Field {
        let name = (!is_tuple).then(|| format_ident!("__hook_{index}")).into_iter();
        let reading = self.info.is_some().then(|| match reading.is_empty() {
            true => quote!(#[br(temp, calc = ())]),
            false => quote!(#[br(temp, calc = if self_0_guard.records_fields() { #reading })]),
        });
        let writing = self.writes.then(|| quote!(#[bw(calc = { #writing })]));
        parse_quote!(#reading #writing #(#name:)* ())
    }
}

/// The last assertion of a struct or an enum, which closes its group.
pub(crate) fn finish() -> Attribute {
    parse_quote!(#[br(assert(self_0.finish(), ""))])
}

/// binrw calls the fields of a tuple `self_0`, `self_1` and so on, and the hooks have moved them.
/// The guard is now the first, so it is called `self_0` in every kind of record.
pub(crate) fn renumber(attrs: &mut [Attribute], first: usize) {
    let new_name = |name: &str| match name.strip_prefix("self_")? {
        "0_guard" => Some("self_0".to_owned()),
        index => Some(format!("self_{}", first + 2 * index.parse::<usize>().ok()?)),
    };
    for attr in attrs {
        if let syn::Meta::List(list) = &mut attr.meta {
            list.tokens = rename(list.tokens.clone(), &new_name);
        }
    }
}

fn is_single(fields: &Fields) -> bool {
    matches!(fields, Fields::Unnamed(_)) && fields.len() == 1
}

/// The statements that stand around one field.
struct FieldHooks {
    before_reading: TokenStream,
    after_reading: TokenStream,
    before_writing: TokenStream,
}

impl FieldHooks {
    fn new(
        declaration: &Declaration,
        field: &Field,
        name: &str,
        variable: &Ident,
    ) -> syn::Result<Self> {
        let (wire, private) = (&declaration.wire, declaration.private());
        let (directives, options) =
            (Directives::for_reading(&field.attrs)?, FieldOptions::of(&field.attrs)?);
        let shape = Shape::of(&field.ty);
        let is_converted = directives.has(&["map", "try_map", "repr"]);
        let parser = directives.value("parse_with").cloned().map(words).unwrap_or_default();
        let is_custom = !parser.is_empty() && !reads_plain_items(&parser);
        let element = match directives.value("repr") {
            Some(stored) => quote!(#stored),
            None if is_converted || is_custom || directives.has(&["map_stream"]) => quote!(()),
            None => quote::ToTokens::to_token_stream(shape.element),
        };
        let (is_list, flatten, magic_size) =
            (shape.is_list, options.flatten, directives.magic_size());
        let has_pointer = shape.has_pointer || parser.iter().any(|word| word.contains("FilePtr"));
        let points_to_list = has_pointer && is_list && !shape.has_many_pointers;
        let (is_padded, seeks) = (directives.has(PADDING), directives.has(&["seek_before"]));
        let comes_back = is_custom || directives.has(&["restore_position"]);
        let [magic_name, padding_name, pointer_name] = ["magic", "padding", "offset"]
            .map(|part| if name.is_empty() { part.to_owned() } else { format!("{name}_{part}") });
        let endian = match directives.endian(wire) {
            Some(endian) => quote!(::core::option::Option::Some(#endian)),
            None => quote!(::core::option::Option::None),
        };
        let before_reading = quote! {
            self_0_guard.start_field(const { &#private::FieldInfo {
                name: #name, element: #private::Element::of::<#element>, is_list: #is_list,
                flatten: #flatten, magic_size: #magic_size, has_pointer: #has_pointer,
                points_to_list: #points_to_list, is_padded: #is_padded, seeks: #seeks,
                comes_back: #comes_back,
                magic_name: #magic_name, padding_name: #padding_name, pointer_name: #pointer_name,
            } }, #endian);
        };

        let mut after_reading = TokenStream::new();
        let is_read = !directives.has(&["calc", "try_calc", "default", "ignore"]);
        if is_read && (shape.is_plain() || is_converted || is_custom) {
            after_reading.extend(quote! {
                #[allow(unused_imports)]
                use #private::{ShowNothing as _, ShowValue as _};
                #private::Probe(&mut #variable).show(#is_converted);
            });
        }
        if let Some(describe) = &options.describe {
            let describe = with_role(wire, &options, describe);
            after_reading.extend(quote_spanned! {field.ty.span()=>
                #private::describe_number(#variable, #describe);
            });
        } else if let Some((list, first)) = &options.index_of {
            after_reading.extend(quote!(#private::mark_indices(#list, #first);));
        } else if let Some(role) = &options.role {
            after_reading.extend(quote!(#private::set_role(#wire::Role::#role);));
        } else if Directives::for_writing(&field.attrs)?.has(&["calc", "try_calc"]) {
            // It follows from other fields, so `set` lets it change with them and does not set it.
            after_reading.extend(quote!(#private::set_role(#wire::Role::Computed);));
        }
        if flatten && (shape.is_list || shape.is_plain()) {
            return Err(Error::new(field.ty.span(), "only a struct can be flattened"));
        }
        let written_name = if flatten { "" } else { name };
        let before_writing = quote!(#private::start_written_field(#written_name, #is_list););
        Ok(Self { before_reading, after_reading, before_writing })
    }
}

/// Whether the words of a `parse_with` name one of binrw's parsers, which read the field's items
/// as their type does.
fn reads_plain_items(parser: &[String]) -> bool {
    let is_pointer = parser.iter().any(|word| word.contains("FilePtr"));
    parser.iter().any(|word| ITEM_PARSERS.contains(&&**word) || (is_pointer && word == "parse"))
}

/// A closure that gives a number the field's role, and then describes it.
fn with_role(wire: &TokenStream, options: &FieldOptions, describe: &TokenStream) -> TokenStream {
    let role = options.role.clone().unwrap_or_else(|| quote!(Number));
    let (number, label) =
        (Ident::new("number", Span::mixed_site()), Ident::new("label", Span::mixed_site()));
    quote! {
        |#number, #label| {
            #label.role(#wire::Role::#role);
            #wire::__private::call(#number, #label, #describe)
        }
    }
}

/// Reads a newtype around a described number with one call, since a format has so many of them.
/// Says whether the fields are such a newtype.
pub(crate) fn describe_newtype(
    declaration: &Declaration,
    fields: &mut Fields,
) -> syn::Result<bool> {
    let is_newtype =
        Record::of_struct(declaration, fields, declaration.directives.magic_size()).is_newtype;
    let Some(field) = fields.iter_mut().next().filter(|_| is_newtype) else { return Ok(false) };
    let options = FieldOptions::of(&field.attrs)?;
    let Some(describe) = &options.describe else { return Ok(false) };
    if !Directives::for_reading(&field.attrs)?.0.is_empty()
        || declaration.directives.has(&["assert"])
    {
        return Ok(false);
    }
    let (wire, ty) = (&declaration.wire, &field.ty);
    let describe = with_role(wire, &options, describe);
    let parser =
        quote_spanned!(ty.span()=> #wire::__private::number_parser::<#ty, _, _>(#describe));
    field.attrs.push(parse_quote!(#[br(parse_with = #parser)]));
    Ok(true)
}

/// Tells the recorder which type is stored, for a type that is converted from another as a whole.
pub(crate) fn note_mapped_type(declaration: &mut Declaration) -> syn::Result<()> {
    let private = declaration.private();
    if let Some(stored) = declaration.directives.value("repr") {
        let note = parse_quote!(#[br(pre_assert(#private::note_type::<#stored>(), ""))]);
        declaration.item.attrs.push(note);
    }
    crate::options::strip_all(&mut declaration.item);
    wrap_maps(&mut declaration.item.attrs, &quote!(#private::note_input))
}

/// Adds the binrw directives that the options `guarded` and `pass_args` stand for.
fn add_directives(
    declaration: &Declaration,
    field: &mut Field,
    variable: &Ident,
) -> syn::Result<()> {
    let (private, options) = (declaration.private(), &declaration.options);
    let directives = Directives::for_reading(&field.attrs)?;
    if options.guarded && declaration.writes {
        if let Some(condition) = directives.list("if")?.first() {
            if !is_option(&field.ty) {
                return Err(Error::new(field.ty.span(), "a guarded condition needs an `Option`"));
            }
            field.attrs.push(parse_quote!(#[bw(assert(
                #variable.is_some() == (#condition),
                #private::presence_fault(#variable.is_some())
            ))]));
        } else if let Some(count) = directives.value("count") {
            field.attrs.push(parse_quote!(#[bw(assert(
                #variable.len() == #private::to_count(#count),
                #private::count_fault(#variable.len(), #private::to_count(#count))
            ))]));
        }
    }
    let takes_args =
        !directives.has(&["args", "args_raw", "calc", "try_calc", "default", "ignore"]);
    if options.pass_args && takes_args && !Shape::of(&field.ty).is_plain() {
        let Some((first, _)) = declaration.imports()?.into_iter().next() else {
            return Err(Error::new(
                field.span(),
                "nothing can be passed: the type has no `import(...)`",
            ));
        };
        field.attrs.push(match directives.has(&["count"]) {
            true => parse_quote!(#[br(args { inner: (#first,) })]),
            false => parse_quote!(#[br(args(#first))]),
        });
        field.attrs.push(parse_quote!(#[bw(args(#first))]));
    }
    Ok(())
}
