//! The options between the brackets of `#[annotate(...)]`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Error};

use crate::directives::{Directive, Directives, is_named};

/// The options of a struct or an enum.
pub(crate) struct TypeOptions {
    pub(crate) describe: Option<TokenStream>,
    /// If it is shown as one leaf, its size.
    pub(crate) packed: Option<TokenStream>,
    pub(crate) noun: Option<TokenStream>,
    pub(crate) guarded: bool,
    pub(crate) pass_args: bool,
    pub(crate) tree: bool,
    /// The options between the brackets of `tree(...)`.
    pub(crate) tree_options: Directives,
}

impl TypeOptions {
    pub(crate) fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let options = Directives::parse(tokens)?;
        check(
            &options,
            "a type",
            &["describe", "packed", "noun"],
            &["guarded", "pass_args", "tree"],
        )?;
        let tree_options = Directives::parse(options.value("tree").cloned().unwrap_or_default())?;
        check(&tree_options, "`tree`", &["shorthand", "usual"], &["named_fields"])?;
        let tree = options.has(&["tree"]);
        Ok(Self {
            describe: options.value("describe").cloned(),
            packed: options.value("packed").cloned(),
            noun: options.value("noun").cloned(),
            guarded: tree || options.has(&["guarded"]),
            pass_args: tree || options.has(&["pass_args"]),
            tree,
            tree_options,
        })
    }
}

/// The options of a field.
pub(crate) struct FieldOptions {
    pub(crate) role: Option<TokenStream>,
    pub(crate) describe: Option<TokenStream>,
    pub(crate) flatten: bool,
    /// The name of the list that it is an index of, and the number of the first item.
    pub(crate) index_of: Option<(String, TokenStream)>,
}

impl FieldOptions {
    pub(crate) fn of(attrs: &[Attribute]) -> syn::Result<Self> {
        let options = Directives::within(attrs, &["annotate"])?;
        check(
            &options,
            "a field",
            &["role", "describe", "index_of", "counts_from"],
            &["flatten", "hex"],
        )?;
        Ok(Self {
            role: options.value("role").cloned(),
            describe: options.value("describe").cloned().or_else(|| {
                let in_hex =
                    quote!(|number, label| label.say(::core::format_args!("{:#x}", number)));
                options.has(&["hex"]).then_some(in_hex)
            }),
            flatten: options.has(&["flatten"]),
            index_of: index_of(&options)?,
        })
    }
}

fn index_of(options: &Directives) -> syn::Result<Option<(String, TokenStream)>> {
    let refuse = |option: &Directive, message| Err(Error::new(option.keyword.span(), message));
    let Some(index_of) = options.find(&["index_of"]) else {
        let lone = options.find(&["counts_from"]);
        return lone.map_or(Ok(None), |it| refuse(it, "`counts_from` needs `index_of = LIST`"));
    };
    if let Some(other) = options.find(&["role", "describe", "hex"]) {
        return refuse(other, "an index is described by the item that it names");
    }
    let Ok(list) = syn::parse2::<Ident>(index_of.value.clone()) else {
        return refuse(index_of, "`index_of` takes the name of a field that is a list");
    };
    let first = options.value("counts_from").cloned().unwrap_or_else(|| quote!(0));
    Ok(Some((list.unraw().to_string(), first)))
}

/// The `describe` of a variant, which is its only option.
pub(crate) fn of_variant(attrs: &[Attribute]) -> syn::Result<Option<TokenStream>> {
    let options = Directives::within(attrs, &["annotate"])?;
    check(&options, "a variant", &["describe"], &[])?;
    Ok(options.value("describe").cloned())
}

fn check(
    options: &Directives,
    place: &str,
    with_value: &[&str],
    flags: &[&str],
) -> syn::Result<()> {
    for Directive { keyword, value, .. } in &options.0 {
        let name = keyword.to_string();
        let message = if with_value.contains(&name.as_str()) {
            value.is_empty().then(|| format!("`{name}` needs a value: `{name} = ...`"))
        } else if flags.contains(&name.as_str()) {
            (!value.is_empty() && name != "tree").then(|| format!("`{name}` takes no value"))
        } else {
            let known = [with_value, flags].concat().join("`, `");
            Some(format!("unknown option `{name}`: {place} takes `{known}`"))
        };
        if let Some(message) = message {
            return Err(Error::new(keyword.span(), message));
        }
    }
    Ok(())
}

pub(crate) fn strip(attrs: &mut Vec<Attribute>) {
    attrs.retain(|attr| !is_named(attr, &["annotate"]));
}

/// Removes the options of every variant and field.
pub(crate) fn strip_all(item: &mut DeriveInput) {
    match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| strip(&mut field.attrs)),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                strip(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| strip(&mut field.attrs));
            }
        }
        Data::Union(_) => {}
    }
}
