//! The one way in for files: which of ours it is, and of which version.

use serde::Deserialize;
use serde_json::Value;

use super::json::{decode, parse};
use super::{Checkpoint, PolicyFile, checkpoint, policy};
use crate::error::{ensure, excerpt};
use crate::{Agent, ErrorKind, Result, experiment::Plan};

/// Any of the files that we read.
pub enum Document {
    /// Weights to play.
    Policy(Box<PolicyFile>),
    /// A run to resume.
    Checkpoint(Box<Checkpoint>),
    /// An agent to resume, in an environment that only its caller has.
    Agent(Box<Agent>),
}

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
}

impl Document {
    /// Reads UTF-8, or whatever a byte-order mark names.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::parse(&decode(bytes))
    }

    /// The same from text.
    pub fn parse(json: &str) -> Result<Self> {
        let Header { format, version } = parse(json)?;
        Ok(match format.as_str() {
            Some(policy::FORMAT) => {
                check_version(&version, policy::VERSION)?;
                Self::Policy(PolicyFile::parse(json)?.into())
            }
            Some(checkpoint::FORMAT) => {
                let version = check_version(&version, checkpoint::VERSION)?;
                Self::Checkpoint(Checkpoint::parse(json, version)?.into())
            }
            Some(checkpoint::agent::FORMAT) => {
                check_version(&version, checkpoint::agent::VERSION)?;
                Self::Agent(Agent::parse(json)?.into())
            }
            _ => Err(ErrorKind::UnknownFormat { wanted: policy::FORMAT, given: excerpt(format) })?,
        })
    }

    /// The policy, or a checkpoint's live weights.
    pub fn into_policy(self) -> PolicyFile {
        match self {
            Self::Policy(file) => *file,
            Self::Checkpoint(checkpoint) => PolicyFile::of(&checkpoint.trainer),
            Self::Agent(agent) => PolicyFile::of_agent(&agent),
        }
    }

    /// The run, which a policy file does not hold.
    pub fn into_checkpoint(self) -> Result<Checkpoint> {
        match self {
            Self::Checkpoint(checkpoint) => Ok(*checkpoint),
            Self::Policy(_) => Err(ErrorKind::NotACheckpoint.into()),
            Self::Agent(_) => Err(ErrorKind::AgentsCheckpoint.into()),
        }
    }

    /// The agent, which only its own checkpoint holds.
    pub fn into_agent(self) -> Result<Agent> {
        match self {
            Self::Agent(agent) => Ok(*agent),
            _ => Err(ErrorKind::NotAnAgent.into()),
        }
    }
}

fn check_version(version: &Value, newest: u32) -> Result<u32> {
    let (number, given) = (version.as_f64(), excerpt(version));
    ensure!(number <= Some(newest.into()), NewerVersion { given, newest });
    let known = (1..=newest).find(|&known| number == Some(known.into()));
    Ok(known.ok_or(ErrorKind::BadVersion { given, newest })?)
}

impl PolicyFile {
    /// Reads a policy file, or the live weights of a checkpoint.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Document::read(bytes).map(Document::into_policy)
    }
}

impl Checkpoint {
    /// Reads a checkpoint.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Document::read(bytes)?.into_checkpoint()
    }
}

impl Agent {
    /// Goes on from a checkpoint, exactly as if it had never stopped.
    pub fn resume(bytes: &[u8]) -> Result<Self> {
        Document::read(bytes)?.into_agent()
    }

    /// The text of its policy file, with all its scaling inside.
    pub fn policy_json(&self) -> String {
        PolicyFile::of_agent(self).to_json()
    }
}

/// Reads an experiment from JSON.
pub fn read_plan(bytes: &[u8]) -> Result<Plan> {
    parse_plan(&decode(bytes))
}

/// The same from text.
pub fn parse_plan(json: &str) -> Result<Plan> {
    parse(json)
}
