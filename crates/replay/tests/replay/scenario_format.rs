//! What a scenario may say, and what it is told when it may not.

use replay::scenario::Scenario;

const SPAWN: &str = r#"{"op":"spawn","id":1,"table":"0x09000001"}"#;

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::read(text.as_bytes(), Default::default()).map_err(|error| error.to_string())
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let cases = [
        (
            r#"{"op":"preform"}"#,
            "unknown op `preform`; did you mean `perform`?",
        ),
        (r#"{"op":"fly"}"#, "expected one of spawn, state"),
        (r#"{"id":1}"#, "needs an `op`"),
        (r#"{"step":1,"id":1}"#, "this is a trace"),
        (r#"{"op":"tick","dt":1,"cuont":2}"#, "did you mean `count`?"),
        (r#"{"op":"tick","dt":1,"DT":2}"#, "`dt` is given twice"),
        (r#"{"op":"tick"}"#, "missing field `dt`"),
        (r#"{"op":"tick","dt":-1}"#, "`dt`: expected a number from 0"),
        (r#"{"op":"tick","dt":"NaN"}"#, "`dt`: expected a number"),
        (r#"{"op":"tick","dt":1e999}"#, "number out of range"),
        (
            r#"{"op":"tick","dt":0,"count":18446744073709551615}"#,
            "limit of 10000000 updates",
        ),
        (
            r#"{"op":"tick","dt":1000,"count":1001}"#,
            "limit of 1000000 seconds",
        ),
        (
            r#"{"op":"perform","id":1,"kind":"raw"}"#,
            "missing field `motion`",
        ),
        (
            r#"{"op":"perform","id":1,"kind":"stopraw"}"#,
            "did you mean `stop_raw`?",
        ),
        (
            r#"{"op":"perform","id":1,"kind":"stop_completely","motion":"Wave"}"#,
            "takes no `motion`",
        ),
        (
            r#"{"op":"state","id":1,"forward":"RunFoward"}"#,
            "RunForward",
        ),
        (
            r#"{"op":"state","id":1,"turn_speed":1e39}"#,
            "`turn_speed`: expected a number",
        ),
        (
            r#"{"op":"state","id":1,"actions":[{"motion":"Wave","stamp":32768}]}"#,
            "`actions[0].stamp`",
        ),
        (
            r#"{"op":"place","id":1,"cell":1,"position":[0,1000001,0],"heading":0}"#,
            "`position`: expected a number from -1000000 to 1000000",
        ),
        (r#"{"t":1,"dir":"s2c"}"#, "a line of a message log"),
        (r#"{"op":"state","id":-1}"#, "`id`: expected a 32-bit id"),
        (
            r#"{"op":"spawn","id":2,"table":"0x02000001"}"#,
            "not a motion table",
        ),
        (
            r#"{"op":"packet","hex":"4CF7000001"}"#,
            "UpdateMotion, byte 4",
        ),
        (
            r#"{"op":"packet","hex":"01020304"}"#,
            "none of those that bear on motion",
        ),
        (r#"{"op":"packet","hex":"4G"}"#, "not a hex digit"),
    ];
    for (line, cause) in cases {
        let message = read(&format!("{SPAWN}\n\n{line}\n")).unwrap_err();
        assert!(message.starts_with("line 3: "), "{message}");
        assert!(message.contains(cause), "{line} gave: {message}");
    }
}

#[test]
fn the_limits_count_every_tick_and_every_actor() {
    let tick = "{\"op\":\"tick\",\"dt\":0.03125,\"count\":5000000.0}\n";
    assert_eq!(read(&tick.repeat(2)).unwrap().duration(), 312_500.0);
    assert!(read(&tick.repeat(3)).unwrap_err().starts_with("line 3"));

    let crowd: String = (1..=1001)
        .map(|id| SPAWN.replace(":1,", &format!(":{id},")) + "\n")
        .collect();
    assert!(
        read(&(crowd + tick))
            .unwrap_err()
            .contains("summed over the actors")
    );
}
