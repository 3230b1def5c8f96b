//! `Agent`: the learner alone, for an environment of the caller's own.

use js_sys::{JSON, Object, Reflect};
use wasm_bindgen::prelude::*;

use super::boundary::{Bytes, FileContent, JsValues, Numbers, bytes_to_js, check_memory, count};
use super::boundary::{document, flag, list, numbers, values, values_to_js};
use crate::{ErrorKind, Result, error::ensure, nn::Mlp};

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = "/** The environment's sizes, and any learning setting. */
export interface AgentOptions {
    observations: number;
    actions: { low: ArrayLike<number>; high: ArrayLike<number> };
    seed?: number;
    [setting: string]: unknown;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "AgentOptions")]
    pub type AgentOptions;
}

/// Learns to act in your environment. It takes raw observations and rewards, and gives real actions.
#[wasm_bindgen]
pub struct Agent(crate::Agent);

fn property(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

/// Each bound is rounded towards the other, so that no action lies outside those given.
fn bounds(actions: &JsValue, key: &str, inwards: fn(f32) -> f32) -> Result<Vec<f32>> {
    let narrowed = |bound: f64| {
        let (nearest, next) = (bound as f32, inwards(bound as f32));
        if (f64::from(nearest) - bound) * f64::from(next - nearest) < 0.0 { next } else { nearest }
    };
    let most = Mlp::MAX_WIDTH;
    let given = list(&property(actions, key), most, narrowed);
    Ok(given.ok_or(ErrorKind::BadBounds { most })?)
}

#[wasm_bindgen]
impl Agent {
    /// Starts from random weights.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &AgentOptions) -> Result<Agent> {
        ensure!(options.is_object(), MissingKey { key: "observations".into() });
        let observations = property(options, "observations").as_f64();
        let observations =
            observations.ok_or(ErrorKind::NotANumber { argument: "observations" })?;
        let actions = property(options, "actions");
        let (low, high) =
            (bounds(&actions, "low", f32::next_up)?, bounds(&actions, "high", f32::next_down)?);

        let rest = Object::assign(&Object::new(), options.unchecked_ref());
        for key in ["observations", "actions"] {
            Reflect::delete_property(&rest, &key.into()).unwrap_throw();
        }
        let settings =
            values(&JSON::stringify(&rest).map_err(|_| ErrorKind::SettingsNotAnObject)?)?;
        check_memory(crate::Agent::MOST_BYTES)?;
        let observations = count("observations", observations)? as usize;
        crate::Agent::new(observations, &low, &high, settings).map(Self)
    }

    /// Goes on from a checkpoint, exactly as if it had never stopped.
    pub fn resume(file: &FileContent) -> Result<Agent> {
        document(file)?.into_agent().map(Self)
    }

    /// Step 1: the action to practise with, which has noise.
    pub fn explore(&mut self, observation: &Numbers) -> Result<Vec<f32>> {
        self.0.explore(&numbers("observation", observation, self.0.sizes().0)?).map(Vec::from)
    }

    /// Its best action, without noise. This never changes what it learns.
    pub fn act(&mut self, observation: &Numbers) -> Result<Vec<f32>> {
        self.0.act(&numbers("observation", observation, self.0.sizes().0)?).map(Vec::from)
    }

    /// Steps 3 to 9, for one transition. As in Gymnasium, `terminated` says that nothing follows
    /// `next`, and `truncated` that the episode was only cut short there.
    pub fn learn(
        &mut self,
        observation: &Numbers,
        action: &Numbers,
        #[wasm_bindgen(unchecked_param_type = "number")] reward: &JsValue,
        next: &Numbers,
        #[wasm_bindgen(unchecked_param_type = "boolean")] terminated: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "boolean")] truncated: &JsValue,
    ) -> Result<()> {
        let (observations, actions) = self.0.sizes();
        self.0.learn(
            &numbers("observation", observation, observations)?,
            &numbers("action", action, actions)?,
            reward.as_f64().ok_or(ErrorKind::NotANumber { argument: "reward" })? as f32,
            &numbers("next", next, observations)?,
            flag("terminated", terminated)?,
            flag("truncated", truncated)?,
        )
    }

    /// How many transitions it has learned from.
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> f64 {
        self.0.steps() as f64
    }

    /// The value of every setting.
    pub fn settings(&self) -> JsValues {
        values_to_js(self.0.settings())
    }

    /// The policy file, with all its scaling inside.
    pub fn policy_json(&self) -> String {
        self.0.policy_json()
    }

    /// Everything that it needs to go on, as the bytes of a file.
    pub fn checkpoint(&self) -> Result<Bytes> {
        Ok(bytes_to_js(&self.0.checkpoint()?))
    }
}
