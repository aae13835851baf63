//! The field types that binrw lacks. Each is `BinRead` and `BinWrite`, and works in any binrw struct.

/// Lets a wrapper stand for the value in its first field.
macro_rules! dereferences {
    ($wrapper:ident<$($parameter:ident),+> => $target:ty) => {
        impl<$($parameter),+> std::ops::Deref for $wrapper<$($parameter),+> {
            type Target = $target;

            fn deref(&self) -> &$target {
                &self.0
            }
        }

        impl<$($parameter),+> std::ops::DerefMut for $wrapper<$($parameter),+> {
            fn deref_mut(&mut self) -> &mut $target {
                &mut self.0
            }
        }
    };
}

#[allow(missing_docs, reason = "only the attribute uses these")]
pub(crate) mod bits;
mod bytes;
mod checksum;
mod compressed;
mod conditional;
mod count;
mod early_checksum;
mod latin1;
mod length;
mod list;
mod nested;
mod offset;
mod tagged;
mod varint;

pub use self::bytes::{
    Blob, Extent, Padding, Text, aligned, exactly, nul_padded, to_end, until_nul,
};
pub use checksum::{Checksum, Coverage, Mark, since};
pub use compressed::{
    Compressed, Decoder, Encoder, MAX_UNPACKED, Method, compressed_by, deflate, zlib,
};
pub use conditional::{Conditional, When, presence_fault, when};
pub use count::{Count, count_fault, fit, to_count};
pub use early_checksum::{Covered, EarlyChecksum, StoredIn};
pub use latin1::Latin1;
pub use length::{Length, Measured, Prefixed, Within, within};
pub use list::{Counted, List, Times, ToEnd, times};
pub(crate) use nested::nesting;
pub use nested::{MAX_NESTING, Nested, Node, read_nested, write_nested};
pub use offset::{At, Last, MaybeAt, Offset, Target, at};
pub use tagged::{OrUnknown, Tag, Tagged, Untagged, read_tagged, unknown_tag};
pub use varint::Varint;
