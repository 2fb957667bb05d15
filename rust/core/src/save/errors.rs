//! Errors that name the faulty element of a saved map.

use crate::map::{Area, Areas};
use crate::{Error, Result, refuse};

pub(super) fn area_mut(areas: &mut Areas, id: i32) -> Result<&mut Area> {
    let count = areas.count();
    match areas.list.get_mut(id as usize) {
        Some(area) => Ok(area),
        None => refuse!("there is no area {id}, as the map has {count}"),
    }
}

/// Puts the name of the faulty element before an error's message.
pub(super) fn within(list: &str, index: usize) -> impl Fn(Error) -> Error {
    move |error| error.within(format!("{list}[{index}]"))
}
