//! Impossible requests are refused with their cause.

use kakutei_generator::Generator;

use crate::spec;

#[test]
fn each_refusal_names_its_cause() {
    let two_empty_rows = format!("pattern={}{}", ".".repeat(18), "x".repeat(63));
    for (options, cause) in [
        ("clues=16", "fewer than 17 clues"),
        ("clues=17 symmetry=rot180", "no 17-clue puzzle with rot180 symmetry"),
        ("clues=82", "only 81 cells"),
        ("size=4 clues=3", "fewer than 4 clues"),
        ("size=6 clues=..7", "fewer than 8 clues"),
        ("size=16 clues=40", "fewer than 55 clues is known"),
        ("clues=41 minimal", "more than 40 clues"),
        ("clues=22..23 symmetry=rot90", "the nearest counts are 21 and 24"),
        ("size=6 clues=11 symmetry=rot180", "cannot give 11 clues"),
        ("stride clues=28 symmetry=full", "no stride layout"),
        (&two_empty_rows, "rows 1 and 2 of one band"),
        ("pattern=xx..xx..xx..xx.. size=4", "columns 3 and 4 of one stack"),
        ("pattern=x..x.....x....x.", "is 4x4, not 9x9"),
        ("pattern=x..x.....x....x. size=4 clues=5", "has 4 clues"),
        ("pattern=x..x.....x....x. size=4 symmetry=flip", "lacks flip symmetry"),
        ("rating=3.1", "the nearest are 3.0 and 3.2"),
        ("rating=1.9", "the nearest are 1.7 and 2.0"),
        ("rating=..0.9", "below 1.0"),
        ("rating=12..", "above 11.9"),
        ("rating=4.2 grade=easy", "easy is 1.0 to 1.4"),
        ("technique=x-wing grade=medium", "X-Wing rates 3.2"),
        ("technique=direct-claiming", "never the hardest"),
        ("technique=x-wing techniques=kakutei", "not among the allowed"),
        ("techniques=kakutei rating=5..", "4.0 at most"),
        ("techniques=x-wing", "without singles"),
        ("rating=1.0 clues=30", "at least 60 clues"),
        ("clues=79 grade=hard", "always rates 1.0"),
    ] {
        let message = Generator::new(&spec(options), 1).unwrap_err().to_string();
        assert!(message.contains(cause), "{options}: {message}");
    }
}
