//! Reading files as people save them, and writing files so that a crash loses nothing.

pub(crate) mod csv;
mod folders;
mod lock;
mod names;
mod text;
mod versioned;
mod write;

pub(crate) use folders::{children, new_dated_folder, now};
pub(crate) use lock::{lock, open_to_lock};
pub(crate) use names::{
    check_case, check_name, check_new_name, is_file_as_spelt, safe_name, stays_inside, suggestion,
};
pub(crate) use task::yaml::FORMAT;
pub(crate) use text::{MAX_FILE_BYTES, decode, read_limited, read_text};
pub(crate) use versioned::{
    from_json, from_yaml, from_yaml_with_optional_format, to_json, to_yaml,
};
pub(crate) use write::{swap, write_atomically, write_new};
