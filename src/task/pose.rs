//! The tutorial's two links, with absolute and unlimited angles. The shoulder is the origin.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::geometry::{angle_of, direction, wrap};
use crate::{Phrase, phrase, random::Random};

pub const ACTIONS: [&str; 2] = ["link1_speed", "link2_speed"];
pub const LABELS: [Phrase; 2] = [phrase("Shoulder", "肩关节"), phrase("Elbow", "肘关节")];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// Only stepping reads these, so symmetries need not turn them.
    pub angles: [f32; 2],
    pub links: [Vec2; 2],
}

/// How far an action turns a link in one step.
pub fn turn(action: f32) -> f32 {
    0.1 * action.clamp(-1.0, 1.0)
}

pub fn random_angles(random: &mut Random) -> [f32; 2] {
    [random.within(PI), random.within(PI)]
}

impl Pose {
    #[inline(always)]
    pub fn new(angles: [f32; 2], link: f32) -> Self {
        let [first, second] = [wrap(angles[0]), wrap(angles[1])];
        Self { angles: [first, second], links: [link * direction(first), link * direction(second)] }
    }

    pub fn tip(&self) -> Vec2 {
        self.links[0] + self.links[1]
    }

    pub fn joints(&self) -> [Vec2; 3] {
        [Vec2::ZERO, self.links[0], self.tip()]
    }

    /// The angles as a symmetry has left them.
    pub fn seen_angles(&self) -> [f32; 2] {
        self.links.map(angle_of)
    }

    /// How much of a vector lies along each link, and across it.
    pub fn components(&self, vector: Vec2) -> [f32; 4] {
        let [first, second] = self.links;
        [first.dot(vector), first.perp_dot(vector), second.dot(vector), second.perp_dot(vector)]
    }

    /// The angles with one link pointing at a place.
    pub fn aimed(&self, joint: usize, at: Vec2) -> [f32; 2] {
        let mut angles = self.angles;
        angles[joint] = angle_of(at - self.joints()[joint]);
        angles
    }

    /// The angles after a push of strength −1..1.
    pub fn shoved(&self, strength: f32) -> [f32; 2] {
        [self.angles[0] + strength, self.angles[1] - 1.5 * strength]
    }
}
