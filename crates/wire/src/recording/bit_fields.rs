//! A leaf for each field of a bit field struct.

use super::recorder::{Recorder, Scope};
use super::session::{is_recording, position, with_recorder};
use crate::Slot;
use crate::fields::bits::{BitFields, get_bits, placed, put_bits};

/// Adds the fields of `value`, whose bytes were just read, and gives it with any edits.
pub(crate) fn bit_fields<T: BitFields>(mut value: T) -> Result<T, String> {
    if is_recording() {
        with_recorder(|recorder| recorder.add_bit_fields(&mut value)).transpose()?;
    }
    Ok(value)
}

impl Recorder {
    /// The declaration may put the bytes in any order, so the first field owns them all, and the
    /// leaves of the others are empty.
    fn add_bit_fields<T: BitFields>(&mut self, value: &mut T) -> Result<(), String> {
        let (mut start, end) = (self.start_of(value.packed().len() as u64), position());
        for (index, place @ (field, _)) in placed::<T>().enumerate() {
            let offset = if index == 0 { start } else { end };
            if let Some(text) = self.file.new_text(offset, Slot::field(field.name)) {
                let bits = field.parse(text).map_err(|why| format!("{}: {why}", field.name))?;
                put_bits(value.packed_mut(), place, bits);
            }
        }
        self.enter(Scope::Group, start).map_err(|error| error.to_string())?;
        for place @ (field, _) in placed::<T>() {
            let bits = get_bits(value.packed(), place);
            self.spans.leaf(Slot::field(field.name), start..end, |label| {
                label.unsigned(bits);
                label.takes_text();
                (field.describe)(bits, label);
            });
            start = end;
        }
        self.claim(end);
        self.leave();
        Ok(())
    }
}
