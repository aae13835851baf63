//! Scenes as people write them, sound and faulty.

use mdbtool::play::board::Scene;

use crate::{read, scene};

#[test]
fn every_form_of_a_scene_reads_alike() {
    let toml = "[[battlefield]]\nid = \"é\"\ncard = \"Gray Ogre\"\ncounters.\"+1/+1\" = 2\n\n[[battlefield]]\ncard = \"Castle\"\n";
    let list = r#"[{"id": "\u00e9", "card": "gray  OGRE", "counters": {"+1\/+1": 2}, "attached_to": null}, {"Card"
        : "Castle", "tapped": false}]"#;
    let utf16: Vec<u8> =
        format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        toml.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}title = \"mine\"\n{toml}").into_bytes(),
        list.as_bytes().to_vec(),
        format!(
            r#"{{"expect": {{"é": [1.5e300, 99999999999999999999, {{}}]}}, "battlefield": {list}}}"#
        )
        .into_bytes(),
        utf16,
    ];
    let expected = read(toml);
    assert_eq!(expected.0.as_ref().unwrap().permanents[0].now.size, Some("4/6".parse().unwrap()));
    for form in forms {
        assert_eq!(read(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn each_fault_is_an_error_at_its_line() {
    let faults = [
        ("x: Gray Orge", "no card called `Gray Orge` (did you mean `Gray Ogre`?)"),
        ("x: Urborg", "did you mean `Urborg, Tomb of Yawgmoth`?"),
        ("ogre: Forest", "entry 1 already has the id `ogre`"),
        ("x: Flight; attached_to = 'orge'", "no entry has the id `orge` (did you mean `ogre`?)"),
        ("x: Flight; attached_to = 'x'", "`attached_to` is circular"),
        ("x: Flight; attached_to = 'spell'", "`spell` is not a permanent"),
        ("x: Clone; choice.copy_of = 'nobody'", "no entry has the id `nobody`"),
        ("x: Clone; choice.copy_of = 'x'", "`copy_of` is circular"),
        ("x: Clone", "`Clone` needs the choice `copy_of`"),
        (
            "x: Clone; choice.copy_of = 'sky'",
            "`Clone`, as a copy of `Shifting Sky`, needs the choice `color`",
        ),
        ("x: Conspiracy", "needs the choice `creature_type`"),
        ("x: Conspiracy; choice.creature_type = 'Forest'", "`Forest` is not a creature type"),
        ("x: Conspiracy; choice.creature_type = 'zombei'", "did you mean `Zombie`?"),
        ("x: Shifting Sky; choice.color = 'WU'", "exactly one colour"),
        ("x: Shifting Sky; choice.colr = 'red'", "did you mean `color`?"),
        ("x: Enrage; resolved = true, attached_to = 'ogre'", "needs the choice `x`"),
        ("x: Enrage; resolved = true, attached_to = 'ogre', choice.x = -1", "out of range"),
        (
            "x: Magical Hack; resolved = true, attached_to = 'ogre', choice.from = 'Forest'",
            "`from` and `to`",
        ),
        (
            "x: Magical Hack; resolved = true, attached_to = 'ogre', choice = { from = 'Forest', to = 'red' }",
            "two basic land types, or",
        ),
        ("x: Ovinize; resolved = true", "`Ovinize` needs its target"),
        ("x: Ovinize; attached_to = 'ogre'", "add `resolved = true`"),
        ("x: Humility; resolved = true", "is not an instant or sorcery"),
        ("x: Forest; taped = true", "did you mean `tapped`?"),
        ("x: Forest; tapped = 'yes'", "takes true or false"),
        ("x: Forest; zone = 'gravyard'", "did you mean `graveyard`?"),
        ("x: Forest; counters = { '+1+1' = 1 }", "`+1+1` counters"),
    ];
    let sound = [
        "ogre: Gray Ogre",
        "sky: Shifting Sky; choice.color = 'red'",
        "spell: Ovinize; resolved = true, attached_to = 'ogre'",
    ];
    for (entry, expected) in faults {
        let (board, findings) = read(scene(&[&sound[..], &[entry]].concat()));
        let is_said_once = findings.lines().count() == 1 && findings.starts_with("scene:4: ");
        assert!(
            board.is_none() && is_said_once && findings.contains(expected),
            "{entry}: {findings}"
        );
    }
}

#[test]
fn all_the_faults_of_a_json_scene_come_in_one_run() {
    let (_, findings) = read(
        r#"{"battlefield": [
            {"id": "a", "card": "Flight", "attached_to": "b"},
            {"id": "b", "card": "Flight", "attached_to": "a"},
            {"card": "Nothing Like It"},
            {"card": "Clone"},
            {"id": "c", "id": "d", "card": "Forest"},
            7
        ]}"#,
    );
    let mut lines: Vec<_> = findings.lines().map(|line| &line[..7]).collect();
    lines.sort_unstable();
    assert_eq!(lines, ["scene:2", "scene:4", "scene:5", "scene:6", "scene:7"], "{findings}");
}

#[test]
fn a_file_that_is_no_scene_says_why() {
    let crowd = vec!["{ card = 'Forest' }"; Scene::MAX_ENTRIES + 1].join(",\n");
    let files = [
        ("", "no `battlefield` list"),
        (
            "{\"battlefield\": [\n{\"card\": \"Forest\"},\n]}",
            "scene:3: not valid JSON: trailing comma",
        ),
        ("// mine\n[]", "JSON has no comments"),
        ("```json\n[]\n```", "fence of Markdown"),
        ("```toml\nbattlefield = []\n```", "fence of Markdown"),
        ("[[battlefield]]\ncard = Forest", "scene:2: not valid TOML"),
        (
            &format!("{{\"battlefield\": {}", "[".repeat(10_000)),
            "nests deeper than the limit of 128",
        ),
        (&format!("battlefield = [{crowd}]"), "at most 5000 entries"),
    ];
    for (text, expected) in files {
        let (board, findings) = read(text);
        assert!(board.is_none() && findings.contains(expected), "{findings}");
    }
}

#[test]
fn what_cannot_be_evaluated_is_a_warning_by_card_name() {
    let (board, findings) = read(scene(&[
        "ogre: Gray Ogre; note = 'mine'",
        "a: Garbled",
        "b: Garbled",
        "aura: Flight",
    ]));
    assert_eq!(board.unwrap().permanents[0].now.size, Some("4/4".parse().unwrap()));
    let expected = [
        "scene:1: unknown key `note`",
        "scene:4: `Flight` is attached to nothing",
        "scene:2: ability 1 of `Garbled` has actions that are not known",
        "scene:2: ability 2 of `Garbled` has an event that is not known",
    ];
    assert_eq!(findings.lines().count(), expected.len(), "{findings}");
    assert!(
        findings.lines().zip(expected).all(|(line, start)| line.starts_with(start)),
        "{findings}"
    );
}
