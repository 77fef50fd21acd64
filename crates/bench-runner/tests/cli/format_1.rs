//! Checkpoints and shards that the first release wrote.

use std::fs;
use std::path::Path;

use crate::fixtures::*;
use crate::support::Run;

fn stored() -> Folder {
    let folder = Folder::with(&[]);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1")).unwrap()
    {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

fn counts(run: &Run) -> &str {
    run.stderr.split_once("\n  status").unwrap().1
}

#[test]
fn checkpoints_are_carried_on() {
    let folder = stored();
    for (command, output) in [
        ("rate --with steps --grade easy,medium,diabolical", "rate.csv"),
        ("generate -n 12 --seed 3 --technique x-wing", "generate.csv"),
    ] {
        let resumed = folder
            .kakutei(&format!("{command} -o {output} --resume"))
            .input(folder.text("in.txt"))
            .run();
        let whole = folder.kakutei(command).input(folder.text("in.txt")).run();
        assert!(!resumed.stderr.contains("no checkpoint"), "{resumed:?}");
        assert_eq!(folder.text(output), whole.stdout);
        assert_eq!((resumed.code, counts(&resumed)), (whole.code, counts(&whole)));
    }
}

#[test]
fn shards_are_merged_with_each_other_and_with_new_ones() {
    let folder = stored();
    for (command, name) in [
        ("rate in.txt --techniques singles,locking,fish", "rate-I.csv"),
        ("generate -n 30 --size 4 --seed 3 --minimal --output-format jsonl", "generate-I.jsonl"),
    ] {
        let [first, second] = ["1", "2"].map(|number| name.replace('I', number));
        let whole = folder.kakutei(command).run();
        folder.write("new", folder.kakutei(&format!("{command} --shard 2/2")).run().stdout);
        assert!(folder.holds("new", "\"format_version\":2"));
        for shards in [format!("{first} {second}"), format!("{first} new")] {
            let merged = folder.kakutei(&format!("merge {shards}")).run();
            assert_eq!((merged.code, &merged.stdout), (whole.code, &whole.stdout), "{merged:?}");
            assert!(command.starts_with("generate") || counts(&merged) == counts(&whole));
        }
    }
}
