//! The clients that people really use. `.ci/run` installs them, and runs these.

use std::io::Write;

use super::*;
use crate::support::pty::{Pty, TerminalOutput, builder};
use crate::support::{ANY_TURN, eventually, finish, words};

const OPENSSH: &str =
    "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known -o BatchMode=yes";

/// Each client, and all that it needs but the user name and the address.
fn clients(server: &Server) -> [(&'static str, String); 4] {
    let port = server.port;
    let key = server.out.hears("Host key:");
    let nist = "-o UserKnownHostsFile=nist -o KexAlgorithms=ecdh-sha2-nistp256 -o HostKeyAlgorithms=ecdsa-sha2-nistp256";
    [
        ("ssh", format!("{OPENSSH} -p {port}")),
        ("ssh", format!("{nist} {OPENSSH} -p {port}")),
        ("plink", format!("-ssh -batch -hostkey {key} -P {port}")),
        ("dbclient", format!("-y -p {port}")),
    ]
}

#[test]
#[ignore = "needs the clients"]
fn each_client_joins_plays_a_turn_drops_and_returns() {
    for client in 0..4 {
        let home = Home::new();
        let server = Server::start(&home, LONG);
        let (program, options) = &clients(&server)[client];
        let connect = |keys: &str| {
            let line = format!("{options} {}@127.0.0.1", server.code);
            let mut guest = Pty::spawn(builder(&home, program, &words(&line)), (80, 24));
            guest.shows("Your name?");
            guest.send(keys);
            guest
        };
        let ann = server.guest("Ann\nopen\n");
        ann.personal_code();
        let play_a_turn = |bo: &mut Pty| {
            bo.shows("Scorepad");
            let turns = || ann.text().matches("\nBo ").count();
            let before = turns();
            eventually(program, || {
                bo.send(&single_keys("psr"));
                turns() > before
            });
        };

        let mut bo = connect("Bo\rj\r");
        ann.hears("Bo sits down");
        ann.send(&format!("start\n{}", ANY_TURN.repeat(200)));
        play_a_turn(&mut bo);
        drop(bo);
        ann.hears("Bo is away");

        let mut bo = connect("Bo\r");
        bo.shows("Waiting for Ann to let you in");
        ann.send("admit\n");
        ann.hears("Bo is back");
        play_a_turn(&mut bo);
        bo.send("\x03");
        bo.shows("Your seat is kept");
        bo.is_restored();
    }
}

#[test]
#[ignore = "needs the clients"]
fn each_client_is_told_of_a_wrong_code_and_of_a_command() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    for (program, options) in clients(&server) {
        for (login, reason) in [
            ("wrong@127.0.0.1".into(), "That code is wrong"),
            (format!("{}@127.0.0.1 ls", server.code), "offers only the game"),
        ] {
            let ran =
                finish(home.program(program).args(words(&format!("-T {options} {login}"))), "");
            assert!(ran.err.contains(reason) && ran.out.is_empty(), "{program}: {}", ran.err);
            // Dropbear takes any disconnection for a good end.
            assert!(ran.code != Some(0) || program == "dbclient", "{program}");
        }
    }
}

#[test]
#[ignore = "needs the clients"]
fn two_real_ssh_clients_play_a_whole_game_with_a_drop_and_a_return() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --target 5000");
    let ssh = |code: &str| format!("{OPENSSH} -p {} {code}@127.0.0.1", server.port);
    let with_pty = |code: &str| Pty::spawn(builder(&home, "ssh", &words(&ssh(code))), (80, 24));

    let mut ann = with_pty(&server.code);
    ann.shows("Your name?");
    ann.send("Ann\ro");
    ann.shows("An AI minds");
    let code = ann.screen().split_once("seat back: ").unwrap().1[..19].to_owned();
    let mut bo = home.program("ssh").arg("-T").args(words(&ssh(&server.code))).spawn().unwrap();
    let heard = TerminalOutput::new((200, 24));
    heard.follow(bo.stdout.take().unwrap());
    bo.stdin
        .take()
        .unwrap()
        .write_all(format!("Bo\njoin 1\n{}", ANY_TURN.repeat(600)).as_bytes())
        .unwrap();
    ann.shows("Bo sits down");
    ann.send("s");
    ann.shows("Scorepad");
    let play_until = |ann: &mut Pty, words: &str| {
        eventually(words, || {
            ann.send(&single_keys("psr"));
            heard.text().contains(words)
        });
    };
    play_until(&mut ann, "Bo rolls");
    drop(ann);
    heard.hears("Ann is away");

    let mut ann = with_pty(&code);
    ann.shows("Scorepad");
    play_until(&mut ann, " wins with ");
    ann.send(" ");
    ann.shows("Review");
    ann.send("q");
    ann.click("Yes, leave");
    ann.is_restored();
    assert!(ann.exit_code() == 0 && bo.wait().unwrap().success());
    home.run(&format!("replay '{}' --verify", home.first_game())).says(&["Verified"]);
}
