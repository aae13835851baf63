//! Whatever is taken for an .mdb is covered exactly by its leaves, and shown safely in every view.

#![no_main]

use mdbtool::catalog::{Input, Options};
use mdbtool::inspect::{Annotator, Page, write_json};
use mdbtool::wire::Part;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let moved = (bytes.len() % 8 == 7).then(|| mdbtool_fuzz::across_the_window(bytes));
    let bytes = moved.as_deref().unwrap_or(bytes);
    let Ok(mut parts) =
        Input::from_bytes("fuzz.mdb", mdbtool_fuzz::literally(bytes), &Options::default())
            .and_then(Input::parts)
    else {
        return;
    };
    let mark = bytes.last().filter(|&&byte| byte > 127).map(|&byte| u64::from(byte - 128));
    let mut annotator = Annotator::new().narrow(bytes.len() % 2 == 1).marking(mark);
    // With a depth, every line is laid out afresh. Without, most are typed over templates.
    let [mut typist, mut pen] = [None, Some(usize::MAX)].map(|depth| {
        let (width, is_narrow) = (40 + bytes.len() % 167, bytes.len() % 2 == 1);
        let annotator = Annotator::new().depth(depth).width(width).colored(bytes.len() % 3 == 0);
        annotator.narrow(is_narrow).folding_strings(is_narrow).unfolded(bytes.len() % 5 == 0)
    });
    let (mut typed, mut laid_out) = (Vec::new(), Vec::new());
    let (mut text, mut json, mut html) = (Vec::new(), Vec::new(), Vec::new());
    let mut page = Page::start("fuzz", None, &mut Vec::new());
    let (mut part, mut covered) = (Part::default(), Vec::new());
    while parts.next_part(&mut part).unwrap() {
        for leaf in part.spans.iter().filter(|span| span.is_leaf()) {
            assert_eq!(leaf.offset, covered.len() as u64);
            covered.extend_from_slice(part.bytes_of(&leaf));
        }
        annotator.render(&part, &mut text);
        typist.render(&part, &mut typed);
        pen.render(&part, &mut laid_out);
        write_json(&part, .., &mut json);
        page.add(&part, &mut html);
    }
    assert_eq!(covered, bytes);
    assert_eq!(String::from_utf8(typed), String::from_utf8(laid_out));
    assert!(!html.contains(&b'<'));
    assert!(
        !String::from_utf8(json)
            .unwrap()
            .contains(|character: char| character.is_control() && character != '\n')
    );
    for line in String::from_utf8(text).unwrap().split('\n') {
        assert!(line.chars().count() <= 100 && !line.contains(char::is_control), "{line}");
    }
});
