use farkle::record::Record;
use serde_json::Value;

use crate::support::Home;

#[test]
fn every_worked_case() {
    let home = Home::new();
    let cases = [include_str!("../data/cases.jsonl"), include_str!("../data/house-cases.jsonl")];
    assert_eq!(cases.map(|cases| cases.lines().count()), [58, 38]);
    for case in cases
        .into_iter()
        .flat_map(str::lines)
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        home.write("case", case["record"].as_str().unwrap());
        let ran = home.run("replay case --json");
        match case["expect"].as_object() {
            Some(expected) => {
                for (key, value) in expected.iter() {
                    let matters = expected.get("winner").is_none_or(Value::is_null)
                        || ["scores", "in", "winner"].contains(&key.as_str());
                    assert!(
                        !matters || ran.json()[key] == *value,
                        "{}: {key} in {}",
                        case["name"],
                        ran.out
                    );
                }
            }
            None => {
                ran.refuses(&format!("case: line {}: ", case["refused_line"]));
                assert_eq!(ran.code, Some(1));
            }
        }
    }
}

#[test]
fn a_record_as_people_type_it_reads_as_the_clean_one() {
    let clean = "farkle 1\nrule target 12000\nplayer Ann Lee\nbot todd Todd\nscores 1500 0\nin yes no\nroll 1 5 2 2 3 6\nkeep 1\nroll 5 5 5 2 3\nstay\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let forms = [
        clean.to_uppercase().replace("ANN LEE", "Ann Lee").replace("TODD\n", "Todd\n"),
        clean.replace("1 5 2 2 3 6", "1,5,2,2,3,6").replace("5 5 5 2 3", "55523"),
        clean.replace("12000", "12,000").replace("1500", "1,500"),
        clean.replace(' ', " \t ").replace('\n', "  \n\n\t"),
        format!("\u{feff}# a comment\r\n\r\n{}", clean.replace('\n', "\r\n")),
        clean.trim_end().to_owned(),
        clean.replace('\n', "\r"),
    ];
    let expected = Record::parse(clean.as_bytes()).unwrap();
    for form in forms
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let record = Record::parse(&form).unwrap();
        assert!(record.game() == expected.game() && record.names().eq(expected.names()));
    }
}

#[test]
fn a_bad_record_gets_its_line_and_the_cause() {
    let home = Home::new();
    let two = "farkle 1\nplayer A\nplayer B\n";
    let faults = [
        (String::new(), "line 1: this is empty"),
        ("farkle 2\n".into(), "line 1: this record is in format 2"),
        ("farkle 1\nplayer A\nroll 123456\n".into(), "line 3: a game has 2 to 32 seats, not 1"),
        (format!("{two}scores 1 2 3\n"), "line 4: 3 scores for 2 seats"),
        (format!("{two}rol\x1b[2J 123456\n"), "line 4: `rol?[2J` is no word"),
        (format!("{two}roll 123456\nplayer C\n"), "line 5: `player` belongs before"),
        (format!("{two}first 3\nroll 123456\n"), "line 4: seat 3 cannot be first"),
        (format!("{two}pray blessed\n"), "line 4: the Gods are not"),
        (format!("{two}# {}\n", "x".repeat(4096)), "line 4: a line holds at most 4 KiB"),
    ];
    for (text, reason) in faults {
        home.write("bad", text);
        home.run("replay bad").refuses(&format!("bad: {reason}"));
    }
    std::fs::File::create(home.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    home.run("replay huge --json").refuses("at most 64 MiB");
}

#[test]
fn verifying_catches_a_changed_throw() {
    let home = Home::new();
    home.type_in("--player A --player B --seed 3 --record game", "roll\n").says(&[]);
    home.run("replay game --verify").says(&["all 1 throw follows"]);
    home.write("game", home.read("game").replace("seed 3", "seed 4"));
    home.run("replay game --verify").refuses("throw 1, by A in round 1");
}
