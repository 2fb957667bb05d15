mod support;

use std::collections::BTreeSet;

use dungeon_core::base::grid::{BitGrid, Grid};
use dungeon_core::base::random::Stream;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::modifier::{BlendModifier, Modifier, ModifierKind};
use dungeon_core::map::drawing::Drawing;
use dungeon_core::map::{SpawnKind, Stat, Surface, Surfaces};
use dungeon_core::{Cell, CellKind, Map, Rect, Request, Size, generate};
use support::{assert_is_preset, error_of, fingerprints, map_of, presets};

/// Its pools lie only to the right of its pillars, and nothing is upright.
const SHELVES: &str = "
    ##############
    ##############
    ##..........##
    ##..........##
    ##..##~~....##
    ##..........##
    ##..........##
    ##############
    ##############
";

fn of_text(text: &str) -> ExampleLayout {
    ExampleLayout { text: text.into(), ..ExampleLayout::default() }
}

fn symbols(cells: &Grid<CellKind>, surfaces: &Surfaces) -> Grid<char> {
    let plain = |cell| ['#', '#', '.', ',', '+'][cells[cell] as usize];
    Grid::from_fn(cells.size(), |cell| {
        surfaces.at(cell).map_or_else(|| plain(cell), |it| it.letter)
    })
}

fn windows(grid: &Grid<char>, side: i32) -> impl Iterator<Item = String> {
    let corners = Rect::new(0, 0, grid.size().width - side + 1, grid.size().height - side + 1);
    corners
        .cells()
        .map(move |it| Rect::at(it, Size::square(side)).cells().map(|it| grid[it]).collect())
}

/// The share of the map's windows that lie within the text, as the layout may turn and mirror it.
fn likeness(map: &Map, layout: &ExampleLayout) -> f64 {
    let drawing = Drawing::parse(&layout.text).unwrap();
    let mirrored = |grid: &Grid<char>| {
        Grid::from_fn(grid.size(), |it| grid[Cell::new(grid.size().width - 1 - it.x, it.y)])
    };
    let turned = |grid: &Grid<char>| {
        Some(mirrored(&Grid::from_fn(grid.size().transposed(), |it| grid[it.transposed()])))
    };
    let drawn = symbols(&drawing.cells, &drawing.surfaces);
    let mut known = BTreeSet::new();
    for first in layout.can_mirror.then(|| mirrored(&drawn)).into_iter().chain([drawn]) {
        for grid in
            std::iter::successors(Some(first), turned).take(if layout.can_rotate { 4 } else { 1 })
        {
            known.extend(windows(&grid, layout.pattern_size));
        }
    }
    let all: Vec<_> = windows(&symbols(map.cells(), map.surfaces()), layout.pattern_size).collect();
    all.iter().filter(|it| known.contains(*it)).count() as f64 / all.len() as f64
}

#[test]
fn a_seed_keeps_its_map() {
    insta::assert_snapshot!("default", fingerprints(&ExampleLayout::default()));
}

/// `EXAMPLE_SEEDS` makes a longer run.
#[test]
fn the_windows_of_each_preset_occur_in_its_text() {
    let seeds = std::env::var("EXAMPLE_SEEDS").map_or(6, |count| count.parse().unwrap());
    let examples = presets::examples();
    assert!(examples.len() >= 5);
    for (name, layout) in examples {
        if name != "default" {
            assert_is_preset(&name, &layout);
        }
        let maps = (0..seeds).map(|seed| map_of(&layout, seed));
        let shares = maps
            .inspect(|map| assert_eq!(map.warnings(), [""; 0]))
            .map(|it| likeness(&it, &layout));
        let least = shares.fold(1.0, f64::min);
        println!("{name}: at least {least:.4}");
        assert!(least >= 0.97, "{name}: {least}");
    }
}

#[test]
fn every_pattern_size_follows_the_example_and_keeps_its_share_of_floor() {
    for pattern_size in 2..=4 {
        let layout = ExampleLayout { pattern_size, ..ExampleLayout::default() };
        let map = map_of(&layout, 1);
        assert!(likeness(&map, &layout) > 0.95, "{pattern_size}:\n{}", map.to_text());
        let [across, down] = [BitGrid::changes_in_rows, BitGrid::changes_in_columns]
            .map(|changes| changes(map.cells()).count());
        assert!(across < 2 * down && down < 2 * across, "stripes in\n{}", map.to_text());
        let percent = map.stat(Stat::WalkableCells) * 100 / (64 * 40);
        assert!((30..52).contains(&percent), "{percent}% at {pattern_size}, and 42% in the text");
    }
}

#[test]
fn patterns_turn_and_mirror_only_if_they_may() {
    let sides_of_pools = |can_rotate, can_mirror| -> BTreeSet<_> {
        let layout = ExampleLayout { can_rotate, can_mirror, ..of_text(SHELVES) };
        let sides = |map: Map| {
            let rock = |pool: Cell| pool.neighbors().into_iter().position(|it| map.is_rock(it));
            map.surfaces().cells_of("water").into_iter().filter_map(rock).collect::<Vec<_>>()
        };
        (0..8).flat_map(|seed| sides(map_of(&layout, seed))).collect()
    };
    assert_eq!(sides_of_pools(false, false), [2].into(), "rock is on the left");
    assert_eq!(sides_of_pools(false, true), [0, 2].into());
    assert_eq!(sides_of_pools(true, false), [0, 1, 2, 3].into());
}

