//! Each misuse gets a message at the words that are wrong.

/// The message for `#[annotate(options)] item`, and the text that it points to.
fn refusal(options: &str, item: &str) -> (String, String) {
    let error = super::expand(options.parse().unwrap(), syn::parse_str(item).unwrap()).unwrap_err();
    (error.to_string(), error.span().source_text().unwrap())
}

#[track_caller]
fn assert_refused(options: &str, item: &str, message: &str, at: &str) {
    assert_eq!(refusal(options, item), (message.to_owned(), at.to_owned()));
}

#[test]
fn it_must_stand_above_binrw() {
    let message = "`#[annotate]` must stand above `#[binrw]`, `#[binread]` or `#[derive(BinRead)]`";
    assert_refused("", "#[derive(Debug)] struct Header { a: u8 }", message, "Header");
}

#[test]
fn two_variants_cannot_have_one_tag() {
    let message = "`B` has the same tag as `A`, so it would read back as `A`";
    let numbers = "#[binrw] enum E { #[brw(magic = 1u8)] A(u8), #[brw(magic = 0x01u8)] B(u16) }";
    assert_refused("", numbers, message, "0x01u8");
    let bytes = r#"#[binread] enum E { #[br(magic = b"ab")] A, #[br(magic = b"a\x62")] B }"#;
    assert_refused("", bytes, message, r#"b"a\x62""#);
}

#[test]
fn a_variant_that_can_decline_may_share_its_tag() {
    let item = "#[binread] enum E { #[br(magic = 1u8, assert(self_0 > 9))] A(u8), #[br(magic = 1u8)] B(u8) }";
    assert!(super::expand(Default::default(), syn::parse_str(item).unwrap()).is_ok());
}

#[test]
fn a_wrong_option_is_named_with_the_right_ones() {
    let item = "#[binrw] struct S { #[annotate(rol = Count)] a: u8 }";
    assert_refused(
        "",
        item,
        "unknown option `rol`: a field takes `role`, `describe`, `index_of`, `counts_from`, `flatten`, `hex`",
        "rol",
    );
    let item = "#[binrw] struct S { #[annotate(role)] a: u8 }";
    assert_refused("", item, "`role` needs a value: `role = ...`", "role");
    assert_refused("guarded = true", "#[binrw] struct S;", "`guarded` takes no value", "guarded");
    let item = "#[binrw] enum E { #[annotate(flatten)] A(u8) }";
    assert_refused("", item, "unknown option `flatten`: a variant takes `describe`", "flatten");
}

#[test]
fn an_option_that_does_not_suit_its_field_points_to_that() {
    let item = "#[binrw] struct S { #[annotate(flatten)] a: u32 }";
    assert_refused("", item, "only a struct can be flattened", "u32");
    let item = "#[binrw] struct S { #[brw(if(true))] a: u32 }";
    assert_refused("guarded", item, "a guarded condition needs an `Option`", "u32");
    let message = "nothing can be passed: the type has no `import(...)`";
    assert_refused("pass_args", "#[binrw] struct S { a: Inner }", message, "a: Inner");
    let message = "an enum takes no `describe` or `packed`: describe each variant instead";
    assert_refused("packed = 2", "#[binrw] enum E { A(u8) }", message, "E");
}

#[test]
fn an_index_needs_the_name_of_a_list() {
    let field = |options| format!("#[binrw] struct S {{ #[annotate({options})] a: u8 }}");
    let message = "`index_of` takes the name of a field that is a list";
    assert_refused("", &field("index_of = names[0]"), message, "index_of");
    let message = "`counts_from` needs `index_of = LIST`";
    assert_refused("", &field("counts_from = 1"), message, "counts_from");
    let message = "an index is described by the item that it names";
    assert_refused("", &field("index_of = names, hex"), message, "hex");
}

#[test]
fn a_tree_needs_tables_names_and_tags() {
    let message =
        "`tree` needs the format's tables as its first import: `#[brw(import(tables: &Tables))]`";
    assert_refused("tree", "#[binrw] struct S { a: A }", message, "S");
    let head = "#[binrw] #[brw(import(tables: &T))]";
    assert_refused("tree", &format!("{head} struct S(A);"), "`tree` needs fields with names", "A");
    let message = "in a `tree`, each variant needs a `u8` as its `magic`";
    assert_refused("tree", &format!("{head} enum E {{ Only {{ a: A }} }}"), message, "Only");
}
