//! The checkpoint of an [`Agent`], whose networks and replay have the same records as a run's.

use serde::{Deserialize, Serialize};

use super::{base64_floats::write_json, capture, restore, v2};
use crate::agent::{Agent, Moments, Scaling};
use crate::files::json::parse;
use crate::space::LARGEST_VALUE;
use crate::{ErrorKind, RELEASE, Result, error::ensure, random::Random, settings::Values};

pub const FORMAT: &str = "ddpg-arm-agent";
pub const VERSION: u32 = 1;

/// Count, mean, sum of squares, lowest and highest.
type MomentsRecord = [f64; 5];

#[derive(Serialize, Deserialize)]
struct File<'a> {
    #[serde(skip_deserializing)]
    format: &'static str,
    #[serde(skip_deserializing)]
    version: u32,
    release: String,
    settings: Values,
    low: Vec<f32>,
    high: Vec<f32>,
    step: u64,
    observations: Vec<MomentsRecord>,
    returns: MomentsRecord,
    running_return: f64,
    expected: Vec<f32>,
    noise: Vec<f32>,
    random: [u32; 4],
    networks: v2::Networks<'a>,
    replay: v2::Replay<'a>,
}

fn record(&Moments { count, mean, squares, low, high }: &Moments) -> MomentsRecord {
    [count, mean, squares, low, high]
}

fn moments([count, mean, squares, low, high]: MomentsRecord, limit: f64) -> Option<Moments> {
    let fits = count >= 0.0 && squares >= 0.0 && -limit <= low && low <= high && high <= limit;
    (fits && mean.abs() <= limit).then_some(Moments { count, mean, squares, low, high })
}

impl Agent {
    /// Everything that it needs to go on as if it had never stopped, as the bytes of a file.
    pub fn checkpoint(&self) -> Result<Vec<u8>> {
        self.check_sound()?;
        let file = File {
            format: FORMAT,
            version: VERSION,
            release: RELEASE.into(),
            settings: self.settings.clone(),
            low: self.bounds.low.clone(),
            high: self.bounds.high.clone(),
            step: self.steps(),
            observations: self.scaling.observations.iter().map(record).collect(),
            returns: record(&self.scaling.returns),
            running_return: self.scaling.running_return,
            expected: self.expected.clone(),
            noise: self.ddpg.noise.memory.clone(),
            random: self.ddpg.random.state(),
            networks: capture::networks(&self.ddpg.networks),
            replay: capture::replay(&self.ddpg.replay),
        };
        let mut bytes = Vec::new();
        write_json(&mut bytes, &file).expect("an agent is plain data");
        Ok(bytes)
    }

    pub(in crate::files) fn parse(json: &str) -> Result<Self> {
        let file: File = parse(json)?;
        let damaged = |part| ErrorKind::Damaged { part };
        let mut agent = Self::new(file.observations.len(), &file.low, &file.high, file.settings)?;
        ensure!(file.step < 1 << 48, Damaged { part: "step" });
        let ddpg = &mut agent.ddpg;
        ddpg.steps = file.step;
        restore::networks(&mut ddpg.networks, file.networks, file.step)
            .ok_or(damaged("networks"))?;
        restore::replay(&mut ddpg.replay, &file.replay).ok_or(damaged("replay"))?;
        restore::noise(&mut ddpg.noise, file.noise).ok_or(damaged("noise"))?;
        ddpg.random = Random::from_state(file.random).ok_or(damaged("random"))?;
        let observations =
            file.observations.into_iter().map(|saved| moments(saved, LARGEST_VALUE.into()));
        agent.scaling = Scaling::from_moments(
            observations.collect::<Option<_>>().ok_or(damaged("observations"))?,
            moments(file.returns, f64::MAX).ok_or(damaged("returns"))?,
            file.running_return,
        );
        agent.expected.extend(file.expected);
        agent.keep_actor();
        Ok(agent)
    }
}
