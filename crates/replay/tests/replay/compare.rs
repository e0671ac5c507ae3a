//! Each tolerance, from just inside and just outside.

use replay::trace::{CompareError, compare};

fn line(fields: &str) -> String {
    format!("{{\"step\":1,\"id\":1,{fields}}}\n")
}

/// The fields on which two traces first differ.
fn differing(expected: &str, actual: &str) -> Vec<String> {
    let verdict = compare(expected.as_bytes(), actual.as_bytes()).unwrap();
    let differences = verdict.divergence.into_iter().flat_map(|d| d.differences);
    differences.map(|difference| difference.field).collect()
}

#[test]
fn each_field_has_its_tolerance() {
    // The field, its expected value, one that agrees, and one that does not.
    let cases = [
        ("result", r#""None""#, r#""none""#, r#""NoObject""#),
        ("style", r#""Magic""#, r#""MAGIC""#, r#""NonCombat""#),
        ("substate", r#""Ready""#, r#""ready""#, r#""Dead""#),
        ("t", "1", "1.0009", "1.0011"),
        ("speed", "1", "1.0009", "1.0011"),
        ("cursor", "0", "-0.0", "1"),
        ("first_cyclic", "1", "1.0", "2"),
        ("frame", "2.5", "2.519", "2.521"),
        ("frame", "3.001", "3.0", "2.999"),
        ("velocity", "[0,1,0]", "[0,1.0009,-0]", "[0,1,0.0011]"),
        ("omega", "[0,0,1]", "[0.0009,0,1]", "[0,0,-1]"),
        ("position", "[9,9,9]", "[9,9.0019,9]", "[9,9.0021,9]"),
        (
            "rotation",
            "[0.6,0,0,0.8]",
            "[-0.6,0,0,-0.8009]",
            "[-0.6,0,0,0.8]",
        ),
        (
            "modifiers",
            r#"[["A",1]]"#,
            r#"[["a",1.0009]]"#,
            r#"[["A",1.0011]]"#,
        ),
        ("modifiers", r#"[["A",1]]"#, r#"[["A",1]]"#, r#"[["B",1]]"#),
        (
            "queue",
            r#"[["0xA",0,5,30]]"#,
            r#"[["0x a",0,5.0,30.0009]]"#,
            r#"[["0xA",0,4,30]]"#,
        ),
        (
            "queue",
            r#"[["0xA",0,5,30]]"#,
            r#"[["0xA",0,5,30]]"#,
            r#"[["0xA",0,5,30.0011]]"#,
        ),
        (
            "events",
            r#"[["launch",0,0,5]]"#,
            r#"[["launch",0,0,5.0009]]"#,
            r#"[["launch",0,0,5.0011]]"#,
        ),
        (
            "events",
            r#"[["done","A",true]]"#,
            r#"[["own",1],["done","A",true]]"#,
            r#"[["done","A",false]]"#,
        ),
        ("events", "[]", "[]", r#"[["packet","echo"]]"#),
    ];
    for (field, expected, inside, outside) in cases {
        let with = |value| line(&format!("\"{field}\":{value}"));
        assert_eq!(
            differing(&with(expected), &with(inside)),
            [""; 0],
            "{inside}"
        );
        for wrong in [with(outside), line("\"other\":1")] {
            let fields = differing(&with(expected), &wrong);
            assert!(fields.len() == 1 && fields[0].starts_with(field), "{wrong}");
        }
    }
}

#[test]
fn the_position_tolerance_grows_with_the_actors_own_path() {
    let at = |id, y| format!("{{\"step\":1,\"id\":{id},\"position\":[0,{y},0]}}\n");
    let there = at(1, 0.0) + &at(2, 500.0) + &at(1, 50.0);
    let expected = there.clone() + &at(1, 0.0);
    assert!(differing(&expected, &(there.clone() + &at(1, 0.0219))).is_empty());
    assert_eq!(
        differing(&expected, &(there + &at(1, 0.0221))),
        ["position"]
    );
}

#[test]
fn an_actor_that_is_gone_differs_from_one_that_is_there() {
    let (gone, there) = (line("\"exists\":false"), line("\"speed\":1"));
    assert_eq!(differing(&gone, &there), ["exists"]);
    assert_eq!(differing(&there, &gone), ["exists"]);
}

#[test]
fn a_trace_that_ends_early_diverges() {
    let one = line("\"speed\":1");
    let two = one.repeat(2);
    for (expected, actual, lines) in [(&two, &one, (Some(2), None)), (&one, &two, (None, Some(2)))]
    {
        let verdict = compare(expected.as_bytes(), actual.as_bytes()).unwrap();
        let divergence = verdict.divergence.unwrap();
        assert_eq!((divergence.expected_line, divergence.actual_line), lines);
        assert_eq!(verdict.agreeing_lines, 1);
    }
}

#[test]
fn an_expectation_that_would_check_nothing_is_refused() {
    for (expected, cause) in [
        (String::new(), "empty"),
        (line("\"positon\":[0,0,0]"), "did you mean `position`?"),
        (line("\"events\":[[\"hok\"]]"), "did you mean `hook`?"),
        (line("\"speed\":1,\"speed\":2"), "`speed` is given twice"),
        (line("\"position\":[0,0]"), "`position`: invalid length 2"),
        ("{\"op\":\"tick\"}".to_owned(), "this is a scenario"),
    ] {
        let outcome = compare(expected.as_bytes(), line("\"t\":0").as_bytes());
        let Err(CompareError::Expected(error)) = outcome else {
            panic!("{expected} gave {outcome:?}");
        };
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn sends_are_compared_only_if_the_expected_trace_has_one() {
    let trace = |events: [&str; 2]| {
        let line = |(step, events)| format!("{{\"step\":{step},\"id\":1,\"events\":[{events}]}}\n");
        (1..).zip(events).map(line).collect::<String>()
    };
    let first_divergence = |expected, actual| {
        let verdict = replay::trace::compare(trace(expected).as_bytes(), trace(actual).as_bytes());
        verdict
            .unwrap()
            .divergence
            .map(|divergence| divergence.step)
    };
    let (one, other) = (r#"["send","01"]"#, r#"["send","02"]"#);
    assert_eq!(first_divergence(["", ""], [one, other]), None);
    assert_eq!(first_divergence([one, other], [one, other]), None);
    assert_eq!(first_divergence([one, one], [one, other]), Some(2));
    assert_eq!(first_divergence([one, ""], [one, other]), Some(2));
    assert_eq!(first_divergence(["", other], [one, other]), Some(1));
}
