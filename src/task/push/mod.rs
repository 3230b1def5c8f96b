//! Pushing a puck to a goal, seen from above. Lengths are in units of the arm's reach, and only a
//! peg at the tip reaches down to the table.

mod picture;
mod senses;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::geometry::in_ring;
use super::inputs::{self, Inputs};
use super::pose::{self, Pose};
use super::reward::{self, term};
use super::tricks::{Hindsight, Mirror, NearStarts, NewGoal, SwapLinks};
use super::{Augment, Entry, Extensions, Goal, Judge, Judgement, Milestone, Outcome, Reward, Spec};
use super::{Start, Task, Term, Terms, state_len, view, view_mut};
use crate::settings::{Group, Literals, Values};
use crate::transition::{Future, Segment};
use crate::{literals, phrase, random::Random, space::Actions};
use senses::Input;

const LINK: f32 = 0.5;
/// Between the centres of the peg and the puck.
const CONTACT: f32 = 0.13;
const TOLERANCE: f32 = 0.1;
const HOLD_STEPS: u32 = 15;
/// Pucks and goals start between these radii.
const RING: [f32; 2] = [0.2, 0.75];

const TEXTBOOK: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.93, tau = 0.02, actor_lr = 7e-4, critic_lr = 3e-3, lr_decay = 10_000,
    actor_weight_decay = 0.03, noise = 0.6, episode_steps = 90, score_every = 1000, watch_speed = 1200,
};
const FAST: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.94, tau = 0.02, actor_lr = 7e-4, critic_lr = 3e-3, lr_decay = 3500,
    actor_weight_decay = 0.12, noise = 0.55, observation_scale = 1.25, episode_steps = 70,
    warmup_steps = 500, n_step = 2, reward_scale = 0.6, saturation_penalty = 0.02, relabel = 0.65,
    relabel_near = 0.55, relabel_radius = 0.3, mirror = true, swap_links = true, near_starts = 0.35,
    steps = 30_000, score_every = 500, watch_speed = 1000,
};

const REWARD: &[Term] = &[
    term("block_bonus", 1.0, "Bonus: puck on the goal", "奖励：圆盘在目标上"),
    term("distance_cost", 1.0, "Cost: puck from goal", "代价：圆盘离目标"),
    term("approach_cost", 0.65, "Cost: peg from puck", "代价：推杆离圆盘"),
    reward::effort(0.0),
];

const MILESTONES: &[Milestone] = &[
    Milestone::new(
        "touch",
        phrase("first touch", "首次碰到"),
        phrase(
            "It has found the puck, but shoves it any which way.",
            "它找到了圆盘，但只会乱推一气。",
        ),
    ),
    Milestone::new(
        "on_goal",
        phrase("first on the goal", "首次推到"),
        phrase(
            "It has begun to go round behind the puck before it pushes.",
            "它开始先绕到圆盘后面再推了。",
        ),
    ),
];

pub const ENTRY: Entry = Entry {
    parameters: &[inputs::setting::<Input>(&["elbow", "puck", "goal", "aim"])],
    inputs: Input::GROUPS,
    reward: REWARD,
    options: &[
        Hindsight::SETTINGS,
        Mirror::SETTINGS,
        SwapLinks::SETTINGS,
        NearStarts::SETTINGS,
        reward::PROGRESS,
    ],
    presets: &[("textbook", TEXTBOOK), ("fast", FAST)],
    ..Entry::new(
        "push",
        phrase("Get behind the puck, and push it onto the goal.", "绕到圆盘后面，把它推到目标上。"),
        |values| Ok(Arc::new(Push::new(values))),
    )
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    pose: Pose,
    puck: Vec2,
    goal: Vec2,
    hold: f32,
}

impl State {
    fn distance(&self) -> f32 {
        self.puck.distance(self.goal)
    }

    /// Moves the puck straight out of the peg's way, and says whether it had to.
    fn make_way(&mut self) -> bool {
        let (tip, away) = (self.pose.tip(), self.puck - self.pose.tip());
        let is_touched = away.length() < CONTACT;
        if is_touched {
            self.puck = tip + CONTACT * away.normalize_or(Vec2::X);
        }
        is_touched
    }
}

struct Push {
    spec: Spec,
    inputs: Vec<Input>,
    own_reward: Reward,
    hindsight: Hindsight,
    mirror: bool,
    swap_links: bool,
    near_starts: f32,
}

