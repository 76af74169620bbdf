//! Tests through the public API and the binary, in one program so that they link once.

mod bad_games;
mod catalogues;
mod causes;
mod checking;
mod class;
mod command_line;
mod corpus;
mod docs;
mod hard_games;
mod lesson;
mod libreoffice;
mod move_tables;
mod painted;
mod properties;
mod reference;
mod samples;
mod support;
mod unreadable;
mod workbooks;
