//! Bytes written as hex, the way people paste them.

use hex::FromHexError;

/// Why text is not hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HexError {
    /// A character is neither a hex digit nor a space.
    #[error("{character:?} at character {position} is not a hex digit")]
    NotADigit {
        /// The character.
        character: char,
        /// Its place in the text, from 1.
        position: usize,
    },
    /// The last byte has one digit.
    #[error("the hex has an odd number of digits ({0}); each byte takes two")]
    OddLength(usize),
}

/// Reads hex digits in any letter case, with any white space between them.
///
/// ```
/// assert_eq!(replay::parse_hex("4c F7 0000"), Ok(vec![0x4C, 0xF7, 0, 0]));
/// ```
pub fn parse_hex(text: &str) -> Result<Vec<u8>, HexError> {
    let mut digits = String::with_capacity(text.len());
    for (character, position) in text.chars().zip(1..) {
        if character.is_ascii_hexdigit() {
            digits.push(character);
        } else if !character.is_whitespace() {
            return Err(HexError::NotADigit {
                character,
                position,
            });
        }
    }
    hex::decode(&digits).map_err(|_: FromHexError| HexError::OddLength(digits.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_placed_in_the_text_as_typed() {
        let error = parse_hex("4c f7 0g").unwrap_err();
        assert_eq!(error.to_string(), "'g' at character 8 is not a hex digit");
        assert_eq!(parse_hex("4c f"), Err(HexError::OddLength(3)));
    }
}
