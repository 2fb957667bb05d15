//! Keeps a fog's darkness and hidden nodes in step with its level or world.

use dungeon_core::base::check;
use dungeon_core::map::{CellReader, EditedMap};
use dungeon_core::query::fog::MAX_RADIUS;
use dungeon_core::{Rect, Result, Size};
use godot::prelude::*;

use super::darkness::{Darkness, Style};
use super::hidden_nodes::{HiddenNodes, Rule};
use super::placement::Placement;
use super::sight::Sight;
use crate::backend::FogBackend;
use crate::nodes::source::{Current, CurrentLevel, GeneratorSource, Identity, Source};
use crate::world::LoadedWorld;
use crate::world::followers::WorldSource;

const MAX_EXTRA_WALL_CELLS: i64 = 8;

/// The properties of a fog node that decide its look.
pub struct Settings {
    pub radius: i64,
    pub remembered_spawns: i64,
    pub unseen_color: Color,
    pub remembered_color: Color,
    pub softness: f32,
    pub fade_seconds: f64,
    /// Negative if it is to be measured.
    pub wall_overhang: f32,
    pub extra_wall_cells: i64,
}

impl Settings {
    /// A fog with a value outside its range still covers the level, with the nearest value.
    pub fn check(&self) -> Result<()> {
        check::within("radius", self.radius, 0..=MAX_RADIUS.into())?;
        check::share("softness", self.softness.into())?;
        check::within("fade_seconds", self.fade_seconds, 0.0..=60.0)?;
        check::within("wall_overhang", self.wall_overhang, -1.0..=4096.0)?;
        check::within("extra_wall_cells", self.extra_wall_cells, 0..=MAX_EXTRA_WALL_CELLS)
    }

    pub fn radius(&self) -> u64 {
        self.radius.clamp(0, MAX_RADIUS.into()) as u64
    }

    fn style(&self) -> Style {
        let Self { unseen_color, remembered_color, softness, .. } = *self;
        Style {
            unseen_color,
            remembered_color,
            softness: softness.clamp(0.0, 1.0),
            ..Style::default()
        }
    }
}

#[derive(Default)]
pub struct View {
    pub darkness: Option<Darkness>,
    pub nodes: HiddenNodes,
    /// The level or world that was last shown.
    identity: Identity,
    has_all_spawns: bool,
    /// How many of a world's spawns were added to `nodes`.
    spawn_count: u64,
    /// The setting `wall_overhang`, the layer that was measured, and the result.
    overhang: Option<(u32, InstanceId, Vector2)>,
}

impl View {
    pub fn shows(&self, source: &Source) -> bool {
        self.identity == source.current().map(|it| it.identity()).unwrap_or_default()
    }

    /// Removes the darkness, and shows every node.
    pub fn clear<B: FogBackend>(&mut self) {
        self.nodes.show_all::<B>();
        self.darkness.iter_mut().for_each(|darkness| darkness.place::<B>(None));
    }

    /// `seconds` have passed since the last call.
    pub fn update<B: FogBackend>(
        &mut self,
        source: &Source,
        sight: &Sight,
        settings: &Settings,
        seconds: f64,
    ) -> Result<()> {
        let current = source.current();
        let identity = current.as_ref().map(Current::identity).unwrap_or_default();
        if std::mem::replace(&mut self.identity, identity.clone()) != identity {
            (self.has_all_spawns, self.spawn_count, self.overhang) = Default::default();
        }
        let share = if settings.fade_seconds > 0.0 { seconds / settings.fade_seconds } else { 1.0 };
        let frame = Frame { sight, settings, share };
        let placement = match (source, &current) {
            (Source::Generator(generator), _) if generator.is_painting() => {
                return self.cover_all::<B>(&**generator, settings);
            }
            (Source::Generator(generator), Some(Current::Level(level))) if sight.has_terrain() => {
                self.draw_level::<B>(&**generator, level, frame)?
            }
            (Source::World(source), Some(Current::World(world))) => {
                self.draw_world::<B>(&**source, world, frame)?
            }
            _ => None,
        };
        match placement {
            Some(placement) => {
                let (radius, remembered_kinds) = (settings.radius(), settings.remembered_spawns);
                self.nodes.update::<B>(&Rule { sight, radius, placement, remembered_kinds });
            }
            None => self.clear::<B>(),
        }
        Ok(())
    }

