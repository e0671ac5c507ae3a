use crate::support::{acmotion, refusal, stdout};

#[test]
fn a_script_is_printed_for_a_known_shell() {
    assert!(stdout(&mut acmotion(&["completions", "Bash"]), 0).contains("_acmotion"));
    assert!(refusal(&mut acmotion(&["completions", "csh"])).contains("zsh"));
}
