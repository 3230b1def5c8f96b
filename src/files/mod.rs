//! Policy files, checkpoints, links, tables and exports: text and bytes in and out.

mod c_header;
mod checkpoint;
mod content;
mod document;
mod json;
mod link;
mod network;
mod onnx;
mod policy;
mod policy_checks;
pub mod table;

pub use checkpoint::Checkpoint;
pub use content::Content;
pub use document::{Document, parse_plan, read_plan};
pub use json::{MAX_FILE_BYTES, check_size};
pub use link::Link;
pub use policy::PolicyFile;
