//! Keys in, screens out.

use crate::catalog::{Input, Options};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Modifier;

use super::state::State;
use super::{draw, keys};

const SAMPLE: &[u8] = include_bytes!("../../../samples/db03a-50cards.mdb");
const FIREMOX: &[u8] = include_bytes!("../../../samples/firemox/small.mdb");

struct Screen {
    state: State,
    terminal: Terminal<TestBackend>,
}

impl Screen {
    fn new(bytes: &[u8], width: u16, height: u16) -> Self {
        let input = || Input::from_bytes("test.mdb", bytes, &Options::default()).unwrap();
        let mut state = State::new("test.mdb", input().atlas().unwrap());
        state.has_color = true;
        let mut screen =
            Self { state, terminal: Terminal::new(TestBackend::new(width, height)).unwrap() };
        screen.send(&Event::FocusGained);
        screen
    }

    fn send(&mut self, event: &Event) {
        keys::handle(&mut self.state, event);
        self.terminal.draw(|frame| draw::screen(&mut self.state, frame)).unwrap();
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            let code = match character {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(character),
            };
            self.send(&Event::Key(code.into()));
        }
        self
    }

    fn click_at(&mut self, column: u16, row: u16) {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn click(&mut self, words: &str) -> &mut Self {
        let found = self
            .text()
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(words)?].chars().count(), row)));
        let (column, row) = found.unwrap();
        self.click_at(column as u16, row);
        self
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn text(&self) -> String {
        let rows = self.buffer().content.chunks(self.buffer().area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    /// The characters that are highlighted, with nothing between them.
    fn marked(&self) -> String {
        let cells =
            self.buffer().content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
        cells.map(|cell| cell.symbol()).collect()
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "expected `{words}` in:\n{}", self.text());
        self
    }
}

#[test]
fn the_first_screen_has_cards_fields_and_bytes() {
    for (width, height) in [(80, 24), (132, 40), (200, 50)] {
        let mut screen = Screen::new(SAMPLE, width, height);
        screen
            .shows(" 2 Atog")
            .shows("name       \"Ancestral Recall\"")
            .shows("00000000  41 6e 63 65");
    }
}

#[test]
fn a_field_shows_its_bytes() {
    let mut screen = Screen::new(SAMPLE, 80, 24);
    screen.press("/serra\n\tjjj").shows("8 bytes  cards[37].mana");
    assert!(screen.marked().contains("0000000002030000"), "{}", screen.marked());
}

#[test]
fn a_byte_shows_its_field() {
    let mut screen = Screen::new(SAMPLE, 80, 24);
    screen
        .press(":0x57\n")
        .shows("0x57 (87)  1 byte  cards[1].toughness")
        .press("h")
        .shows("cards[1].power");
    screen.press(":68\n").shows("cards[0].types.count").press("l").shows("cards[1].name");
    screen.press(":99999\n").shows("the file has only").press(":x\n").shows("write a number");
}

#[test]
fn a_search_follows_the_typing_and_can_be_cancelled() {
    let mut screen = Screen::new(SAMPLE, 80, 24);
    screen.press("/juzam").shows("\"Juzám Djinn\"").press("\x1b").shows("\"Ancestral Recall\"");
    screen
        .press("/giant\n")
        .shows("\"Giant Growth\"")
        .press("n")
        .shows("\"Giant Spider\"")
        .press("N")
        .shows("\"Giant Growth\"");
    screen.press("/zzz").shows("no name holds `zzz`");
}

#[test]
fn a_search_takes_the_terms_of_find() {
    let mut screen = Screen::new(SAMPLE, 80, 24);
    screen
        .press("/vigilance power=4\n")
        .shows("cards[37].power")
        .press("n")
        .shows("cards[37].properties[1]");
    screen.press("/name=grizzly bears\n").shows("\"Grizzly Bears\"");
    screen.press("/power=99\n").shows("no name or field matches `power=99`");
}

