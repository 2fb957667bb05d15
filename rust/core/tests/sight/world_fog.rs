use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::fog_of_war::picture::{IN_SIGHT, REMEMBERED, UNSEEN};
use dungeon_core::fog_of_war::{FogMemory, FogOfWar, FogPicture, Terrain};
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::world::{World, WorldSettings};
use dungeon_core::map::{AreaKind, CellReader, MapEdit};
use dungeon_core::world::{WorldCells, WorldChanges, WorldIdentity};
use dungeon_core::{Cell, Rect, Request, Size};

/// A world of rooms, and the chunks that are loaded.
struct Walk {
    world: World,
    cells: WorldCells,
    identity: WorldIdentity,
}

impl Walk {
    fn new(seed: i64) -> Self {
        let request = Request::new(BspLayout::default(), seed);
        let settings =
            WorldSettings { request, chunk_size: Size::new(40, 28), ..Default::default() };
        let world = World::new(settings).unwrap();
        let (cells, identity) =
            (WorldCells::new(world.grid()), WorldChanges::new(&world).identity());
        Self { world, cells, identity }
    }

    /// Loads the chunks around `middle` and no others. Returns an opening of `middle`.
    fn visit(&mut self, middle: Cell) -> Cell {
        let around = Rect::of(middle).grown(1);
        self.cells
            .chunks()
            .into_iter()
            .filter(|&it| !around.contains(it))
            .for_each(|it| self.cells.remove(it));
        for chunk in around.cells() {
            if self.cells.map(chunk).is_none() {
                self.cells.insert(chunk, self.world.make_chunk(chunk, &mut ()).unwrap().into());
            }
        }
        let openings = &self.cells.map(middle).unwrap().original().chunk().unwrap().openings;
        self.world.grid().corner(middle) + openings[0]
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain::World(self.identity, &self.cells)
    }
}

#[test]
fn the_picture_and_a_copy_follow_a_walk_with_jumps_edits_and_restores() {
    let mut walk = Walk::new(1);
    let (mut fog, mut rng) = (FogOfWar::new(walk.terrain()), Stream::new(1, 1, Stage::Layout, 0));
    let (mut picture, mut copy) = (FogPicture::new(fog.memory(), 0, 0), fog.memory().clone());
    let (mut chunk, mut count, mut saved) = (Cell::default(), 0, fog.memory().to_text());
    for round in 0..60 {
        chunk = match round % 15 {
            // The first of these lies on the same squares of the picture as the origin.
            4 => Cell::new(128, 256),
            8 => Cell::new(-12_000_000, 17_000_000),
            12 => Cell::default(),
            _ => chunk + Cell::new(rng.between(-1, 2), rng.between(-1, 1)),
        };
        let eye = walk.visit(chunk);
        let dug: Vec<_> = Rect::of(eye).grown(2).cells().collect();
        for (chunk, result) in walk.cells.edit(&dug, &MapEdit::Dig).unwrap() {
            walk.cells.insert(chunk, result.map);
        }
        assert!(fog.follow(walk.terrain()).is_some());
        match round % 20 {
            6 => saved = fog.memory().to_text(),
            9 => fog.reveal_all(),
            13 => fog.hide_all(),
            16 => fog.restore(&saved).unwrap(),
            _ => {}
        }
        fog.look_from(eye, 9, &[]);
        let chunk_of = |&cell: &Cell| walk.world.grid().chunk_of(cell);
        assert!(
            fog.visible_cells().iter().any(|it| chunk_of(it) != chunk),
            "sight crosses borders"
        );
        picture.center_on(eye);
        picture.update(&fog, 1.0);
        fog.changes_since(&mut count)
            .into_iter()
            .for_each(|it| copy.copy_revealed(fog.memory(), it));
        assert_eq!(copy.to_text(), fog.memory().to_text(), "round {round}");
        for cell in walk.cells.bounds().grown(30).cells() {
            let is_known = copy.is_revealed(cell) && walk.cells.bounds().contains(cell);
            let expected = match (fog.is_in_sight(cell), is_known) {
                (true, _) => IN_SIGHT,
                (false, true) => REMEMBERED,
                (false, false) => UNSEEN,
            };
            assert_eq!(picture.light(cell), expected, "round {round}, {cell}");
        }
    }
}

#[test]
fn a_room_across_a_border_has_two_halves_and_is_revealed_whole() {
    let mut count = 0;
    for seed in 0..10 {
        let (mut walk, chunk) = (Walk::new(seed), Cell::new(-3, 2));
        walk.visit(chunk);
        let areas = |chunk| walk.cells.map(chunk).unwrap().original().areas();
        for room in areas(chunk).of_kind(AreaKind::Room) {
            let Some((other, half)) = walk.cells.other_half(chunk, room) else { continue };
            assert_eq!(walk.cells.other_half(other, half), Some((chunk, room)));
            let (mut memory, grid) = (FogMemory::new(walk.terrain()), walk.world.grid());
            memory.enter_room(grid.corner(chunk) + areas(chunk)[room].center);
            assert!(areas(other).cells(half).all(|it| memory.is_revealed(grid.corner(other) + it)));
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} rooms lie across a border");
}

#[test]
fn saved_cells_come_back_from_any_text_form_and_damage_changes_nothing() {
    let mut walk = Walk::new(1);
    let eye = walk.visit(Cell::new(-5, 7));
    let mut memory = FogMemory::new(walk.terrain());
    memory.look_from(eye, 8);
    let text = memory.to_text();
    for form in [format!("\u{feff}{text}\r\n"), format!("\n\t{}\n", text.replace(' ', "\r\n "))] {
        let mut other = FogMemory::new(Walk::new(1).terrain());
        other.restore(&form).unwrap();
        assert_eq!(other.to_text(), text);
    }
    let cut = (0..text.len()).map(|length| text[..length].to_owned());
    let wrong =
        ["; 1; end", "; 0 0 9999 1; end", "; 99999999 0 1 1; end", "; 0 0 1 1; 0 0 1 1; end"];
    for damaged in cut.chain(wrong.map(|end| text.replace("; end", end))) {
        assert!(memory.restore(&damaged).unwrap_err().to_string().contains("damaged"), "{damaged}");
    }
    let error = memory.restore(&FogMemory::new(Walk::new(2).terrain()).to_text()).unwrap_err();
    assert!(error.to_string().contains("another seed"));
    assert_eq!(memory.to_text(), text);
}
