//! What a mistyped name was probably meant to be.

/// A phrase that ends a complaint about `typed`: the closest of `known`, or else all of them.
pub(crate) fn advice(typed: &str, known: &[&str]) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let closest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|name| likeness(name) >= 0.8);
    match closest {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}

/// A JSON error's message, without its position, and with advice on an unknown name.
pub(crate) fn json_message(error: &serde_json::Error) -> String {
    let full = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = full.strip_suffix(&position).unwrap_or(&full);
    // serde gives the unknown name and the known ones only as text, each in backticks.
    match message.rsplit_once("`, expected ") {
        Some((complaint, expected)) if complaint.starts_with("unknown ") => {
            let typed = complaint.split_once('`').map_or("", |(_, typed)| typed);
            let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
            format!("{complaint}`; {}", advice(typed, &known))
        }
        _ => message.to_owned(),
    }
}
