//! The configuration grammar.
//! Values that the format lacks must come with the way round.

use tla_syntax::{ConfigValue, Meaning, Name, parse_config};

fn texts(names: &[Name]) -> Vec<&str> {
    names.iter().map(|name| name.text.as_str()).collect()
}

fn error(text: &str) -> String {
    parse_config("M.cfg", text).unwrap_err().to_string()
}

#[test]
fn every_section_is_read() {
    let text = "SPECIFICATION S INIT I NEXT N \\* note\nINVARIANTS A B (* note *) INVARIANT C PROPERTIES P \
        CONSTRAINT K ACTION_CONSTRAINTS L SYMMETRY Y VIEW V ALIAS Z POSTCONDITION Q CHECK_DEADLOCK FALSE";
    let config = parse_config("M.cfg", text).unwrap();
    let singles = [
        config.specification,
        config.init,
        config.next,
        config.symmetry,
        config.view,
        config.alias,
    ];
    assert_eq!(
        singles.map(|name| name.unwrap().text),
        ["S", "I", "N", "Y", "V", "Z"]
    );
    assert_eq!(texts(&config.invariants), ["A", "B", "C"]);
    let lists = [
        config.properties,
        config.constraints,
        config.action_constraints,
        config.postconditions,
    ];
    assert_eq!(texts(&lists.concat()), ["P", "K", "L", "Q"]);
    assert_eq!(config.check_deadlock, Some(false));
}

#[test]
fn constants_take_values_and_overrides() {
    let text = r#"CONSTANTS S = {b, "a", {}, 2} Nat <- [Naturals] Small F(1) = TRUE I!N <- Other"#;
    let config = parse_config("M.cfg", text).unwrap();
    let [set, nat, at, qualified] = &config.constants[..] else {
        panic!("{config:?}")
    };
    let elements = vec![
        ConfigValue::ModelValue("b".into()),
        ConfigValue::String("a".into()),
        ConfigValue::Set(vec![]),
        ConfigValue::Int(2),
    ];
    assert_eq!(set.meaning, Meaning::Value(ConfigValue::Set(elements)));
    assert_eq!(config.sources.text(nat.span), "Nat <- [Naturals] Small");
    assert_eq!(nat.module.as_ref().unwrap().text, "Naturals");
    assert!(matches!(&nat.meaning, Meaning::Override(name) if name.text == "Small"));
    assert_eq!(
        at.meaning,
        Meaning::ValueAt(vec![ConfigValue::Int(1)], ConfigValue::Bool(true))
    );
    assert_eq!(qualified.name.text, "I!N");
    assert_eq!(config.strings, ["b", "a"]);
}

#[test]
fn an_entry_ends_before_the_comment_after_it() {
    let text = "CONSTANTS N = 3 \\* nodes\n  S = {a} (* servers *)\n  F <- G \\* last";
    let config = parse_config("M.cfg", text).unwrap();
    let entries = config.constants.iter();
    let texts: Vec<_> = entries
        .map(|entry| config.sources.text(entry.span))
        .collect();
    assert_eq!(texts, ["N = 3", "S = {a}", "F <- G"]);
}

#[test]
fn a_tuple_range_record_or_negative_number_gets_the_way_round() {
    for value in ["<<1, 2>>", "1..3", "{1..3}", "-1", "{0, -1}", "[a |-> 1]"] {
        let message = error(&format!("INIT Init\nCONSTANT N = {value}\nNEXT Next"));
        assert!(
            message.starts_with("M.cfg:2:") && message.contains("`Name <- Value`"),
            "{message}"
        );
    }
}

#[test]
fn malformed_sections_are_refused() {
    assert_eq!(error("INIT A\nINIT B"), "M.cfg:2:1: `INIT` is given twice");
    assert!(error("INIT").contains("expected a name, found the end of the file"));
    assert!(error("SPEC Spec").contains("expected a keyword"));
    assert!(error("CHECK_DEADLOCK no").contains("`TRUE` or `FALSE`"));
    assert!(error("CONSTANT N = 9999999999").contains("up to 2147483647"));
    assert!(error("INVARIANTS A, B").contains("without commas"));
}

#[test]
fn text_after_a_stray_character_is_ignored_with_a_warning() {
    let config = parse_config("M.cfg", "INIT Init; NEXT Next").unwrap();
    assert!(config.init.is_some() && config.next.is_none());
    assert_eq!(config.sources.text(config.warnings[0].span), ";");
}
