//! Experiments that are one click away. Each starts from the `textbook` preset.

use super::{Plan, Variant};
use crate::Text;
use crate::error::text;

/// A question, and the experiment that answers it.
pub struct ReadyMade {
    /// Its name in links and on the command line.
    pub name: &'static str,
    /// What it asks.
    pub question: Text,
    /// What the measurements show.
    pub look_for: Text,
    settings: &'static str,
    variants: &'static [(Text, &'static str)],
    seeds: u32,
}

impl ReadyMade {
    /// The experiment, with its variants named in Chinese or in English.
    pub fn plan(&self, chinese: bool) -> Plan {
        let pairs = |written: &str| {
            crate::setting::pairs(written).expect("ready-made settings are well written")
        };
        let variant = |&(name, settings): &(Text, &str)| Variant {
            name: if chinese { name.zh } else { name.en }.to_owned(),
            settings: pairs(settings),
        };
        let settings = pairs(&format!("preset=textbook {}", self.settings));
        Plan {
            settings,
            variants: self.variants.iter().map(variant).collect(),
            seeds: Some(self.seeds.into()),
        }
    }
}

/// Every ready-made experiment.
pub const READY_MADE: &[ReadyMade] = &[
    ReadyMade {
        name: "replay",
        question: text("What if there is no replay?", "没有经验回放会怎样？"),
        look_for: text("LOOK-replay", "看-replay"),
        settings: "steps=10000 score_every=500",
        variants: &[
            (text("Replay", "有回放"), ""),
            (text("Latest 64 only", "只用最近 64 条"), "replay_size=64"),
        ],
        seeds: 6,
    },
    ReadyMade {
        name: "targets",
        question: text("What if there are no target networks?", "没有目标网络会怎样？"),
        look_for: text("LOOK-targets", "看-targets"),
        settings: "steps=10000 score_every=500",
        variants: &[
            (text("Slow targets", "缓慢跟随的目标网络"), ""),
            (text("No targets", "没有目标网络"), "tau=1"),
        ],
        seeds: 6,
    },
    ReadyMade {
        name: "noise",
        question: text("What if there is no noise?", "没有噪声会怎样？"),
        look_for: text("LOOK-noise", "看-noise"),
        settings: "steps=10000 score_every=500",
        variants: &[(text("Noise", "有噪声"), ""), (text("No noise", "没有噪声"), "noise=0")],
        seeds: 6,
    },
    ReadyMade {
        name: "noise-kind",
        question: text(
            "Gaussian or Ornstein-Uhlenbeck noise?",
            "高斯噪声还是 Ornstein-Uhlenbeck 噪声？",
        ),
        look_for: text("LOOK-noise-kind", "看-noise-kind"),
        settings: "task=mountain-car steps=12000 score_every=1000",
        variants: &[
            (text("Ornstein-Uhlenbeck", "Ornstein-Uhlenbeck 噪声"), ""),
            (text("Gaussian", "高斯噪声"), "noise_kind=gaussian"),
        ],
        seeds: 10,
    },
    ReadyMade {
        name: "horizon",
        question: text("A short horizon or a long one?", "视野短好还是长好？"),
        look_for: text("LOOK-horizon", "看-horizon"),
        settings: "task=pendulum steps=6000 score_every=500",
        variants: &[
            (text("γ = 0.98", "γ = 0.98"), ""),
            (text("γ = 0.9", "γ = 0.9"), "gamma=0.9"),
            (text("γ = 0.5", "γ = 0.5"), "gamma=0.5"),
        ],
        seeds: 6,
    },
    ReadyMade {
        name: "hindsight",
        question: text("Do new blocks in replay help?", "回放时换上新方块有用吗？"),
        look_for: text("LOOK-hindsight", "看-hindsight"),
        settings: "steps=10000 score_every=500",
        variants: &[
            (text("Blocks as they were", "原来的方块"), ""),
            (text("New blocks", "新方块"), "relabel=0.8"),
        ],
        seeds: 6,
    },
    ReadyMade {
        name: "td3",
        question: text("DDPG or TD3?", "DDPG 还是 TD3？"),
        look_for: text("LOOK-td3", "看-td3"),
        settings: "steps=10000 score_every=500",
        variants: &[
            (text("DDPG", "DDPG"), ""),
            (text("TD3", "TD3"), "twin_critics=true actor_delay=2 target_noise=0.2"),
        ],
        seeds: 6,
    },
];
