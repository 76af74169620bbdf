//! Tests through the public API and the binary, in one program so that they link once.

mod bad_games;
mod catalogues;
mod checking;
mod command_line;
mod corpus;
mod docs;
mod hard_games;
mod lesson;
mod libreoffice;
mod properties;
mod reference;
mod support;
mod unreadable;
mod workbooks;
