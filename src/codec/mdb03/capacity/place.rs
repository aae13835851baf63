//! The place byte of an event: a zone, and whether the card must be tapped or untapped.

use super::pack::{Packed, code};
use super::unpack::unpack;
use crate::card::phrase::{NameSet, Phrase};
use crate::card::{Ability, Site};
use crate::codec::mdb03::capacity_tables::Tables;
use crate::codec::mdb03::{Codes, Reading};
use crate::report::Finding;
use crate::wire::binrw::binrw;
use crate::wire::{Label, annotate};

#[annotate]
#[binrw]
#[br(import(reading: &Reading))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(
    #[annotate(role = Code, describe = |byte, label| Self(byte).describe(&reading.codes, label))]
    pub u8,
);

impl Place {
    const TAPPED: u8 = 0x10;
    const UNTAPPED: u8 = 0x20;
    /// The zone of an ability that works only where it is granted.
    const NOWHERE: &str = "nowhere";

    pub(super) fn of(ability: &Ability, codes: &Codes) -> Packed<Self> {
        let provisos = &ability.provisos;
        let state = (Self::TAPPED * u8::from(provisos.while_tapped))
            | (Self::UNTAPPED * u8::from(provisos.while_untapped));
        let name = match &provisos.site {
            Some(Site::Raw(byte)) => return Ok(Self(byte | state)),
            Some(Site::Granted) => Self::NOWHERE,
            Some(Site::In(zone)) => zone.name(),
            None => ability.usual_zone().name(),
        };
        let zone =
            Self(code(codes.capacities().of(NameSet::Zone), Tables::name_of(NameSet::Zone), name)?);
        if zone.zone() != zone.0 {
            let finding = Finding::error(format!(
                "the code of the zone `{name}` does not fit the place byte"
            ));
            return Err(Box::new(finding.help("its bits 0x10 and 0x20 mean tapped and untapped")));
        }
        Ok(Self(zone.0 | state))
    }

    /// Gives `ability` the provisos that this byte calls for.
    pub(super) fn qualify(self, ability: &mut Ability, codes: &Codes) {
        let site = match self.zone_name(codes) {
            Some(Self::NOWHERE) => Some(Site::Granted),
            name => {
                name.and_then(|name| unpack(name, &[], codes)).map(|zone| Site::In(zone.phrase))
            }
        };
        ability.provisos.while_tapped = site.is_some() && self.0 & Self::TAPPED != 0;
        ability.provisos.while_untapped = site.is_some() && self.0 & Self::UNTAPPED != 0;
        let usual = Site::In(ability.usual_zone());
        ability.provisos.site =
            Some(site.unwrap_or(Site::Raw(self.0))).filter(|site| *site != usual);
    }

    fn zone(self) -> u8 {
        self.0 & !(Self::TAPPED | Self::UNTAPPED)
    }

    fn zone_name(self, codes: &Codes) -> Option<&str> {
        codes.capacities().of(NameSet::Zone).name(self.zone())
    }

    fn describe(self, codes: &Codes, label: &mut Label) {
        let zone = self.zone_name(codes);
        label.named(zone);
        for (bit, state) in [(Self::TAPPED, ", tapped"), (Self::UNTAPPED, ", untapped")] {
            if zone.is_some() && self.0 & bit != 0 {
                label.symbol().push_str(state);
            }
        }
    }
}
