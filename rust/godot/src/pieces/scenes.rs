//! The scenes of a layout's pieces, read as their looks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::generate::layout::connector::{MarkerKind, Outline, Shape};
use dungeon_core::tiling::{
    CellUsage, LayerKind, PieceArt, PieceCell, PieceLayer, PieceLook, PieceLooks,
};
use dungeon_core::{Cell, CellKind, Map, Rect, Result, refuse};
use godot::prelude::*;

use super::merging;
use super::readings::kept_or_read;
use super::scene_reader::{Layer, SceneReader};
use super::settings::outline;
use crate::backend::{Content, Heights, PieceBackend, library_of};
use crate::resources::piece::{PieceData, PieceList};

/// What it takes to move a new instance of a piece's scene to its place.
#[derive(Clone)]
pub struct PieceScene {
    pub scene: Gd<PackedScene>,
    pub parts: SceneParts,
}

/// Where the parts of a piece's scene lie.
#[derive(Clone)]
pub struct SceneParts {
    /// From positions in cells to the scene's space.
    pub cell_space: Transform3D,
    /// The scene's cell at the top left of the piece's drawing.
    pub origin: Cell,
    /// The path to the node of each layer of its look.
    pub layers: Vec<NodePath>,
    /// Each marker, with the index of its connector if it is one.
    pub markers: Vec<(NodePath, Option<usize>)>,
    /// Where the floor is not a cell of the ground's lowest level.
    heights: Heights,
}

/// For the map cells where a piece has its own floor, how far that is above the ground's origin.
pub type FloorHeights = HashMap<Cell, f32>;

pub struct PieceScenes<B: PieceBackend> {
    /// Plain data, for the worker.
    pub looks: Arc<PieceLooks<Content<B>>>,
    pub scenes: HashMap<String, PieceScene>,
}

impl<B: PieceBackend> Clone for PieceScenes<B> {
    fn clone(&self) -> Self {
        Self { looks: self.looks.clone(), scenes: self.scenes.clone() }
    }
}

/// How much of a piece's scene is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// Only what the targets themselves can hold, as no node will be made.
    Cells,
}

impl<B: PieceBackend> PieceScenes<B> {
    /// Checks each scene against the `targets` and the `libraries` of the ground, the walls and the
    /// decoration. `cell_size` is the theme's. Changes nothing.
    pub fn new(
        pieces: &PieceList,
        targets: &[Gd<B::Layer>; 3],
        libraries: &[Gd<B::Library>; 3],
        cell_size: Option<Vector3>,
        extent: Extent,
    ) -> Result<Self> {
        let cell_size = B::cell_size(&targets[0], cell_size);
        let (mut looks, mut scenes) = (PieceLooks::default(), HashMap::new());
        let (content_reader, known_contents) = Default::default();
        let mut reader = LookReader::<B> {
            target_key: Rc::new(TargetKey::of::<B>(targets, libraries, cell_size, extent)),
            targets,
            libraries,
            cell_size,
            extent,
            content_reader,
            known_contents,
        };
        for (id, both) in pieces.read_each(|piece| Ok((piece.id.clone(), reader.read(piece)?)))? {
            let (look, scene) = both.unzip();
            scenes.extend(scene.map(|scene| (id.clone(), scene)));
            looks.add(id, look).map_err(|error| error.within(&pieces.owner))?;
        }
        Ok(Self { looks: Arc::new(looks), scenes })
    }

    pub fn floor_heights(&self, map: &Map) -> FloorHeights {
        let mut heights = FloorHeights::new();
        for piece in map.plan().pieces.iter().filter(|piece| piece.is_authored) {
            let Some(scene) = self.scenes.get(&piece.id) else { continue };
            let on_map = |cell| piece.placement.cell_on_map(cell - scene.parts.origin);
            heights
                .extend(scene.parts.heights.iter().map(|&(cell, height)| (on_map(cell), height)));
        }
        heights
    }
}

