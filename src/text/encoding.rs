//! The encodings that text files are saved in.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use thiserror::Error;

/// How a text file is saved. It is parsed from any name in the Encoding Standard, such as
/// `utf-8`, `latin1`, `utf-16le` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    standard: &'static encoding_rs::Encoding,
    /// Whether the file starts with a byte order mark.
    has_mark: bool,
}

/// Text, and what became known in decoding it.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// The encoding that was used. A byte order mark overrides any other.
    pub(crate) encoding: Encoding,
    /// Whether bytes had to be replaced.
    pub(crate) is_malformed: bool,
}

impl Encoding {
    pub(crate) const UTF8: Self = Self { standard: UTF_8, has_mark: false };
    pub(crate) const UTF8_WITH_MARK: Self = Self { standard: UTF_8, has_mark: true };
    pub(crate) const UTF16: [Self; 2] = [
        Self { standard: UTF_16LE, has_mark: false },
        Self { standard: UTF_16BE, has_mark: false },
    ];
    pub(crate) const WINDOWS_1252: Self = Self { standard: WINDOWS_1252, has_mark: false };

    /// What chardetng makes of `bytes`, a whole file.
    pub(crate) fn guess(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // The domain of a Western country makes it expect Windows-1252, as the games do.
        Self { standard: detector.guess(Some(b"uk"), Utf8Detection::Allow), has_mark: false }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Decoded {
        let (text, standard, is_malformed) = self.standard.decode(bytes);
        let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        Decoded { text: text.into_owned(), encoding: Self { standard, has_mark }, is_malformed }
    }

    /// The bytes of `text`, or the first character that this encoding lacks.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        // encoding_rs does not write UTF-16.
        if [UTF_16LE, UTF_16BE].contains(&self.standard) {
            let bytes = if self.standard == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return Ok(mark.encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect());
        }
        let lacks = |character: &char| self.standard.encode(character.encode_utf8(&mut [0; 4])).2;
        match self.standard.encode(text) {
            (bytes, _, false) if mark.is_empty() => Ok(bytes.into_owned()),
            (bytes, _, false) => Ok([mark.as_bytes(), &bytes].concat()),
            _ => Err(text.chars().find(lacks).unwrap_or(char::REPLACEMENT_CHARACTER)),
        }
    }

    /// Whether it is no form of Unicode, so that nothing in a file proves it.
    pub(crate) fn is_legacy(self) -> bool {
        self.standard.output_encoding() != UTF_8
    }

    /// The encoding as encoding_rs knows it, if text in it needs decoding.
    pub(crate) fn unless_utf8(self) -> Option<&'static encoding_rs::Encoding> {
        (self.standard != UTF_8).then_some(self.standard)
    }
}

/// Its name in the Encoding Standard.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.standard.name().replace("windows", "Windows"))
    }
}

/// A name that no encoding has.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("no encoding is called `{0}`: try utf-8, windows-1252, utf-16le or shift_jis")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let standard = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let standard = standard.ok_or_else(|| UnknownEncoding(name.to_owned()))?;
        Ok(Self { standard, has_mark: false })
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    #[test]
    fn every_saved_form_is_recognised_and_reproduced() {
        let text = "Juzám Djinn — it’s 5/5\r\n";
        let utf16 = Encoding::UTF16.map(|encoding| Encoding { has_mark: true, ..encoding });
        let others = [Encoding::UTF8, Encoding::UTF8_WITH_MARK, Encoding::WINDOWS_1252];
        for encoding in others.into_iter().chain(utf16) {
            let bytes = encoding.encode(text).unwrap();
            let decoded = Encoding::guess(&bytes).decode(&bytes);
            assert_eq!((&*decoded.text, decoded.encoding), (text, encoding));
        }
    }

    #[test]
    fn one_accented_name_is_enough_for_windows_1252() {
        let names = "Æther Vial|Lim-Dûl's Vault|Dandân|El-Hajjâj|Ghazbán Ogre|Ifh-Bíff Efreet|\
            Junún Efreet|Khabál Ghoul|Ring of Ma'rûf|Jötun Grunt|Déjà Vu|Séance|Bösium Strip|\
            Márton Stromgald|Gate to the Æther|Creature — Elf|Gaea’s Liege|Éowyn|Óin|Barad-dûr|\
            Lothlórien|Ærathi Berserker|• Draw|“Hi”|½|®|Piñata|Große Bären|Aséé|Ça|©1995";
        let is_misread = |name: &&str| {
            let bytes = Encoding::WINDOWS_1252.encode(&format!("name = \"{name}\"\n")).unwrap();
            Encoding::guess(&bytes) != Encoding::WINDOWS_1252
        };
        assert_eq!(names.split('|').filter(is_misread).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_character_that_windows_1252_lacks_is_named() {
        assert_eq!(Encoding::WINDOWS_1252.encode("aō"), Err('ō'));
    }
}
