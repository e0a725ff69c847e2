//! What a connection cannot do.

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;

use russh::ChannelMsg;
use russh::client::KeyboardInteractiveAuthResponse;
use russh::keys::{Algorithm, EcdsaCurve, PrivateKey, PrivateKeyWithHashAlg};

use super::*;
use crate::support::ANY_TURN;
use crate::support::ssh::{Connection, wait};

#[test]
fn a_wrong_code_is_told_so_and_gets_no_second_guess_and_nothing_else() {
    let home = Home::new();
    let server = Server::start(&home, "--headless --code Open-Sesame");
    let told = Guest::join(server.port, "open-sesam", Some((80, 24)));
    told.connection.is_dropped_with("That code is wrong");
    assert!(told.text().is_empty() && !server.log.text().contains("connected"));

    let mut guesser = Connection::open(server.port, 1 << 20);
    for code in ["open-sesam", "open-sesame"] {
        assert!(!wait(guesser.handle.authenticate_password(code, "")).unwrap().success());
    }
    Guest::join(server.port, "open-sesame", None).hears("Your name?");
    home.run("host --seed 1").refuses("takes no --seed");
}

#[test]
fn the_code_is_the_whole_login_whatever_the_method() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    let open = || Connection::open(server.port, 1 << 20).handle;
    let asked = wait(open().authenticate_keyboard_interactive_start(&server.code, None));
    assert!(matches!(asked, Ok(KeyboardInteractiveAuthResponse::Success)));
    let mut rng: rand::rngs::ChaCha8Rng = rand::SeedableRng::seed_from_u64(1);
    let rsa = russh::keys::ssh_key::private::RsaKeypair::random(&mut rng, 2048).unwrap().into();
    let nist =
        PrivateKey::random(&mut rng, Algorithm::Ecdsa { curve: EcdsaCurve::NistP384 }).unwrap();
    for key in [rsa, nist] {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), Some(russh::keys::HashAlg::Sha256));
        assert!(wait(open().authenticate_publickey(&server.code, key)).unwrap().success());
    }
}

#[test]
fn a_connection_gets_the_game_and_nothing_else() {
    let home = Home::new();
    let server = Server::start(&home, SHORT);
    for request in ["exec", "subsystem", "x11", "agent"] {
        let mut connection = Connection::open(server.port, 1 << 20);
        assert!(connection.log_in(&server.code));
        let mut channel = connection.session();
        let refused = wait(async {
            match request {
                "exec" => channel.exec(true, "touch ran").await,
                "subsystem" => channel.request_subsystem(true, "sftp").await,
                "x11" => channel.request_x11(true, true, "MIT-MAGIC-COOKIE-1", "00", 0).await,
                _ => channel.agent_forward(true).await,
            }?;
            loop {
                match channel.wait().await {
                    Some(ChannelMsg::Failure | ChannelMsg::ExitStatus { exit_status: 1 }) => {
                        break Ok(true);
                    }
                    Some(_) => {}
                    None => break Ok::<_, russh::Error>(false),
                }
            }
        });
        assert!(refused.unwrap(), "{request}");
        let handle = &connection.handle;
        assert!(wait(handle.channel_open_session()).is_err());
        assert!(
            wait(handle.channel_open_direct_tcpip("127.0.0.1", server.port.into(), "127.0.0.1", 1))
                .is_err()
        );
        assert!(wait(handle.tcpip_forward("127.0.0.1", 0)).is_err());
        assert!(wait(handle.streamlocal_forward(home.path("socket").to_str().unwrap())).is_err());
    }
    let (ann, bo) = two_at_a_table(&server);
    let cy = server.guest("C\x1b]0;x\x07y\nopen\nadd exec:touch ran\n");
    cy.hears("there is no AI called");
    bo.send("roll\nstay\nrecord\n");
    bo.hears("player Bo");
    ann.send("undo\nroll 1 1 1 1 1 1\n");
    ann.hears("the program throws the dice");
    assert!(home.record(&home.first_game()).steps().is_empty() && !bo.text().contains("\nseed"));
    assert!(
        !home.path("ran").exists() && !(server.log.text() + &cy.text()).contains(['\x1b', '\x07'])
    );
}

