//! Angles and points, computed with the same bits on every platform.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::random::Random;

/// The unit vector at an angle from the x axis.
#[inline(always)]
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

pub fn angle_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The same angle in −π..π, where an `f32` keeps its precision.
pub fn wrap(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round_ties_even()
}

/// Uniform by area over the unit disc.
pub fn in_disc(random: &mut Random) -> Vec2 {
    loop {
        let point = Vec2::new(random.within(1.0), random.within(1.0));
        if point.length_squared() < 1.0 {
            return point;
        }
    }
}

/// Uniform by area between two radii, over the points that are accepted.
pub fn in_ring(
    [inner, outer]: [f32; 2],
    random: &mut Random,
    accepts: impl Fn(Vec2) -> bool,
) -> Vec2 {
    loop {
        let point = outer * in_disc(random);
        if point.length() >= inner && accepts(point) {
            return point;
        }
    }
}

/// The same direction, with a length under 1 that is ½ at `middle`: a network then tells short
/// distances apart as well as long ones.
pub fn softened(vector: Vec2, middle: f32) -> Vec2 {
    vector / (vector.length() + middle)
}
