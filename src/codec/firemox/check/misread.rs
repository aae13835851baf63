//! Kinds of node that the game's compiler writes one way and its loader reads another, or not at all.

use std::any::Any;

use crate::codec::firemox::layout::*;
use crate::report::Finding;
use crate::wire::node::Family;

const TWO_OPERANDS: &str = "expects two operands where the compiler writes one";
const NO_EVENT: &str = "remove the ability, or make it wait for another event";

/// The error for `value`, if it is such a node.
#[inline]
pub(super) fn misread(value: &dyn Any) -> Option<Finding> {
    let (kind, how, help) = if let Some(action) = value.downcast_ref::<Action>() {
        let (how, help) = match action {
            Action::AttachList { .. } => {
                ("does not read the test that the compiler writes", "write `attach`")
            }
            Action::Pile { .. } => (
                "expects a player and a text that the compiler does not write",
                "write `move-card`",
            ),
            _ => return None,
        };
        (action.kind(), how, help)
    } else if let Some(expression) = value.downcast_ref::<Expression>() {
        let help = match expression {
            Expression::AddRounded { .. } => "halve with `div-rounded`, and then `add`",
            Expression::AddTruncated { .. } => "halve with `div-truncated`, and then `add`",
            _ => return None,
        };
        (expression.kind(), TWO_OPERANDS, help)
    } else if let Some(event) = value.downcast_ref::<Event>() {
        let how = match event {
            Event::ArrangedZone { .. } => "expects a test that the compiler does not write",
            Event::ModifiedOwner { .. } | Event::AttachedTo { .. } => "does not know that event",
            _ => return None,
        };
        (event.kind(), how, NO_EVENT)
    } else if let Some(xor @ Test::Xor { .. }) = value.downcast_ref() {
        let help = "write `different` for two numbers, or `and`, `or` and `not` for two tests";
        (xor.kind(), "expects two tests where the compiler writes two expressions", help)
    } else if let Some(minus @ IntListAction::Minus { .. }) = value.downcast_ref() {
        let help = "write `add`, with a negative value";
        (minus.kind(), "does not know that operation on number lists", help)
    } else if let Some(remove @ ObjectMapAction::Remove { .. }) = value.downcast_ref() {
        let how = "takes the object that the compiler writes for the start of the key";
        (remove.kind(), how, "write `clear`, or `save` another object under that key")
    } else {
        return None;
    };
    Some(Finding::error(format!("`{}` is misread: the loader {how}", kind.name())).help(help))
}
