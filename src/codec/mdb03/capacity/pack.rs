//! Operands into bytes.

use byteorder::{BigEndian, ByteOrder};

use crate::card::phrase::{AbilityPart, NameSet, Phrase, Sink, Visitor};
use crate::card::{Colors, Keyword, Mana, Sentence, Subtype, Supertype};
use crate::codec::mdb03::Codes;
use crate::codec::mdb03::capacity_tables::Tables;
use crate::codec::mdb03::code_table::CodeTable;
use crate::report::Finding;

/// Something stored, or why it cannot be.
pub(super) type Packed<T> = Result<T, Box<Finding>>;

/// The id of `phrase`, and its operands in a block of `N` bytes.
pub(super) fn pack<const N: usize>(
    phrase: &(impl Phrase + AbilityPart),
    codes: &Codes,
) -> Packed<(u8, [u8; N])> {
    let mut packer = Packer { codes, bytes: Vec::with_capacity(N + 1), fault: None };
    phrase.store(&mut packer);
    packer.fault.map_or(Ok(()), Err)?;
    let (id, operands) = packer.bytes.split_first().unwrap_or((&0, &[]));
    let words = || {
        let mut words = String::new();
        phrase.print(&mut Sentence::new(&mut words));
        words
    };
    Ok((*id, block(operands, words)?))
}

/// The bytes of the operand that `words` say, if they say one that can be stored.
#[cold]
pub(super) fn operand<T: AbilityPart>(words: &str, codes: &Codes) -> Option<Vec<u8>> {
    let mut packer = Packer { codes, bytes: Vec::new(), fault: None };
    T::parse(words, &Default::default())
        .ok()
        .filter(|(rest, _)| rest.is_empty())?
        .1
        .store(&mut packer);
    packer.fault.is_none().then_some(packer.bytes)
}

/// `operands` and then zeros. `words` says what they belong to.
pub(super) fn block<const N: usize>(
    operands: &[u8],
    words: impl FnOnce() -> String,
) -> Packed<[u8; N]> {
    let mut block = [0; N];
    let Some(used) = block.get_mut(..operands.len()) else {
        let message = format!(
            "`{}` needs {} bytes of operands, and there is room for {N}",
            words(),
            operands.len()
        );
        return Err(Box::new(Finding::error(message).help("use fewer words, or split it in two")));
    };
    used.copy_from_slice(operands);
    Ok(block)
}

/// The code of `name` in `table`, which a codes file calls `table_name`.
pub(super) fn code(table: &CodeTable, table_name: &str, name: &str) -> Packed<u8> {
    table.code(name).ok_or_else(|| {
        let finding =
            Finding::error(format!("`{name}` has no code, so the ability cannot be stored"));
        Box::new(finding.help(format!("give it one in the table `{table_name}` of a --codes file")))
    })
}

struct Packer<'a> {
    codes: &'a Codes,
    bytes: Vec<u8>,
    fault: Option<Box<Finding>>,
}

impl Packer<'_> {
    fn code(&mut self, table: &CodeTable, table_name: &str, name: &str) {
        match code(table, table_name, name) {
            Ok(code) => self.bytes.push(code),
            Err(fault) => drop(self.fault.get_or_insert(fault)),
        }
    }
}

impl Visitor for Packer<'_> {
    fn operand<T: AbilityPart>(&mut self, _: &'static str, value: &T) {
        value.store(self);
    }
}

impl Sink for Packer<'_> {
    fn name(&mut self, table: NameSet, name: &str) {
        self.code(self.codes.capacities().of(table), Tables::name_of(table), name);
    }

    fn count(&mut self, count: usize) {
        // So many items overflow the block anyway.
        self.bytes.push(count.try_into().unwrap_or(u8::MAX));
    }

    fn number(&mut self, number: i16) {
        let mut bytes = [0; 2];
        BigEndian::write_i16(&mut bytes, number);
        self.bytes.extend(bytes);
    }

    fn colors(&mut self, colors: Colors) {
        self.bytes.push(colors.bits());
    }

    fn mana(&mut self, Mana { colored, generic, colorless, x }: Mana) {
        self.bytes.extend(colored.into_iter().chain([generic, colorless, x]));
    }

    fn keyword(&mut self, keyword: &Keyword) {
        self.code(self.codes.properties(), "properties", keyword.as_str());
    }

    fn subtype(&mut self, subtype: &Subtype) {
        let types = self.codes.types();
        let may_escape =
            types.code(subtype.as_str()).is_none() && types.name(Tables::MORE_TYPES).is_none();
        match may_escape
            .then(|| self.codes.capacities().more_types.code(subtype.as_str()))
            .flatten()
        {
            Some(code) => self.bytes.extend([Tables::MORE_TYPES, code]),
            None => self.code(types, "types", subtype.as_str()),
        }
    }

    fn supertype(&mut self, supertype: Supertype) {
        self.code(self.codes.types(), "types", supertype.name());
    }
}
