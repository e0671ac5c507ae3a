//! An option that cannot apply is an error.

use crate::support::{acmotion, refusal, stdout};

const LOG: &str = r#"{"t":0,"dir":"s2c","hex":"4cf7000001000050010008000200010000003d0000000000"}"#;

fn assert_refused(line: &str, input: &str, option: &str) {
    let message = refusal(acmotion(&Vec::from_iter(line.split(' '))).write_stdin(input));
    assert!(message.contains(option), "{line}: {message}");
}

#[test]
fn a_scenario_takes_no_table_and_no_ports() {
    for command in ["replay", "view -o -", "export -o -"] {
        for (option, value) in [("--table", "0x09000001"), ("--ports", "9000-9001")] {
            assert_refused(&format!("{command} {option} {value}"), "", option);
            assert_refused(
                &format!("{command} - {option} {value}"),
                demo::SCENARIO,
                option,
            );
        }
        let mut on_a_log = acmotion(&Vec::from_iter(command.split(' ')));
        on_a_log.args(["-", "--table", "0x09000002"]);
        on_a_log.write_stdin(LOG).assert().success();
    }
}

#[test]
fn a_log_takes_no_ports() {
    let verify = "verify --dat dat-fixtures/human.dat";
    for command in ["replay", "view -o -", "export -o -", "extract", verify] {
        assert_refused(&format!("{command} - --ports 9000-9001"), LOG, "--ports");
    }
}

#[test]
fn every_other_option_is_refused_where_it_would_do_nothing() {
    let flight = "replay tests/samples/chase.recording.jsonl --dat tests/samples/records.dat";
    for (line, option) in [
        ("replay --dat dat-fixtures/portal.dat", "--dat"),
        ("view -o - --numbering 2013", "--numbering"),
        ("view -o - --setup 0x02000002", "--setup"),
        ("view -o - --names", "INPUT"),
        ("replay - --json --names", "--names"),
        ("export -o - --motion Wave --names", "--names"),
        ("export -o - --motion Wave --ports 1-2", "--ports"),
        ("view -o - --force", "--force"),
        ("extract - --force", "--force"),
        ("demo --scenario - --force", "--force"),
        (
            &format!("{flight} --frame-epsilon 0.003"),
            "--frame-epsilon",
        ),
    ] {
        assert_refused(line, LOG, option);
    }
}

#[test]
fn a_dat_in_the_environment_does_not_stop_the_demonstration() {
    stdout(
        acmotion(&["replay"]).env("ACMOTION_DAT", "dat-fixtures/portal.dat"),
        0,
    );
}
