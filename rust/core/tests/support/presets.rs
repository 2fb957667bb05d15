//! The addon's presets of the example layout, as the core's settings.

use dungeon_core::generate::layout::example::ExampleLayout;

/// The default, then each preset, with their names.
pub fn examples() -> Vec<(String, ExampleLayout)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../addons/dungeon_generator/presets");
    let mut found = vec![("default".into(), ExampleLayout::default())];
    for file in std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        if name.starts_with("example_") {
            found.push((name, read(&std::fs::read_to_string(file).unwrap())));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

fn read(resource: &str) -> ExampleLayout {
    let value = |name: &str| resource.split_once(&format!("\n{name} = ")).map(|it| it.1);
    let number = |name, default| value(name).map_or(default, |it| it[..1].parse().unwrap());
    let default = ExampleLayout::default();
    ExampleLayout {
        text: value("text").unwrap().split('"').nth(1).unwrap().into(),
        pattern_size: number("pattern_size", default.pattern_size),
        can_rotate: value("can_rotate").is_none(),
        can_mirror: value("can_mirror").is_none(),
        narrows_width: number("narrows_width", default.narrows_width),
        ..default
    }
}
