use motion_table::Numbering::{Final, September2013};
use motion_table::{CommandClass, MotionCommand as M, key};

fn catalogue() -> impl Iterator<Item = [&'static str; 6]> {
    let rows = include_str!("commands.tsv").lines().skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn number(text: &str) -> u32 {
    u32::from_str_radix(&text[2..], 16).unwrap()
}

#[test]
fn both_numberings_equal_the_catalogue() {
    for [index, value, name, old_value, old_name, alias] in catalogue() {
        let index = number(index) as u16;
        for (numbering, value, name) in [(Final, value, name), (September2013, old_value, old_name)]
        {
            let command = numbering.command(index);
            assert_eq!(command.index(), index);
            if value == "-" {
                assert_eq!((command.0, numbering.name(command)), (index.into(), None));
            } else {
                assert_eq!(
                    (command.0, numbering.name(command)),
                    (number(value), Some(name))
                );
                assert_eq!(numbering.parse(name), Ok(command));
            }
        }
        if alias != "-" {
            assert_eq!(alias.parse(), Ok(M(number(value))));
        }
    }
    assert_eq!(Final.commands().count(), catalogue().count());
    assert_eq!(September2013.commands().count(), 408);
}

#[test]
fn translation_keeps_the_name() {
    let mut only_final = Vec::new();
    for command in Final.commands() {
        let Some(old) = Final.translate(command, September2013) else {
            only_final.push(command);
            continue;
        };
        assert_eq!(September2013.name(old).unwrap().parse(), Ok(command));
        assert_eq!(September2013.translate(old, Final), Some(command));
    }
    let added = [
        M::SKILL_HEAL_OTHER,
        M::COMBAT_EAT,
        M::COMBAT_DRINK,
        M::AI_TELEGRAPH_CAST,
    ];
    assert_eq!(only_final, added);
    assert!(September2013.parse("CombatEat").is_err());
}

#[test]
fn unknown_values_survive() {
    assert_eq!(Final.command(412), M(412));
    assert_eq!(September2013.command(u16::MAX), M(0xFFFF));
    for unknown in [M::NONE, M(0x1000_0003), M(0x4101_0003), M(0x1000_0999)] {
        assert_eq!(Final.name(unknown), None);
        assert_eq!(September2013.translate(unknown, Final), Some(unknown));
        assert_eq!(unknown.to_string().parse(), Ok(unknown));
    }
}

#[test]
fn index_0_is_invalid_and_not_none() {
    assert_eq!(Final.command(M::NONE.index()), M::INVALID);
    assert!(M::INVALID.is_style() && M::NONE.class().is_empty());
}

#[test]
fn s1_class_bits_are_flags() {
    let classes = |c: M| {
        [
            c.is_style(),
            c.is_substate(),
            c.is_modifier(),
            c.is_action(),
            c.is_chat_emote(),
        ]
        .map(u8::from)
    };
    assert_eq!(classes(M::NON_COMBAT), [1, 0, 0, 0, 0]);
    assert_eq!(classes(M::READY), [0, 1, 0, 0, 0]);
    assert_eq!(classes(M::TURN_LEFT), [0, 1, 1, 0, 0]);
    assert_eq!(classes(M::MAGIC_POWER_UP_01), [0, 0, 0, 1, 0]);
    assert_eq!(classes(M::WAVE), [0, 0, 0, 1, 1]);
    assert_eq!(
        M::HIGH_ATTACK.class(),
        CommandClass::UI | CommandClass::TOGGLE | CommandClass::MAPPABLE
    );
}

#[test]
fn s3_a_key_keeps_16_bits_of_the_style_and_24_of_the_command() {
    assert_eq!(key(M::THROWN_SHIELD_COMBAT, M::READY), 0x013C_0003);
    assert_eq!(key(M(0x8001_003D), M(0x41C0_0003)), 0x00FD_0003);
}

#[test]
fn commands_parse_as_people_type_them() {
    for text in [
        "runforward",
        "RUNFORWARD",
        " RunForward\r",
        "0x44000007",
        "0X4400 0007",
    ] {
        assert_eq!(text.parse(), Ok(M::RUN_FORWARD), "{text}");
    }
    assert_eq!("0x8000003d".parse(), Ok(M::NON_COMBAT));
    assert_eq!(format!("{:>6}|{:?}", M::WAVE, M::READY), "  Wave|Ready");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let message = |text: &str| text.parse::<M>().unwrap_err().to_string();
    assert_eq!(
        message("WalkBackward"),
        "unknown motion command \"WalkBackward\"; did you mean WalkBackwards?"
    );
    assert!(message("run_forward").ends_with("did you mean RunForward?"));
    for hopeless in [
        "",
        "0x",
        "0x144000007",
        "17",
        "\u{1b}[2J",
        &"é".repeat(100_000),
    ] {
        let message = message(hopeless);
        assert!(message.ends_with("such as 0x44000007"), "{message}");
        assert!(message.len() < 300 && !message.contains('\u{1b}'));
    }
}
