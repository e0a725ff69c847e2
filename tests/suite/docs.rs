//! The manual: its commands run, and its links and the source files that it names exist.

use std::path::{Path, PathBuf};

use crate::support::{FARKLE, Home};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|file| file.unwrap().path());
    let top = ["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name));
    let pages = docs.chain(top).filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The text outside the fenced blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

fn code_spans(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('`').skip(1).step_by(2)
}

/// A game whose input is empty saves itself and ends, so only hosting needs more than a pipe.
#[test]
fn every_command_in_a_shell_block_runs() {
    let mut ran = 0;
    for (path, page) in pages() {
        let home = Home::new();
        home.write("examples/bot.py", include_str!("../../examples/bot.py"));
        let search = format!(
            "{}:{}",
            Path::new(FARKLE).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let lines = page
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix("sh\n"))
            .flat_map(str::lines);
        let is_runnable = |line: &&str| {
            (line.starts_with("farkle") || line.starts_with("mkdir"))
                && !line.starts_with("farkle host")
        };
        for line in lines.filter(is_runnable) {
            let output =
                home.program("sh").env("PATH", &search).args(["-c", line]).output().unwrap();
            assert!(
                output.status.success(),
                "{}: {line}\n{}",
                path.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            ran += 1;
        }
    }
    assert!(ran >= 25, "only {ran} commands were found");
}

#[cfg(feature = "net")]
#[test]
fn every_flag_that_a_command_is_shown_with_is_one_of_its_own() {
    let home = Home::new();
    for (path, page) in pages() {
        let prose = prose(&page);
        let hosting = page.lines().filter(|line| line.starts_with("farkle host"));
        for command in
            code_spans(&prose).chain(hosting).filter_map(|span| span.strip_prefix("farkle "))
        {
            let words: Vec<&str> = command.split_whitespace().collect();
            let flags: Vec<&&str> = words.iter().filter(|word| word.starts_with("--")).collect();
            if flags.is_empty() {
                continue;
            }
            let help = home
                .run(&format!("{} --help", if words[0].starts_with('-') { "" } else { words[0] }))
                .out;
            let listed: Vec<&str> =
                help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
            assert!(
                flags.iter().all(|flag| listed.contains(flag)),
                "{}: farkle {command}",
                path.display()
            );
        }
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading
        .trim_start_matches('#')
        .trim()
        .chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    for (path, page) in pages() {
        let prose = prose(&page);
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = std::fs::read_to_string(target)
                .unwrap_or_else(|_| panic!("{}: {link}", path.display()));
            let mut anchors = text.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(
                heading.is_empty() || anchors.any(|anchor| anchor == heading),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn every_source_file_that_the_architecture_names_exists() {
    let prose = prose(include_str!("../../docs/architecture.md"));
    for file in code_spans(&prose).filter(|span| span.ends_with(".rs")) {
        assert!(
            ["", "src"].iter().any(|folder| Path::new(ROOT).join(folder).join(file).exists()),
            "{file}"
        );
    }
}
