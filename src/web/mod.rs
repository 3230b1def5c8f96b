//! The wasm exports, and the stage drawn on a canvas. These are the only JavaScript types.

mod about;
mod activity;
mod agent;
mod arm;
mod boundary;
mod catalogue;
mod experiment;
mod machine;
mod map;
mod outline;
mod painter;
mod pen;
mod player;
mod props;
mod stage;
mod trainer;
