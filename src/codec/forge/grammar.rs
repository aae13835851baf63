//! The grammar of each kind of line: its parser and its printer.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, i32, one_of, space0, space1};
use nom::combinator::{all_consuming, map_opt, opt, recognize, rest};
use nom::multi::{many1, many1_count};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::card::{Ability, Color, Colors, Keyword, ManaCost, ManaSymbol, TypeLine};
use crate::text::SyntaxError;

/// The line that closes the file.
pub(super) const END: &str = "End";
pub(super) const NO_COST: &str = "no cost";
pub(super) const NO_TEXT: &str = "no text";

/// A line break in a text line: these four characters.
const BREAK: &str = r"\r\n";

/// A cost, and its first word that joins several symbols, such as `WW`.
pub(super) fn cost(line: &str) -> Result<(ManaCost, Option<&str>), SyntaxError> {
    if line.eq_ignore_ascii_case(NO_COST) {
        return Ok((ManaCost::default(), None));
    }
    let (mut symbols, mut joined) = (Vec::new(), None);
    for word in line.split_whitespace() {
        match ManaSymbol::from_token(word) {
            // `2W` on its own is two symbols to everyone but today's Forge.
            Some(ManaSymbol::GenericHybrid(_)) if word == line && !word.contains('/') => {}
            Some(symbol) => {
                symbols.push(symbol);
                continue;
            }
            None => {}
        }
        let run: ManaCost = word.parse().map_err(|_| {
            SyntaxError::about(format!("`{word}` is not a mana symbol"), line, word)
                .help("a cost reads `3 W W`, `X GU` for hybrid mana, or `no cost`")
        })?;
        symbols.extend_from_slice(run.symbols());
        joined = joined.or(Some(word));
    }
    if symbols.is_empty() {
        return Err(SyntaxError::new("the cost is empty", 0..0).help("write `no cost`"));
    }
    Ok((symbols.into_iter().collect(), joined))
}

/// The cost line, or the first symbol that cards.txt does not have.
pub(super) fn write_cost(cost: &ManaCost) -> Result<String, &ManaSymbol> {
    let word = |symbol| match symbol {
        &ManaSymbol::Hybrid(first, second) => {
            Ok([first.letter(), second.letter()].iter().collect())
        }
        ManaSymbol::X
        | ManaSymbol::Generic(_)
        | ManaSymbol::Snow
        | ManaSymbol::Colored(_)
        | ManaSymbol::GenericHybrid(_) => Ok(symbol.to_string().replace(['{', '}'], "")),
        _ => Err(symbol),
    };
    let words = cost.symbols().iter().map(word).collect::<Result<Vec<String>, _>>()?;
    Ok(if words.is_empty() { NO_COST.to_owned() } else { words.join(" ") })
}

/// A dash is optional, and some files have one that an editor has garbled.
pub(super) fn type_line(line: &str) -> TypeLine {
    let is_dash = |word: &&str| {
        ["ï¿½", "â€”", "â€“"].contains(word) || !word.contains(|c: char| c.is_alphanumeric())
    };
    TypeLine::lenient(
        &TypeLine::words(line).filter(|word| !is_dash(word)).collect::<Vec<_>>().join(" "),
    )
}

/// Whether `line` starts as a type line does.
pub(super) fn has_card_type(line: &str) -> bool {
    let start = TypeLine::words(line).take(3).collect::<Vec<_>>().join(" ");
    !line.contains([':', '.']) && !TypeLine::lenient(&start).types.is_empty()
}

pub(super) fn write_type_line(line: &TypeLine) -> String {
    line.to_string().replacen(" - ", " ", 1)
}

pub(super) fn text(line: &str) -> String {
    if line.eq_ignore_ascii_case(NO_TEXT) { String::new() } else { line.replace(BREAK, "\n") }
}

pub(super) fn write_text(text: &str) -> String {
    let line = text.replace("\r\n", "\n").replace(['\r', '\n'], BREAK);
    if line.trim().is_empty() { NO_TEXT.to_owned() } else { line }
}

/// Whether `line` is two whole numbers with a slash between them.
pub(super) fn is_size(line: &str) -> bool {
    let size: IResult<&str, _> =
        all_consuming(separated_pair(i32, (space0, char('/'), space0), i32)).parse(line);
    size.is_ok()
}

