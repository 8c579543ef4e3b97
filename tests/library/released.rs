//! A program written against the released library. It names every public item, with its type, and
//! matches every exhaustive enum without a wildcard. Add to it at a release, and change nothing.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;

use kudo::*;

type Until<T> = Result<T, Stopped>;

fn is_value<T: Clone + Debug + Eq + Send + Sync + Unpin + 'static>() {}
fn is_key<T: Copy + Debug + Ord + Hash + Send + Sync>() {}
fn is_shown<T: Display>() {}
fn is_error<T: Error + Send + Sync + 'static>() {}

macro_rules! each {
    ($check:ident: $($type:ty),*) => { $($check::<$type>();)* };
}

#[test]
fn traits() {
    each!(is_value: Check, Finding, ParseError, ParseErrorKind, GenerationFailed, Generator, Symmetry, Conflict,
        Grid, OutOfRange, Explanation, Hint, HintError, Link, Mistake, NotUnique, Progress, Rating, Statement, Step,
        Impossible, Solution, VectorPath, Stopped);
    each!(is_key: Candidate, Cell, Digit, Unit, UnitKind, Difficulty, Score, Technique);
    each!(is_shown: Grid, Candidate, Cell, Digit, Unit, Conflict, Score);
    each!(is_error: ParseError, ReadError, GenerationFailed, OutOfRange, HintError, NotUnique, Impossible, Stopped);
    fn is_reader<T: Iterator<Item = Result<Grid, ReadError>> + Debug + Send + Sync>() {}
    is_reader::<Puzzles<std::fs::File>>();
}

