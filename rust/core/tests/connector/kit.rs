//! The authored pieces that the tests share.

use dungeon_core::generate::layout::connector::{ConnectorLayout, Outline, Piece};
use dungeon_core::map::AreaKind;

pub const CROSSING: &str = "
    ###+###
    #.....#
    #.....#
    +..<..+
    #.....#
    #.....#
    ###+###
";

/// An asymmetric piece: no rotation equals its mirror image.
pub const HOOK: &str = "
    ##+#####
    #......#
    #.e....+
    #...####
    +...#
    #####
";

pub const LAIR: &str = "
    ###########
    #.........#
    #.##...##.#
    #....h..>.#
    #.##...##.#
    #.........#
    #####+#####
";

pub fn piece(id: &str, kind: AreaKind, text: &str) -> Piece {
    Piece::new(id, kind, Outline::Text(text.into()))
}

pub fn room(id: &str, text: &str) -> Piece {
    piece(id, AreaKind::Room, text)
}

pub fn boss() -> Piece {
    Piece { min_count: 1, max_count: 1, ..room("boss", LAIR) }
}

pub fn layout_of(pieces: impl Into<Vec<Piece>>) -> ConnectorLayout {
    ConnectorLayout { pieces: pieces.into(), ..ConnectorLayout::default() }
}

/// Pieces of every kind, which leave nothing to be procedural.
pub fn whole_kit() -> ConnectorLayout {
    layout_of([
        room("crossing", CROSSING),
        Piece { can_mirror: true, ..room("hook", HOOK) },
        boss(),
        piece("straight", AreaKind::Corridor, "#####\n+,,,+\n#####"),
        piece("bend", AreaKind::Corridor, "####\n+,,#\n##,#\n #+#"),
        piece("fork", AreaKind::Corridor, "#####\n+,,,+\n##+##"),
        piece("nook", AreaKind::DeadEnd, "####\n+.$#\n####"),
    ])
}
