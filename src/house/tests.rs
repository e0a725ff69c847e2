use super::*;
use crate::files::FileError;
use crate::rules::Rules;

fn parse(text: &str) -> Result<Rules, FileError> {
    file::parse("f.toml", text.as_bytes())
}

#[test]
fn presets_are_their_files_and_print_back() {
    for (word, _, text) in PRESETS {
        let rules = preset(word).unwrap();
        assert_eq!(parse(text).unwrap(), rules);
        assert_eq!(parse(&to_toml(&rules)).unwrap(), rules);
        assert_eq!(name(&rules.with_target(750).unwrap()), word);
    }
}

#[test]
fn a_file_as_people_type_it_reads_as_the_clean_one() {
    let clean =
        parse("base = 'classic'\ntarget = 12000\nsix_of_a_kind = 'x4'\nsteal = true").unwrap();
    let typed =
        "\u{feff}Base = 'CLASSIC'\r\nTARGET = \"12,000\"\r\nSix-Of-A-Kind = 'X4'\r\nsteal = 'Yes'";
    assert_eq!(parse(typed).unwrap(), clean);
    let utf16 = typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(file::parse("f", &utf16).unwrap(), clean);
}

#[test]
fn faults_name_the_line_and_the_cause() {
    let nothing = "one = 0\nfive = 0\ntriples = [0,0,0,0,0,0]\nrun = 0";
    let deep =
        format!("a = {}1{}", format!("{{{}z = ", "k.".repeat(78)).repeat(79), "}".repeat(79));
    let faults = [
        ("\npenalti = 5", "line 2: there is no rule called `penalti`; did you mean `penalty`?"),
        ("one = -100", "line 1: one: `-100` is negative"),
        ("target = 10.000", "`10.000` is not a whole number"),
        ("target = 99999999999999999999", "is too large"),
        ("target = 10,00", "`10,00` is not a whole number"),
        ("run = 1\nstraight = 2", "line 2: `run` is given twice"),
        ("lowest_score = 500", "it is 0 or less, as in -500"),
        ("dice = 7", "5 dice or 6"),
        ("exact_finish = true\ntarget = 1234", "line 2: an exact finish takes a multiple of 50"),
        ("hot_dice_must_roll = true\ndice_to_stay = 6", "line 1: no stay is possible"),
        ("target = 1\nTarget = 2", "line 2: `target` is given twice"),
        ("base = 'clasic'", "no preset called `clasic`"),
        ("dice_to_stay = 7", "no stay is possible"),
        (nothing, "nothing scores"),
        (&format!("{nothing}\nfour_of_a_kind = 400"), "no stay is possible: it takes 500"),
        (&deep, "line 1: there is no rule called `a`"),
        ("\x1b[2J = 1", "`?[2J = 1`"),
    ];
    for (text, expected) in faults {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with("f.toml: line ") && error.contains(expected), "{error}");
    }
}

#[test]
fn lines_that_are_not_toml_but_have_one_meaning_are_read() {
    let clean = "base = 'classic'\nsteal = true\ntarget = 12000\nthree_pairs = 750\ntwo_triples = 800\nrun = 1250\n\
                 lowest_score = -2500\nsix_of_a_kind = 'x4'\ntriples = [1, 2, 3, 4, 5, 6]\nshortfall = 'lose'";
    let typed = "base = classic # gran's\nsteal = yes\ntarget = 12,000\nThree  pairs = 750\ntwo_triples: 800\nstraight = 1250\n\
                 lowest score: -2,500\nsix of a kind = x4\ntriples: [1, 2, 3,\n  4, 5, 6]\nshortfall = \u{201c}lose\u{201d}";
    assert_eq!(parse(typed).unwrap(), parse(clean).unwrap());
    assert!(toml::de::DeTable::parse(&to_toml(&parse(typed).unwrap())).is_ok());
}

#[test]
fn a_suggestion_knows_synonyms_and_is_left_out_when_none_is_near() {
    let suggested = |key: &str| {
        parse(&format!("{key} = 1")).unwrap_err().to_string().split('`').nth(3).map(String::from)
    };
    for (typed, meant) in [
        ("goal", "target"),
        ("strait", "run"),
        ("small straight", "low_run"),
        ("three_pair", "three_pairs"),
    ] {
        assert_eq!(suggested(typed).as_deref(), Some(meant));
    }
    assert_eq!(["colour", "players", "stakes", "tables"].map(suggested), [None, None, None, None]);
}