impl Push {
    fn new(values: &Values) -> Self {
        let inputs = Input::chosen(values);
        let (observation, input_groups) = Input::describe(&inputs, 2, Input::scale);
        let spec = Spec {
            input_groups,
            action_labels: pose::LABELS.into(),
            state_len: state_len::<State>(),
            state_fields: &[("angles", 0..2), ("object", 6..8), ("goal", 8..10)],
            steps_to_succeed: Some(HOLD_STEPS),
            milestones: MILESTONES,
            ..Spec::new(observation, Actions::within(&pose::ACTIONS, 1.0), Goal::SuccessRate(0.95))
        };
        Self {
            spec,
            inputs,
            own_reward: Reward::of(REWARD),
            hindsight: Hindsight::read(values),
            mirror: Mirror::read(values).mirror,
            swap_links: SwapLinks::read(values).swap_links,
            near_starts: NearStarts::read(values).near_starts,
        }
    }
}

impl Task for Push {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn reset(&self, state: &mut [f32], start: Start, random: &mut Random) {
        let state: &mut State = view_mut(state);
        let is_staged = start == Start::Stage;
        if !is_staged {
            state.pose = Pose::new(pose::random_angles(random), LINK);
        }
        let is_near = start == Start::Practice && random.chance(self.near_starts);
        // From anywhere in reach, some of the ring lies within this.
        let farthest = if is_near { 0.33 } else { f32::INFINITY };
        if !(is_staged && state.hold > 0.0 && state.puck.length() < RING[1]) {
            let tip = state.pose.tip();
            state.puck =
                in_ring(RING, random, |puck| (CONTACT..farthest).contains(&puck.distance(tip)));
        }
        (state.goal, state.hold) =
            (in_ring(RING, random, |goal| goal.distance(state.puck) > 0.2), 0.0);
    }

    fn step(&self, state: &mut [f32], action: &[f32]) -> Outcome {
        let (before, now) = (*view::<State>(state), view_mut::<State>(state));
        let mut is_touched = false;
        for share in [0.25, 0.5, 0.75, 1.0] {
            now.pose = Pose::new(
                [0, 1].map(|link| before.pose.angles[link] + share * pose::turn(action[link])),
                LINK,
            );
            is_touched |= now.make_way();
        }
        let is_on_goal = now.distance() < TOLERANCE;
        now.hold = if is_on_goal { now.hold + 1.0 } else { 0.0 };
        Outcome {
            milestones: Outcome::flags([is_touched, is_on_goal]),
            is_lost: now.puck.length() > 1.0 && !is_on_goal,
            ..judge(&before, action, now).outcome(&self.own_reward)
        }
    }

    fn observe(&self, state: &[f32], observation: &mut [f32]) {
        senses::observe(&self.inputs, view(state), observation);
    }

    fn extensions(&self) -> Extensions<'_> {
        Extensions::all(self)
    }
}

fn judge(state: &State, action: &[f32], next: &State) -> Judgement {
    let distance = next.distance();
    let terms = Terms {
        on_goal: (distance < TOLERANCE).into(),
        success: (next.hold == HOLD_STEPS as f32).into(),
        distance,
        progress: (state.distance() - distance) / Terms::FULL_STEP,
        approach: next.puck.distance(next.pose.tip()),
        effort: Terms::effort_of(action),
        ..Terms::default()
    };
    // As in reaching, the count is hidden, so success is not terminal.
    Judgement { terms, terminal: false }
}

impl Judge for Push {
    fn judge(&self, state: &[f32], action: &[f32], next: &[f32]) -> Judgement {
        judge(view(state), action, view(next))
    }

    fn clear_hidden_state(&self, state: &mut [f32]) {
        view_mut::<State>(state).hold = 0.0;
    }
}

impl Augment for Push {
    fn alter(&self, sample: &mut Segment, future: Future, random: &mut Random) {
        let goal = self.hindsight.choose(random).map(|source| match source {
            NewGoal::Achieved => {
                let later: &State = view(future.next_state(random.index(future.steps)));
                later.puck + self.hindsight.offset(1.0, random)
            }
            NewGoal::Anywhere => in_ring(RING, random, |_| true),
        });
        let flip = Vec2::new(1.0, if self.mirror && random.chance(0.5) { -1.0 } else { 1.0 });
        let other = usize::from(self.swap_links && random.chance(0.5));
        sample.alter_states(|state: &mut State| {
            if let Some(goal) = goal {
                (state.goal, state.hold) = (goal, 0.0);
            }
            state.pose.links = [other, 1 - other].map(|link| state.pose.links[link] * flip);
            (state.puck, state.goal) = (state.puck * flip, state.goal * flip);
        });
        sample.alter_actions(|speeds: &mut [f32; 2]| {
            *speeds = [other, 1 - other].map(|link| speeds[link] * flip.y)
        });
    }
}
