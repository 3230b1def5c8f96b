//! The one way in for files: size, encoding, JSON, then format and version.

use encoding::{DecoderTrap, all::UTF_8};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, error::Category};

use super::{Checkpoint, PolicyFile, checkpoint, policy};
use crate::error::{ensure, excerpt, fault};
use crate::run::Plan;
use crate::{Error, Result};

/// The largest file that is read. The largest checkpoint that we can write is under half of it.
pub const MAX_FILE_BYTES: u64 = 1_000_000_000;

/// Refuses a file that is too large, so that a caller need not read it.
pub fn check_size(bytes: u64) -> Result<()> {
    let (size, most) = (bytes.div_ceil(1_000_000), MAX_FILE_BYTES / 1_000_000);
    ensure!(
        bytes <= MAX_FILE_BYTES,
        "the file has {size} MB, but the limit is {most} MB",
        "文件有 {size} MB，上限为 {most} MB"
    );
    Ok(())
}

/// Either of our files.
pub enum Document {
    /// Weights to play.
    Policy(Box<PolicyFile>),
    /// A run to resume.
    Checkpoint(Box<Checkpoint>),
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
        let json = decode(bytes)?;
        let Header { format, version } = parse(&json)?;
        let check_version = |newest: u32| {
            let given = excerpt(&version);
            ensure!(
                version.as_f64() <= Some(newest.into()),
                "the file has version {given}, which is newer than this release reads ({newest}): update ddpg-arm",
                "文件版本为 {given}，比本程序支持的版本（{newest}）更新：请升级 ddpg-arm"
            );
            ensure!(
                version.as_f64() == Some(newest.into()),
                "version must be {newest}, not {given}",
                "version 必须是 {newest}，而不是 {given}"
            );
            Ok(())
        };
        match format.as_str() {
            Some(policy::FORMAT) => check_version(policy::VERSION)
                .and_then(|()| Ok(Self::Policy(PolicyFile::parse(&json)?.into()))),
            Some(checkpoint::FORMAT) => check_version(checkpoint::VERSION)
                .and_then(|()| Ok(Self::Checkpoint(Checkpoint::parse(&json)?.into()))),
            _ => {
                let (wanted, found) = (policy::FORMAT, excerpt(&format));
                Err(fault!(
                    "this JSON is not a policy or a checkpoint: \"format\" must be \"{wanted}\", not {found}",
                    "这个 JSON 不是策略或检查点：“format”必须是“{wanted}”，而不是 {found}"
                ))
            }
        }
    }
}

/// Reads an experiment from JSON.
pub fn read_plan(bytes: &[u8]) -> Result<Plan> {
    parse(&decode(bytes)?)
}

fn decode(bytes: &[u8]) -> Result<String> {
    check_size(bytes.len() as u64)?;
    // Not `encoding_rs`, whose legacy tables would add 130 kB to the page's download.
    let json = encoding::decode(bytes, DecoderTrap::Replace, UTF_8).0.unwrap_or_default();
    let start = excerpt(json.trim_start().chars().take(20).collect::<String>());
    ensure!(!start.is_empty(), "the file is empty", "文件是空的");
    ensure!(
        start.starts_with('{'),
        "the file is not a JSON object: it starts with {start}",
        "文件不是 JSON 对象：它的开头是 {start}"
    );
    Ok(json)
}

/// Parses JSON. A fault is named by its path, line and column.
pub(super) fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| explain(json, &cause))
}

/// serde_json speaks only English. Longer phrases come before their parts.
const PARSER_WORDS: &[(&str, &str)] = &[
    ("missing field", "缺少字段"),
    ("duplicate field", "重复的字段"),
    ("invalid type:", "类型不对："),
    ("invalid value:", "取值不对："),
    ("invalid number", "数字写法有误"),
    ("unknown variant", "未知的取值"),
    ("number out of range", "数值超出范围"),
    ("trailing characters", "末尾有多余的字符"),
    ("trailing comma", "多余的逗号"),
    ("key must be a string", "键必须是字符串"),
    ("expected value", "此处应有一个值"),
    ("expected one of", "应为"),
    ("expected", "应为"),
    ("a sequence", "列表"),
    (" or ", " 或 "),
];

fn explain(json: &str, cause: &serde_json::Error) -> Error {
    let (line, column, whole) = (cause.line(), cause.column(), cause.to_string());
    let detail = whole.rsplit_once(" at line ").map_or(whole.as_str(), |parts| parts.0);
    let detail: String = detail.chars().take(200).collect();
    let chinese = PARSER_WORDS.iter().fold(detail.clone(), |words, (en, zh)| words.replace(en, zh));
    // To serde_json, a number that stops short is a fault of syntax.
    let stops_in_a_number = detail == "invalid number" && json.ends_with(['-', '+', '.', 'e', 'E']);
    let error = match if stops_in_a_number { Category::Eof } else { cause.classify() } {
        Category::Eof => fault!(
            "the file is cut off at line {line}, column {column}",
            "文件在第 {line} 行第 {column} 列处被截断"
        ),
        Category::Data => fault!(
            "{detail} (line {line}, column {column})",
            "内容有误（第 {line} 行第 {column} 列）：{chinese}"
        ),
        _ => fault!(
            "not valid JSON: {detail} (line {line}, column {column})",
            "不是有效的 JSON（第 {line} 行第 {column} 列）：{chinese}"
        ),
    };
    match path_to(json, line, column) {
        Some(path) => error.at(&path),
        None => error,
    }
}

/// The keys and indices that lead to a place, found by reading up to it. Tracking them in every
/// typed parse would slow good files down and double the parsers' share of the wasm.
fn path_to(json: &str, line: usize, column: usize) -> Option<String> {
    const FARTHEST: usize = 20_000_000;
    let line_start: usize =
        json.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
    let end = Some(line_start + column.saturating_sub(1)).filter(|&end| end <= FARTHEST)?;
    let mut reader = serde_json::Deserializer::from_str(json.get(..end)?);
    let cut = serde_path_to_error::deserialize::<_, Value>(&mut reader).err()?;
    let path = cut.path().to_string();
    Some(excerpt(path.trim_end_matches(['.', '?']))).filter(|path| !path.is_empty())
}
