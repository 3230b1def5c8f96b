//! DDPG itself: noise, replay, sampling and the update. It sees arrays, never a task.

mod batch;
mod ddpg;
mod network;
mod noise;
mod policy;
mod replay;
mod sampler;
mod scaling;
mod settings;
mod standalone;
mod trace;
mod update;

pub use batch::{Batch, Pairs};
pub use ddpg::Ddpg;
pub use network::{Diverged, Network, Weights};
pub use noise::Noise;
pub use policy::{Policy, PolicyRunner};
pub use replay::Replay;
pub use sampler::{Sampler, Source};
pub(crate) use scaling::{Moments, Scaling};
pub use settings::{
    AgentSettings, Architecture, Exploration, Extras, HiddenActivation, Learning, NoiseKind,
};
pub use standalone::Agent;
pub use trace::Trace;
pub use update::ActorCritic;
