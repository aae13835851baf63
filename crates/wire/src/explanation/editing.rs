//! Applies edits to an explained file.
//!
//! If the file comes back from its declaration byte for byte, it is read with the edits and written
//! again, so that lengths, offsets and checksums follow. Otherwise that would change bytes that
//! nobody asked to change, and the edits are made in place.

use std::collections::HashSet;

use super::Explanation;
use crate::{Edit, EditError, FileBytes, Role, Span, Spans};

impl Explanation {
    pub(super) fn apply(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        let Some(format) = &self.format else { return self.in_place(edits) };
        let comes_back =
            format.rewrite(&self.file).is_ok_and(|it| it.is_some_and(|it| it == *self.file));
        let rewritten = if comes_back { format.rewrite(&self.file.edited(edits))? } else { None };
        let file = FileBytes::from(rewritten.map_or_else(|| self.in_place(edits), Ok)?);
        let mut spans = Spans::default();
        format.record(&file, &mut spans)?;
        let new = Self::from_spans(file, spans, None);
        let known: HashSet<String> = self.faults().into_iter().map(|fault| fault.path).collect();
        if let Some(fault) = new.faults().iter().find(|it| !known.contains(&it.path)) {
            return Err(refused(&format!("the checksum {} cannot follow", fault.path)));
        }
        for edit in edits {
            if let (_, Edit::Text(_, _, text)) = edit.innermost()
                && let (Span { takes_text: false, .. }, path) = self.text_leaf(edit)?
            {
                new.check_text(&path, text)?;
            }
        }
        Ok(new.file.to_vec())
    }

    fn in_place(&self, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
        let edits: Result<Vec<_>, _> = edits.iter().map(|edit| self.as_bytes(edit)).collect();
        Ok(self.file.edited(&edits?).to_vec())
    }

    fn as_bytes(&self, edit: &Edit) -> Result<Edit, EditError> {
        let refusal = match edit {
            Edit::Bytes(..) => return Ok(edit.clone()),
            Edit::InStream(..) => "compressed data cannot be changed".to_owned(),
            Edit::Text(offset, _, new) => {
                let (leaf, path) = self.text_leaf(edit)?;
                let old = leaf.value.to_string();
                if leaf.takes_text {
                    format!("{path} cannot be changed")
                } else if old.len() == new.len()
                    && self.file.at(leaf.range()).starts_with(old.as_bytes())
                {
                    return Ok(Edit::Bytes(*offset, new.clone().into_bytes()));
                } else {
                    format!("{path} must keep its length")
                }
            }
        };
        Err(refused(&refusal))
    }

    /// The leaf that `edit` gives a text, and its path.
    fn text_leaf(&self, edit: &Edit) -> Result<(Span<'_>, String), EditError> {
        if let (streams, &Edit::Text(offset, slot, _)) = edit.innermost() {
            for part in self.parts.iter().filter(|part| part.unpacked_from == streams) {
                let is_wanted =
                    |it: &Span| it.is_leaf() && (it.offset, it.slot()) == (offset, slot);
                if let Some((index, leaf)) =
                    part.spans.iter().enumerate().find(|it| is_wanted(&it.1))
                {
                    return Ok((leaf, part.spans.path(index)));
                }
            }
        }
        Err(EditError::Refused("no string starts at the offset of an edit".to_owned()))
    }

    /// A length that the declaration does not work out on writing would cut the new text.
    fn check_text(&self, wanted: &str, text: &str) -> Result<(), EditError> {
        for part in &self.parts {
            let mut leaves = part.spans.leaves();
            while let Some((leaf, path)) = leaves.next_leaf() {
                // The leaf of a text that shares its bytes with another only says so.
                if path == wanted && (leaf.role == Role::Shared || leaf.value.to_string() == text) {
                    return Ok(());
                }
            }
        }
        Err(EditError::Refused(format!(
            "{wanted} would not read back as that text: give its length a `#[bw(calc = ...)]`, or make it a `Text`"
        )))
    }
}

/// For what an edit in place cannot do.
fn refused(what: &str) -> EditError {
    EditError::Refused(format!(
        "{what}: the declaration does not write this file back byte for byte"
    ))
}
