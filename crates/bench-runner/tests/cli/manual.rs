//! `kakutei completions` and `kakutei man`.

use std::fs;

use crate::support::kakutei;

#[test]
fn the_overview_describes_the_commands_and_each_has_its_own_help() {
    for overview in [kakutei(&["--help"]).stdout(), kakutei(&[]).run().stderr] {
        assert!(overview.contains("Solve puzzles, and prove"), "{overview}");
    }
    let help = kakutei(&["solve", "--help"]).stdout();
    assert!(help.starts_with("Solve puzzles, and prove") && help.contains("Usage: kakutei solve"));
    assert_eq!(kakutei(&["help", "solve"]).stdout(), help);
}

#[test]
fn every_shell_completes_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = kakutei(&["completions", shell]).stdout();
        assert!(script.contains("explain") && script.contains("candidates"), "{shell}");
    }
}

#[test]
fn every_command_that_the_overview_names_has_a_page_with_examples() {
    let dir = tempfile::tempdir().unwrap();
    kakutei(&["man", "--dir", dir.path().to_str().unwrap()]).stdout();
    let read = |name: &str| fs::read_to_string(dir.path().join(format!("{name}.1"))).unwrap();
    let overview = kakutei(&["man"]).stdout();
    assert_eq!(overview, read("kakutei"));
    assert_eq!(kakutei(&["man", "explain"]).stdout(), read("kakutei-explain"));

    let named =
        overview.lines().filter_map(|line| line.strip_prefix("kakutei\\-")?.strip_suffix("(1)"));
    let commands: Vec<_> = named.collect();
    assert_eq!(commands.len() + 1, fs::read_dir(&dir).unwrap().count());
    for command in commands {
        let page = read(&format!("kakutei-{command}"));
        let (_, examples) = page.split_once(".SH EXAMPLES").unwrap();
        assert!(examples.contains(&format!("kakutei {command}")), "{page}");
    }
    assert_eq!(kakutei(&["man", "expound"]).run().code, 2);
}