#[test]
fn a_letter_marks_the_places_that_look_like_its_own_and_changes_no_cell() {
    let text = "
        #########
        ####$####
        ####.####
        ##.....##
        ##.....##
        ##.....##
        #########
    ";
    let map = map_of(&of_text(text), 1);
    assert_eq!(map.cells(), map_of(&of_text(&text.replace('$', ".")), 1).cells());
    assert!(map.plan().spots.len() > 5);
    for spot in &map.plan().spots {
        assert_eq!(spot.kind, SpawnKind::Treasure);
        let ways = spot.cell.neighbors().into_iter().filter(|&it| map.is_walkable(it));
        assert_eq!(ways.count(), 1, "{} in\n{}", spot.cell, map.to_text());
    }
}

#[test]
fn an_own_surface_works_in_the_layout_and_in_a_blend() {
    let layout = of_text(&SHELVES.replace('~', "%"));
    let blend = BlendModifier { layout: Some(layout.for_blending().unwrap()), coverage: 0.6 };
    let modifiers = vec![Modifier::new(ModifierKind::Blend(blend))];
    for request in
        [Request::new(layout, 1), Request { modifiers, ..Request::new(BspLayout::default(), 1) }]
    {
        let error = generate(&request).unwrap_err().to_string();
        assert!(
            error.contains("DungeonExampleLayout: text has the unknown character '%'"),
            "{error}"
        );
        for is_walkable in [true, false] {
            let surface_types = vec![Surface { is_walkable, ..Surface::new("ice", '%') }];
            let map = generate(&Request { surface_types, ..request.clone() }).unwrap();
            assert!(!map.surfaces().cells_of("ice").is_empty());
        }
    }
    let error = ExampleLayout::default().for_blending().unwrap_err().to_string();
    assert!(error.contains("has corridors or doors"), "{error}");
}

#[test]
fn text_gives_the_same_map_however_it_was_saved() {
    let clean: String = SHELVES.trim().lines().map(|line| format!("{}\n", line.trim())).collect();
    let map = |text: &str| map_of(&ExampleLayout { frame: Frame::new(24, 20), ..of_text(text) }, 1);
    for text in [
        SHELVES.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("\n\n\t{}\n", clean.replace('\n', "  \n\t")),
    ] {
        assert_eq!(map(&text), map(&clean));
    }
}

#[test]
fn an_example_of_closed_cells_keeps_its_floor() {
    for text in ["#####\n#.#.#\n#####\n#.#.#\n#####", "#######\n#..#..#\n#..#..#\n#######"] {
        for seed in 0..4 {
            let map = map_of(&ExampleLayout { frame: Frame::new(24, 24), ..of_text(text) }, seed);
            assert!(map.stat(Stat::WalkableCells) > 40, "{}", map.to_text());
        }
    }
}

fn noise(side: i32, symbols: &[char]) -> String {
    let mut rng = Stream::fixed(0);
    let mut row =
        |_| (0..side).map(|_| *rng.pick(symbols).unwrap()).chain(['\n']).collect::<String>();
    (0..side).map(&mut row).collect()
}

#[test]
fn patterns_that_do_not_fit_together_give_copies_and_a_warning() {
    let text = noise(26, &['#', '.', '.', '~', ';']);
    let layout =
        ExampleLayout { pattern_size: 4, can_rotate: false, can_mirror: false, ..of_text(&text) };
    let map = map_of(&ExampleLayout { frame: Frame::new(30, 20), ..layout }, 1);
    assert!(map.warnings()[0].contains("Lower pattern_size"), "{:?}", map.warnings());
    assert!(map.stat(Stat::WalkableCells) > 100);
}

#[test]
fn each_fault_is_refused_with_its_remedy() {
    for (layout, cause) in [
        (of_text(" \n"), "text is empty. Draw"),
        (of_text("####\n#~~#\n####"), "text has no floor to learn from. Draw"),
        (of_text("....\n...."), "size (4, 2), which is smaller than one pattern of pattern_size 3"),
        (of_text(&noise(1000, &['#', '.', ','])), "more than 4096 different patterns"),
        (of_text(&noise(40, &['#', '.', ','])), "or turn off can_rotate and can_mirror."),
        (of_text("#.#\n.S.\n#.#"), "unknown character 'S' at line 2, column 2"),
        (ExampleLayout { pattern_size: 5, ..of_text(SHELVES) }, "Set it between 2 and 4."),
    ] {
        let error = error_of(layout);
        assert!(error.starts_with("DungeonExampleLayout: ") && error.contains(cause), "{error}");
    }
    let letters = "ABCDEFGHIJKMNOPQ";
    let surface_types = letters.chars().map(|it| Surface::new(it, it)).collect();
    let request = Request::new(of_text(&format!("{letters}\n").repeat(3)), 1);
    let error = generate(&Request { surface_types, ..request }).unwrap_err().to_string();
    assert!(error.contains("more than 16 kinds of cell"), "{error}");
}
