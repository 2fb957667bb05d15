//! One piece of a vault modifier, read and checked.

use crate::base::grid::Regions;
use crate::base::random::Stream;
use crate::generate::frame::Frame;
use crate::generate::layout::connector::{Shape, check_counts, read_lone_piece};
use crate::generate::piece::Piece;
use crate::generate::stamp::Stencil;
use crate::map::AreaKind;
use crate::{Cell, Result, Size, Span, refuse};

#[derive(Clone, Debug)]
pub struct Vault {
    /// With the id that the map stores.
    pub piece: Piece,
    pub shape: Shape,
    /// `None` for a piece without connectors, which stands free in a room.
    pub stencil: Option<Stencil>,
    pub count: Span,
}

impl Vault {
    pub fn new(piece: Piece, min_wall_thickness: i32) -> Result<Self> {
        check_counts(&piece)?;
        if piece.kind != AreaKind::Room {
            refuse!("it is not a room. Set its kind to a room.");
        }
        let shape = Shape::read_vault(&piece.outline)?;
        let stencil = if shape.connectors.is_empty() {
            check_free(&shape, min_wall_thickness)?;
            None
        } else {
            let shape = read_lone_piece(&piece, min_wall_thickness)?;
            Some(Stencil::of_piece(piece.id.clone(), &piece, &shape))
        };
        let count = match piece.most_uses() {
            i32::MAX => Span::new(piece.min_count.max(1), piece.min_count.max(1)),
            most => Span::new(piece.min_count, most),
        };
        Ok(Self { piece, shape, stencil, count })
    }

    /// The size of the floor that the vault needs: its own, or that of the room around it.
    pub fn floor_size(&self) -> Size {
        let around = self.shape.cells.bounds().grown(1).size();
        self.stencil.as_ref().map_or(around, Stencil::floor_size)
    }

    /// The size of a room that holds the vault whichever way round the room lies. The width is the longer
    /// side.
    pub fn room_size(&self) -> Size {
        let Size { width, height } = self.floor_size();
        let (long, short) = (width.max(height), width.min(height));
        Size::new(long, if self.piece.can_rotate { short } else { long })
    }

    pub fn fits_in(&self, space: Size) -> bool {
        let size = self.floor_size();
        let is_turned_fit = self.piece.can_rotate && size.transposed().fits_in(space);
        self.stencil.as_ref().map_or(size.fits_in(space) || is_turned_fit, |it| it.fits_in(space))
    }

    /// Refuses a vault that is asked for, but has no space in `frame`.
    pub fn check_fit(&self, frame: Frame) -> Result<()> {
        let inner = frame.inner().size();
        if self.count.max > 0 && !self.fits_in(inner) {
            refuse!(
                "it needs a floor of {}, which does not fit {frame}. Raise size or shrink the piece.",
                self.floor_size()
            );
        }
        if self.floor_size().area() as i64 * i64::from(self.count.min) > inner.area() as i64 {
            refuse!(
                "min_count {} needs more cells than {frame} has. Raise size or lower min_count.",
                self.count.min
            );
        }
        Ok(())
    }
}

/// A vault for each place to find, and whether it is required. Required ones come first, and among
/// them the largest.
pub fn draw_counts<'a>(vaults: &'a [Vault], rng: &mut Stream) -> Vec<(&'a Vault, bool)> {
    let mut wanted = Vec::new();
    for vault in vaults {
        let count = rng.between(vault.count.min, vault.count.max);
        wanted.extend((0..count).map(|index| (vault, index < vault.count.min)));
    }
    let area = |vault: &Vault| vault.floor_size().area();
    wanted.sort_by_key(|&(vault, is_required)| std::cmp::Reverse((is_required, area(vault))));
    wanted
}

fn check_free(shape: &Shape, thickness: i32) -> Result<()> {
    let floor = shape.floor_with_surroundings();
    let padding = Cell::new(1, 1);
    if let Some((run, _)) = Regions::of(&floor).iter().find(|&(_, part)| part > 0) {
        refuse!(
            "it has no connector, so it stands free in a room, but cell {} cannot be reached from \
             around it. Put a + or a gap in its wall.",
            shape.name_of(run.first() - padding)
        );
    }
    let rock = floor.inverted();
    let thick = rock.square_corners(thickness).squares(thickness);
    if let Some(cell) = rock.without(&thick).cells().next() {
        refuse!(
            "the wall at cell {} is thinner than min_wall_thickness {thickness}. \
             Thicken the wall or lower min_wall_thickness.",
            shape.name_of(cell - padding)
        );
    }
    Ok(())
}
