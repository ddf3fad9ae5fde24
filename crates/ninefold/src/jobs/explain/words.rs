//! The sentences that end an account.

use ninefold_core::Verdict;
use ninefold_human::Candidate;

use super::account::{Account, Ending};
use super::options::improper;

impl Account {
    /// The sentences that follow the steps.
    pub fn closing(&self) -> Vec<String> {
        let hardest = self.steps.iter().rev().max_by_key(|(step, _)| step.hardness());
        match (&self.ending, hardest) {
            (Ending::Solved, None) => vec!["The grid is already solved.".to_owned()],
            (Ending::Solved, Some(_)) if self.steps.len() == 1 => vec!["Solved.".to_owned()],
            (Ending::Solved, Some((hardest, _))) => vec![format!(
                "Solved in {} steps. The hardest: {}.",
                self.steps.len(),
                hardest.heading()
            )],
            (Ending::Hinted, _) => Vec::new(),
            (Ending::Stuck(advice), _) => vec![format!("Stuck: {advice}.")],
            (Ending::Mistaken(_) | Ending::Foreign, _) => {
                self.causes().iter().map(|cause| format!("Mistake: {cause}")).collect()
            }
            (Ending::Improper(verdict, suspects), _) => {
                let dashes = self.option_prefix;
                let tip = (*verdict == Verdict::None && suspects.len() != 1).then(|| {
                    format!("If some digits are your own, {dashes}puzzle with the givens finds the wrong ones.")
                });
                let cause = format!("Nothing to explain: {}.", improper(*verdict));
                [Some(cause), self.blame(suspects), tip].into_iter().flatten().collect()
            }
        }
    }

    /// What is wrong or missing, beyond what the [`status`](Self::status) says.
    pub fn causes(&self) -> Vec<String> {
        match &self.ending {
            Ending::Solved | Ending::Hinted => Vec::new(),
            Ending::Stuck(advice) => vec![format!("{advice}.")],
            Ending::Mistaken(all) => {
                all.iter().map(|&it| self.start.describe_mistake(it).why).collect()
            }
            Ending::Foreign => {
                let dashes = self.option_prefix;
                vec![format!("the position does not keep the clues of the {dashes}puzzle.")]
            }
            Ending::Improper(_, suspects) => {
                let clash = self.start.grid().clash().map(|clash| format!("{clash}."));
                clash.into_iter().chain(self.blame(suspects)).collect()
            }
        }
    }

    fn blame(&self, suspects: &[Candidate]) -> Option<String> {
        let name =
            |it: &Candidate| format!("{} in {}", it.digit, self.start.shape().cell_name(it.cell));
        let names = suspects.iter().map(name).collect::<Vec<_>>().join(", ");
        match suspects {
            [] => None,
            [_] => Some(format!("{names} looks wrong: without it there is one solution.")),
            _ => Some(format!("There is one solution without any one of: {names}.")),
        }
    }
}
