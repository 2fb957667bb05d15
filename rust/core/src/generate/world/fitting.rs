//! Gives a layout the size that fills a chunk.

use std::sync::Arc;

use crate::base::geometry::MAX_SIDE;
use crate::generate::carving::DigStyle;
use crate::generate::frame::Frame;
use crate::generate::layout::Layout;
use crate::generate::seams::{Seam, SeamStyle};
use crate::{Cell, Error, Rect, Result, Size, refuse};

/// A layout as the chunks of one size use it. Cells count from a chunk's top left.
#[derive(Debug)]
pub struct FittedLayout {
    /// With the size that it is carved in.
    pub layout: Arc<dyn Layout>,
    pub style: SeamStyle,
    pub dig_style: DigStyle,
    /// Where the cell (0, 0) of its carving lies.
    pub corner: Cell,
    chunk_size: Size,
}

impl FittedLayout {
    pub fn new(layout: &dyn Layout, chunk_size: Size) -> Result<Self> {
        layout.resized(chunk_size).map_err(|error| error.within("layout cannot make chunks"))?;
        // The largest size suits all settings, so this only tells what kind of layout it is.
        let largest = layout.resized(Size::square(MAX_SIDE))?;
        let rules = largest.room_rules(&[]).map_err(|error| error.within(layout.name()))?;
        let of_frame = rules.frame.map(|frame| [frame.border, frame.min_wall_thickness]);
        let [border, thickness] = of_frame.unwrap_or(largest.border_and_wall_thickness());
        let (border, width) = (border.max(thickness), rules.style.corridor_width);
        let style = SeamStyle {
            seam: largest.seam(),
            corridor_width: width,
            min_wall_thickness: thickness,
        };

        let least = style.lattice().map_or(Size::default(), |it| it.pitch());
        let least = [least.width, least.height].map(|side| side.max(4 * thickness + 2 * width + 2));
        let least = Size::new(least[0], least[1]);
        if !least.fits_in(chunk_size) {
            refuse!(
                "chunk_size {chunk_size} is too small for the walls and the corridors of {}. \
                 Raise it to {least} or more.",
                layout.name()
            );
        }
        let chunk = Rect::at(Cell::default(), chunk_size);
        let space = match style.seam {
            Seam::Field { .. } => chunk,
            // A room grid keeps half a wall inside its frame.
            Seam::Lattice(lattice) => {
                lattice.extent(chunk_size).grown(((lattice.wall + 1) / 2 - border).max(0))
            }
            Seam::Rooms { inset, .. } => chunk.grown(-inset),
            // Nothing may be dug through a piece, so tunnels need a way round.
            Seam::Tunnels if !largest.pieces().is_empty() => chunk.grown(-(2 * thickness + width)),
            Seam::Tunnels => chunk.grown(-thickness),
        };
        let frame = space.grown(border);
        let layout = layout.resized(frame.size())?;
        let fitted =
            Self { layout, style, dig_style: rules.style, corner: frame.top_left(), chunk_size };
        fitted
            .layout
            .room_rules(&[])
            .map_err(|error| fitted.explain(error.within(fitted.layout.name())))?;
        Ok(fitted)
    }

    /// The frame of a chunk and its sealed margin.
    pub fn frame(&self) -> Frame {
        let margin = self.style.min_wall_thickness;
        let size = Rect::at(Cell::default(), self.chunk_size).grown(margin).size();
        Frame { size, border: margin, min_wall_thickness: margin }
    }

    /// Tells the reader of a message about the layout's size which setting that is.
    pub fn explain(&self, error: Error) -> Error {
        let mentions_size = error.to_string().contains(" size");
        match error {
            Error::Refused(text) | Error::SeedRefused(text) if mentions_size => {
                Error::Refused(format!(
                    "{text} In a world, the size follows from chunk_size, which is {}.",
                    self.chunk_size
                ))
            }
            error => error,
        }
    }

    /// Advice on a `chunk_size` that leaves a wider wall at each border.
    pub fn seam_warning(&self) -> Option<String> {
        let (lattice, size) = (self.style.lattice()?, self.chunk_size);
        let (pitch, count) = (lattice.pitch(), lattice.count(size));
        let even = Size::new(count.width * pitch.width, count.height * pitch.height);
        (even != size).then(|| {
            format!(
                "{} repeats every {pitch} cells, so chunk_size {size} leaves thicker walls between \
                 the chunks. Use a multiple of that, such as {even}.",
                self.layout.name()
            )
        })
    }
}
