//! Every error's words, in Simplified Chinese.

use super::{Allowed, ErrorKind, JsonType, Located, Range};

pub fn message(Located { kind, places, position }: &Located) -> String {
    let places: String = places.iter().flat_map(|place| [place, "："]).collect();
    let position = position.map(|(line, column)| format!("（第 {line} 行第 {column} 列）"));
    places + &cause(kind) + &position.unwrap_or_default()
}

#[rustfmt::skip]
fn cause(kind: &ErrorKind) -> String {
    use ErrorKind::*;
    match kind {
        BadValue { key, allowed: values, given } => format!("{key} 必须是{}，而不是 {given}", allowed(*values)),
        NotAPair { given } => format!("“{given}”必须写成 key=value"),
        UnknownSetting { key, owner, known } => format!("{owner} 没有设置“{key}”；可用的有：{known}"),
        OtherTasksSetting { key, task, owner } => format!("{task} 没有设置“{key}”；它需要 {owner} 这样的任务"),
        UnknownTask { name, known } => format!("task 必须是 {known} 之一，而不是“{name}”"),
        UnknownPreset { name, task, known } => format!("{task} 的 preset 必须是 {known} 之一，而不是“{name}”"),
        TaskNameTaken { name } => format!("已有任务名为 {name}"),
        SettingsNotAnObject => "设置必须是 JSON 对象".into(),
        NotLive { key, live } => format!("{key} 不能在运行中修改；可以修改的有：{live}"),
        BadChanges { given } => format!("changes 必须是 {{step, key, value}} 的列表（链接中写作 step:key:value,…），而不是 {given}"),
        TooManyChanges { most } => format!("一次运行最多修改 {most} 次"),
        PastChange { step, key } => format!("运行已过第 {step} 步，当时并未这样修改 {key}"),
        NotOnTimeline { step } => format!("时间线上没有第 {step} 步"),
        BatchTooLarge { most, parameters } => format!("网络有 {parameters} 个参数时，batch_size 最大为 {most}"),
        LayerCount { count, most } => format!("有 {count} 层，但只允许 1 到 {most} 层"),
        LayerWidth { units, most } => format!("某层有 {units} 个单元，但只允许 1 到 {most} 个"),
        TooManyParameters { count, most } => format!("单个网络有 {count} 个参数，上限为 {most}"),
        LimitCount { key, links } => format!("{key} 必须有 1 个值，或每根连杆一个（共 {links} 个）"),
        LimitsCrossed => "每个关节的 joint_min 必须比 joint_max 至少小 1 度".into(),
        LimitsInRadians => "joint_min 和 joint_max 的单位是度，这些值看起来是弧度：±1.57 应写作 -90 和 90".into(),
        HoldTooLong => "hold_steps 不能大于 time_limit".into(),
        NeedsServoArm => "length_error 和 start_at_limits 只适用于 servo-arm 任务".into(),
        VariantCount { count, most } => format!("一个实验有 1 到 {most} 个方案，而不是 {count} 个"),
        VariantNameTooLong { most } => format!("方案名称最多 {most} 字节"),
        MustBeShared { key } => format!("所有方案的 {key} 必须相同"),
        SameVariants { first, second } => format!("方案“{first}”和“{second}”的设置完全相同"),
        SeedTooHigh { most, seeds } => format!("运行 {seeds} 个种子时，seed 最大为 {most}"),
        TooManySeeds { most } => format!("网络这么大时，seeds 最多为 {most}"),
        NoSuchResult { run } => format!("这不是第 {run} 次运行的结果"),
        FileTooLarge { megabytes, most } => format!("文件有 {megabytes} MB，上限为 {most} MB"),
        LinkTooLong { most } => format!("链接最多 {most} 个字符"),
        EmptyFile => "文件是空的".into(),
        NotAnObject { start } => format!("文件不是 JSON 对象：它的开头是 {start}"),
        CutOff => "文件被截断了".into(),
        InvalidJson { near } => format!("{near} 附近不是有效的 JSON"),
        TrailingText => "JSON 结束之后还有多余的内容".into(),
        NumberTooLarge => "数值太大".into(),
        MissingKey { key } => format!("缺少“{key}”"),
        RepeatedKey { key } => format!("“{key}”出现了两次"),
        UnknownWord { word, known } => format!("“{word}”不是 {known} 之一"),
        WrongType { wanted } => format!("此处必须是{}", json_type(*wanted)),
        UnknownFormat { wanted, given } => format!("这个 JSON 不是策略或检查点：“format”必须是“{wanted}”，而不是 {given}"),
        NewerVersion { given, newest } => format!("文件版本为 {given}，比本程序支持的版本（{newest}）更新：请升级 ddpg-arm"),
        BadVersion { given, newest } => format!("version 必须是 1 到 {newest} 的整数，而不是 {given}"),
        NotACheckpoint => "这是只含权重的策略文件；继续训练需要检查点".into(),
        Damaged { part } => format!("{part} 已损坏，或与检查点的设置不符"),
        PolicyTooLarge { most } => format!("策略文件最大为 {most} MB"),
        MisplacedParameters { key } => format!("任务参数必须放在“params”下，而不是“{key}”"),
        WrongNames { part, task, wanted, given } => format!("{part}.names 与 {task} 不符：应依次为 [{wanted}]，而不是 [{given}]"),
        ScalingCount { part, count, names } => format!("{part} 有 {count} 个数，但有 {names} 个名称"),
        ScalingTooLarge { part } => format!("{part} 必须在 ±1e9 以内"),
        BoundsCrossed => "action.low 必须小于 action.high".into(),
        OutputCount { network, count, wanted } => format!("{network} 最后有 {count} 个输出，但任务需要 {wanted} 个"),
        LastActivation { network, wanted } => format!("{network} 最后一层的激活函数必须是 {wanted}"),
        Transposed { inputs, outputs } => format!("weights 被转置了：应为 weights[输入][输出]，即 {inputs} 行，每行 {outputs} 个"),
        RowCount { rows, inputs } => format!("weights 有 {rows} 行，但该层有 {inputs} 个输入"),
        RowLength { row, count, outputs } => format!("weights[{row}] 有 {count} 个数，但 bias 有 {outputs} 个"),
        TooManyTestVectors { most } => format!("test_vectors 最多 {most} 条"),
        TestVectorShape { index, inputs, outputs } => format!("test_vectors[{index}] 必须有 {inputs} 个观测值和 {outputs} 个动作值"),
        TestVectorFails { index, expected, found } => format!("test_vectors[{index}] 未通过：文件期望 {expected:?}，但权重算出 {found:?}"),
        NotAString { argument } => format!("{argument} 必须是字符串"),
        NotNumbers { argument, count } => format!("{argument} 必须是 {count} 个有限的数"),
        OutOfMemory => "模块的内存已满：请对不再使用的对象调用 free()".into(),
        NotANumber { argument } => format!("{argument} 必须是有限的数"),
        NotAFlag { argument } => format!("{argument} 必须是 true 或 false"),
        BadBounds { most } => format!("actions 必须包含 low 和 high 两个等长的列表（1 到 {most} 项），每个 low 都小于对应的 high，且都在 ±1e9 之内"),
        OutOfBounds { index, given, low, high } => format!("action[{index}] 必须在 {low} 到 {high} 之间，而不是 {given}"),
        Diverged { step, kept } => format!("训练在第 {step} 步发散；act 和 policy_json 现在使用第 {kept} 步的权重。请从检查点继续，或调低学习率重新开始"),
        NotAnAgent => "这不是 Agent 的检查点".into(),
        AgentsCheckpoint => "这是 Agent 的检查点，只能用 Agent.resume 继续".into(),
        NoTask => "这个策略属于其作者自己的环境，因此可以给出动作和导出，但无法在这里演示或评分".into(),
    }
}

pub fn allowed(values: Allowed) -> String {
    match values {
        Allowed::Number(Range { min, max, whole: true }) => format!("{min} 到 {max} 的整数"),
        Allowed::Number(Range { min, max, .. }) => format!("{min} 到 {max} 的数"),
        Allowed::List(range, fewest, most) => {
            format!("{fewest} 至 {most} 个值，每个为 {}", allowed(Allowed::Number(range)))
        }
        Allowed::Words(words) => format!("{} 中的一个或多个", words.join(", ")),
        Allowed::Switch => "true 或 false".into(),
        Allowed::Choice(words) => format!("{} 之一", words.join(", ")),
    }
}

fn json_type(wanted: JsonType) -> &'static str {
    match wanted {
        JsonType::Number => "一个数",
        JsonType::WholeNumber => "范围内的整数",
        JsonType::Switch => " true 或 false",
        JsonType::Text => "字符串",
        JsonType::Base64 => "用 base64 编码的 32 位浮点数",
        JsonType::List => "长度正确的列表",
        JsonType::Object => "对象",
    }
}