/// What a keyword line says about its card.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum KeywordLine {
    Keyword(Keyword),
    /// A keyword with a cost or number that only the line holds, such as `Cycling:2`.
    Detailed(Keyword),
    /// `tap: add G`
    Mana(Ability),
    /// `CARDNAME is red.` adds a colour, and `CARDNAME is colorless.` takes all away.
    Color(Option<Color>),
    /// Anything else, such as `SVar:X:3`.
    Script,
}

impl KeywordLine {
    /// What `line` means on the card called `name`.
    pub(super) fn of(line: &str, name: &str) -> Self {
        let color = || color_line(line, name).ok().map(|(_, color)| Self::Color(color));
        let mana = || mana_ability(line).map(Self::Mana);
        (mana().or_else(color))
            .or_else(|| Keyword::from_line(line).map(Self::Keyword))
            .or_else(|| Keyword::from_detailed_line(line).map(Self::Detailed))
            .or_else(|| Keyword::from_plain_words(line).map(Self::Keyword))
            .unwrap_or(Self::Script)
    }
}

fn color_line<'a>(line: &'a str, name: &str) -> IResult<&'a str, Option<Color>> {
    let color = map_opt(rest, |word: &str| match word.trim_end_matches('.') {
        "colorless" => Some(None),
        word => Color::from_name(word).map(Some),
    });
    preceded((alt((tag("CARDNAME"), tag(name))), tag(" is ")), color).parse(line)
}

/// The colours of a card with this cost and these colour lines.
pub(super) fn colors(cost: &ManaCost, lines: impl IntoIterator<Item = Option<Color>>) -> Colors {
    let said: Vec<_> = lines.into_iter().collect();
    let base = if said.contains(&None) { Colors::NONE } else { cost.colors() };
    base | said.into_iter().flatten().collect()
}

/// The lines that give a card with this cost these colours.
pub(super) fn write_colors(cost: &ManaCost, colors: Colors) -> Vec<String> {
    let clears = cost.colors() & colors != cost.colors();
    let added = colors.iter().filter(|&color| clears || !cost.colors().contains(color));
    let words = clears.then_some("colorless").into_iter().chain(added.map(Color::name));
    words.map(|word| format!("CARDNAME is {word}.")).collect()
}

const MANA_ABILITY: &str = "{T}: add ";

/// In `tap: add 1 G` a number is colourless mana, and `GG` is two symbols.
fn mana_ability(line: &str) -> Option<Ability> {
    let symbol = alt((digit1, recognize(one_of("WUBRGwubrg"))));
    let start = (tag_no_case("tap"), space0, char(':'), space0, tag_no_case("add"), space1);
    let symbols = terminated(many1(terminated(symbol, space0)), opt(many1_count(char('.'))));
    let parsed: IResult<&str, _> = all_consuming(preceded(start, symbols)).parse(line);
    let mut ability = MANA_ABILITY.to_owned();
    for symbol in parsed.ok()?.1 {
        ability += &match symbol.starts_with(|first: char| first.is_ascii_digit()) {
            true => "{C}".repeat(symbol.parse::<u8>().ok()?.into()),
            false => format!("{{{}}}", symbol.to_ascii_uppercase()),
        };
    }
    ability.parse().ok()
}

/// The line for an ability, if cards.txt has one.
pub(super) fn write_ability(ability: &Ability) -> Option<String> {
    let mana: ManaCost = ability.to_string().strip_prefix(MANA_ABILITY)?.parse().ok()?;
    let colorless =
        mana.symbols().iter().filter(|&symbol| *symbol == ManaSymbol::Colorless).count();
    let colored = mana.symbols().iter().flat_map(|symbol| symbol.colors().iter());
    let words = (colorless > 0).then(|| colorless.to_string()).into_iter();
    let words: Vec<_> = words.chain(colored.map(|color| color.letter().to_string())).collect();
    let line = format!("tap: add {}", words.join(" "));
    (mana_ability(&line).as_ref() == Some(ability)).then_some(line)
}

/// The line for a keyword, if Forge can use one and it reads back as that keyword.
pub(super) fn write_keyword(keyword: &Keyword) -> Option<&str> {
    let line = keyword.line();
    let reads_back = match KeywordLine::of(line, "CARDNAME") {
        KeywordLine::Keyword(read) => read == *keyword && !keyword.needs_detail(),
        KeywordLine::Detailed(read) => read != *keyword,
        _ => false,
    };
    (reads_back && !line.eq_ignore_ascii_case(END)).then_some(line)
}
