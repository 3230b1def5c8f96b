//! What tells `pick-place` from `throw`: where the basket stands, and how each is learned.

use std::sync::Arc;

use glam::Vec2;

use super::{Basket, Input};
use crate::settings::{Group, Literals, real};
use crate::task::inputs::{self, Inputs};
use crate::task::reward::{self, term};
use crate::task::tricks::{Hindsight, Mirror, NearStarts};
use crate::task::{Entry, Milestone, Term};
use crate::{literals, phrase, random::Random, settings};

const TEXTBOOK: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.96, tau = 0.02, actor_lr = 1e-3, critic_lr = 3e-3, lr_decay = 15_000,
    noise = 0.4, noise_kind = "ou", noise_correlation = 0.7, warmup_steps = 2000, episode_steps = 90,
    steps = 100_000, score_every = 1000, watch_speed = 1200,
};
const PLACE_FAST: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.94, tau = 0.02, actor_lr = 1.1e-3, critic_lr = 3.5e-3,
    lr_decay = 10_000, actor_weight_decay = 0.03, noise = 0.35, noise_kind = "ou", noise_correlation = 0.75,
    noise_decay = 0.99996, noise_floor = 0.12, warmup_steps = 1000, episode_steps = 70, n_step = 4,
    reward_scale = 0.18, saturation_penalty = 0.01, relabel = 0.75, relabel_near = 0.55,
    relabel_radius = 0.08, mirror = true, held_starts = 0.35, near_starts = 0.5, score_every = 1000,
    watch_speed = 1200,
};
const THROW_FAST: Literals = literals! {
    hidden = [64, 64, 64], gamma = 0.955, tau = 0.012, actor_lr = 1.1e-3, critic_lr = 3.5e-3,
    lr_decay = 12_000, actor_weight_decay = 0.03, noise = 0.35, noise_kind = "ou", noise_correlation = 0.75,
    noise_decay = 0.99992, noise_floor = 0.06, warmup_steps = 1000, episode_steps = 90, n_step = 4,
    reward_scale = 0.16, saturation_penalty = 0.005, relabel = 0.75, relabel_near = 0.55,
    relabel_radius = 0.08, mirror = true, held_starts = 0.35, near_starts = 0.5, holding_bonus = 0.06,
    block_bonus = 52, steps = 100_000, score_every = 1000, watch_speed = 1200,
};

settings! {
    pub struct HeldStarts {
        held_starts: f32 = 0, real(0.0, 1.0).extra(phrase("starts in the claw", "从抓住方块起步")),
            "Share of practice episodes that start with the block in the claw.",
            "开始时方块已在爪中的练习回合所占的比例。";
    }
}

pub const REWARD: &[Term] = &[
    term("success_bonus", 20.0, "Bonus: into the basket", "奖励：投进篮筐"),
    term("block_bonus", 30.0, "Bonus: through the middle", "奖励：正中篮心"),
    term("distance_cost", 0.5, "Cost: block from basket", "代价：方块离篮筐"),
    term("approach_cost", 1.0, "Cost: claw from block", "代价：爪子离方块"),
    term("holding_bonus", 0.0, "Bonus: holding it", "奖励：抓着方块"),
    reward::effort(0.0),
];

const TOUCH: Milestone = Milestone::new(
    "touch",
    phrase("first touch", "首次碰到"),
    phrase(
        "It finds the block, but does not yet close the claw on it.",
        "它能找到方块了，但还不会合上爪子。",
    ),
);
const GRAB: Milestone = Milestone::new(
    "grab",
    phrase("first grab", "首次抓住"),
    phrase(
        "It has begun to pick the block up. Now it must find where to let go.",
        "它开始会抓起方块了。接下来要弄清在哪里松手。",
    ),
);
const BASKET: Milestone = Milestone::new(
    "basket",
    phrase("first basket", "首次进筐"),
    phrase(
        "It has begun to carry the block to the basket and let go.",
        "它开始会把方块送到篮筐上方再松手了。",
    ),
);
const THROWN: Milestone = Milestone {
    story: phrase(
        "Nobody told it to throw, and it has begun to swing and let go.",
        "没有人教过它投掷，它却开始抡臂、松手了。",
    ),
    ..BASKET
};

pub struct Variety {
    /// The corners of where the centre of the basket's mouth may be.
    pub baskets: [Vec2; 2],
    pub goal: f64,
    pub milestones: &'static [Milestone],
}

impl Variety {
    pub fn draw_basket(&self, random: &mut Random) -> Vec2 {
        let [low, high] = self.baskets;
        Vec2::new(random.between(low.x, high.x), random.between(low.y, high.y))
    }

    /// Whether the basket is always to the right.
    pub fn is_one_sided(&self) -> bool {
        self.baskets[0].x > 0.0
    }
}

const WITHIN_REACH: Variety = Variety {
    baskets: [Vec2::new(-0.7, -0.3), Vec2::new(0.7, 0.3)],
    goal: 0.95,
    milestones: &[TOUCH, GRAB, BASKET],
};
const BEYOND_REACH: Variety = Variety {
    baskets: [Vec2::new(1.2, -0.3), Vec2::new(1.6, -0.3)],
    goal: 0.9,
    milestones: &[TOUCH, GRAB, THROWN],
};

pub const PICK_PLACE: Entry = Entry {
    parameters: &[inputs::setting::<Input>(&[
        "pose", "table", "block", "basket", "velocity", "claw",
    ])],
    inputs: Input::GROUPS,
    reward: REWARD,
    options: &[
        Hindsight::SETTINGS,
        Mirror::SETTINGS,
        NearStarts::SETTINGS,
        HeldStarts::SETTINGS,
        reward::PROGRESS,
    ],
    presets: &[("fast", PLACE_FAST), ("textbook", TEXTBOOK)],
    ..Entry::new(
        "pick-place",
        phrase(
            "Close the claw on the block, lift it, and let go over the basket.",
            "合上爪子抓住方块，提起来，在篮筐上方松手。",
        ),
        |values| Ok(Arc::new(Basket::new(&WITHIN_REACH, values))),
    )
};

pub const THROW: Entry = Entry {
    name: "throw",
    description: phrase(
        "Get the block into a basket that is out of reach.",
        "把方块送进够不着的篮筐里。",
    ),
    presets: &[("fast", THROW_FAST), ("textbook", TEXTBOOK)],
    build: |values| Ok(Arc::new(Basket::new(&BEYOND_REACH, values))),
    ..PICK_PLACE
};
