//! Pages as lines and text, before they take a format. Lengths are points from the top left.

/// A laid-out book.
#[derive(Clone, Debug)]
pub struct Pages {
    pub(crate) title: String,
    pub(crate) size: (f32, f32),
    pub(crate) pages: Vec<Page>,
}

impl Pages {
    /// The number of pages.
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// One page alone, counted from 1.
    pub fn only(self, number: usize) -> Option<Pages> {
        let page = self.pages.into_iter().nth(number.checked_sub(1)?)?;
        Some(Pages { pages: vec![page], ..self })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) rules: Vec<Rule>,
    pub(crate) texts: Vec<Text>,
}

/// A straight line with square ends.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) from: (f32, f32),
    pub(crate) to: (f32, f32),
    pub(crate) width: f32,
    /// From 0, black, to 1, white.
    pub(crate) grey: f32,
}

/// A line of Helvetica. `at` is on its baseline.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) at: (f32, f32),
    pub(crate) size: f32,
    pub(crate) bold: bool,
    /// Only digits and the letters of a grid are ever centred.
    pub(crate) centred: bool,
    pub(crate) grey: f32,
}
