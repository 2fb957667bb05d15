//! The node, the material and the texture that draw a fog.

use dungeon_core::Rect;
use dungeon_core::fog_of_war::FogPicture;
use dungeon_core::map::CellReader;
use godot::classes::image::Format;
use godot::classes::{Image, Shader, ShaderMaterial, Texture2DArray};
use godot::prelude::*;

use super::placement::{Placement, Storeys};
use super::sight::Sight;
use crate::backend::FogBackend;
use crate::util::convert::ToEngine;
use crate::util::tree;

/// All that the shader needs, beside the cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub unseen_color: Color,
    pub remembered_color: Color,
    pub softness: f32,
    pub overhang: Vector2,
    pub walls_on_edges: bool,
    /// Cells outside it are unseen.
    pub map_size: Vector2i,
    /// Where the cell (0, 0) lies on the texture.
    pub first_cell: Vector2i,
    pub storeys: Storeys,
}

pub struct Darkness {
    node: InstanceId,
    material: Gd<ShaderMaterial>,
    style: Option<Style>,
    cells: Option<Cells>,
}

struct Cells {
    /// The id of the [`Sight`], the height of the theme's faces, and how many more cells are lit.
    source: (u64, i32, i32),
    picture: FogPicture,
    texture: Gd<Texture2DArray>,
}

impl Darkness {
    /// The caller adds [`Self::node`] to the tree.
    pub fn new<B: FogBackend>() -> Self {
        let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
        shader.set_code(B::SHADER);
        material.set_shader(&shader);
        Self { node: B::fog_node(&material).instance_id(), material, style: None, cells: None }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        tree::node_with_id(self.node)
    }

    /// `None` hides the fog.
    pub fn place<B: FogBackend>(&mut self, to_cells: Option<Transform3D>) {
        let Some(mut node) = self.node().filter(|node| node.is_inside_tree()) else { return };
        node.set("visible", &to_cells.is_some().to_variant());
        if let Some(to_cells) = to_cells {
            B::place_fog(&node, &mut self.material, to_cells);
        }
    }

    /// Lays the cells of [`Self::show`] on the scene.
    pub fn lay<B: FogBackend>(
        &mut self,
        Placement { to_cells, cells, storeys }: Placement,
        style: Style,
    ) {
        let first_cell = self.cells.as_ref().map(|it| it.picture.place_of(cells.top_left()));
        let (map_size, first_cell) =
            (cells.size().to_engine(), first_cell.unwrap_or_default().to_engine());
        self.place::<B>(Some(to_cells));
        self.set_style(Style { map_size, first_cell, storeys, ..style });
    }

    pub fn set_style(&mut self, style: Style) {
        if self.style.replace(style) != Some(style) {
            self.set("unseen_color", style.unseen_color.to_variant());
            self.set("remembered_color", style.remembered_color.to_variant());
            self.set("softness", style.softness.to_variant());
            self.set("overhang", style.overhang.to_variant());
            self.set("walls_on_edges", style.walls_on_edges.to_variant());
            self.set("map_size", style.map_size.to_variant());
            self.set("first_cell", style.first_cell.to_variant());
            self.set("storey_way", style.storeys.way.to_variant());
            self.set("shown_storeys", style.storeys.shown.to_variant());
        }
    }

    /// Uploads the squares that have changed, and returns the cells that the texture has. `share` is
    /// how far cells may fade.
    pub fn show(&mut self, sight: &Sight, face_height: i32, extra_cells: i32, share: f64) -> Rect {
        let (source, memory) = ((sight.id, face_height, extra_cells), sight.fog.memory());
        if self.cells.as_ref().is_none_or(|cells| cells.source != source) {
            let picture = FogPicture::new(memory, face_height, extra_cells);
            let empty = Image::create_empty(picture.side(), picture.side(), false, Format::RG8);
            let mut texture = Texture2DArray::new_gd();
            let images: Array<Gd<Image>> =
                std::iter::repeat_n(empty, picture.square_counts().area()).flatten().collect();
            texture.create_from_images(&images);
            self.set("squares", texture.to_variant());
            self.set("square_side", picture.side().to_variant());
            self.set("square_counts", picture.square_counts().to_engine().to_variant());
            self.cells = Some(Cells { source, picture, texture });
        }
        let Some(Cells { picture, texture, .. }) = &mut self.cells else { return Rect::default() };
        if memory.level().is_none() {
            picture.center_on(sight.eye.unwrap_or(memory.bounds().center()));
        }
        for square in picture.update(&sight.fog, share) {
            let (side, pixels) = (picture.side(), PackedByteArray::from(picture.pixels(square)));
            if let Some(image) = Image::create_from_data(side, side, false, Format::RG8, &pixels) {
                texture.update_layer(&image, square as i32);
            }
        }
        picture.window()
    }

    fn set(&mut self, uniform: &str, value: Variant) {
        self.material.set_shader_parameter(uniform, &value);
    }
}
