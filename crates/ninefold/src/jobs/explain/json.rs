//! An account as JSON.

use ninefold_core::{Cell, House, Shape};
use ninefold_human::{Branch, Candidate, Chain, Node, Score, Step, Words};
use serde::{Serialize, Serializer};

use super::account::{Account, Ending};

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    status: &'a str,
    mistakes: Vec<MistakeJson>,
    steps: Vec<StepJson<'a>>,
    message: String,
    /// The digits and the pencil marks after the steps.
    grid: String,
    marks: String,
}

#[derive(Serialize)]
struct CandidateJson {
    cell: String,
    digit: u8,
}

#[derive(Serialize)]
struct MistakeJson {
    kind: &'static str,
    #[serde(flatten)]
    candidate: CandidateJson,
}

#[derive(Serialize)]
struct StepJson<'a> {
    technique: &'a str,
    title: String,
    variant: Option<u8>,
    rating: Option<f64>,
    look: &'a str,
    why: &'a str,
    cells: Vec<String>,
    partners: Vec<String>,
    digits: Vec<u8>,
    houses: Vec<String>,
    covers: Vec<String>,
    placements: Vec<CandidateJson>,
    eliminations: Vec<CandidateJson>,
    chain: Option<ChainJson>,
}

#[derive(Serialize)]
struct ChainJson {
    kind: &'static str,
    complexity: usize,
    branches: Vec<Vec<NodeJson>>,
}

#[derive(Serialize)]
struct NodeJson {
    #[serde(flatten)]
    candidate: CandidateJson,
    on: bool,
    reason: &'static str,
    parents: Vec<usize>,
}

impl Serialize for Account {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::new(self).serialize(serializer)
    }
}

impl Json<'_> {
    fn new(account: &Account) -> Json<'_> {
        let names = Names(account.start.shape());
        let mistake = |kind, candidate| MistakeJson { kind, candidate: names.candidate(candidate) };
        let mistakes = match &account.ending {
            Ending::Mistaken(mistakes) => {
                mistakes.iter().map(|own| mistake(own.name(), own.candidate())).collect()
            }
            Ending::Improper(_, suspects) => {
                suspects.iter().map(|&suspect| mistake("suspect-entry", suspect)).collect()
            }
            _ => Vec::new(),
        };
        Json {
            puzzle: account.start.grid().to_string(),
            status: account.status(),
            mistakes,
            steps: account.steps.iter().map(|(step, words)| names.step(step, words)).collect(),
            message: account.closing().join(" "),
            grid: account.end.grid().to_string(),
            marks: account.end.to_marks(),
        }
    }
}

#[derive(Clone, Copy)]
struct Names(Shape);

impl Names {
    fn candidate(self, Candidate { cell, digit }: Candidate) -> CandidateJson {
        CandidateJson { cell: self.0.cell_name(cell), digit: digit.get() }
    }

    fn step<'a>(self, step: &'a Step, words: &'a Words) -> StepJson<'a> {
        let cells = |cells: &[Cell]| cells.iter().map(|&cell| self.0.cell_name(cell)).collect();
        let houses = |houses: &[House]| houses.iter().map(House::to_string).collect();
        let candidates = |all: &[Candidate]| all.iter().map(|&own| self.candidate(own)).collect();
        StepJson {
            technique: step.technique.name(),
            title: step.title(),
            variant: step.variant,
            rating: step.rating.map(Score::as_f64),
            look: &words.look,
            why: &words.why,
            cells: cells(&step.cells),
            partners: cells(&step.partners),
            digits: step.digits.iter().map(|digit| digit.get()).collect(),
            houses: houses(&step.houses),
            covers: houses(&step.covers),
            placements: candidates(&step.placements),
            eliminations: candidates(&step.eliminations),
            chain: step.chain.as_ref().map(|chain| self.chain(chain)),
        }
    }

    fn chain(self, chain: &Chain) -> ChainJson {
        let node = |node: &Node| NodeJson {
            candidate: self.candidate(node.candidate),
            on: node.on,
            reason: node.reason.name(),
            parents: node.parents.clone(),
        };
        let branch = |branch: &Branch| branch.nodes.iter().map(node).collect();
        let branches = chain.branches.iter().map(branch).collect();
        ChainJson { kind: chain.kind.name(), complexity: chain.complexity, branches }
    }
}
