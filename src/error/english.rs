//! Every error's words, in English.

use super::{Allowed, ErrorKind, JsonType, Located, Range};

pub fn message(Located { kind, places, position }: &Located) -> String {
    let places: String = places.iter().flat_map(|place| [place, ": "]).collect();
    let position = position.map(|(line, column)| format!(" (line {line}, column {column})"));
    places + &cause(kind) + &position.unwrap_or_default()
}

#[rustfmt::skip]
fn cause(kind: &ErrorKind) -> String {
    use ErrorKind::*;
    match kind {
        BadValue { key, allowed: values, given } => format!("{key} must be {}, not {given}", allowed(*values)),
        NotAPair { given } => format!("\"{given}\" must be written key=value"),
        UnknownSetting { key, owner, known } => format!("unknown setting \"{key}\" for {owner}; allowed: {known}"),
        OtherTasksSetting { key, task, owner } => format!("unknown setting \"{key}\" for {task}; it needs a task such as {owner}"),
        UnknownTask { name, known } => format!("task must be one of {known}, not \"{name}\""),
        UnknownPreset { name, task, known } => format!("preset must be one of {known} for {task}, not \"{name}\""),
        TaskNameTaken { name } => format!("another task is already called {name}"),
        SettingsNotAnObject => "settings must be a JSON object".into(),
        NotLive { key, live } => format!("{key} cannot change during a run; these can: {live}"),
        BadChanges { given } => format!("changes must list {{step, key, value}} (in a link: step:key:value,…), not {given}"),
        TooManyChanges { most } => format!("a run takes at most {most} changes"),
        PastChange { step, key } => format!("the run is past step {step}, and did not make that change to {key} there"),
        NotOnTimeline { step } => format!("the timeline has no step {step}"),
        BatchTooLarge { most, parameters } => format!("batch_size must be at most {most} with networks of {parameters} parameters"),
        LayerCount { count, most } => format!("{count} layers, but 1 to {most} are allowed"),
        LayerWidth { units, most } => format!("a layer of {units} units, but 1 to {most} are allowed"),
        TooManyParameters { count, most } => format!("{count} parameters in one network, but the limit is {most}"),
        LimitCount { key, links } => format!("{key} must have 1 value or {links}, one for each link"),
        LimitsCrossed => "joint_min must be at least 1 degree below joint_max for every joint".into(),
        LimitsInRadians => "joint_min and joint_max are in degrees, and these look like radians: for ±1.57, write -90 and 90".into(),
        HoldTooLong => "hold_steps must not exceed time_limit".into(),
        NeedsServoArm => "length_error and start_at_limits need the servo-arm task".into(),
        VariantCount { count, most } => format!("an experiment has 1 to {most} variants, not {count}"),
        VariantNameTooLong { most } => format!("a variant's name takes at most {most} bytes"),
        MustBeShared { key } => format!("{key} must be the same for all variants"),
        SameVariants { first, second } => format!("the variants \"{first}\" and \"{second}\" come to the same settings"),
        SeedTooHigh { most, seeds } => format!("seed must be at most {most} for {seeds} seeds"),
        TooManySeeds { most } => format!("seeds must be at most {most} with networks this large"),
        NoSuchResult { run } => format!("that is no result for run {run}"),
        FileTooLarge { megabytes, most } => format!("the file has {megabytes} MB, but the limit is {most} MB"),
        LinkTooLong { most } => format!("a link may have at most {most} characters"),
        EmptyFile => "the file is empty".into(),
        NotAnObject { start } => format!("the file is not a JSON object: it starts with {start}"),
        CutOff => "the file is cut off".into(),
        InvalidJson { near } => format!("not valid JSON near {near}"),
        TrailingText => "more text follows the end of the JSON".into(),
        NumberTooLarge => "the number is too large".into(),
        MissingKey { key } => format!("\"{key}\" is missing"),
        RepeatedKey { key } => format!("\"{key}\" is given twice"),
        UnknownWord { word, known } => format!("\"{word}\" is not one of {known}"),
        WrongType { wanted } => format!("this must be {}", json_type(*wanted)),
        UnknownFormat { wanted, given } => format!("this JSON is not a policy or a checkpoint: \"format\" must be \"{wanted}\", not {given}"),
        NewerVersion { given, newest } => format!("the file has version {given}, which is newer than this release reads ({newest}): update ddpg-arm"),
        BadVersion { given, newest } => format!("version must be a whole number from 1 to {newest}, not {given}"),
        NotACheckpoint => "this is a policy file, which holds only weights; resuming needs a checkpoint".into(),
        Damaged { part } => format!("{part} is damaged, or does not fit the checkpoint's settings"),
        PolicyTooLarge { most } => format!("a policy file may have at most {most} MB"),
        MisplacedParameters { key } => format!("the task's parameters must stand under \"params\", not \"{key}\""),
        WrongNames { part, task, wanted, given } => format!("{part}.names does not fit {task}, which needs [{wanted}] in that order, not [{given}]"),
        ScalingCount { part, count, names } => format!("{part} has {count} numbers for {names} names"),
        ScalingTooLarge { part } => format!("{part} must lie within ±1e9"),
        BoundsCrossed => "action.low must be below action.high".into(),
        OutputCount { network, count, wanted } => format!("{network} ends in {count} outputs, but the task needs {wanted}"),
        LastActivation { network, wanted } => format!("the last layer of {network} must have the activation {wanted}"),
        Transposed { inputs, outputs } => format!("weights is transposed: it must be weights[input][output], {inputs} rows of {outputs}"),
        RowCount { rows, inputs } => format!("weights has {rows} rows, but the layer has {inputs} inputs"),
        RowLength { row, count, outputs } => format!("weights[{row}] has {count} numbers, but bias has {outputs}"),
        TooManyTestVectors { most } => format!("test_vectors may list at most {most}"),
        TestVectorShape { index, inputs, outputs } => format!("test_vectors[{index}] must have {inputs} observations and {outputs} actions"),
        TestVectorFails { index, expected, found } => format!("test_vectors[{index}] fails: the file expects {expected:?}, but its weights give {found:?}"),
        NotAString { argument } => format!("{argument} must be a string"),
        NotNumbers { argument, count } => format!("{argument} must be {count} finite numbers"),
        OutOfMemory => "the module's memory is full: call free() on the objects that you are done with".into(),
        NotANumber { argument } => format!("{argument} must be a finite number"),
        NotAFlag { argument } => format!("{argument} must be true or false"),
        BadBounds { most } => format!("actions must have the lists low and high, of one length from 1 to {most}, with each low under its high and all within ±1e9"),
        OutOfBounds { index, given, low, high } => format!("action[{index}] must be from {low} to {high}, not {given}"),
        Diverged { step, kept } => format!("training diverged at step {step}; act and policy_json now use the weights from step {kept}. Resume a checkpoint, or start again with lower learning rates"),
        NotAnAgent => "this is not the checkpoint of an Agent".into(),
        AgentsCheckpoint => "this is the checkpoint of an Agent, which only Agent.resume can go on from".into(),
        NoTask => "this policy is for an environment of its maker's own, so it can act and be exported, but not be played or scored here".into(),
    }
}

pub fn allowed(values: Allowed) -> String {
    match values {
        Allowed::Number(Range { min, max, whole: true }) => {
            format!("a whole number from {min} to {max}")
        }
        Allowed::Number(Range { min, max, .. }) => format!("a number from {min} to {max}"),
        Allowed::List(range, fewest, most) => {
            format!("{fewest} to {most} values, each {}", allowed(Allowed::Number(range)))
        }
        Allowed::Words(words) => format!("one or more of {}", words.join(", ")),
        Allowed::Switch => "true or false".into(),
        Allowed::Choice(words) => format!("one of {}", words.join(", ")),
    }
}

fn json_type(wanted: JsonType) -> &'static str {
    match wanted {
        JsonType::Number => "a number",
        JsonType::WholeNumber => "a whole number in range",
        JsonType::Switch => "true or false",
        JsonType::Text => "a string",
        JsonType::Base64 => "32-bit floats in base64",
        JsonType::List => "a list of the right length",
        JsonType::Object => "an object",
    }
}
