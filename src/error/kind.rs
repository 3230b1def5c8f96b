//! Every cause of a refusal.

use serde::Serialize;

/// What went wrong. Users' text in a field is cut short.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "english.rs says what each means")]
#[non_exhaustive]
#[rustfmt::skip]
pub enum ErrorKind {
    // Settings
    BadValue { key: &'static str, allowed: Allowed, given: String },
    NotAPair { given: String },
    UnknownSetting { key: String, owner: &'static str, known: String },
    OtherTasksSetting { key: String, task: &'static str, owner: &'static str },
    UnknownTask { name: String, known: String },
    UnknownPreset { name: String, task: &'static str, known: String },
    TaskNameTaken { name: &'static str },
    SettingsNotAnObject,
    NotLive { key: String, live: String },
    BadChanges { given: String },
    TooManyChanges { most: usize },
    PastChange { step: u64, key: String },
    NotOnTimeline { step: u64 },
    BatchTooLarge { most: usize, parameters: usize },

    // Networks
    LayerCount { count: usize, most: usize },
    LayerWidth { units: usize, most: usize },
    TooManyParameters { count: usize, most: usize },

    // The servo arm
    LimitCount { key: &'static str, links: usize },
    LimitsCrossed,
    LimitsInRadians,
    HoldTooLong,
    NeedsServoArm,

    // Experiments
    VariantCount { count: usize, most: usize },
    VariantNameTooLong { most: usize },
    MustBeShared { key: &'static str },
    SameVariants { first: String, second: String },
    SeedTooHigh { most: u32, seeds: u32 },
    TooManySeeds { most: usize },
    NoSuchResult { run: usize },

    // Any file or link
    FileTooLarge { megabytes: u64, most: u64 },
    LinkTooLong { most: usize },
    EmptyFile,
    NotAnObject { start: String },
    CutOff,
    InvalidJson { near: String },
    TrailingText,
    NumberTooLarge,
    MissingKey { key: String },
    RepeatedKey { key: String },
    UnknownWord { word: String, known: String },
    WrongType { wanted: JsonType },
    UnknownFormat { wanted: &'static str, given: String },
    NewerVersion { given: String, newest: u32 },
    BadVersion { given: String, newest: u32 },

    // Checkpoints
    NotACheckpoint,
    Damaged { part: &'static str },

    // Policy files
    PolicyTooLarge { most: usize },
    MisplacedParameters { key: String },
    WrongNames { part: &'static str, task: String, wanted: String, given: String },
    ScalingCount { part: &'static str, count: usize, names: usize },
    ScalingTooLarge { part: &'static str },
    BoundsCrossed,
    OutputCount { network: &'static str, count: usize, wanted: usize },
    LastActivation { network: &'static str, wanted: String },
    Transposed { inputs: usize, outputs: usize },
    RowCount { rows: usize, inputs: usize },
    RowLength { row: usize, count: usize, outputs: usize },
    TooManyTestVectors { most: usize },
    TestVectorShape { index: usize, inputs: usize, outputs: usize },
    TestVectorFails { index: usize, expected: Vec<f32>, found: Vec<f32> },

    // Calls from code
    NotAString { argument: &'static str },
    NotNumbers { argument: &'static str, count: usize },
    NotANumber { argument: &'static str },
    NotAFlag { argument: &'static str },
    OutOfMemory,

    // An agent in someone else's environment
    BadBounds { most: usize },
    OutOfBounds { index: usize, given: f32, low: f32, high: f32 },
    Diverged { step: u64, kept: u64 },
    NotAnAgent,
    AgentsCheckpoint,
    NoTask,
}

/// The values that a setting or an argument allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Allowed {
    /// One number.
    Number(Range),
    /// Numbers in a range: at least this many, and at most that many.
    List(Range, usize, usize),
    /// On or off.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One or more of these words.
    Words(&'static [&'static str]),
}

/// An inclusive range of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Range {
    /// The lowest.
    pub min: f64,
    /// The highest.
    pub max: f64,
    /// Whether only whole numbers are in it.
    pub whole: bool,
}

/// What belongs at a place in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum JsonType {
    Number,
    WholeNumber,
    Switch,
    Text,
    Base64,
    List,
    Object,
}
