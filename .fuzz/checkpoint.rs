//! Any bytes are refused, or give a run that trains and can be saved and read again.
#![no_main]

use ddpg_arm::files::Checkpoint;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Checkpoint { name, mut trainer }) = Checkpoint::read(bytes) {
        trainer.train(12);
        trainer.score_slice();
        trainer.diagnosis();
        Checkpoint::read(&Checkpoint::write(&trainer, &name)).unwrap();
    }
});
