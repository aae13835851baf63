//! The notes in square brackets that end an ability: where it works, and bytes without a name.

use nom::Parser;
use nom::character::complete::u8 as decimal;

use super::phrase::AbilityPart;
use super::scan::{Expectations, Parsed, hex_byte, longest, words};
use super::sentence::Sentence;
use super::subject::Zone;

/// Whatever sets an ability apart from the usual one of its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Provisos {
    /// Where it works, if not where such abilities usually do.
    pub site: Option<Site>,
    /// Whether it works only while its card is tapped.
    pub while_tapped: bool,
    /// Whether it works only while its card is untapped.
    pub while_untapped: bool,
    /// A stack byte that does not follow from the ability.
    pub stack: Option<u8>,
    /// The byte of an event that has no known use, unless it is zero.
    pub skipped: Option<u8>,
}

/// Where an ability works.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// In this zone.
    In(Zone),
    /// Not on its own card, but on whatever gains it.
    Granted,
    /// A place byte that no table explains.
    Raw(u8),
}

enum Proviso {
    Site(Site),
    Tapped,
    Untapped,
    Stack(u8),
    Skipped(u8),
}

impl Provisos {
    pub(super) fn parse<'a>(
        mut text: &'a str,
        expected: &Expectations,
        usual: Zone,
    ) -> Parsed<'a, Self> {
        let mut all = Self::default();
        while let Ok((inside, ())) = words(text, &Expectations::default(), &["["]) {
            let (rest, proviso) = Proviso::parse(inside, expected)?;
            let is_repeated = match proviso {
                Proviso::Site(site) => all.site.replace(site).is_some(),
                Proviso::Tapped => std::mem::replace(&mut all.while_tapped, true),
                Proviso::Untapped => std::mem::replace(&mut all.while_untapped, true),
                Proviso::Stack(byte) => all.stack.replace(byte).is_some(),
                Proviso::Skipped(byte) => all.skipped.replace(byte).is_some(),
            };
            if is_repeated {
                return Err(expected.want(rest, "only one proviso of this kind"));
            }
            (text, ()) = words(rest, expected, &["]"])?;
        }
        all.site.take_if(|site| *site == Site::In(usual));
        all.skipped.take_if(|byte| *byte == 0);
        Ok((text, all))
    }

    pub(super) fn print(&self, out: &mut Sentence) {
        match &self.site {
            Some(Site::In(zone)) => {
                out.word("[in");
                zone.print(out);
                out.attach("]");
            }
            Some(Site::Granted) => out.word("[granted]"),
            Some(Site::Raw(byte)) => out.display(format_args!("[place {byte:#04x}]")),
            None => {}
        }
        if self.while_tapped {
            out.word("[while tapped]");
        }
        if self.while_untapped {
            out.word("[while untapped]");
        }
        for (name, byte) in [("stack", self.stack), ("skipped", self.skipped)] {
            byte.into_iter().for_each(|byte| out.display(format_args!("[{name} {byte}]")));
        }
    }
}

impl Proviso {
    fn parse<'a>(text: &'a str, expected: &Expectations) -> Parsed<'a, Self> {
        let what = "a proviso such as `in graveyard` or `while untapped`";
        longest(
            text,
            expected,
            what,
            &[
                |text, expected| {
                    let (text, ()) = words(text, expected, &["in", "in the", "in your", "on the"])?;
                    Zone::parse(text, expected)
                        .map(|(rest, zone)| (rest, Self::Site(Site::In(zone))))
                },
                |text, expected| {
                    Ok((words(text, expected, &["granted"])?.0, Self::Site(Site::Granted)))
                },
                |text, expected| Ok((words(text, expected, &["while tapped"])?.0, Self::Tapped)),
                |text, expected| {
                    Ok((words(text, expected, &["while untapped"])?.0, Self::Untapped))
                },
                |text, expected| {
                    numbered(text, expected, "place", |byte| Self::Site(Site::Raw(byte)))
                },
                |text, expected| numbered(text, expected, "stack", Self::Stack),
                |text, expected| numbered(text, expected, "skipped", Self::Skipped),
            ],
        )
    }
}

/// `name`, then a byte in decimal or hexadecimal.
fn numbered<'a>(
    text: &'a str,
    expected: &Expectations,
    name: &str,
    proviso: fn(u8) -> Proviso,
) -> Parsed<'a, Proviso> {
    let text = words(text, expected, &[name])?.0.trim_start();
    let byte = text.strip_prefix("0x").map_or_else(|| decimal.parse(text), hex_byte);
    byte.map(|(rest, byte)| (rest, proviso(byte)))
        .map_err(|_| expected.want(text, "a number from 0 to 255"))
}
