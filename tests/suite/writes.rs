//! Nothing is lost when a write is cut short, or meets another.

use std::process::Stdio;

use crate::support::{Scratch, program, read, run};

#[test]
fn rulings_that_are_saved_at_once_are_kept_or_refused() {
    let scratch = Scratch::new();
    let path = scratch.path("a.yaml");
    for round in 0..3 {
        let save = |index| {
            let id = format!("ruling_{round}_{index}");
            let arguments = ["ruling", "straigckers", &id, "--question", "So?", "--rulings", &path];
            let mut command = program();
            let child = command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            (id, child)
        };
        let runs: Vec<_> = (0..8).map(save).collect();
        let ends: Vec<_> =
            runs.into_iter().map(|(id, mut child)| (id, child.wait().unwrap().success())).collect();
        assert!(ends.iter().any(|(_, is_saved)| *is_saved));
        ends.iter().for_each(|(id, is_saved)| assert_eq!(read(&path).contains(id), *is_saved, "{id}"));
    }
    std::os::unix::fs::symlink(scratch.path("gone.yaml"), scratch.path("link.yaml")).unwrap();
    let ran = run(&format!("ruling chess a --question So? --rulings {}", scratch.path("link.yaml")));
    assert!(ran.stderr.contains("a broken link"));
}

/// A limit on the size of files stands in for a full disk; if its signal is not ignored, it kills in mid-write.
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    let padding = "a long comment ".repeat(100);
    scratch.write(
        "a.rules",
        format!(
            "// {padding}\nvariant  a extends straigckers\ninvariant empty_d5 {{ expect no pieces at d5 }}"
        ),
    );
    scratch.write("a.rulings.yaml", format!("# {padding}\nrulings: []\n"));
    let shell = |script: String| {
        let mut command = std::process::Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_overrule")])
            .current_dir(scratch.path(""))
            .output()
            .unwrap()
    };
    shell("\"$0\" book straigckers -o a.html; \"$0\" snapshot a.rules --add first".to_owned());
    let files =
        || ["a.rules", "a.rulings.yaml", "a.html", "a.snapshots.yaml"].map(|name| read(&scratch.path(name)));
    let before = files();
    let commands = [
        "fmt a.rules",
        "ruling a.rules first --question So?",
        "verify a.rules --games 5 --save",
        "book straigckers --set min_line=3 --no-solver -o a.html",
        "snapshot a.rules --add second",
        "new b --from chess",
    ];
    for command in commands {
        let blocks = u8::from(!command.starts_with("snapshot"));
        let [full, killed] = ["trap '' XFSZ;", ""]
            .map(|trap| shell(format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {command}")));
        assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write"), "{command}: {full:?}");
        assert_eq!((killed.status.code(), files()), (None, before.clone()), "{command}");
    }
    assert!(!std::path::Path::new(&scratch.path("b.rules")).exists());
}

#[test]
fn bare_returns_are_kept() {
    let scratch = Scratch::new();
    let (rules, rulings) = (
        scratch.write("a.rules", "variant  a extends chess\r// So.\r"),
        scratch.write("a.rulings.yaml", "# So.\r"),
    );
    assert_eq!(
        [format!("fmt {rules}"), format!("ruling {rules} a --question So?")]
            .map(|command| run(&command).status),
        [0; 2]
    );
    assert_eq!(read(&rules), "variant a extends chess\r// So.\r");
    assert!(read(&rulings).starts_with("# So.\r\rrulings:\r") && !read(&rulings).contains('\n'));
}

#[test]
#[ignore = "slow"]
fn a_page_replaces_only_an_unedited_one_of_the_same_game() {
    for (command, name) in [
        ("book --no-solver", "a.md"),
        ("book --no-solver", "a.html"),
        ("playtest --games 1 --effort 0", "a.html"),
    ] {
        let scratch = Scratch::new();
        let path = scratch.path(name);
        let write = |variant| run(&format!("{command} {variant} -o {path}"));
        assert_eq!([write("straigckers").status, write("straigckers --set min_line=3").status], [0, 0]);
        let ours = read(&path);
        for (text, variant, cause) in [
            (ours.clone(), "checkers", "of `straigckers`"),
            (ours.clone() + "A note.", "straigckers", "has been edited"),
            (ours.replace(" for straigckers", ""), "straigckers", "no checksum"),
            ("Mine.".to_owned(), "straigckers", "that overrule made"),
        ] {
            scratch.write(name, &text);
            let ran = write(variant);
            assert!(ran.status == 2 && ran.stderr.contains(cause) && read(&path) == text, "{}", ran.stderr);
        }
        scratch.write(name, ours.replace('\n', "\r\n"));
        assert_eq!(write("straigckers").status, 0);
    }
}