#[test]
#[expect(clippy::type_complexity, reason = "the signatures are the point")]
fn functions() {
    let _: fn(&[u8]) -> Result<Grid, ParseError> = Grid::from_bytes;
    let _: fn([[u8; 9]; 9]) -> Result<Grid, OutOfRange> = Grid::try_from;
    let _: (fn(&Grid, Cell) -> Option<Digit>, fn(&mut Grid, Cell, Option<Digit>)) =
        (Grid::get, Grid::set);
    let _: (fn(&Grid) -> [[u8; 9]; 9], fn(&Grid) -> Vec<Conflict>) = (Grid::rows, Grid::conflicts);
    let _: (fn(&Grid) -> String, fn(&Grid) -> [u8; 81]) = (Grid::to_line, Grid::to_line_bytes);
    let _: fn(&Grid) -> Result<Solution, Impossible> = Grid::solve;
    let _: (fn(&Grid, u64) -> u64, fn(&Grid) -> u64) =
        (Grid::count_solutions, Grid::solving_effort);
    let _: fn(&Grid, u64, Stop) -> Until<u64> = Grid::count_solutions_until;
    let _: (fn(&Grid, u64) -> Check, fn(&Grid, u64, Stop) -> Until<Check>) =
        (Grid::check, Grid::check_until);
    let _: fn(&Grid) -> Result<Rating, NotUnique> = Grid::rate;
    let _: fn(&Grid, Stop) -> Until<Result<Rating, NotUnique>> = Grid::rate_until;
    let _: fn(&Grid) -> Result<Explanation, NotUnique> = Grid::explain;
    let _: fn(&Grid, Stop) -> Until<Result<Explanation, NotUnique>> = Grid::explain_until;
    let _: fn(&Grid, &Progress) -> Result<Hint, HintError> = Grid::hint;
    let _: fn(&Grid, &Progress, Stop) -> Until<Result<Hint, HintError>> = Grid::hint_until;
    let _: (fn(&[Grid], u64) -> Vec<u64>, fn(&[Grid], u64, Stop) -> Until<Vec<u64>>) =
        (count_many, count_many_until);
    let _: fn(&[Grid]) -> Vec<Result<Solution, Impossible>> = solve_many;
    let _: fn(&[Grid], Stop) -> Until<Vec<Result<Solution, Impossible>>> = solve_many_until;
    let _: (fn(&Solution) -> &Grid, fn(&Solution) -> bool, fn() -> u64) =
        (Solution::grid, Solution::is_unique, hand_overs);
    let _: (fn(u64) -> Generator, fn(Generator, Symmetry) -> Generator) =
        (Generator::new, Generator::symmetry);
    let _: fn(Generator, RangeInclusive<Score>) -> Generator = Generator::scores;
    let _: fn(&Generator, u64) -> Result<Grid, GenerationFailed> = Generator::puzzle;
    let _: fn(&Generator, u64, Stop) -> Until<Result<Grid, GenerationFailed>> =
        Generator::puzzle_until;
    let _: (fn(u8, u8) -> Option<Cell>, [fn(Cell) -> u8; 2]) =
        (Cell::new, [Cell::row, Cell::column]);
    let _: (fn(u8) -> Option<Digit>, fn(Digit) -> u8) = (Digit::new, Digit::get);
    let _: (fn(Unit) -> UnitKind, fn(Unit) -> u8, fn(UnitKind) -> &'static str) =
        (Unit::kind, Unit::number, UnitKind::name);
    let _: (fn(u8) -> Score, fn(Score) -> u8, fn(Score) -> f64) =
        (Score::from_tenths, Score::tenths, f64::from);
    let _: (fn(Score) -> Difficulty, fn(Difficulty) -> RangeInclusive<Score>) =
        (Score::difficulty, Difficulty::scores);
    let _: ([Difficulty; 4], fn(Difficulty) -> &'static str) = (Difficulty::ALL, Difficulty::name);
    let _: (&[Symmetry], fn(Symmetry) -> &'static str) = (Symmetry::ALL, Symmetry::name);
    let _: (&[Technique], [fn(Technique) -> &'static str; 2]) =
        (Technique::ALL, [Technique::id, Technique::name]);
    let _: (fn() -> VectorPath, fn(VectorPath) -> bool) = (VectorPath::active, VectorPath::force);
    let _: (fn(&ParseError) -> ParseErrorKind, fn(&ParseError) -> Option<u64>) =
        (ParseError::kind, ParseError::line);
    let _: [fn(&ParseError) -> Option<u8>; 2] = [ParseError::row, ParseError::column];

    let (mut progress, cell) = (Progress::default(), Cell::all().next_back().unwrap());
    progress.set_marks(cell, Digit::new(1));
    assert_eq!(progress.marks(cell).count() + progress.position.givens().count(), 1);
    assert!(VectorPath::supported().any(|path| path.name() == "portable"));
    let _: bool = Puzzles::new(&b""[..]).is_caught_up();
    assert_eq!([Technique::FullHouse as u8, Technique::DynamicForcingChainsPlus as u8], [0, 41]);
}

#[expect(dead_code, unused_variables, reason = "it only has to compile")]
fn fields_and_variants(
    check: Check,
    explanation: Explanation,
    hint: Hint,
    errors: (HintError, ReadError, OutOfRange),
) {
    let Check { solutions: 0u64.., exact: true | false, finding, .. } = check;
    match finding {
        Finding::Unique { solution, redundant, .. } => {}
        Finding::Multiple { solution, other_solution, .. } => {}
        Finding::NoSolution { contradiction, suspects, corrections, .. } => {}
        Finding::DuplicateGivens { conflicts, corrections, .. } => {
            let Conflict { digit, unit, cells, .. } = &conflicts[0];
            let (UnitKind::Row | UnitKind::Column | UnitKind::Box) = unit.kind();
        }
    }
    let Explanation { rating: Rating { score, exact, hardest, techniques, .. }, steps, .. } =
        explanation;
    let (Difficulty::Easy | Difficulty::Medium | Difficulty::Hard | Difficulty::Diabolical) =
        score.difficulty();
    let Step { technique, score, place, remove, cells, links, text, .. } = &steps[0];
    let Link { from: Statement { candidate: Candidate { cell, digit }, on }, to } = links[0];
    match hint {
        Hint::Mistakes(mistakes) => match mistakes[0].1 {
            Mistake::WrongDigit | Mistake::MissingCandidate => {}
        },
        Hint::Step(_, Progress { position, .. }) | Hint::Beyond(_, Progress { position, .. }) => {}
        Hint::Solved => {}
    }
    let (hint_error, ReadError::Parse(_) | ReadError::Io(_), OutOfRange { cell, value, .. }) =
        errors;
    match hint_error {
        HintError::NotUnique(NotUnique::Impossible(
            Impossible::NoSolution | Impossible::DuplicateGivens(_),
        ))
        | HintError::NotUnique(NotUnique::MultipleSolutions)
        | HintError::ChangedGiven(_) => {}
    }
    let _ = [
        ParseErrorKind::Malformed,
        ParseErrorKind::NoPuzzle,
        ParseErrorKind::SeveralPuzzles,
        ParseErrorKind::JoinedLines,
    ];
    let _ = [
        Symmetry::None,
        Symmetry::Rotate180,
        Symmetry::Rotate90,
        Symmetry::Mirror,
        Symmetry::Flip,
        Symmetry::Diagonal,
    ];
    let _ = [VectorPath::Avx512, VectorPath::Avx2, VectorPath::Portable];
}
