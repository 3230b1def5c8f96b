//! What we say to users, in both of the product's languages.

use std::fmt;

use serde::Serialize;

/// A fixed phrase in English and Simplified Chinese.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Text {
    /// English.
    pub en: &'static str,
    /// Simplified Chinese.
    pub zh: &'static str,
}

pub(crate) const fn text(en: &'static str, zh: &'static str) -> Text {
    Text { en, zh }
}

/// Why something was refused. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    /// The cause, in English.
    pub en: String,
    /// The cause, in Simplified Chinese.
    pub zh: String,
}

/// The result of anything that checks its input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Puts the place where the fault lies in front of its cause.
    pub(crate) fn at(self, place: &str) -> Self {
        Self { en: format!("{place}: {}", self.en), zh: format!("{place}：{}", self.zh) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.en)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] from an English and a Chinese format string.
macro_rules! fault {
    ($en:literal, $zh:literal) => {
        $crate::Error { en: format!($en), zh: format!($zh) }
    };
}

/// Returns that error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $en:literal, $zh:literal) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::fault!($en, $zh));
        }
    };
}

pub(crate) use {ensure, fault};

/// Shortens users' text for a message, so that a huge value cannot bury the cause, and keeps
/// control characters from the terminal.
pub(crate) fn excerpt(value: impl fmt::Display) -> String {
    let whole = value.to_string().replace(char::is_control, " ");
    match whole.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &whole[..end]),
        None => whole,
    }
}
