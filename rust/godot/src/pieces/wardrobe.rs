//! The scenes of a layout's pieces, read as their looks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use dungeon_core::layout::Layout;
use dungeon_core::layout::connector::{ConnectorLayout, MarkerKind, Shape};
use dungeon_core::tiling::{Dab, Home, Look, Looks, Part, Sheet, Tailor};
use dungeon_core::{Cell, Result, refuse};
use godot::prelude::*;

use super::draft::{Draft, Layer};
use super::piece::{DungeonPiece, read_each};
use super::space::{Ink, Space, library_of};
use crate::layouts::{DungeonConnectorLayout, LayoutSlot};
use crate::paint::Easel;

/// What it takes to fit a new instance of a piece's scene to its place.
pub struct Costume {
    pub scene: Gd<PackedScene>,
    /// From positions in cells to the scene's space.
    pub cell_space: Transform3D,
    /// The scene's cell at the top left of the piece's drawing.
    pub origin: Cell,
    /// The layer of each of its look's sheets.
    pub sheets: Vec<NodePath>,
    /// Each marker, with the index of its connector if it is one.
    pub markers: Vec<(NodePath, Option<usize>)>,
}

pub struct Wardrobe<M: Space> {
    /// Plain data, for the worker.
    pub looks: Arc<Looks<Ink<M>>>,
    pub costumes: HashMap<String, Costume>,
}

/// How much of a piece's scene is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// Only what the targets themselves can hold, as no node will be made.
    Cells,
}

impl<M: Space> Wardrobe<M> {
    /// Checks each scene against the targets, changing nothing.
    pub fn new(layout: &LayoutSlot, easel: &Easel<M>, extent: Extent) -> Result<Self> {
        let (mut looks, mut costumes) = (Looks::default(), HashMap::new());
        let layout = layout.0.clone().and_then(|own| own.try_cast::<DungeonConnectorLayout>().ok());
        if let Some(layout) = layout {
            let mut reader =
                Reader { easel, extent, ink_reader: Default::default(), inks: HashMap::new() };
            let read = read_each(&layout.bind().pieces, |piece, id| Ok((id, reader.read(piece)?)));
            let added = read.and_then(|read| {
                read.into_iter().try_for_each(|(id, both)| {
                    let (look, costume) = both.unzip();
                    costumes.extend(costume.map(|costume| (id.clone(), costume)));
                    looks.add(id, look)
                })
            });
            added.map_err(|error| error.within(ConnectorLayout::default().name()))?;
        }
        Ok(Self { looks: Arc::new(looks), costumes })
    }
}

struct Reader<'a, M: Space> {
    easel: &'a Easel<M>,
    extent: Extent,
    ink_reader: M::InkReader,
    /// What each content of a cell means in each library, since asking the engine is slow.
    inks: HashMap<Option<InstanceId>, HashMap<u64, Ink<M>>>,
}

