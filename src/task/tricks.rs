//! Settings that several tasks have, for making more of their practice.

use glam::Vec2;

use super::geometry::in_disc;
use crate::settings::{real, switch};
use crate::{Phrase, phrase, random::Random, settings};

pub const SYMMETRY: Phrase = phrase("symmetry", "对称性");

settings! {
    pub struct Mirror {
        mirror: bool = false, switch().extra(SYMMETRY),
            "Reflect half of the sampled transitions, if the task's limits are symmetric.",
            "把一半的采样转移做镜像（仅当任务的限位对称时）。";
    }
}

settings! {
    pub struct SwapLinks {
        swap_links: bool = false, switch().extra(SYMMETRY),
            "Exchange the two links in half of the sampled transitions; the tip stays put.",
            "在一半的采样转移中交换两根连杆；末端位置不变。";
    }
}

settings! {
    pub struct NearStarts {
        near_starts: f32 = 0, real(0.0, 1.0).extra(phrase("starts near the object", "靠近物体起步")),
            "Share of practice episodes that start with the object near the tip.",
            "开始时物体就在末端附近的练习回合所占的比例。";
    }
}

settings! {
    pub struct Hindsight {
        relabel: f32 = 0, real(0.0, 1.0).extra(phrase("hindsight goals", "事后目标")),
            "Share of sampled transitions that are given a new goal.",
            "采样的转移中被换上新目标的比例。";
        relabel_near: f32 = 0.5, real(0.0, 1.0),
            "Share of those goals that are put near what was achieved: the tip, or where the object went later in the episode.",
            "新目标中放在实际到达之处（末端，或物体在该回合后来经过的位置）附近的比例。";
        relabel_radius: f32 = 0.3, real(0.0, 2.0),
            "How near, as a share of the arm's reach.",
            "“附近”的半径，以臂展为单位。";
    }
}

/// Where a sample's new goal is to come from.
pub enum NewGoal {
    Achieved,
    Anywhere,
}

impl Hindsight {
    /// Whether a sample is to have a new goal.
    pub fn choose(&self, random: &mut Random) -> Option<NewGoal> {
        (self.relabel > 0.0 && random.chance(self.relabel)).then(|| {
            if random.chance(self.relabel_near) { NewGoal::Achieved } else { NewGoal::Anywhere }
        })
    }

    /// How far from what was achieved it lies. The second factor crowds goals towards that, where
    /// precision is learned.
    #[inline(always)]
    pub fn offset(&self, reach: f32, random: &mut Random) -> Vec2 {
        in_disc(random) * random.between(0.0, self.relabel_radius * reach)
    }
}
