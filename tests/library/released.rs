//! A program written against the released library. It names every public item, with its type, and
//! matches every exhaustive enum without a wildcard. Add to it at a release, and change nothing.

#![expect(clippy::type_complexity, reason = "the signatures are the point")]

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

#[test]
fn traits_of_the_second_release() {
    use kudo::variant as v;

    fn is_serde<T: serde::Serialize + serde::de::DeserializeOwned>() {}
    fn is_default<T: Default>() {}
    fn is_hashed<T: Hash>() {}
    fn is_copied<T: Copy>() {}
    fn is_parsed<T: std::str::FromStr<Err = v::Error>>() {}
    fn is_shared<T: Clone + Debug + Send + Sync>() {}

    each!(is_value: Advice, Booklet, Branch, Goal, Level, Paper, PerPage, PrintError, v::Alphabet, v::Board, v::Check,
        v::Conflict, v::Diagonals, v::Error, v::ErrorKind, v::Generator, v::Impossible, v::Kind, v::Place, v::Puzzle,
        v::Rule, v::Solution);
    each!(is_key: Level, v::Place);
    each!(is_hashed: Grid, v::Board, v::Rule, v::Diagonals);
    each!(is_copied: Allowance<'_>, Goal, Paper, PerPage, v::Diagonals, v::ErrorKind, v::Kind);
    each!(is_default: Booklet, Goal, Grid, Paper, Progress, Score, Symmetry, v::Alphabet, v::Kind);
    each!(is_shown: v::Board, v::Conflict, v::Place);
    each!(is_error: PrintError, v::Error, v::Impossible);
    each!(is_parsed: v::Alphabet, v::Place, v::Puzzle);
    each!(is_shared: Origin, Solutions);
    each!(is_serde: Branch, Candidate, Cell, Difficulty, Digit, Explanation, Goal, Grid, Level, Link, Mistake, Paper,
        Rating, Score, Statement, Step, Symmetry, Technique, Unit, UnitKind, v::Board, v::Diagonals, v::Kind, v::Place,
        v::Puzzle, v::Rule);
}

#[test]
fn functions_of_the_second_release() {
    type Nested<T> = Result<T, NotUnique>;
    type Advised = Result<Advice, HintError>;
    type Reader = Puzzles<std::fs::File>;

    let _: fn(&Grid) -> Result<Grid, Impossible> = Grid::canonical;
    let _: fn(&Grid) -> Result<Solutions, Impossible> = Grid::solutions;
    let _: fn(&mut Solutions, Stop) -> Until<Option<Grid>> = Solutions::next_until;
    let _: fn(&mut Solutions) -> Option<Grid> = Iterator::next;
    let _: fn(&Grid, Allowance) -> Nested<Rating> = Grid::rate_nested;
    let _: fn(&Grid, Allowance, Stop) -> Until<Nested<Rating>> = Grid::rate_nested_until;
    let _: fn(&Grid, Allowance) -> Nested<Explanation> = Grid::explain_nested;
    let _: fn(&Grid, Allowance, Stop) -> Until<Nested<Explanation>> = Grid::explain_nested_until;
    let _: fn(&Grid, &Progress, Goal, Allowance) -> Advised = Grid::advise;
    let _: fn(&Grid, &Progress, Goal, Allowance, Stop) -> Until<Advised> = Grid::advise_until;
    let _: fn(Hint) -> Advice = Advice::from;
    let _: [Allowance; 4] = [
        Allowance::NONE,
        Allowance::UNLIMITED.threads(std::num::NonZero::<usize>::MIN),
        Allowance::time(std::time::Duration::ZERO),
        Allowance::until(&|| true),
    ];
    let _: (&[Goal], fn(Goal) -> &'static str) = (Goal::ALL, Goal::name);
    let _: fn(Generator, RangeInclusive<u8>) -> Generator = Generator::givens;
    let _: fn(Generator, Technique) -> Generator = Generator::technique;
    let _: fn(Generator, Level) -> Generator = Generator::level;
    let _: (fn(u8) -> Option<Level>, fn(Level) -> u8) = (Level::new, Level::get);
    let _: fn(Level) -> Option<RangeInclusive<u8>> = Level::givens;
    let _: fn(Level) -> RangeInclusive<Score> = Level::scores;
    let _: fn(&mut Reader) -> Option<Origin> = Puzzles::take_origin;
    let _: fn(&mut Reader, Stop) -> Until<Option<Result<Grid, ReadError>>> = Puzzles::next_until;
    assert_eq!(Technique::NestedForcingChains as u8, 42);
}

#[test]
fn booklets() {
    type Printed<T> = Result<T, PrintError>;

    let _: (&[Paper], fn(Paper) -> &'static str) = (Paper::ALL, Paper::name);
    let _: fn(u8) -> Option<PerPage> = PerPage::new;
    let _: fn(Booklet, Paper) -> Booklet = Booklet::paper;
    let _: fn(Booklet, PerPage) -> Booklet = Booklet::per_page;
    let _: fn(Booklet, bool) -> Booklet = Booklet::answer_key;
    let _: Booklet = Booklet::default().title("borrowed").title(String::new());
    let _: fn(&Booklet, &[Grid]) -> Printed<Vec<u8>> = Booklet::pdf;
    let _: fn(&Booklet, &[Grid], Stop) -> Until<Printed<Vec<u8>>> = Booklet::pdf_until;
    let _: fn(&Booklet, &Grid) -> Printed<String> = Booklet::svg;
    let _: fn(&Booklet, &[variant::Puzzle]) -> Printed<Vec<u8>> = Booklet::variant_pdf;
    let _: fn(&Booklet, &[variant::Puzzle], Stop) -> Until<Printed<Vec<u8>>> =
        Booklet::variant_pdf_until;
    let _: fn(&Booklet, &variant::Puzzle) -> Printed<String> = Booklet::variant_svg;
    let _: fn(&Booklet, &variant::Puzzle, Stop) -> Until<Printed<String>> =
        Booklet::variant_svg_until;
    assert_eq!([Paper::A4 as u8, Paper::Letter as u8], [0, 1]);
    let _ = [
        PrintError::NoPuzzle,
        PrintError::TitleCharacter('x'),
        PrintError::TitleLength,
        PrintError::Puzzle(1usize, NotUnique::MultipleSolutions),
        PrintError::ImpossibleVariant(1usize, variant::Impossible::NoSolution),
        PrintError::Rule(1usize, String::new()),
    ];
}

#[test]
fn variants() {
    use kudo::variant::{
        Alphabet, Board, Check, Error, ErrorKind, Generator, Impossible, Kind, Place, Puzzle, Rule,
        Solution,
    };
    type Made<T> = Result<T, Error>;

    let _: (fn(usize) -> Made<Board>, fn(Grid) -> Board) = (Board::blank, Board::from);
    let _: fn(&[Vec<u8>]) -> Made<Board> = Board::from_rows;
    let _: [fn(&Board) -> usize; 2] = [Board::size, Board::givens];
    let _: fn(&Board) -> Vec<&[u8]> = Board::rows;
    let _: fn(&Board, &Alphabet) -> Option<String> = Board::to_line;
    let _: (fn(u8, u8) -> Place, fn(&Error) -> ErrorKind) = (Place::new, Error::kind);
    let _: (fn(Board, Vec<Rule>) -> Made<Puzzle>, fn(Board) -> Puzzle) =
        (Puzzle::new, Puzzle::from);
    let _: fn(&[u8], Option<&Alphabet>) -> Made<Puzzle> = Puzzle::from_bytes;
    let _: (fn(&Puzzle) -> &Board, fn(&Puzzle) -> &[Rule]) = (Puzzle::givens, Puzzle::rules);
    let _: fn(&Puzzle) -> usize = Puzzle::size;
    let _: fn(&Puzzle) -> Result<Solution, Impossible> = Puzzle::solve;
    let _: fn(&Puzzle, Stop) -> Until<Result<Solution, Impossible>> = Puzzle::solve_until;
    let _: fn(&Puzzle, u64) -> Check = Puzzle::check;
    let _: fn(&Puzzle, u64, Stop) -> Until<Check> = Puzzle::check_until;
    let _: fn(u64, usize, Kind, Difficulty) -> Made<Generator> = Generator::new;
    let _: fn(&Generator, u64) -> Puzzle = Generator::puzzle;
    let _: fn(&Generator, u64, Stop) -> Until<Puzzle> = Generator::puzzle_until;
    let _: (&[Kind], fn(Kind) -> &'static str) = (Kind::ALL, Kind::name);
    let _ = [Kind::Classic, Kind::Diagonal, Kind::Windoku, Kind::Jigsaw, Kind::Killer];
    let _ = [ErrorKind::Malformed, ErrorKind::UnsupportedRule];
}

/// Each is built whole, so none may gain a field.
#[test]
fn rules() {
    use kudo::variant::{Diagonals, Place, Rule};

    let cells = || vec![Place::new(1, 1)];
    let _ = [
        Rule::Boxes { height: 2u8, width: 3u8 },
        Rule::Jigsaw { regions: vec![vec![1u8]] },
        Rule::NoBoxes {},
        Rule::Diagonal { which: Diagonals::Main },
        Rule::Diagonal { which: Diagonals::Anti },
        Rule::Diagonal { which: Diagonals::Both },
        Rule::Windoku {},
        Rule::DisjointGroups {},
        Rule::AntiKnight {},
        Rule::AntiKing {},
        Rule::NonConsecutive {},
        Rule::Cage { cells: cells(), sum: Some(1u32) },
        Rule::Sum { cells: cells(), sum: 1u32 },
        Rule::Thermometer { cells: cells() },
        Rule::Arrow { cells: cells() },
        Rule::WhiteDot { cells: cells() },
        Rule::BlackDot { cells: cells() },
        Rule::GreaterThan { cells: cells() },
        Rule::Whisper { cells: cells(), difference: 5u32 },
        Rule::Renban { cells: cells() },
        Rule::Palindrome { cells: cells() },
        Rule::Sandwich { row: Some(1u8), column: None::<u8>, sum: 1u32 },
        Rule::Candidates { cells: cells(), digits: vec![1u8] },
    ];
}

#[expect(dead_code, unused_variables, reason = "it only has to compile")]
fn fields_of_the_second_release(
    advice: Advice,
    origin: Origin,
    check: variant::Check,
    solution: variant::Solution,
) {
    let Advice { lead_up, hint, .. } = advice;
    let Step { digits, units, nudges, branches, inner, .. } = &lead_up[0];
    let Branch { text, links, .. } = &branches[0];
    let _: (Option<String>, Vec<&str>) = (origin.id_json(), origin.names().collect());
    let _: Vec<&str> = origin.fields().clone().collect();
    let _ = [Goal::Step, Goal::Digit];

    let variant::Solution { board, is_unique: true | false, .. } = solution;
    let variant::Check { solutions: 0u64.., exact: true | false, solution, other_solution, .. } =
        check;
    let _: Option<variant::Board> = other_solution;
    if let Err(variant::Impossible::DuplicateGivens(conflicts)) = solution {
        let variant::Conflict { digit: 0u8.., unit: UnitKind::Row, cells, .. } = &conflicts[0]
        else {
            return;
        };
        let variant::Place { row: 0u8.., column: 0u8.., .. } = cells[0];
    }
}

#[cfg(feature = "server")]
#[expect(dead_code, unused_variables, reason = "it only has to compile")]
async fn server(listener: tokio::net::TcpListener) -> std::io::Result<()> {
    use std::num::NonZero;
    use std::time::Duration;

    use kudo::server::{Origins, Settings, router, serve};

    let settings = Settings::default();
    let _: (NonZero<usize>, Option<NonZero<usize>>) = (settings.threads, settings.io_threads);
    let _: [usize; 6] = [
        settings.queue,
        settings.max_connections,
        settings.max_header_bytes,
        settings.max_body_bytes,
        settings.max_batch_bytes,
        settings.batch_memory_bytes,
    ];
    let _: [Duration; 7] = [
        settings.deadline,
        settings.header_timeout,
        settings.body_timeout,
        settings.write_timeout,
        settings.idle_timeout,
        settings.drain_delay,
        settings.shutdown_timeout,
    ];
    let _: (bool, fn() -> u64) = (settings.playground, settings.dropped_log_lines);
    let only = Origins::Only(vec![axum::http::HeaderValue::from_static("https://example.com")]);
    let _: [&Origins; 3] = [&settings.cors_origins, &Origins::Any, &only];
    each!(is_value: Origins);
    let app: axum::Router = router(settings.clone());
    tokio::spawn(serve(listener, settings, async {})).await?
}
