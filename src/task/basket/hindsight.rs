//! New baskets for sampled transitions: under the block's own later fall, or anywhere.

use glam::Vec2;

use super::{Basket, State, crossing};
use crate::random::Random;
use crate::task::{Augment, tricks::NewGoal, view};
use crate::transition::{Future, Segment};

/// Where the block next falls through a height, in the rest of its episode.
fn next_crossing(future: Future, height: f32) -> Option<f32> {
    (0..future.steps).find_map(|ahead| {
        crossing(view(future.state(ahead)), view(future.next_state(ahead)), height)
    })
}

impl Augment for Basket {
    fn alter(&self, sample: &mut Segment, future: Future, random: &mut Random) {
        let mut is_mirrored = self.mirror && random.chance(0.5);
        let basket = self.hindsight.choose(random).map(|source| {
            let drawn = self.variety.draw_basket(random);
            let fall = matches!(source, NewGoal::Achieved).then(|| next_crossing(future, drawn.y));
            let Some(x) = fall.flatten() else { return drawn };
            if self.mirror && self.variety.is_one_sided() {
                // A throw to the left is a lesson in throwing to the right.
                is_mirrored = x < 0.0;
            }
            Vec2::new(
                if is_mirrored { -x } else { x } + self.hindsight.offset(1.0, random).x,
                drawn.y,
            )
        });
        // Its own basket's mirror image would be on the wrong side.
        is_mirrored &= basket.is_some() || !self.variety.is_one_sided();

        let flip = Vec2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
        sample.alter_states(|state: &mut State| {
            state.pose.links = state.pose.links.map(|link| link * flip);
            (state.block, state.velocity) = (state.block * flip, state.velocity * flip);
            state.basket = basket.unwrap_or(state.basket * flip);
        });
        sample.alter_actions(|[first, second, _claw]: &mut [f32; 3]| {
            (*first, *second) = (*first * flip.x, *second * flip.x)
        });
    }
}
