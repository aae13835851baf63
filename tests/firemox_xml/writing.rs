//! `convert --to firemox-xml`, and the database that a game would erase cards of.

use super::*;

const ELF: &str = r#"
name = "Wood's Elf"
cost = "{1}{G}"
type = "Creature - Elf"
pt = "1/2"
keywords = ["flying"]
"#;

fn game_with_elf() -> Scratch {
    let game = game();
    game.write("elf.toml", ELF);
    game
}

fn text(game: &Scratch, path: &str) -> String {
    String::from_utf8(game.read(path)).unwrap()
}

fn card_files(game: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(game.path(CARDS)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn a_card_joins_the_game_that_the_folder_lies_in() {
    let game = game_with_elf();
    game.mdbtool("build elf.toml --base tbs/duel.xml -o merged.mdb").exits(0);
    game.mdbtool("convert elf.toml --to firemox-xml -o tbs/duel/recycled").exits(0);
    let files = ["Cinder_Dart.xml", "Grove_Sage.xml", "Herons_Gift.xml", "Woods_Elf.xml"];
    assert_eq!(card_files(&game), files);
    let xml = text(&game, "tbs/duel/recycled/Woods_Elf.xml");
    for line in [
        "\t\t{1}{G}\n\t\tCreature - Elf\n\t\t1/2\n\t\tFlying\n",
        r#"<register index="green" value="1"/>"#,
        r#"<register index="toughness" value="2"/>"#,
        "<idcards>creature</idcards>",
        "<properties>flying elf</properties>",
    ] {
        assert!(xml.contains(line), "{line} is not in {xml}");
    }
    assert_eq!(trees(&game.built(&[])), trees(&game.read("merged.mdb")));
    assert_eq!(game.findings("tbs/duel/recycled/Woods_Elf.xml"), [""; 0]);
}

#[test]
fn the_rules_come_from_a_base_or_are_asked_for() {
    let game = game_with_elf();
    game.mdbtool("convert elf.toml --to firemox-xml -o out").exits(1).says("--base");
    assert!(!game.path("out").exists());
    game.mdbtool("convert elf.toml --to firemox-xml --base elf.toml -o out")
        .exits(1)
        .says("no rules");
    game.mdbtool("convert elf.toml --to toml --base tbs/duel -o out").exits(2);

    // A database holds only some aliases, so the others are written as numbers.
    game.write("alone.mdb", game.built(&[]));
    game.mdbtool("convert elf.toml --to firemox-xml --base alone.mdb -o out").exits(0);
    let xml = text(&game, "out/Woods_Elf.xml");
    assert!(xml.contains(r#"index="12""#) && xml.contains("flying elf"), "{xml}");
    game.mdbtool("convert elf.toml --to firemox-xml --base tbs/duel -o named").exits(0);
    assert!(text(&game, "named/Woods_Elf.xml").contains(r#"index="toughness""#));

    game.edit("tbs/duel/fragment-aliases.xml", r#""elf" value="60""#, r#""elf" value="62""#);
    game.mdbtool("convert elf.toml --to firemox-xml --base alone.mdb -o tbs/duel/recycled")
        .exits(1)
        .says("not those of the game");
}

#[test]
fn a_file_of_the_same_name_needs_force_and_can_be_restored() {
    let game = game();
    let (path, before) = ("tbs/duel/recycled/Grove_Sage.xml", card_files(&game));
    let old = game.read(path);
    for name in ["Grove Sage", "grove sage", "Gróve Sage"] {
        game.write("sage.toml", ELF.replace("Wood's Elf", name));
        let convert = "convert sage.toml --to firemox-xml -o tbs/duel/recycled";
        game.mdbtool(convert).exits(2).says("Grove_Sage.xml is there already").says("--force");
        game.mdbtool(&format!("{convert} --on-conflict keep")).exits(0).says("left out 1 card");
        assert_eq!(game.read(path), old);
        let run = game.mdbtool(&format!("{convert} --force")).exits(0);
        let cards = trees(&game.built(&[]));
        assert_eq!(cards.len(), 3);
        assert!(cards.keys().any(|it| it.eq_ignore_ascii_case("Grove Sage")), "{cards:?}");
        let backup = run.stderr.split('`').find(|it| it.starts_with("mdbtool restore")).unwrap();
        game.mdbtool(backup.trim_start_matches("mdbtool ")).exits(0);
        assert_eq!((game.read(path), card_files(&game)), (old.clone(), before.clone()));
    }
}

#[test]
fn two_cards_of_one_name_need_a_choice() {
    let game = game_with_elf();
    game.write("big.toml", ELF.replace("1/2", "7/7"));
    let convert = "convert elf.toml big.toml --to firemox-xml --base tbs/duel --force -o out";
    game.mdbtool(convert).exits(1).says("is taken by the card in elf.toml");
    for (choice, size) in [("keep", "1/2"), ("replace", "7/7")] {
        game.mdbtool(&format!("{convert} --on-conflict {choice}")).exits(0);
        assert!(text(&game, "out/Woods_Elf.xml").contains(size));
    }
}

#[test]
fn names_and_texts_stay_text() {
    let game = game();
    let name = r#"R&D's <"Æon">"#;
    let source = format!("name = '''{name}'''\ncost = '1'\ntype = 'Artifact'\nabilities = []\n");
    game.write("odd.toml", source + r#"text = "a --> b --- <c>-""#);
    game.mdbtool("convert odd.toml --to firemox-xml -o tbs/duel/recycled").exits(0);
    assert!(trees(&game.built(&[])).contains_key(name));

    for name in ["../../Out", ".hidden", "My database", r"a\b"] {
        game.write("odd.toml", ELF.replace("\"Wood's Elf\"", &format!("'{name}'")));
        game.mdbtool("convert odd.toml --to firemox-xml -o tbs/duel/recycled")
            .exits(1)
            .says("does not fit");
    }
}

#[test]
fn a_tree_that_xml_cannot_say_does_not_fit() {
    let game = game();
    for (field, reason) in [
        ("value: negative(1)", "unknown expression `negative`"),
        ("value: 1, condition: has-color(this, black+red)", "unknown colour `9`"),
        ("value: 1, until: [becoming-tapped(zone: hand)]", "its `zone` in `becoming-tapped`"),
    ] {
        let modifier = format!("register-modifier(index: power, operation: add, {field})");
        game.write("elf.toml", format!("{ELF}[firemox]\nmodifiers = '{modifier}'\n"));
        let convert = "convert elf.toml --to firemox-xml -o tbs/duel/recycled";
        game.mdbtool(convert).exits(1).says(reason);
        game.mdbtool(&format!("{convert} --skip-unfit")).exits(0).says("left out `Wood's Elf`");
        assert_eq!(card_files(&game).len(), 3);
    }
}

#[test]
fn build_does_not_write_cards_that_the_game_would_erase() {
    let game = game_with_elf();
    game.mdbtool("build tbs/duel.xml -o tbs/duel/duel.mdb").exits(0);
    let database = game.read("tbs/duel/duel.mdb");
    game.write("copy.mdb", &database).write("sage.toml", ELF.replace("Wood's Elf", "Grove Sage"));
    for (source, card) in [("elf.toml", "`Wood's Elf`"), ("sage.toml", "`Grove Sage`")] {
        let build = format!("build {source} --base copy.mdb --on-conflict replace -o");
        game.mdbtool(&format!("{build} tbs/duel/duel.mdb"))
            .exits(1)
            .says(&format!("would erase 1 card: {card}"))
            .says(&format!("mdbtool convert {source} --to firemox-xml -o tbs/duel/recycled"));
        assert_eq!(game.read("tbs/duel/duel.mdb"), database);
        game.mdbtool(&format!("{build} tbs/duel/other.mdb")).exits(0);
    }
    game.mdbtool("convert tbs/duel/other.mdb --to mdb -o tbs/duel/duel.mdb").exits(1);
    game.mdbtool("build copy.mdb -o tbs/duel/duel.mdb").exits(0);
}

#[test]
fn cards_that_are_only_in_the_database_are_named_and_can_be_saved() {
    let game = game_with_elf();
    game.mdbtool("build elf.toml --base tbs/duel -o more.mdb").exits(0);
    game.write("tbs/duel/duel.mdb", game.read("more.mdb"));
    game.write("imp.toml", ELF.replace("Wood's Elf", "Imp"));
    let save = "convert tbs/duel/duel.mdb --to firemox-xml -o tbs/duel/recycled --on-conflict keep";
    let add = "convert imp.toml --to firemox-xml -o tbs/duel/recycled";
    game.mdbtool(add).exits(1).says("erase 1 card").says(save);
    assert_eq!(trees(&game.built(&[])).len(), 3);
    game.mdbtool(save).exits(0).says("1 file");
    game.mdbtool(add).exits(0);
    assert_eq!(trees(&game.built(&[])).len(), 5);
}

#[test]
fn every_element_is_written_back() {
    let game = game();
    game.add("Every_Element", fs::read(repository("tests/fixtures/Every_Element.xml")).unwrap());
    // Only a macro can give a choice inside a choice a position of its own.
    game.edit(
        "tbs/duel/recycled/Every_Element.xml",
        r#"<tap/><action ref="may">"#,
        r#"<action ref="may">"#,
    );
    let database = game.built(&["--keep-unloadable"]);
    game.write("every.mdb", &database);
    game.mdbtool("convert every.mdb --to firemox-xml -o tbs/duel/recycled --force --revision A")
        .exits(0);
    assert_eq!(trees(&game.built(&["--keep-unloadable"])), trees(&database));
}