#[test]
fn each_limit_has_its_refusal() {
    for (flag, words) in [
        ("--max-connections", "the server is full"),
        ("--max-per-address", "too many connections from your address"),
    ] {
        let home = Home::new();
        let server = Server::start(&home, &format!("--headless {flag} 1"));
        let first = server.guest("");
        let mut second = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        let mut refusal = Vec::new();
        second.read_to_end(&mut refusal).unwrap();
        assert!(String::from_utf8_lossy(&refusal).contains(words));
        first.send("Ann\n");
        first.hears("Lobby");
    }
    let home = Home::new();
    let server = Server::start(&home, "--headless --max-tables 1");
    let ann = server.guest("Ann\nopen\n");
    ann.personal_code();
    let bo = server.guest(&format!("Bo\nopen\n{}\n", "x".repeat(2000)));
    bo.hears("limit of 1 table: join");
    bo.hears("at most 1024 bytes");
    bo.send(&"x".repeat(40_000));
    bo.connection.is_dropped_with("too much input");

    let home = Home::new();
    let server = Server::start(&home, "--headless --login-time 0.1");
    TcpStream::connect(("127.0.0.1", server.port)).unwrap().read_to_end(&mut Vec::new()).unwrap();
    server.log.hears("took too long to log in");
}

#[test]
fn a_huge_paste_is_cut_short_and_a_window_of_any_size_is_served() {
    let home = Home::new();
    let server = Server::start(&home, LONG);
    let ann = server.screen("Ann\ro");
    ann.shows("1. Ann");
    ann.send(&format!("{}steady\rs", single_keys("a")));
    ann.shows("Ann's turn");
    ann.send(&format!("\x1b[200~{}\x1b[201~", "r f y ".repeat(7500)));
    // The paste begins a line of chat. Keys are dropped with its excess until there is a pause.
    ann.shows("Say: ");
    crate::support::eventually("the end of the chat", || {
        ann.send("\x1b");
        std::thread::sleep(std::time::Duration::from_millis(1500));
        !ann.screen().contains("Say: ")
    });
    ann.send("?");
    ann.shows("Help and rules");
    assert!(home.record(&home.first_game()).steps().is_empty());

    for window in [(50, 30), (100, 0), (u32::MAX, 65_535)] {
        Guest::join(server.port, &server.code, Some(window)).shows("Your name?");
    }
}

#[test]
fn a_seated_guest_who_stops_reading_holds_nobody_up_and_is_then_dropped() {
    for stall_time in [600, 3] {
        let home = Home::new();
        let server = Server::start(&home, &format!("{LONG} --stall-time {stall_time}"));
        let ann = server.guest("Ann\nopen\n");
        let bo = server.guest("Bo\n");
        ann.personal_code();
        bo.send("join 1\n");
        ann.hears("Bo sits down");
        // One frame is more than this window holds.
        let cy = Guest::over(Connection::open(server.port, 512), &server.code, Some((80, 24)));
        cy.send("Cy\rj1\r");
        ann.hears("Cy sits down");
        ann.send("start\nroll\n");
        cy.shows("Scorepad");
        cy.connection.stall();

        for guest in [&ann, &bo] {
            guest.send(&ANY_TURN.repeat(30));
        }
        bo.hears("Bo rolls");
        bo.send("say still here\n");
        ann.hears("<Bo> still here");
        if stall_time == 600 {
            assert!(!server.log.text().contains("dropped") && !cy.text().contains("still here"));
        } else {
            server.log.hears("dropped for not reading");
            ann.hears("Cy is away");
        }
    }
}
