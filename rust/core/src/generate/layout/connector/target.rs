//! The target of a growth, chosen at random beforehand: the profile, room count and room sizes.

use super::kit::Kit;
use super::settings::ConnectorLayout;
use crate::base::random::Stream;
use crate::map::{AreaKind, Profile};

#[derive(Clone, Copy, Debug)]
pub struct GrowthTarget {
    /// `None` if every room is authored.
    pub profile: Option<Profile>,
    pub rooms: i32,
    /// The size of procedural rooms, in hundredths of the usual size.
    pub scale: i32,
}

impl GrowthTarget {
    pub fn draw(layout: &ConnectorLayout, kit: &Kit, rng: &mut Stream) -> Self {
        let fewest = kit.fewest_rooms().min(i32::MAX.into()) as i32;
        let fixed =
            layout.fixed_room_count().map(|span| rng.between(span.min.max(fewest), span.max));
        let profile = kit
            .has_procedural(AreaKind::Room)
            .then(|| draw_profile(layout, fixed.unwrap_or(fewest), rng));

        let side = profile.map_or_else(|| mean_side(kit), usual_side);
        let space = space_for_rooms(layout, profile);
        let spacing = spacing(layout, profile);
        let rooms = fixed.unwrap_or_else(|| {
            let filling =
                space * i64::from(rng.between(85, 110)) / i64::from(side + spacing).pow(2);
            let wanted = match profile {
                Some(Profile::Huge) => 1,
                Some(Profile::Hub) => (filling / 100) as i32 + 1,
                _ => ((filling + 50) / 100) as i32,
            };
            // A small map shrinks its rooms rather than have fewer than two or three.
            let cramped = (space / i64::from(4 + spacing).pow(2)).min(3) as i32;
            let least =
                if profile.is_some_and(|profile| profile != Profile::Huge) { cramped } else { 1 };
            wanted.max(least).min(kit.most_rooms()).max(fewest)
        });
        let side_to_spare = (space / i64::from(rooms)).isqrt() as i32 - spacing;
        Self { profile, rooms, scale: (100 * (side_to_spare + 1) / side).clamp(30, 100) }
    }

    /// Whether the first room is a huge one in the middle of the map.
    pub fn has_hub(&self) -> bool {
        matches!(self.profile, Some(Profile::Huge | Profile::Hub))
    }
}

/// A level that needs several rooms cannot be one huge room. If no other profile has weight, the
/// level is a hub.
fn draw_profile(layout: &ConnectorLayout, rooms_needed: i32, rng: &mut Stream) -> Profile {
    let mut weights = layout.profile_weights;
    if rooms_needed > 1 {
        weights[Profile::Huge as usize] = 0.0;
    }
    rng.weighted(weights.into_iter()).map_or(Profile::Hub, |index| Profile::ALL[index])
}

/// The side of a square as large as the profile's average room. A huge room does not count.
fn usual_side(profile: Profile) -> i32 {
    match profile {
        Profile::ManySmall => 5,
        Profile::Mixed => 9,
        Profile::FewLarge | Profile::Huge => 15,
        Profile::Hub => 7,
    }
}

fn mean_side(kit: &Kit) -> i32 {
    let rooms = kit.of_kind(AreaKind::Room);
    let cells: usize = rooms.clone().map(|entry| entry.orientations[0].bounds.size().area()).sum();
    (cells / rooms.count().max(1)).isqrt().max(1) as i32
}

/// The cells that rooms other than a hub share.
fn space_for_rooms(layout: &ConnectorLayout, profile: Option<Profile>) -> i64 {
    let cells = layout.frame.inner().size().area() as i64;
    if profile == Some(Profile::Hub) { cells * 3 / 4 } else { cells }
}

/// The usual distance between two rooms. Authored rooms cannot adapt their size, so they need more
/// distance.
fn spacing(layout: &ConnectorLayout, profile: Option<Profile>) -> i32 {
    let corridor = (layout.corridor_length.min + layout.corridor_length.max) / 2;
    2 * layout.gap() + corridor + if profile.is_some() { 0 } else { 3 }
}
