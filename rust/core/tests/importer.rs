//! Terrains from tile sheets, and doorways and slots from models.

use std::collections::BTreeSet;

use dungeon_core::base::grid::Grid;
use dungeon_core::importer::{
    Doorway, Mask, Sheet, Template, compose, examine_doorway, guess_slot,
};
use dungeon_core::tiling::Triangle;
use dungeon_core::{Cell, Rect, Size};

type Rgba = [u8; 4];

/// From the top, clockwise, as the bits of a mask.
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const ORIGIN: Cell = Cell::new(1, 2);

/// A pixel of a tile whose border is three rings, each in its own shade.
fn ringed(mask: Mask, size: Size, pixel: Cell) -> Rgba {
    let distance = |step: i32, at: i32, side: i32| [at, 0, side - 1 - at][(step + 1) as usize];
    let open = (0..8).filter(|bit| mask & (1 << bit) == 0).map(|bit| AROUND[bit]);
    let depths =
        open.map(|(x, y)| distance(x, pixel.x, size.width).max(distance(y, pixel.y, size.height)));
    [depths.min().unwrap_or(3).min(3) as u8 * 60, 0, 0, 255]
}

/// Draws the template at [`ORIGIN`] of a sheet with margins and gaps, and composes it.
fn composed(template: Template, size: Size, draw: impl Fn(Cell, Mask, Cell) -> Rgba) -> Grid<Rgba> {
    let (margins, separation) = (Size::new(3, 1), Size::new(1, 2));
    let sheet = Sheet { size: Size::square(100), tile_size: size, margins, separation };
    let mut pixels = Grid::new(sheet.size, [1, 2, 3, 4]);
    for (place, mask) in template.tiles() {
        let tile = ORIGIN + place;
        let corner = Cell::new(3 + tile.x * (size.width + 1), 1 + tile.y * (size.height + 2));
        for pixel in Rect::at(Cell::new(0, 0), size).cells() {
            pixels[corner + pixel] = draw(place, mask, pixel);
        }
    }
    compose(&sheet, pixels.values(), template, ORIGIN).unwrap()
}

fn pixel_of(blob: &Grid<Rgba>, mask: Mask, pixel: Cell) -> Rgba {
    let (place, _) = Template::Blob47.tiles().find(|tile| tile.1 == mask).unwrap();
    let size = Size::new(blob.size().width / 12, blob.size().height / 4);
    blob[Cell::new(place.x * size.width, place.y * size.height) + pixel]
}

fn assert_all_ringed(template: Template, draw: impl Fn(Mask, Size, Cell) -> Rgba) {
    for size in [Size::square(8), Size::new(9, 13)] {
        let blob = composed(template, size, |_, mask, pixel| draw(mask, size, pixel));
        for (_, mask) in Template::Blob47.tiles() {
            for pixel in Rect::at(Cell::new(0, 0), size).cells() {
                let (got, wanted) = (pixel_of(&blob, mask, pixel), ringed(mask, size, pixel));
                assert_eq!(got, wanted, "{template:?}, mask {mask}, {pixel:?} of {size:?}");
            }
        }
    }
}

#[test]
fn a_finished_terrain_has_every_mask_whose_corners_lie_between_its_sides() {
    let is_valid = |mask: &Mask| mask & 0xaa & !(mask.rotate_left(1) & mask.rotate_right(1)) == 0;
    let valid: BTreeSet<_> = (0..=255).filter(is_valid).collect();
    for template in [Template::Blob47, Template::Sides16] {
        let terrain = template.terrain().unwrap();
        assert_eq!(terrain.len(), 47);
        assert_eq!(terrain.iter().map(|tile| tile.1).collect::<BTreeSet<_>>(), valid);
    }
}

#[test]
fn composed_tiles_look_as_if_the_artist_had_drawn_them() {
    assert_all_ringed(Template::Box3x3, ringed);
    assert_all_ringed(Template::RpgMaker, ringed);
    assert_all_ringed(Template::Corners16, |corners, size, pixel| {
        ringed(corners | corners.rotate_left(1) | corners.rotate_right(1), size, pixel)
    });
}

#[test]
fn dual_grid_tiles_are_moved_by_half_a_tile() {
    assert_all_ringed(Template::Corners16, |corners, size, pixel| {
        let has = |is_right: bool, is_low: bool| {
            corners & [[128, 2], [32, 8]][usize::from(is_low)][usize::from(is_right)] != 0
        };
        let (right, low) = (pixel.x >= (size.width + 1) / 2, pixel.y >= (size.height + 1) / 2);
        if !has(right, low) {
            return [0, 0, 200, 255];
        }
        let is_open = |(x, y): (i32, i32)| {
            let stays = |step: i32, is_second: bool| step == 0 || (step < 0) == is_second;
            stays(x, right) && stays(y, low) && !has(right != (x != 0), low != (y != 0))
        };
        let mask = (0..8).filter(|&bit| !is_open(AROUND[bit])).map(|bit| 1 << bit).sum();
        let x = (pixel.x + size.width / 2) % size.width;
        ringed(mask, size, Cell::new(x, (pixel.y + size.height / 2) % size.height))
    });
}

/// A pixel that says which quarter of the template it comes from.
fn labelled(place: Cell, _: Mask, pixel: Cell) -> Rgba {
    [(place.x * 2 + pixel.x) as u8, (place.y * 2 + pixel.y) as u8, 0, 255]
}

