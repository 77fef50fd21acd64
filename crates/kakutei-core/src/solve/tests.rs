use super::*;
use crate::{Four, Six};

#[test]
fn empty_grids_have_their_known_counts() {
    assert_eq!(Solver::<Four>::new().count(&Grid::empty(), u64::MAX), 288);
    assert_eq!(Solver::<Six>::new().count(&Grid::empty(), u64::MAX), 28_200_960);
}
