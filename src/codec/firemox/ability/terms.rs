//! Terms as the patterns see them. Nodes, parts of an ability, and the patterns of both are terms.

use crate::wire::node::{Arena, Form, Term, Terms};

/// A printed or parsed `term`, without what only its spelling or its place decides.
pub(super) fn plain<'t>(term: &Term<'t>, arena: &'t Arena) -> Term<'t> {
    changed_parts(term, arena).map_or(*term, |parts| term.with_parts(parts))
}

/// The parts of the [`plain`] form of `call`, unless they are its own, as most are.
fn changed_parts<'t>(call: &Term<'t>, arena: &'t Arena) -> Option<&'t [Term<'t>]> {
    let (is_choice, is_and) = (call.is("choice"), call.is("and"));
    let mut changed: Option<Terms> = None;
    for (at, part) in call.parts.iter().enumerate() {
        let renewed;
        let replacement = match part.parts {
            // A choice's place follows from where it stands.
            [] if is_choice && matches!(part.field, "position" | "in_effects") => Some(&[][..]),
            [] => None,
            _ if part.form == Form::Rest || (is_and && part.is("and")) => {
                Some(plain(part, arena).parts)
            }
            _ => {
                renewed = changed_parts(part, arena).map(|parts| part.with_parts(parts));
                renewed.as_ref().map(std::slice::from_ref)
            }
        };
        if changed.is_none() && replacement.is_some() {
            changed
                .insert(arena.vec(call.parts.len() + 2))
                .extend_from_slice_copy(&call.parts[..at]);
        }
        if let Some(changed) = &mut changed {
            changed.extend_from_slice_copy(replacement.unwrap_or(std::slice::from_ref(part)));
        }
    }
    changed.map(Terms::into_bump_slice)
}

/// Whether it is a field that names or orders a node, and has no part in what the node does.
#[inline]
pub(super) fn is_caption(part: &Term) -> bool {
    matches!(part.field, "name" | "text" | "layer" | "credits" | "tags")
}

/// `term` with what `replace` gives for each operand of a call of `word`.
pub(super) fn replace_operands<'t>(
    term: Term<'t>,
    word: &str,
    arena: &'t Arena,
    replace: &mut dyn FnMut(&'t Term<'t>) -> Option<Term<'t>>,
) -> Option<Term<'t>> {
    if !term.any(&|it| it.is(word)) {
        return Some(term);
    }
    let mut parts = arena.vec(term.parts.len());
    for part in term.parts {
        parts.push(if term.is(word) {
            replace(part)
        } else {
            replace_operands(*part, word, arena, replace)
        }?);
    }
    Some(term.with_parts(parts.into_bump_slice()))
}
