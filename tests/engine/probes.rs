use ddpg_arm::probe::{Calibration, CriticViews, Stage};
use ddpg_arm::score::SuccessMap;
use glam::Vec2;
use serde_json::json;

use ddpg_arm::{agent::PolicyRunner, score::starts};

use crate::{assert_close, score, settings, trained};

#[test]
fn the_watch_pace_is_slow_after_news_and_quick_through_a_plateau() {
    let mut trainer = super::trained("watch_speed=400 warmup_steps=5000", 500);
    assert_eq!(trainer.watch_speed(), 400.0);
    trainer.train(3500);
    assert_eq!(trainer.watch_speed(), 400.0 * 16.0);
    trainer.train(1100);
    assert_eq!(trainer.watch_speed(), 400.0);
    // It is learning by now, but that is news only once it has been scored.
    trainer.train(2900);
    assert!(trainer.watch_speed() > 3000.0);
    trainer.score_curve();
    assert!(trainer.watch_speed() < 1000.0);
}

#[test]
fn a_recorded_update_is_the_real_one_and_its_numbers_add_up() {
    for (written, steps, is_altered) in
        [("", 1001, false), ("preset=fast", 21, true), ("actor_delay=3", 1003, false)]
    {
        let mut trainer = trained(written, 7);
        let record = json!(trainer.record_update().unwrap());
        assert_eq!(
            (trainer.policy(), &record["step"]),
            (trained(written, steps).policy(), &json!(steps))
        );
        assert_eq!(record["altered"].is_object(), is_altered);

        let number = |pointer: &str| record.pointer(pointer).unwrap().as_f64().unwrap() as f32;
        let reward = number(if is_altered { "/altered/reward" } else { "/sampled/reward" });
        assert_close(&[number("/target")], &[reward + number("/gamma") * number("/next_q")], 1e-6);
        for network in ["actor", "critic"] {
            let of = |part: &str| number(&format!("/{network}/{part}"));
            let gradient = (of("own_term") + of("other_terms")) / number("/batch_size");
            let after = (1.0 - of("rate") * of("weight_decay")) * of("before")
                - of("rate") * of("direction");
            assert_close(&[of("gradient"), of("after")], &[gradient, after], 1e-6);
            let [before, after, target] = ["target_before", "after", "target_after"]
                .map(|part| number(&format!("/{network}/{part}")));
            assert_close(&[target], &[before + number("/tau") * (after - before)], 1e-6);
        }
        // The actor's first step has no momentum yet, and so goes against its gradient.
        assert!(
            (number("/actor/after") - number("/actor/before")) * number("/actor/gradient") < 0.0
        );
    }
}

#[test]
fn the_gradient_shown_is_the_slope_of_the_picture() {
    let trainer = trained("task=pendulum preset=fast", 1500);
    let (task, policy) = (trainer.settings().task().clone(), trainer.policy());
    let mut views = CriticViews::new(&*task, policy.critic.as_ref().unwrap());
    let stage = Stage::new(task, policy, 3);
    let picture = views.action_values(&stage, [0, 1], 0.0).unwrap();
    assert_eq!((picture.values.len(), &picture.noisy), (41, &picture.choice));
    let cell = (((picture.choice[0] + 1.0) * 20.0) as usize).min(39);
    assert_close(
        &picture.gradient,
        &[(picture.values[cell + 1] - picture.values[cell]) * 20.0],
        0.05,
    );
}

#[test]
fn the_return_has_the_success_bonus_only_if_the_critic_could_have_seen_it() {
    let policy = trained("preset=fast", 5000).policy();
    let best_return = |written: &str| {
        let mut calibration = Calibration::new(policy.clone(), &settings(written), 0).unwrap();
        let comparison = std::iter::repeat_with(|| calibration.advance().cloned()).flatten().next();
        comparison.unwrap().obtained.into_iter().fold(0.0, f64::max)
    };
    // A reward of 1 at every step is worth 100, and one of 10 at every 51st step 15 more.
    assert!((90.0..100.0).contains(&best_return("gamma=0.99 episode_steps=50")));
    assert!((105.0..116.0).contains(&best_return("gamma=0.99 episode_steps=5000")));
    assert!((9.0..10.0).contains(&best_return("gamma=0.99 episode_steps=50 reward_scale=0.1")));
}

#[test]
fn the_reach_map_fills_in_as_the_policy_learns() {
    let covered = [0, 3000].map(|steps| {
        let trainer = trained("preset=fast", steps);
        let mut map = SuccessMap::new(trainer.settings().task().clone());
        map.begin(trainer.policy());
        while map.is_sweeping() {
            map.advance();
        }
        map.cells().map(|(_, share)| share).sum::<f32>() / map.cells().count() as f32
    });
    assert!(covered[0] < 0.1 && covered[1] > 0.97, "{covered:?}");
}

#[test]
fn the_value_map_is_the_critics_value_with_the_block_at_each_place() {
    let trainer = trained("", 3000);
    let (task, policy) = (trainer.settings().task().clone(), trainer.policy());
    let critic = policy.critic.clone().unwrap();
    let mut stage = Stage::new(task.clone(), policy.clone(), 3);
    let map = CriticViews::new(&*task, &critic).value_map(&stage).unwrap();
    assert!(map.values[0].is_nan() && map.here == stage.frame().point);
    for (column, row) in [(20u8, 20u8), (30, 12), (7, 25)] {
        stage.place(Vec2::new(column.into(), row.into()) / 20.0 - 1.0);
        let mut input = stage.frame().observation;
        let action = stage.act(&input).to_vec();
        policy.observation.normalise(&mut input);
        let shown = map.values[41 * usize::from(row) + usize::from(column)];
        assert_close(&[shown], &critic.outputs(&[input, action].concat()), 1e-4);
    }
}

#[test]
fn reach_time_and_resting_error_are_those_of_the_episodes_played_one_by_one() {
    let trainer = trained("preset=fast", 250);
    let (task, mut runner) = (trainer.settings().task(), PolicyRunner::new(trainer.policy()));
    let (mut arrivals, mut errors) = (Vec::new(), Vec::new());
    for state in starts(&**task, 71).chunks_mut(task.spec().state_len) {
        let mut distance_after_step = || {
            task.step(state, runner.act(&task.observation(state)));
            200.0 * Vec2::from_slice(&task.observation(state)[3..]).length()
        };
        let distances: Vec<f32> = (0..200).map(|_| distance_after_step()).collect();
        let hold =
            distances.windows(51).position(|hold| hold.iter().all(|&distance| distance < 15.0));
        arrivals.extend(hold.map(|index| index as f32 + 1.0));
        errors.push(distances[199]);
    }
    errors.sort_by(f32::total_cmp);
    assert!((10..71).contains(&arrivals.len()), "some succeed, and some do not");
    let found = score(&trainer, 71);
    assert_close(
        &[found.success_rate, found.reach_time, found.resting_error]
            .map(|figure| figure.unwrap() as f32),
        &[
            arrivals.len() as f32 / 71.0,
            arrivals.iter().sum::<f32>() / arrivals.len() as f32,
            errors[35],
        ],
        1e-3,
    );
}
