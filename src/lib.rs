//! A robot arm that teaches itself by DDPG, with hand-written networks, backprop and Adam.
//!
//! [`Agent`] learns in an environment of your own. Here the best action is twice the observation:
//!
//! ```
//! let settings = ddpg_arm::settings::pairs("seed=1")?;
//! let mut agent = ddpg_arm::Agent::new(1, &[0.0], &[200.0], settings)?;
//! for step in 0..6000 {
//!     let seen = [(step % 100) as f32];
//!     let action = agent.explore(&seen)?.to_vec();
//!     let reward = -(action[0] - 2.0 * seen[0]).abs();
//!     agent.learn(&seen, &action, reward, &seen, true, false)?;
//! }
//! assert!((agent.act(&[30.0])?[0] - 60.0).abs() < 10.0);
//! # Ok::<(), ddpg_arm::Error>(())
//! ```
//!
//! [`train::Trainer`] runs the same agent on the arm's tasks:
//!
//! ```
//! use ddpg_arm::files::PolicyFile;
//! use ddpg_arm::score::Conditions;
//! use ddpg_arm::train::{Settings, Trainer};
//!
//! let mut trainer = Trainer::new(Settings::from_json(r#"{"preset": "fast", "seed": 1}"#)?);
//! trainer.train(3000);
//! let json = PolicyFile::of(&trainer).to_json();
//!
//! let file = PolicyFile::read(json.as_bytes())?;
//! let score = file.scorer(None, 200, &Conditions::default())?.finish();
//! assert!(score.success_rate > Some(0.95));
//! # Ok::<(), ddpg_arm::Error>(())
//! ```
//!
//! Each folder uses only those before it: [`nn`], [`settings`](mod@settings), [`task`], [`agent`],
//! [`score`], [`train`], [`probe`], [`experiment`], [`files`]. The wasm exports and the command
//! line are thin callers of these.

pub mod agent;
mod error;
pub mod experiment;
pub mod files;
pub mod nn;
mod phrase;
pub mod probe;
pub mod random;
pub mod score;
pub mod settings;
pub mod space;
pub mod task;
pub mod train;
pub mod transition;
#[cfg(target_family = "wasm")]
pub mod web;

pub use agent::Agent;
pub use error::{Allowed, Error, ErrorKind, JsonType, Range, Result};
pub use phrase::{Phrase, phrase};

/// This release. One release gives the same bits for the same settings on every platform.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
