//! The four sizes of a procedural room.

use crate::base::random::{Odds, Stream};
use crate::map::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeClass {
    Small,
    Medium,
    Large,
    Huge,
}

impl SizeClass {
    pub fn name(self) -> &'static str {
        ["small", "medium", "large", "huge"][self as usize]
    }

    /// The class of a room other than a hub.
    pub fn draw(profile: Option<Profile>, rng: &mut Stream) -> Self {
        let odds = match profile {
            Some(Profile::ManySmall) => const { Odds::new([12.0, 1.0, 0.0]) },
            Some(Profile::FewLarge) => const { Odds::new([0.0, 0.0, 1.0]) },
            Some(Profile::Hub) => const { Odds::new([3.0, 2.0, 0.0]) },
            _ => const { Odds::new([3.0, 5.0, 3.0]) },
        };
        [Self::Small, Self::Medium, Self::Large][rng.by_odds(&odds).unwrap_or(0)]
    }

    #[must_use]
    pub fn smaller(self) -> Self {
        if self == Self::Large { Self::Medium } else { Self::Small }
    }
}
