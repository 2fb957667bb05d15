//! Why a request gave no map.

/// The result of any stage.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request gave no map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The request cannot be met. The text names the setting, its value and the remedy.
    #[error("{0}")]
    Refused(String),
    /// The settings fail for almost every seed, but a rare seed may give a map. The text is like that
    /// of [`Error::Refused`].
    #[error("{0}")]
    SeedRefused(String),
    /// The observer asked to stop.
    #[error("The generation was cancelled.")]
    Cancelled,
}

impl Error {
    /// Puts the owner of the faulty setting, such as a class or a property, before the message.
    #[must_use]
    pub fn within(self, owner: impl std::fmt::Display) -> Self {
        match self {
            Self::Refused(message) => Self::Refused(format!("{owner}: {message}")),
            Self::SeedRefused(message) => Self::SeedRefused(format!("{owner}: {message}")),
            Self::Cancelled => Self::Cancelled,
        }
    }
}

/// Returns an [`Error::Refused`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Refused(format!($($message)*)))
    };
}
