//! Random lists of modifiers, on any layout and in the rooms of random roles.

use std::sync::Arc;

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::draft::Draft;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::example::ExampleLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::modifier::{
    AUTOMATIC, BlendModifier, ErosionModifier, Modifier, ModifierKind, RoomShapeModifier,
    ScriptModifier, SurfaceModifier, SurfaceShape, VaultModifier,
};
use dungeon_core::generate::piece::{Outline, Piece};
use dungeon_core::generate::role::Role;
use dungeon_core::map::{AreaKind, SpawnKind, Surface};
use dungeon_core::{Cell, CellKind, Map, Rect, Request, Span, generate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::support::check_piece;
use crate::{
    Case, case, config, connector, example, graph, layouts, population, promises, roles, shares,
    solver, walker,
};

const SURFACES: [&str; 7] = ["water", "lava", "pit", "shallows", "bridge", "grass", "ice"];
const NO_FLOOR: &str = "it left no space for a start and an exit";

const DRESSED_PIECES: [&str; 4] = [
    "#######\n#~~.~~#\n+..$..+\n#~;:;~#\n#######",
    "###+###\n#!!.!!#\n#!!.!!#\n#!...!#\n###+###",
    "~~~\n~%~\n~=~",
    " _ \n_!_\n $ ",
];
const WALLED_PIECES: [&str; 3] = ["#####\n#???#\n+.??#\n#???#\n#####", "# #\n   \n#?#", "##\n##"];

fn pieces() -> impl Strategy<Value = Piece> {
    let drawn = |text: &str, key: &str, choices: &str| Piece {
        substitutions: vec![(key.into(), choices.into())],
        can_mirror: true,
        ..Piece::new("", AreaKind::Room, Outline::Text(text.into()))
    };
    prop_oneof![
        2 => connector::pieces().prop_map(|piece| Piece { kind: AreaKind::Room, ..piece }),
        3 => select(&DRESSED_PIECES).prop_map(move |text| drawn(text, "!", ".~;$")),
        1 => select(&WALLED_PIECES).prop_map(move |text| drawn(text, "?", "..#e")),
    ]
}

prop_compose! {
    fn surfaces()(
        surface in select(&SURFACES),
        shape in select(&SurfaceShape::ALL),
        count in prop_oneof![Just(AUTOMATIC), (0..4, 0..9).prop_map(|(min, more)| Span::new(min, min + more))],
        diameter in prop_oneof![Just(AUTOMATIC), (1..12, 0..40).prop_map(|(min, more)| Span::new(min, min + more))],
        shore in prop_oneof![Just(""), select(&SURFACES)],
    ) -> ModifierKind {
        let (surface, shore_surface) = (surface.into(), shore.into());
        ModifierKind::Surface(SurfaceModifier { surface, shape, count, diameter, shore_surface })
    }
}

prop_compose! {
    fn blends()(coverage in shares(), fill in 0.3..0.7, is_maze in any::<bool>()) -> ModifierKind {
        let maze = MazeLayout { room_count: Span::new(0, 0), ..MazeLayout::default() };
        let cave = CaveLayout { fill, ..CaveLayout::default() };
        let layout = if is_maze { maze.for_blending() } else { cave.for_blending() };
        ModifierKind::Blend(BlendModifier { layout: Some(layout.unwrap()), coverage })
    }
}

fn free_form_blends() -> impl Strategy<Value = ModifierKind> {
    let walkers = walker::layouts().prop_map(|layout| layout.for_blending());
    let examples = example::layouts().prop_map(|layout| {
        ExampleLayout { text: layout.text.replace([',', '+'], "~"), ..layout }.for_blending()
    });
    (prop_oneof![walkers, examples], shares()).prop_map(|(layout, coverage)| {
        ModifierKind::Blend(BlendModifier { layout: Some(layout.unwrap()), coverage })
    })
}

/// Calls every method that changes a draft, with places in and around it.
pub fn scribble(draft: &mut Draft, seed: i64, surfaces: &[&str]) {
    let rng = &mut Stream::new(seed ^ draft.random_int(0, 99), 1, Stage::Layout, 0);
    let size = draft.size();
    let whole = Rect::at(Cell::default(), size);
    for _ in 0..rng.between(1, 24) {
        let mut cell =
            || Cell::new(rng.between(-3, size.width + 2), rng.between(-3, size.height + 2));
        let (from, to) = (cell(), cell());
        let small = Rect::new(from.x, from.y, rng.between(-1, 9), rng.between(-1, 9));
        let (kind, surface) = (CellKind::ALL[rng.index(5)], surfaces[rng.index(surfaces.len())]);
        match rng.index(40) {
            0 => draft.fill_rect(whole.grown(5), kind),
            1 => whole.cells().for_each(|cell| draft.set_surface(cell, surface)),
            2 => {
                let noise = |old| if rng.chance(0.4) { rng.index(5) as u8 } else { old };
                draft.set_cells(&draft.cells().into_iter().map(noise).collect::<Vec<_>>());
            }
            3..10 => draft.fill_rect(small, kind),
            10..14 => draft.add_room(small),
            14..19 => draft.carve_corridor(from, to),
            19..26 => small.cells().for_each(|cell| draft.set_surface(cell, surface)),
            26..29 => Rect::spanning(from, to)
                .cells()
                .step_by(3)
                .for_each(|it| draft.set_surface(it, surface)),
            29 => small.cells().for_each(|cell| draft.set_surface(cell, "")),
            30..33 => draft.stamp(DRESSED_PIECES[0], from),
            33..37 => draft.mark(from, SpawnKind::ALL[rng.index(SpawnKind::ALL.len())]),
            _ => draft.set_cell(from, kind),
        }
    }
}

pub fn modifiers() -> impl Strategy<Value = Modifier> {
    let shapes = |[rectangle_weight, round_weight, cross_weight, pillared_weight]: [f64; 4]| {
        let octagon_weight = 0.2;
        RoomShapeModifier {
            rectangle_weight,
            round_weight,
            cross_weight,
            octagon_weight,
            pillared_weight,
        }
    };
    let kinds = prop_oneof![
        4 => surfaces(),
        2 => vec(pieces(), 1..3).prop_map(|pieces| ModifierKind::Vault(VaultModifier { pieces })),
        1 => [shares(), shares(), shares(), shares()].prop_map(shapes).prop_map(ModifierKind::RoomShape),
        2 => shares().prop_map(|strength| ModifierKind::Erosion(ErosionModifier { strength })),
        1 => blends(),
        1 => free_form_blends().boxed(),
        3 => any::<i64>().prop_map(|seed| {
            ModifierKind::Script(ScriptModifier::new(move |draft| scribble(draft, seed, &SURFACES)))
        }),
    ];
    let chances = prop_oneof![6 => Just(1.0), 1 => shares()];
    (prop::bool::weighted(0.95), chances, kinds)
        .prop_map(|(enabled, chance, kind)| Modifier { enabled, chance, kind })
        .boxed()
}

fn drawings_with_surfaces() -> impl Strategy<Value = Case> {
    let texts = "((#|##|\\.|\\.\\.|,|\\+|~~|~|[:;=%^<$L]){0,14}\n){1,12}";
    (texts, prop_oneof![3 => Just(1), 1 => 2..4])
        .prop_map(|(text, min_wall_thickness)| case(DrawnLayout { text, min_wall_thickness }, None))
}

pub fn roles_with_modifiers() -> impl Strategy<Value = Vec<Role>> {
    let own = (vec(modifiers(), 0..3), prop::option::weighted(0.2, select(&DRESSED_PIECES[..2])));
    (roles::roles(), vec(own, 2)).prop_map(|(roles, own)| {
        let dress = |(mut role, (modifiers, text)): (Role, (_, Option<&str>))| {
            let piece = |text: &str| Piece {
                substitutions: vec![("!".into(), ".~;$".into())],
                ..Piece::new("", AreaKind::Room, Outline::Text(text.into()))
            };
            role.pieces.extend(text.map(piece));
            Role { modifiers, ..role }
        };
        roles.into_iter().zip(own).map(dress).collect()
    })
}

fn request(layout: Arc<dyn Layout>, modifiers: Vec<Modifier>, seed: i64) -> Request {
    let surface_types = vec![Surface::new("ice", '%')];
    Request { modifiers, surface_types, ..Request::of_shared(layout, seed) }
}

#[test]
fn modifiers_keep_the_promises() {
    let mut config = config(2000);
    config.cases = config.cases.div_ceil(5);
    let (cases, made) = (config.cases, std::cell::Cell::new(0));
    // Unboxed, the values of these strategies together would fill the stack.
    let roles = prop_oneof![2 => Just(Vec::new()), 1 => roles_with_modifiers().boxed()];
    let layouts = prop_oneof![7 => layouts().boxed(), 1 => drawings_with_surfaces().boxed()];
    let strategy =
        (layouts, vec(modifiers(), 0..5), roles, population::populations().boxed(), any::<i64>());
    let result = TestRunner::new(config).run(
        &strategy,
        |((layout, frame), modifiers, roles, population, seed)| {
            let request = Request { roles, ..request(layout, modifiers, seed) };
            let Some(map) = hold(&request, frame) else { return Ok(()) };
            made.set(made.get() + 1);
            if request.roles.is_empty() {
                population::holds(&request, population, frame);
            } else {
                solver::open_locks(&map);
                request.roles.iter().for_each(|role| roles::check_role(&map, role));
            }
            Ok(())
        },
    );
    if let Err(failure) = result {
        panic!("{failure}");
    }
    assert!(made.get() >= cases / 4, "only {} of {cases} requests gave a map", made.get());
}

#[test]
fn modifiers_leave_a_graph_its_rooms_and_links() {
    let mut config = config(2000);
    config.cases = config.cases.div_ceil(10);
    let (cases, made) = (config.cases, std::cell::Cell::new(0));
    let strategy =
        (graph::layouts(graph::texts(4..10_usize, 0.15)), vec(modifiers(), 1..5), any::<i64>());
    let result = TestRunner::new(config).run(&strategy, |(layout, modifiers, seed)| {
        if let Ok(map) = generate(&request(Arc::new(layout.clone()), modifiers, seed)) {
            graph::rules::hold_links_and_locks(&layout, &map);
            made.set(made.get() + 1);
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    assert!(made.get() >= cases / 4, "only {} of {cases} graphs were built", made.get());
}

/// `None` if the request was refused, which only its settings or a script may cause.
fn hold(request: &Request, frame: Option<Frame>) -> Option<Map> {
    let is_made = promises::hold(request, frame);
    match generate(request) {
        Ok(map) => {
            assert!(is_made);
            check_vaults(request, &map);
            Some(map)
        }
        Err(error) => {
            let other = generate(&Request { seed: !request.seed, ..request.clone() });
            let is_of_layout = error.to_string().starts_with(request.layout.name());
            let is_of_script = error.to_string().contains(NO_FLOOR);
            assert!(other.is_err() || is_of_layout || is_of_script, "the seed decided: {error}");
            None
        }
    }
}

/// Each vault that always runs is there as often as it must be, unless a warning names it, and is whole.
fn check_vaults(request: &Request, map: &Map) {
    for (place, modifier) in request.modifiers.iter().enumerate() {
        let ModifierKind::Vault(vaults) = &modifier.kind else { continue };
        for (index, piece) in vaults.pieces.iter().enumerate() {
            let id = vaults.piece_id(None, place, index);
            let placed: Vec<_> = map.plan().pieces.iter().filter(|it| it.id == id).collect();
            let least = if piece.most_uses() == i32::MAX {
                piece.min_count.max(1)
            } else {
                piece.min_count
            };
            let may_lack = !modifier.enabled
                || modifier.chance < 1.0
                || map.warnings().iter().any(|it| it.contains(&id));
            assert!(may_lack || placed.len() >= least as usize, "no {id} in\n{}", map.to_text());
            for placed in placed.into_iter().filter(|it| !it.stands_free()) {
                check_piece(map, placed, piece);
            }
        }
    }
}
