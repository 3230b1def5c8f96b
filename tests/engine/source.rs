//! The shape of the source.

use std::fs;

const FOLDERS: [&str; 7] = ["nn", "task", "agent", "run", "files", "web", "cli"];

#[test]
fn imports_between_folders_run_one_way() {
    for (index, folder) in FOLDERS.into_iter().enumerate() {
        let strangers: &[&str] = match folder {
            "task" => &["nn"],
            "agent" => &["task"],
            "cli" => &["web"],
            _ => &[],
        };
        for path in fs::read_dir(format!("src/{folder}"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file())
        {
            let source = fs::read_to_string(&path).unwrap();
            let words: Vec<_> = source
                .split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
                .collect();
            for other in FOLDERS[index + 1..].iter().chain(strangers) {
                let names_it = |word: &&str| {
                    ["", "crate::", "ddpg_arm::"]
                        .iter()
                        .any(|root| word.starts_with(&format!("{root}{other}::")))
                };
                assert!(!words.iter().any(names_it), "{} uses {other}", path.display());
            }
        }
    }
}

#[test]
fn the_update_fits_one_screen() {
    let source = fs::read_to_string("src/agent/ddpg.rs").unwrap();
    let lines = source
        .lines()
        .skip_while(|line| !line.contains("pub fn update("))
        .take_while(|line| *line != "    }")
        .count();
    assert!((20..=48).contains(&lines), "{lines} lines");
}