/// All that a look takes from the targets and the theme.
#[derive(PartialEq)]
struct TargetKey {
    grid: Vec<(&'static str, Variant)>,
    cell_space: Transform3D,
    cell_size: Option<Vector3>,
    libraries: [InstanceId; 3],
    settings: [Vec<Variant>; 3],
    extent: Extent,
}

impl TargetKey {
    fn of<B: PieceBackend>(
        targets: &[Gd<B::Layer>; 3],
        libraries: &[Gd<B::Library>; 3],
        cell_size: Option<Vector3>,
        extent: Extent,
    ) -> Self {
        Self {
            grid: B::grid(&targets[0], &libraries[0]),
            cell_space: B::cell_space(&targets[0], Some(&libraries[0])),
            cell_size,
            libraries: libraries.each_ref().map(Gd::instance_id),
            settings: targets.each_ref().map(|it| merging::target_settings::<B>(it.upcast_ref())),
            extent,
        }
    }
}

/// All that a look depends on, besides its scene.
#[derive(PartialEq)]
struct LookKey {
    targets: Rc<TargetKey>,
    /// `None` if the look's own scene gives the shape.
    outline: Option<Outline>,
    paint_with_theme: bool,
    can_rotate: bool,
    can_mirror: bool,
    has_substitutions: bool,
}

struct LookReader<'a, B: PieceBackend> {
    target_key: Rc<TargetKey>,
    targets: &'a [Gd<B::Layer>; 3],
    libraries: &'a [Gd<B::Library>; 3],
    cell_size: Option<Vector3>,
    extent: Extent,
    content_reader: B::ContentReader,
    /// What each content of a cell means in each library, since asking the engine is slow.
    known_contents: HashMap<Option<InstanceId>, HashMap<u64, Content<B>>>,
}