impl<M: Space> Reader<'_, M> {
    fn read(&mut self, piece: &DungeonPiece) -> Result<Option<(Look<Ink<M>>, Costume)>> {
        let Some(scene) = M::scene_in(piece) else { return Ok(None) };
        let draft = Draft::<M>::new(&scene)?;
        let is_source = piece.shape_scene() == Some(&scene);
        let shape = Shape::read(&if is_source { draft.outline()? } else { piece.outline()? })?;
        self.read_scene(piece, scene, &draft, shape)
            .map(Some)
            .map_err(|error| error.within(M::SCENE))
    }

    fn read_scene(
        &mut self,
        piece: &DungeonPiece,
        scene: Gd<PackedScene>,
        draft: &Draft<M>,
        shape: Shape,
    ) -> Result<(Look<Ink<M>>, Costume)> {
        let contents = &draft.contents;
        let cell_space = self.check_grid(piece, draft)?;
        let connectors = match_markers(draft, cell_space, &shape)?;
        let is_whole = self.extent == Extent::Whole;

        let (mut sheets, mut paths) = (Vec::new(), Vec::new());
        for layer in contents.aligned() {
            let is_floor = contents.floor().is_some_and(|floor| floor.node == layer.node);
            let sheet = self.read_sheet(layer, is_floor, piece.paint_with_theme)?;
            if is_whole || sheet.home.is_some() {
                sheets.push(sheet);
                paths.push(draft.root.get_path_to(&layer.node));
            }
        }
        let markers = || contents.markers.iter().map(|found| &found.node).zip(&connectors);
        let has_plug =
            |index| markers().any(|(node, &own)| own == Some(index) && node.has_node("Closed"));
        let is_prefab = is_whole && contents.layers.is_empty() && !piece.paint_with_theme;
        let prefab_plugs = is_prefab.then(|| (0..shape.connectors.len()).map(has_plug).collect());

        let markers = markers().map(|(node, &own)| (draft.root.get_path_to(node), own)).collect();
        let costume = Costume { scene, cell_space, origin: shape.origin, sheets: paths, markers };
        let (can_rotate, can_mirror) = (piece.can_rotate, piece.can_mirror);
        let look = Look { shape, sheets, prefab_plugs, can_rotate, can_mirror };
        look.check()?;
        Ok((look, costume))
    }

    /// Refuses a scene whose cells would not lie on the target's, and gives its cell space.
    fn check_grid(&self, piece: &DungeonPiece, draft: &Draft<M>) -> Result<Transform3D> {
        let (ground, library) = (self.easel.targets.ground(), &self.easel.libraries[0]);
        if let Some(layer) = draft.contents.reference() {
            let name = layer.node.upcast_ref::<Node>().get_name();
            let Some(own) = library_of::<M>(&layer.node) else {
                refuse!("{name} has no {}. Assign one, or remove the node.", M::LIBRARY);
            };
            let mut both = M::grid(&layer.node, &own).into_iter().zip(M::grid(&ground, library));
            if let Some(((setting, own), (_, theirs))) = both.find(|(own, theirs)| own != theirs) {
                refuse!(
                    "{name} has {setting} {own}, but the generator's target has {theirs}. {}",
                    M::GRID_REMEDY
                );
            }
        }
        M::check_turning(piece, &ground, library)?;
        let cells = M::cell_space(&ground, Some(library)).basis;
        Ok(draft.contents.cell_space().unwrap_or(Transform3D::new(cells, Vector3::ZERO)))
    }

    fn read_sheet(
        &mut self,
        layer: &Layer<M>,
        is_floor: bool,
        paints_with_theme: bool,
    ) -> Result<Sheet<Ink<M>>> {
        let node = layer.node.upcast_ref::<Node>();
        let (home, part) = match layer.name.as_str() {
            _ if is_floor => (Some(Home::Ground), Part::Floor),
            "walls" => (Some(Home::Walls), Part::Wall),
            "decoration" => (Some(Home::Decoration), Part::Extra),
            _ => (None, Part::Extra),
        };
        let library = library_of::<M>(&layer.node);
        let inks = self.inks.entry(library.as_ref().map(Gd::instance_id)).or_default();
        let is_visible = node.get("visible").booleanize();
        let mut dabs = Vec::new();
        for used in layer.cells() {
            let part = if used.is_wall { Part::Wall } else { part };
            // A floor or a wall that nobody sees only gives the piece its shape.
            if part != Part::Extra && (paints_with_theme || !is_visible) {
                continue;
            }
            let ink = match inks.entry(used.content) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let ink = M::ink(&mut self.ink_reader, &layer.node, used.at);
                    let place = || format!("{} at cell {}", node.get_name(), used.cell);
                    new.insert(ink.map_err(|error| error.within(place()))?)
                }
            };
            dabs.push(Dab { cell: used.cell, level: used.at.y, part, ink: ink.clone() });
        }
        let home = home.filter(|&home| {
            library.as_ref() == Some(&self.easel.libraries[home as usize])
                && is_plain::<M>(node)
                && dabs.iter().all(|dab| M::Art::stroke(dab).is_some())
        });
        Ok(Sheet { dabs, home })
    }
}

/// Whether the cells of `layer` would lose nothing in another layer.
fn is_plain<M: Space>(layer: &Node) -> bool {
    let (classes, class) =
        (godot::classes::ClassDb::singleton(), StringName::from(&layer.get_class()));
    let is_default =
        |&name: &&str| layer.get(name) == classes.class_get_property_default_value(&class, name);
    layer.get_script().is_none() && M::STYLE.iter().all(is_default)
}

/// The index of the connector that each marker is.
fn match_markers<M: Space>(
    draft: &Draft<M>,
    cell_space: Transform3D,
    shape: &Shape,
) -> Result<Vec<Option<usize>>> {
    let mut connectors = Vec::new();
    for marker in draft.contents.read_markers(cell_space)? {
        let index = shape.connector_of(&marker);
        if index.is_none() && marker.kind == MarkerKind::Connector {
            refuse!(
                "the connector marker at cell {} is on none of the piece's connectors. Move it onto \
                 one, or remove it.",
                marker.cell
            );
        }
        connectors.push(index);
    }
    Ok(connectors)
}
