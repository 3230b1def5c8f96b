//! Any bytes are refused, or give a policy that plays, exports and can be read again.
#![no_main]

use ddpg_arm::files::PolicyFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = PolicyFile::read(bytes) {
        let score = file.scorer(None, 1, &Default::default()).unwrap().finish();
        assert!(score.mean_return.is_finite());
        assert_eq!(PolicyFile::read(file.to_json().as_bytes()).unwrap().policy(), file.policy());
        file.training();
        file.to_onnx();
    }
});