impl<B: PieceBackend> LookReader<'_, B> {
    fn read(&mut self, piece: &PieceData) -> Result<Option<(PieceLook<Content<B>>, PieceScene)>> {
        let Some(scene) = B::scene_in(piece) else { return Ok(None) };
        let is_source = piece.shape_scene() == Some(&scene);
        let outline = (!is_source).then(|| outline(piece)).transpose()?;
        let key = LookKey {
            targets: self.target_key.clone(),
            outline: outline.clone(),
            paint_with_theme: piece.paint_with_theme,
            can_rotate: piece.can_rotate,
            can_mirror: piece.can_mirror,
            has_substitutions: !piece.substitutions.is_empty(),
        };
        let (look, parts) = kept_or_read(piece, &scene, key, |measured| {
            let reader = SceneReader::<B>::new(&scene)?;
            // Whoever places the piece refuses one without connectors, unless it is a vault.
            let shape = Shape::read_vault(&outline.map_or_else(|| reader.outline(), Ok)?)?;
            self.read_scene(piece, &reader, shape, measured).map_err(|error| error.within(B::SCENE))
        })?;
        Ok(Some((look, PieceScene { scene, parts })))
    }

    /// Adds the meshes and shapes that it measures in a library to `measured`.
    fn read_scene(
        &mut self,
        piece: &PieceData,
        reader: &SceneReader<B>,
        shape: Shape,
        measured: &mut Vec<Gd<Resource>>,
    ) -> Result<(PieceLook<Content<B>>, SceneParts)> {
        let contents = &reader.contents;
        let cell_space = self.check_grid(piece, reader)?;
        let connectors = match_markers(reader, cell_space, &shape)?;
        let is_whole = self.extent == Extent::Whole;

        let (mut layers, mut paths, mut heights) = (Vec::new(), Vec::new(), Vec::new());
        for layer in contents.aligned() {
            let is_floor = contents.floor().is_some_and(|floor| floor.node == layer.node);
            let read = self.read_layer(layer, is_floor, piece.paint_with_theme)?;
            if is_floor && (read.target.is_none() || read.cells.iter().any(|own| own.level != 0)) {
                heights = B::layer_heights(&layer.node, &read.cells);
                measured.extend(B::height_sources(&layer.node));
            }
            if is_whole || read.target.is_some() {
                layers.push(read);
                paths.push(reader.root.get_path_to(&layer.node));
            }
        }
        let markers = || contents.markers.iter().map(|marker| &marker.node).zip(&connectors);
        let has_plug =
            |index| markers().any(|(node, &own)| own == Some(index) && node.has_node("Closed"));
        let is_prefab = is_whole && contents.layers.is_empty() && !piece.paint_with_theme;
        let prefab_plugs = is_prefab.then(|| (0..shape.connectors.len()).map(has_plug).collect());
        if is_prefab {
            let (Cell { x, y }, size) = (shape.origin, shape.cells.size());
            let cells = Rect::new(x, y, size.width, size.height);
            heights = B::prefab_heights(&reader.root, cell_space, cells);
        }
        heights.retain(|&(cell, _)| {
            shape.cells.get(cell - shape.origin).is_some_and(CellKind::is_walkable)
        });

        let markers = markers().map(|(node, &own)| (reader.root.get_path_to(node), own)).collect();
        let parts =
            SceneParts { cell_space, origin: shape.origin, layers: paths, markers, heights };
        let (can_rotate, can_mirror) = (piece.can_rotate, piece.can_mirror);
        let has_substitutions = !piece.substitutions.is_empty();
        let look =
            PieceLook { has_substitutions, shape, layers, prefab_plugs, can_rotate, can_mirror };
        look.check()?;
        Ok((look, parts))
    }

    /// Refuses a scene whose cells would not lie on the target's, and gives its cell space.
    fn check_grid(&self, piece: &PieceData, reader: &SceneReader<B>) -> Result<Transform3D> {
        let (ground, library) = (&self.targets[0], &self.libraries[0]);
        if let Some(layer) = reader.contents.reference() {
            let name = layer.node.upcast_ref::<Node>().get_name();
            let Some(own) = library_of::<B>(&layer.node) else {
                refuse!("{name} has no {}. Assign one, or remove the node.", B::LIBRARY);
            };
            let wanted = B::grid(ground, library).into_iter().map(|setting| match self.cell_size {
                Some(size) if setting.0 == "cell_size" => (setting.0, size.to_variant()),
                _ => setting,
            });
            let mut both = B::grid(&layer.node, &own).into_iter().zip(wanted);
            if let Some(((setting, own), (_, theirs))) = both.find(|(own, theirs)| own != theirs) {
                refuse!(
                    "{name} has {setting} {own}, but the generator's target has {theirs}. {}",
                    B::GRID_REMEDY
                );
            }
        }
        B::check_turning(piece, self.cell_size, library)?;
        let of_ground = || B::cell_space(ground, Some(library)).basis;
        let cells = self.cell_size.map_or_else(of_ground, Basis::from_scale);
        Ok(reader.contents.cell_space().unwrap_or(Transform3D::new(cells, Vector3::ZERO)))
    }

    fn read_layer(
        &mut self,
        layer: &Layer<B>,
        is_floor: bool,
        paints_with_theme: bool,
    ) -> Result<PieceLayer<Content<B>>> {
        let node = layer.node.upcast_ref::<Node>();
        let (target, usage) = match layer.name.as_str() {
            _ if is_floor => (Some(LayerKind::Ground), CellUsage::Floor),
            "walls" => (Some(LayerKind::Walls), CellUsage::Wall),
            "decoration" => (Some(LayerKind::Decoration), CellUsage::Extra),
            _ => (None, CellUsage::Extra),
        };
        let library = library_of::<B>(&layer.node);
        let known_contents =
            self.known_contents.entry(library.as_ref().map(Gd::instance_id)).or_default();
        let is_visible = node.get("visible").booleanize();
        let mut cells = Vec::new();
        for used in layer.cells() {
            let usage = if used.is_wall { CellUsage::Wall } else { usage };
            // A floor or a wall that nobody sees only gives the piece its shape.
            if usage != CellUsage::Extra && (paints_with_theme || !is_visible) {
                continue;
            }
            let content = match known_contents.entry(used.content) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let content = B::content(&mut self.content_reader, &layer.node, used.at);
                    let place = || format!("{} at cell {}", node.get_name(), used.cell);
                    new.insert(content.map_err(|error| error.within(place()))?)
                }
            };
            cells.push(PieceCell {
                cell: used.cell,
                level: used.at.y,
                usage,
                content: content.clone(),
            });
        }
        let target = target.filter(|&target| {
            library.as_ref() == Some(&self.libraries[target as usize])
                && merging::is_plain::<B>(node)
                && (self.extent == Extent::Cells
                    || merging::fits::<B>(node, self.targets[target as usize].upcast_ref()))
                && cells.iter().all(|cell| B::Art::painted(cell).is_some())
        });
        Ok(PieceLayer { cells, target })
    }
}

/// The index of the connector that each marker is.
fn match_markers<B: PieceBackend>(
    reader: &SceneReader<B>,
    cell_space: Transform3D,
    shape: &Shape,
) -> Result<Vec<Option<usize>>> {
    let mut connectors = Vec::new();
    for marker in reader.contents.read_markers(cell_space)? {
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
