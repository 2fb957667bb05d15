//! Surfaces on a map: drawing, sight and saving.

use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier};
use dungeon_core::map::{Palette, Surface};
use dungeon_core::query::fog::Fog;
use dungeon_core::{Cell, CellKind, Map, Request, generate};
use serde_json::{Value, json};

use crate::error_of;
use crate::support::drawn;

const FIXTURE: &str = include_str!("../../../../tests/fixtures/saves/surfaces_v2.json");

const POND: &str = "\
#########
#<.~~~.>#
#.:===;.#
#########";

#[test]
fn letters_come_back_and_ways_go_round() {
    let map = drawn(POND);
    assert_eq!(map.to_text(), POND);
    assert_eq!(map.distance(map.exit()), Some(8));
    assert_eq!(map.find_path(map.start(), map.exit(), &[]).len(), 9);
    let [water, shallows, grass] = [Cell::new(4, 1), Cell::new(2, 2), Cell::new(6, 2)];
    assert_eq!((map.cell(water), map.is_rock(water)), (CellKind::Solid, false));
    assert_eq!(map.cell(Cell::new(4, 0)), CellKind::Wall, "the wall behind the water shows");
    assert_eq!([water, shallows, grass].map(|it| map.cost(it)), [None, Some(2), Some(1)]);
    assert_eq!([water, shallows, grass].map(|it| map.blocks_sight(it)), [false, false, true]);
    let pixels = map.to_pixels(&Palette::default());
    assert_eq!(pixels[map.cells().index_of(water) * 4..][..4], map.surface(water).unwrap().color);
}

#[test]
fn an_island_gets_a_straight_bridge() {
    let map = drawn("##########\n#<.~~~~~~#\n#..~~~~~~#\n#..~~~.>~#\n##########");
    assert_eq!(map.surfaces().cells_of("bridge"), [3, 4, 5].map(|x| Cell::new(x, 3)));
}

#[test]
fn sight_crosses_water_and_ends_in_grass() {
    let mut fog = Fog::new(drawn("##########\n#<~~.;;.>#\n#.==.#####\n######").into());
    fog.look_from(Cell::new(1, 1), 20);
    assert_eq!(
        [2, 3, 4, 5, 6].map(|x| fog.revealed().get(Cell::new(x, 1))),
        [true, true, true, true, false]
    );
}

#[test]
fn own_surfaces_add_to_the_built_in_ones_or_replace_them() {
    let swimmable = Surface { cost: 5, ..Surface::new("water", '~') };
    let surface_types = vec![Surface::new("ice", '%'), swimmable];
    let layout = DrawnLayout::new("######\n#<%~>#\n######");
    let map =
        generate(&Request { surface_types: surface_types.clone(), ..Request::new(layout, 1) })
            .unwrap();
    assert_eq!(map.surfaces().types(), surface_types);
    assert_eq!(map.distance(map.exit()), Some(3));
}

#[test]
fn a_faulty_surface_is_named() {
    for (surface, cause) in [
        (Surface::new("ice", '~'), "\"ice\": letter '~' is taken by the surface \"water\""),
        (Surface::new("ice", '$'), "\"ice\": letter '$' is taken"),
        (Surface::new("ice", 'é'), "letter is 'é'"),
        (Surface::new("", '%'), "surface_types[0] has no id"),
        (Surface { cost: 0, ..Surface::new("ice", '%') }, "cost is 0"),
        (Surface { is_walkable: false, ..Surface::new("bridge", '=') }, "is_walkable is off"),
    ] {
        let error = error_of(&Request { surface_types: vec![surface], ..crate::on_bsp(&[], 1) });
        assert!(error.starts_with("DungeonSurface") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_with_surfaces_opens_and_is_written_alike() {
    let map = Map::from_json(FIXTURE).unwrap();
    assert_eq!(map.to_json().unwrap(), FIXTURE.trim_end());
    assert_eq!(map.to_text(), "#######\n#<~~%>#\n#.==..#\n#######");
    assert_eq!(map.cost(Cell::new(4, 1)), Some(3));
}

#[test]
fn a_file_with_faulty_surfaces_names_its_fault() {
    for (path, value, cause) in [
        ("/format_version", json!(1), "`surfaces`, which needs format_version 2"),
        ("/surfaces/0", json!(" ~"), "the border has a surface at (1, 0)"),
        ("/surfaces/1", json!(" ~"), "disagree on whether (1, 1) is walkable"),
        ("/surfaces/1", json!("  ="), "disagree on whether (2, 1) is walkable"),
        ("/surfaces/1", json!("  ^"), "surfaces has the unknown character \"^\""),
        ("/surface_types/1/letter", json!("="), "surface_types[1]: its letter '=' is taken"),
        ("/surface_types/1/letter", json!("é"), "surface_types[1]: its letter 'é'"),
        ("/surface_types/1/id", json!("bridge"), "an earlier surface has the id"),
        ("/surface_types/1/cost", json!(0), "surface_types[1].cost: 0 is not"),
    ] {
        let mut document: Value = FIXTURE.parse().unwrap();
        *document.pointer_mut(path).unwrap() = value;
        let error = Map::from_json(&document.to_string()).unwrap_err().to_string();
        assert!(error.starts_with("The saved map is damaged") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_part_that_another_way_touches_is_joined_too() {
    let text = "~~.~~~#.~,~~\n,#~##~~~##:\n\n\n\n###L##..\n";
    let lake = SurfaceModifier { shore_surface: "water".into(), ..SurfaceModifier::default() };
    let modifiers = vec![Modifier::new(ModifierKind::Surface(lake))];
    let request = Request::new(DrawnLayout::new(text), -297_077_796_875_696_874);
    let map = generate(&Request { modifiers, ..request }).unwrap();
    assert!(map.cells().cells_where(CellKind::is_walkable).all(|it| map.distance(it).is_some()));
}