fn quarters_of(blob: &Grid<Rgba>, mask: Mask) -> Vec<[u8; 2]> {
    let pixels = Rect::new(0, 0, 2, 2).cells().map(|pixel| pixel_of(blob, mask, pixel));
    pixels.map(|[x, y, ..]| [x, y]).collect()
}

#[test]
fn rpg_maker_quarters_are_those_that_rpg_maker_takes() {
    let blob = composed(Template::RpgMaker, Size::square(2), labelled);
    assert_eq!(quarters_of(&blob, 255), [[2, 4], [1, 4], [2, 3], [1, 3]]);
    assert_eq!(quarters_of(&blob, 85), [[2, 0], [3, 0], [2, 1], [3, 1]]);
    assert_eq!(quarters_of(&blob, 17), [[0, 4], [3, 4], [0, 3], [3, 3]]);
    assert_eq!(quarters_of(&blob, 68), [[2, 2], [1, 2], [2, 5], [1, 5]]);
    assert_eq!(quarters_of(&blob, 0), [[0, 2], [3, 2], [0, 5], [3, 5]]);
}

#[test]
fn the_drawn_tiles_of_a_box_stay_whole() {
    let blob = composed(Template::Box3x3, Size::square(2), labelled);
    for (place, mask) in Template::Box3x3.tiles() {
        let (x, y) = (place.x as u8 * 2, place.y as u8 * 2);
        assert_eq!(quarters_of(&blob, mask), [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]);
    }
}

#[test]
fn a_template_that_does_not_fit_is_refused_with_the_sizes() {
    let sheet =
        Sheet { separation: Size::square(1), ..Sheet::new(Size::new(67, 50), Size::square(16)) };
    let error =
        |template, x, y| sheet.check_fit(template, Cell::new(x, y)).unwrap_err().to_string();
    assert!(sheet.check_fit(Template::Box3x3, Cell::new(1, 0)).is_ok());
    assert!(error(Template::Sides16, 0, 0).contains("67×50 pixels hold 4×3 tiles"));
    assert!(error(Template::Box3x3, i32::MAX, 0).contains("up to (1, 0)"));
    assert!(error(Template::Box3x3, 0, -1).contains("origin is (0, -1)"));
    for side in [1, 513] {
        let sheet = Sheet::new(Size::square(side * 3), Size::square(side));
        let error = compose(&sheet, &[], Template::Box3x3, Cell::new(0, 0)).unwrap_err();
        assert!(error.to_string().contains("2 to 512 pixels"));
    }
}

fn board([left, right]: [f32; 2], [low, high]: [f32; 2]) -> Vec<Triangle> {
    let [a, b, c, d] =
        [(left, low), (right, low), (right, high), (left, high)].map(|(x, y)| [x, y, 0.0]);
    vec![[a, b, c], [a, c, d]]
}

fn frame(left: f32, right: f32) -> Vec<Triangle> {
    let posts = [[0.0, left], [right, 4.0]].map(|post| board(post, [0.0, 4.0]));
    [posts.concat(), board([left, right], [3.0, 4.0])].concat()
}

#[test]
fn the_leaves_of_a_doorway_are_found() {
    let leaf = |left, right| board([left, right], [0.0, 3.0]);
    let bars = (0..6).flat_map(|bar| leaf(1.1 + bar as f32 * 0.35, 1.12 + bar as f32 * 0.35));
    let handle = board([2.6, 2.8], [1.5, 1.6]);
    let banner = board([1.5, 2.5], [3.2, 3.8]);
    let cases = [
        (vec![frame(1.0, 3.0), banner.clone()], Doorway::Open),
        (vec![leaf(1.0, 3.0), frame(1.0, 3.0), handle, banner], Doorway::ShutBy(vec![0, 2])),
        (vec![frame(1.0, 3.0), leaf(1.0, 2.0), leaf(2.0, 3.0)], Doorway::ShutBy(vec![1, 2])),
        (vec![frame(0.3, 1.5), leaf(0.3, 1.5)], Doorway::ShutBy(vec![1])),
        (vec![frame(1.0, 3.0), bars.collect()], Doorway::ShutBy(vec![1])),
        (vec![[frame(1.0, 3.0), leaf(1.0, 3.0)].concat()], Doorway::Shut),
    ];
    for (mut parts, expected) in cases {
        assert_eq!(examine_doorway(&parts), expected);
        parts.iter_mut().flatten().flatten().for_each(|corner| corner.swap(0, 2));
        assert_eq!(examine_doorway(&parts), expected, "turned");
    }
}

#[test]
fn only_plain_names_are_given_a_slot() {
    for (name, slot) in [
        ("floor_tile_large", "floor"),
        ("template-wall", "wall"),
        ("WallStraight_A", "wall"),
        ("wall_Tsplit", "wall_t"),
        ("wall_crossing.gltf", "wall_cross"),
        ("wall_doorway", "door"),
        ("Column2", "pillar"),
    ] {
        assert_eq!(guess_slot(name), Some(slot), "{name}");
    }
    for name in ["wall_half", "wall_endcap", "floor_spikes", "floor_wall", "corner", "", "壁"] {
        assert_eq!(guess_slot(name), None, "{name}");
    }
}
