//! Reads the built-in tasks, for the tests of this crate and of `phases`.

use std::collections::BTreeMap;
use std::path::Path;

/// The files of a built-in task.
pub(crate) fn files(id: &str) -> BTreeMap<String, String> {
    let top = Path::new("../../../data/systems").join(id);
    let paths = walkdir::WalkDir::new(&top)
        .into_iter()
        .map(|it| it.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&top).unwrap().to_str().unwrap();
        (
            name.replace('\\', "/"),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    paths.filter(|path| path.is_file()).map(read).collect()
}
