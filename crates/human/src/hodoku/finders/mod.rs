//! The techniques, a file for each family.
//!
//! A finder changes nothing: it shows each pattern to a [`Search`], which says when to stop. Its
//! order of scanning, or its rank for a pattern, decides the path, and is chosen to agree with the
//! paths that HoDoKu prints.

mod almost_locked;
mod blossom;
mod chains;
mod colours;
pub(super) mod fish;
mod forcing;
mod graph;
mod links;
mod overlay;
mod set_chains;
pub(super) mod single_digit;
pub(super) mod singles;
mod subsets;
mod sue_de_coq;
mod uniqueness;
mod wings;

use super::Technique::*;
use super::board::Board;
use super::search::{Flow, GO_ON, Search};
use fish::Family::{Basic, Franken, Mutant};
use fish::Fins::{Finless, Finned, Sashimi};

/// Looks for the technique of the search.
pub(super) fn find(board: &Board, search: &mut Search<'_>) -> Flow {
    let technique = search.technique;
    // Each run of fish in the catalogue goes up by one size at a time.
    let size = |smallest| 2 + technique as usize - smallest as usize;
    match technique {
        FullHouse | NakedSingle | HiddenSingle => singles::find(board, search),
        LockedPair => subsets::naked(board, search, 2, true),
        LockedTriple => subsets::naked(board, search, 3, true),
        LockedCandidates1 => subsets::pointing(board, search),
        LockedCandidates2 => subsets::claiming(board, search),
        NakedPair => subsets::naked(board, search, 2, false),
        NakedTriple => subsets::naked(board, search, 3, false),
        NakedQuadruple => subsets::naked(board, search, 4, false),
        HiddenPair => subsets::hidden(board, search, 2),
        HiddenTriple => subsets::hidden(board, search, 3),
        HiddenQuadruple => subsets::hidden(board, search, 4),
        XWing | Swordfish | Jellyfish | Squirmbag | Whale | Leviathan => {
            fish::find(board, search, Basic, Finless, size(XWing))
        }
        RemotePair => wings::remote_pair(board, search),
        BugPlus1 => uniqueness::grave(board, search),
        Skyscraper | TwoStringKite | TurbotFish => single_digit::two_links(board, search),
        EmptyRectangle => single_digit::empty_rectangle(board, search),
        WWing => wings::w_wing(board, search),
        XyWing => wings::pivoted(board, search, 2),
        XyzWing => wings::pivoted(board, search, 3),
        Uniqueness1 | Uniqueness2 | Uniqueness3 | Uniqueness4 | Uniqueness5 | Uniqueness6
        | HiddenRectangle => uniqueness::unique(board, search),
        AvoidableRectangle1 | AvoidableRectangle2 => uniqueness::avoidable(board, search),
        FinnedXWing | FinnedSwordfish | FinnedJellyfish | FinnedSquirmbag | FinnedWhale
        | FinnedLeviathan => fish::find(board, search, Basic, Finned, size(FinnedXWing) / 2 + 1),
        SashimiXWing | SashimiSwordfish | SashimiJellyfish | SashimiSquirmbag | SashimiWhale
        | SashimiLeviathan => fish::find(board, search, Basic, Sashimi, size(SashimiXWing) / 2 + 1),
        SueDeCoq => sue_de_coq::find(board, search),
        SimpleColors => colours::simple(board, search),
        MultiColors => colours::multi(board, search),
        XChain => chains::x_chain(board, search),
        XyChain => chains::xy_chain(board, search),
        NiceLoop | GroupedNiceLoop => chains::nice_loop(board, search),
        AlsXz => set_chains::xz(board, search),
        AlsXyWing => set_chains::xy_wing(board, search),
        AlsXyChain => set_chains::chain(board, search),
        DeathBlossom => blossom::find(board, search),
        FrankenXWing | FrankenSwordfish | FrankenJellyfish | FrankenSquirmbag | FrankenWhale
        | FrankenLeviathan => fish::find(board, search, Franken, Finless, size(FrankenXWing)),
        FinnedFrankenXWing
        | FinnedFrankenSwordfish
        | FinnedFrankenJellyfish
        | FinnedFrankenSquirmbag
        | FinnedFrankenWhale
        | FinnedFrankenLeviathan => {
            fish::find(board, search, Franken, Finned, size(FinnedFrankenXWing))
        }
        MutantXWing | MutantSwordfish | MutantJellyfish | MutantSquirmbag | MutantWhale
        | MutantLeviathan => fish::find(board, search, Mutant, Finless, size(MutantXWing)),
        FinnedMutantXWing
        | FinnedMutantSwordfish
        | FinnedMutantJellyfish
        | FinnedMutantSquirmbag
        | FinnedMutantWhale
        | FinnedMutantLeviathan => {
            fish::find(board, search, Mutant, Finned, size(FinnedMutantXWing))
        }
        ForcingChain => forcing::chain(board, search),
        ForcingNet => forcing::net(board, search),
        TemplateSet => overlay::set(board, search),
        TemplateDel => overlay::delete(board, search),
        // It needs the solution, which only a path has.
        BruteForce => GO_ON,
    }
}