    /// The layers hold a part of each of two levels, so all is dark.
    fn cover_all<B: FogBackend>(
        &mut self,
        generator: &dyn GeneratorSource,
        settings: &Settings,
    ) -> Result<()> {
        let layers = typed::<B>(generator.layers(None));
        let placement = layers.last().map(|it| Placement::of_level::<B>(it, Size::default()));
        if let Some(darkness) = &mut self.darkness {
            darkness.place::<B>(placement.transpose()?.map(|it| it.to_cells));
            darkness.set_style(settings.style());
        }
        Ok(())
    }

    fn draw_level<B: FogBackend>(
        &mut self,
        generator: &dyn GeneratorSource,
        level: &CurrentLevel,
        frame: Frame,
    ) -> Result<Option<Placement>> {
        let (map, shown) = (level.map.original(), generator.shown_storey());
        let storey = if B::STOREYS_OVERLAP { shown } else { 0 };
        let layers = typed::<B>(generator.layers(map.stack().map(|_| storey)));
        let Some(ground) = layers.last() else { return Ok(None) };
        let placement = Placement::of_storeys::<B>(ground, map, shown)?;
        let overhang = self.overhang::<B>(&layers, &level.map.storey(storey)?, frame.settings);
        let Some(darkness) = &mut self.darkness else { return Ok(None) };
        frame.show(darkness, level.face_height);
        darkness.lay::<B>(
            placement,
            Style { overhang, walls_on_edges: level.has_walls_on_edges, ..frame.settings.style() },
        );
        if !self.has_all_spawns {
            self.has_all_spawns = level.is_ready;
            for (index, id) in generator.spawn_nodes() {
                self.nodes.add(id, map.spawns().get(index));
            }
        }
        Ok(Some(placement))
    }

    fn draw_world<B: FogBackend>(
        &mut self,
        source: &dyn WorldSource,
        world: &LoadedWorld,
        frame: Frame,
    ) -> Result<Option<Placement>> {
        let (sight, cells) = (frame.sight, world.cells());
        let chunk = world.grid().chunk_of(sight.eye.unwrap_or(cells.bounds().center()));
        let overhang = match cells.map(chunk) {
            Some(map) => self.overhang::<B>(&typed::<B>(source.layers(chunk)), map, frame.settings),
            None => self.overhang.map(|it| it.2).unwrap_or_default(),
        };
        let Some(darkness) = &mut self.darkness else { return Ok(None) };
        let placement = Placement::of_world::<B>(world, frame.show(darkness, world.face_height))?;
        darkness.lay::<B>(
            placement,
            Style { overhang, walls_on_edges: world.has_walls_on_edges, ..frame.settings.style() },
        );
        for spawn in world.spawns.added_since(&mut self.spawn_count) {
            let map = cells.map(spawn.chunk);
            self.nodes
                .add(spawn.node, map.and_then(|map| map.original().spawns().get(spawn.index)));
        }
        Ok(Some(placement))
    }

    /// It is measured once for each ground, which is the last of `layers`.
    fn overhang<B: FogBackend>(
        &mut self,
        layers: &[Gd<B::Layer>],
        map: &EditedMap,
        settings: &Settings,
    ) -> Vector2 {
        let Some(ground) = layers.last().map(Gd::instance_id) else { return Vector2::ZERO };
        let given = settings.wall_overhang;
        self.overhang.take_if(|it| (it.0, it.1) != (given.to_bits(), ground));
        let measure =
            || (given.to_bits(), ground, B::overhang(layers, map, (given >= 0.0).then_some(given)));
        self.overhang.get_or_insert_with(measure).2
    }
}

/// What one update works with.
#[derive(Clone, Copy)]
struct Frame<'a> {
    sight: &'a Sight,
    settings: &'a Settings,
    /// How far cells may fade.
    share: f64,
}

impl Frame<'_> {
    /// As [`Darkness::show`].
    fn show(self, darkness: &mut Darkness, face_height: i32) -> Rect {
        let extra_cells = self.settings.extra_wall_cells.clamp(0, MAX_EXTRA_WALL_CELLS) as i32;
        darkness.show(self.sight, face_height, extra_cells, self.share)
    }
}

fn typed<B: FogBackend>(layers: Vec<Gd<Node>>) -> Vec<Gd<B::Layer>> {
    layers.into_iter().filter_map(|layer| layer.try_cast().ok()).collect()
}
