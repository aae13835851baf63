//! Terms as the patterns see them. Nodes, parts of an ability, and the patterns of both are terms.

use crate::wire::node::{Arena, Form, Term, Terms};

/// A printed or parsed `term`, without what only its spelling or its place decides.
pub(super) fn plain<'t>(term: &Term<'t>, arena: &'t Arena) -> Term<'t> {
    let mut parts = arena.vec(term.parts.len());
    gather(term, arena, &mut parts);
    term.with_parts(parts.into_bump_slice())
}

fn gather<'t>(call: &Term<'t>, arena: &'t Arena, out: &mut Terms<'t>) {
    // A choice's place follows from where it stands.
    let is_place =
        |part: &Term| call.is("choice") && matches!(part.field, "position" | "in_effects");
    for part in call.parts {
        match part.parts {
            [] if is_place(part) => {}
            [] => out.push(*part),
            _ if part.form == Form::Rest || (call.is("and") && part.is("and")) => {
                gather(part, arena, out)
            }
            _ => out.push(plain(part, arena)),
        }
    }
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
