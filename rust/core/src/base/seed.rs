//! Seeds that people type.

use xxhash_rust::xxh3::xxh3_64;

/// Keeps the low 53 bits, which a double, and so a user's JSON, holds exactly.
pub fn json_safe(bits: u64) -> i64 {
    (bits & ((1 << 53) - 1)) as i64
}

/// The seed that `text` stands for, or `None` if it is blank. A whole number means that number.
pub fn from_text(text: &str) -> Option<i64> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    (!text.is_empty()).then(|| text.parse().unwrap_or_else(|_| json_safe(xxh3_64(text.as_bytes()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_mean_themselves_and_blank_means_nothing() {
        assert_eq!(from_text(" -42\r\n"), Some(-42));
        assert_eq!(from_text("9223372036854775807"), Some(i64::MAX));
        assert_eq!(from_text("\u{feff} \t"), None);
    }

    #[test]
    fn words_hash_apart_and_below_two_to_the_53() {
        assert_eq!(from_text("  ab "), from_text("ab"));
        assert_ne!(from_text("ab"), from_text("bA"));
        for text in ["ab", "洞窟", "99999999999999999999"] {
            assert!((0..1 << 53).contains(&from_text(text).unwrap()));
        }
    }
}