#[test]
fn a_byte_of_a_packed_field_is_named() {
    Screen::new(SAMPLE, 80, 24)
        .press(":00000ae7\n")
        .shows("cards[37].mana.white")
        .shows("white      2");
}

#[test]
fn enter_goes_to_a_shared_ability_and_backspace_comes_back() {
    let mut screen = Screen::new(FIREMOX, 80, 24);
    screen.press("/referenced-ability\n");
    let (part, byte) = (screen.state.open, screen.state.tree.byte);
    screen.press("\n").shows("shared-abilities.abilities[").press("b");
    assert_eq!((screen.state.open, screen.state.tree.byte), (part, byte));
}

#[test]
fn the_first_screen_of_a_card_shows_its_abilities() {
    let mut screen = Screen::new(FIREMOX, 80, 24);
    while screen.state.tree.part.heading.kind.numbered().is_some() {
        let tree = &screen.state.tree;
        let is_ability = |&at: &usize| {
            tree.fields[at].label == "└"
                && tree.part.spans.path(tree.fields[at].span).contains(".abilities[")
        };
        let last =
            (0..tree.fields.len()).filter(is_ability).rfind(|&at| tree.fields[at].level == 1);
        let row = last.map(|last| tree.shown.iter().position(|&at| at == last).unwrap());
        assert!(row.is_none_or(|row| row < screen.state.scrolls[1].height()), "{}", screen.text());
        screen.press("]");
    }
}

#[test]
fn a_fold_hides_rows_until_one_of_its_bytes_is_chosen() {
    let mut screen = Screen::new(SAMPLE, 132, 40);
    screen.press("\tjjjjj ").shows("▸ spell: target player draws 3 cards");
    assert!(!screen.text().contains("uses the stack"));
    screen.press(":0x1e\n").shows("stack      uses the stack");
}

#[test]
fn the_mouse_chooses_in_every_pane() {
    let mut screen = Screen::new(SAMPLE, 132, 40);
    screen
        .click("Atog")
        .shows("cards[1].name")
        .click("colours")
        .shows("cards[1].colours")
        .click("20 02")
        .shows("cards[1].id");
    screen
        .click("sacrifice an artifact")
        .click("sacrifice an artifact")
        .shows("▸ sacrifice an artifact");
}

#[test]
fn the_next_fault_is_one_key_away() {
    Screen::new(&SAMPLE[..700], 80, 24)
        .press("f")
        .shows("fault 1 of 1: card 9 `Crusade`: field mana")
        .shows("not explained");
    Screen::new(SAMPLE, 80, 24).press("f").shows("no faults");
}

#[test]
fn help_opens_and_closes_and_q_quits() {
    let mut screen = Screen::new(SAMPLE, 80, 24);
    screen.press("?").shows("next, previous fault").press("q");
    assert!(!screen.state.has_quit && !screen.text().contains("next, previous fault"));
    assert!(screen.press("q").state.has_quit);
}

#[test]
fn a_name_cannot_act_on_the_terminal() {
    let mut screen = Screen::new(b"\x1b[2J\x9b\0\x00\x82\0\0\0", 80, 24);
    assert!(!screen.shows("\\x1b[2J\\x9b").text().contains(['\x1b', '\u{9b}']));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_cursor_stays_on_its_field_at_any_size(
        length in prop_oneof![0..3usize, 0..900usize],
        (width, height) in (1..140u16, 1..30u16),
        steps in proptest::collection::vec(("[jkhlgGnNfFz \\t\\n\\[\\]/:?1a]{3}", 0..140u16, 0..30u16), 8),
    ) {
        let mut screen = Screen::new(&SAMPLE[..length], width, height);
        for (keys, column, row) in steps {
            screen.press(&keys).click_at(column, row);
            let tree = &screen.state.tree;
            prop_assert!(tree.current().is_none_or(|field| field.extent.contains(&tree.byte) && tree.shown[tree.row()] == tree.field));
        }
    }
}
