//! What the file name of a model says about it.

/// Words that do not change what a model is for. Any other extra word might, as in `wall_half`.
const NEUTRAL_WORDS: &[&str] = &[
    "basic", "big", "brick", "default", "dirt", "dungeon", "edge", "env", "glb", "gltf", "large",
    "modular", "panel", "plain", "small", "sm", "stone", "template", "tile", "wood",
];

const DOOR_WORDS: &[&str] = &["door", "doors", "doorway", "gate", "gateway"];

/// The slot of a theme that a model is surely meant for. A plain wall counts as `wall`, whether it
/// is a block or a panel.
///
/// ```
/// use dungeon_core::importer::guess_slot;
///
/// assert_eq!(guess_slot("SM_Wall_Corner_01"), Some("wall_corner"));
/// assert_eq!(guess_slot("wall_window"), None);
/// ```
pub fn guess_slot(name: &str) -> Option<&'static str> {
    let words = words(name);
    let is_telling =
        |word: &&str| !NEUTRAL_WORDS.contains(word) && (word.len() > 1 || *word == "t");
    let telling: Vec<_> = words.iter().map(String::as_str).filter(is_telling).collect();
    let is_wall = telling.contains(&"wall");
    let rest: Vec<_> = telling.into_iter().filter(|&word| word != "wall").collect();
    Some(match (is_wall, &rest[..]) {
        (false, ["floor" | "ground"]) => "floor",
        (true, [] | ["straight"]) => "wall",
        (true, ["corner"]) => "wall_corner",
        (true, ["t" | "tsplit"] | ["t", "split" | "junction"]) => "wall_t",
        (true, ["cross" | "crossing"]) => "wall_cross",
        (_, ["pillar" | "column"]) => "pillar",
        (_, ["door" | "doorway"] | ["door", "frame"]) => "door",
        _ => return None,
    })
}

/// Whether players are meant to walk through the model.
///
/// ```
/// use dungeon_core::importer::is_doorway_name;
///
/// assert!(is_doorway_name("wallDoorway2") && !is_doorway_name("trapdoor"));
/// ```
pub fn is_doorway_name(name: &str) -> bool {
    words(name).iter().any(|word| DOOR_WORDS.contains(&word.as_str()))
}

/// In lower case. A word ends before anything but a letter, and where a capital follows a small one.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
