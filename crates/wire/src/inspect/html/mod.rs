//! One web page that explains a whole file, and needs nothing else.
//!
//! Its script unpacks only the part that is open and draws only the rows that are on screen, so
//! the size of the file does not slow it.

mod blocks;
mod notes;

pub(crate) use self::blocks::Block;
use self::blocks::Definition;
use self::notes::Notes;
use crate::text::printable;
use crate::{Atlas, Part, Role};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const THEME: &str = include_str!("script/theme.js");

/// The modules of the script, each after those that it imports. They are joined into one, so an
/// import must take one line, and no two may declare the same name.
const MODULES: [&str; 16] = [
    include_str!("script/text.js"),
    include_str!("script/dom.js"),
    include_str!("script/data.js"),
    include_str!("script/address.js"),
    include_str!("script/faults.js"),
    include_str!("script/filter.js"),
    include_str!("script/tree.js"),
    include_str!("script/pane.js"),
    include_str!("script/part-list.js"),
    include_str!("script/field-list.js"),
    include_str!("script/byte-view.js"),
    include_str!("script/footer.js"),
    include_str!("script/overview.js"),
    include_str!("script/clipboard.js"),
    include_str!("script/explorer.js"),
    include_str!("script/main.js"),
];

/// Writes a page in three steps: [`start`](Self::start), each part, and [`finish`](Self::finish).
#[derive(Debug)]
#[must_use = "a page is not whole until it is finished"]
pub struct Page {
    block: Block,
    notes: Notes,
}

impl Page {
    /// Appends the top of the page for the file called `name`. It opens at the byte `offset`.
    pub fn start(name: &str, offset: Option<u64>, out: &mut Vec<u8>) -> Self {
        let title = printable(name).replace('&', "&amp;").replace('<', "&lt;");
        let roles: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
        let page = (PAGE.replace("{style}", STYLE).replace("{theme}", THEME))
            .replace("{roles}", &roles.join(" "))
            .replace("{offset}", &offset.map(|offset| offset.to_string()).unwrap_or_default());
        // The user's text goes in last, so that it is never taken for a placeholder.
        out.extend_from_slice(page.replace("{title}", &title).as_bytes());
        Self { block: Block::default(), notes: Notes::default() }
    }

    /// Makes the page say that its parts are not the whole file.
    pub fn mark_as_excerpt(&mut self) {
        self.notes.is_excerpt = true;
    }

    /// Marks the byte at `offset` as a fault, such as one that a check has found. A part's own
    /// damage is marked without this.
    pub fn mark_fault(&mut self, offset: u64, message: &str) {
        self.notes.faults.push((offset, message.to_owned()));
    }

    /// Adds `part`. Parts are compressed together, so it may reach `out` only in a later call.
    /// The bytes of a packed field are explained if the part is [detailed](Part::detailed).
    pub fn add(&mut self, part: &Part, out: &mut Vec<u8>) {
        out.extend(self.gather(part, &|_| None).map(Block::into_html).unwrap_or_default());
    }

    /// Like [`add`](Self::add). A field that `atlas` has a [definition](Atlas::definition) for
    /// becomes a link to that.
    pub fn add_linked(&mut self, part: &Part, atlas: &dyn Atlas, out: &mut Vec<u8>) {
        let block = self.gather(part, &|leaf| atlas.definition(part, leaf));
        out.extend(block.map(Block::into_html).unwrap_or_default());
    }

    /// Adds `part` to the open block, and gives that block if it is full now.
    pub(crate) fn gather(&mut self, part: &Part, definition: Definition) -> Option<Block> {
        self.notes.statistics.add(part);
        self.block.add(part, definition);
        self.block.is_full().then(|| std::mem::take(&mut self.block))
    }

    /// Appends the parts that are left, and the end of the page.
    pub fn finish(self, out: &mut Vec<u8>) {
        out.extend(self.block.into_html());
        self.notes.write(out);
        out.extend_from_slice(b"</div>\n<script type=\"module\">\n");
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        out.extend(lines.filter(|line| !line.starts_with("import ")).flat_map(str::bytes));
        out.extend_from_slice(b"</script>\n</body>\n</html>\n");
    }
}
