//! Replay, exploration noise and the DDPG update. The agent sees arrays, never a task.

mod batch;
mod ddpg;
mod learner;
mod noise;
mod replay;

pub use batch::{Batch, Pairs};
pub use ddpg::{Agent, Diverged, Hyperparameters, Networks, Trace};
pub use learner::{Learner, Weights};
pub use noise::{Noise, NoiseKind, NoiseSettings};
pub use replay::Replay;
