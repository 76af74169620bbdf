//! Tests through the public API and the binary, in one program so that they link once.

mod bad_games;
mod catalogues;
mod causes;
mod checking;
mod class;
mod class_lists;
mod command_line;
mod corpus;
mod docs;
mod explaining;
mod handouts;
mod hard_games;
mod lesson;
mod libreoffice;
mod move_tables;
mod painted;
mod programs;
mod properties;
mod reference;
mod samples;
mod strategies;
mod support;
mod unreadable;
mod variants;
mod workbooks;
