//! The settings of a run as a whole, and the headings under which all shared settings are listed.

use crate::agent::{Architecture, Exploration, Extras, Learning};
use crate::settings::{Group, Setting, whole};
use crate::{Phrase, phrase, settings};

const BILLION: u32 = 1_000_000_000;

/// The settings that every task has, under headings.
pub const GROUPS: &[(Phrase, &[Setting])] = &[
    (phrase("Learning", "学习"), Learning::SETTINGS),
    (phrase("Exploration", "探索"), Exploration::SETTINGS),
    (phrase("Networks", "网络"), Architecture::SETTINGS),
    (phrase("Beyond plain DDPG", "标准 DDPG 之外"), Extras::SETTINGS),
    (phrase("The run", "运行"), Schedule::SETTINGS),
];

settings! {
    /// How long a run and its episodes are, and how often it is scored.
    pub struct Schedule {
        seed: u32 = 1, whole(0, u32::MAX),
            "Decides the first weights and all the luck of training.",
            "决定初始权重以及训练中的全部随机性。";
        steps: u64 = 60_000, whole(0, BILLION),
            "Training stops after this many steps.",
            "训练到这么多步后停止。";
        episodes: u64 = 0, whole(0, BILLION),
            "Or after this many episodes; 0 means no such limit.",
            "或在这么多回合后停止；0 表示不限。";
        episode_steps: u32 = 100, whole(1, 10_000),
            "Length of a practice episode.",
            "每个练习回合的步数。";
        score_every: u64 = 500, whole(10, BILLION),
            "Steps between curve points, up to the 64th; then the gap doubles whenever the run's length does.",
            "前 64 个曲线点之间的步数；之后运行长度每翻一倍，间隔也翻一倍。";
        watch_speed: u32 = 800, whole(1, 100_000),
            "Steps a second at the Watch pace while something new is happening.",
            "“观看”节奏下，出现新进展时每秒的步数。";
    }
}

impl Schedule {
    /// Whether a regular curve point falls here. The gap grows with the run, so the curve stays small.
    pub fn is_point(&self, step: u64) -> bool {
        let doublings = (step / (32 * self.score_every)).checked_ilog2().unwrap_or(0);
        step.is_multiple_of(self.score_every << doublings)
    }
}
