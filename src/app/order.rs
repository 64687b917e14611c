//! The messages that screens, dialogs, keys and the page send. One system, `frame::obey`, carries them out.

use crate::activity::BoardView;
use crate::activity::sandbox::Setup;
use crate::content::puzzle::Puzzle;
use crate::content::repertoire::OwnLine;
use crate::i18n::Msg;
use crate::link::{Homework, Item};
use crate::notation::NodeId;
use crate::rules::{Position, Rules, Side};
use crate::trainer::{BackupScope, Command, FilePurpose};
use bevy::prelude::Message;

#[derive(Message)]
pub enum Order {
    Trainer(Command),
    Open(Dialog),
    Close,
    /// Closes what is on top, or else goes to the last screen.
    Back,
    /// Shows or hides the box for typed moves.
    Keyboard(bool),
    Outside(PlatformRequest),
}

impl<T: Into<Command>> From<T> for Order {
    fn from(command: T) -> Order {
        Order::Trainer(command.into())
    }
}

impl From<Dialog> for Order {
    fn from(dialog: Dialog) -> Order {
        Order::Open(dialog)
    }
}

impl From<PlatformRequest> for Order {
    fn from(request: PlatformRequest) -> Order {
        Order::Outside(request)
    }
}

/// What only the desktop or the browser can do.
#[derive(Message)]
pub enum PlatformRequest {
    Pick(FilePurpose),
    /// The name to suggest is ours, never a user's text.
    Save(String, Vec<u8>),
    /// The same, through a phone's share sheet where there is one.
    Share(String, Vec<u8>),
    Copy(String),
    /// Asks for text to be pasted, with the words that say what.
    Paste(Msg),
    SignIn,
    /// The page on which the learner agrees to sign in.
    OpenPage(String),
    /// Shows a file that lies beside the site.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Visit(&'static str),
    Install,
    /// Though something is not saved.
    Quit,
}

/// What opens over a screen, with whatever is being typed or chosen in it.
#[derive(Clone)]
#[cfg_attr(test, derive(strum::AsRefStr, strum::EnumCount))]
pub enum Dialog {
    Welcome,
    Settings,
    /// How long a day's plan may be.
    Minutes,
    Rules,
    Keys,
    About,
    Faults,
    /// The menu of the board screen that is on show.
    More,
    /// The rest of that menu.
    Others,
    /// A review's graph and turning points.
    Overview,
    /// The words on a move of the open record, as they are being typed.
    Note(NodeId, String),
    /// Which side of the open record was the learner's.
    OwnSide,
    /// From the open record or file, to the learner's openings.
    AddLines,
    /// With its moves, written out.
    RemoveLine(Box<OwnLine>, String),
    /// The names, event, date and result of the game that is being entered.
    SheetHeading,
    /// Of the game or record on show: what else can be done with it or its position.
    Share,
    Overlays,
    Steps,
    Filter,
    Blindfold,
    /// With no `start`, from the opening position.
    NewGame {
        rules: Rules,
        start: Option<Box<Position>>,
        setup: Setup,
    },
    /// With the words that say what is wanted.
    Paste(Msg, String),
    AddProfile(String),
    RenameProfile(String),
    DeleteProfile,
    Backup(BackupScope),
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    QuitUnsaved,
    ClearTable,
    /// A game of the library by its id, and its name.
    Saved(String, String),
    DeleteGame(String),
    Resign,
    RemovePuzzles,
    /// A move on the XiangQi board, and why it is refused there.
    Shape(Box<BoardView>, String),
    /// A player on Lichess to challenge, or whose games to fetch.
    Challenge(String),
    Fetch(String),
    Invitation,
    NewLinkGame {
        side: Side,
        own_name: String,
        friend_name: String,
    },
    Pieces,
    /// Puzzles to print, or to save as a pack.
    Handout(Vec<Puzzle>),
    /// Homework that wants a title, and that which is ready to send.
    Title(Vec<Item>, String),
    Homework(Homework),
    /// The pupil's name, for a receipt.
    Sign(String),
}

impl Dialog {
    pub fn new_link_game() -> Dialog {
        Dialog::NewLinkGame { side: Side::White, own_name: String::new(), friend_name: String::new() }
    }

    pub fn new_game_from(start: &Position, choices: Setup) -> Dialog {
        if start.is_opening(start.rules()) {
            return Dialog::NewGame { rules: start.rules(), start: None, setup: choices };
        }
        let setup = Setup { side: start.turn(), ..choices };
        Dialog::NewGame { rules: start.rules(), start: Some(Box::new(start.clone())), setup }
    }
}
