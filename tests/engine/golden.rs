//! What a release promises: the same bits for the same settings, and that stored runs go on as
//! they would have. Once a release is out, these hashes change only together with its number.

use ddpg_arm::agent::Policy;
use ddpg_arm::files::{Checkpoint, PolicyFile};
use ddpg_arm::task::TASKS;

use crate::{data, trained};

/// FNV-1a over the bits of the actor and the critic.
fn hash(Policy { actor, critic, .. }: &Policy) -> String {
    let weights = actor.parameters().iter().chain(critic.as_ref().unwrap().parameters());
    let hash = weights
        .flat_map(|weight| weight.to_le_bytes())
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    format!("{hash:016x}")
}

/// The weights after 300 updates of each task and preset, with seed 1.
const GOLDEN: &str = "\
arm-anywhere textbook 81f0c56e3854c13e
arm-anywhere fast 8e586c64b44fb54c
arm-anywhere tutorial 026340aa3db16bef
arm-hard textbook 1a47f86e1c14fe2d
arm-hard fast b902e8e6e60f354e
arm-hard tutorial db4bbf962200793b
arm-easy textbook b347b46f9ceb9307
arm-easy fast 5e01275af41fe671
arm-easy tutorial f224db77e24d8ba3
push textbook bdc7e413415d0fca
push fast 9f9a6ea115b6a95c
pick-place fast 1125cd9ee0f1bf27
pick-place textbook 059117d3b30a6868
throw fast 7f0f0bc103239404
throw textbook 6b229ce004b3d981
servo-arm fast 47e04a187aa5ccd2
servo-arm textbook 03e5e6f123becc8e
reacher textbook 816a6c26cf34f414
reacher fast 2b0cfc0aba925c0d
pendulum textbook 9e3a4aa37797a83a
pendulum fast 90ad6b609a97d414
mountain-car textbook 4cda1b059383f6aa
mountain-car fast d13ddd9e32b735c2
";

#[test]
fn every_preset_gives_its_golden_weights() {
    let mut found = String::new();
    for entry in TASKS {
        for (preset, _) in entry.presets {
            let mut trainer = trained(&format!("task={} preset={preset}", entry.name), 0);
            while trainer.statistics().updates < 300 {
                trainer.train(1);
            }
            found += &format!("{} {preset} {}\n", entry.name, hash(&trainer.policy()));
        }
    }
    assert!(found == GOLDEN, "the hashes are now:\n{found}");
}

/// Release 0.1.0 wrote each checkpoint at step 60, and the policy that it then reached at step 200.
#[test]
fn a_checkpoint_of_version_1_resumes_into_the_run_that_it_was() {
    for task in ["arm-anywhere", "arm-hard", "arm-easy", "servo-arm", "pendulum", "mountain-car"] {
        let mut trainer =
            Checkpoint::read(&data(&format!("0.1.0/{task}.checkpoint.json"))).unwrap().trainer;
        let mut saved_again = Checkpoint::read(&Checkpoint::write(&trainer, "")).unwrap().trainer;
        [&mut trainer, &mut saved_again].iter_mut().for_each(|trainer| trainer.train(140));
        assert_eq!(saved_again.policy(), trainer.policy());
        let later = PolicyFile::read(&data(&format!("0.1.0/{task}.json"))).unwrap();
        assert_eq!(&trainer.policy(), later.policy(), "{task}");
        assert_eq!(later.training().unwrap().1, 200);
    }
}
