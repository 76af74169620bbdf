# The command line's own words. Every message here has a twin in ru.ftl.

## Results and failures

error = error
written = Written: { $path }
progress-solving = Solving
progress-checking = Checking
games-name = Game
games-start = Start
games-moves = Moves
games-end = End
games-hint = `kamni solve demo-2021` solves one; `kamni games demo-2021` prints its file.
double-click = This program is for the command line. To work with the mouse, open kamni.html, which comes with it.
double-click-opened = kamni.html is opening in your browser. This program itself is for the command line.
double-click-more = The commands are listed by `kamni --help`. Press Enter to leave.
no-game-given = no game is given
    .hint = name a file or a built-in game (`kamni games`), or use --start, --moves and --end
input-too-large = { $path } is larger than { $limit } MB
output-exists = { $path } already exists
    .hint = add --force to replace it
output-is-input = { $path } is an input, and inputs are never changed
    .hint = choose another name with -o
output-extension = cannot tell which format to write to { $path }
    .hint = end the name with one of { $choices }
blank-csv = a worksheet cannot be a CSV file
    .hint = end the name with .xlsx
no-workbooks = the folder { $path } has no files to check
cannot-read-file = cannot read { $path }: { $cause }
cannot-write-file = cannot write { $path }: { $cause }
io-not-found = there is no such file or folder
io-other = the system says “{ $detail }”
io-denied = access is denied, or the file is open in another program
io-full = there is no room on the disk
io-is-folder = it is a folder
io-not-folder = a file of that name is in the way
unknown-argument = unexpected `{ $argument }`
    .hint = try `{ $nearest }`
bad-argument = `{ $argument }` cannot be “{ $value }”
    .hint = try { $choices }
missing-argument = `{ $argument }` must be given
    .hint = see --help
argument-conflict = `{ $argument }` cannot be used with `{ $other }`
usage = the command is not right ({ $detail })
    .hint = see --help
warning = warning
legend-star = A star marks an answer.
handout-strays = The folder `pupils` also holds files that are not this handout's: { $count }.
handout-next = Give out handout.pdf or the files in `pupils`, and keep `teacher` to yourself. To mark: kamni check RETURNED --key "{ $key }"
progress-variants = Making variants
progress-searching = Looking further afield
settle-with = { $label }: --settle "{ $choice }"
settle-pupil = to say whose it is: --settle "[{ $file }]pupil=SURNAME"
settled-not-kept = Your decisions are kept for the next marking only with -o FOLDER.
gradebook-taken = Your changes to points, marks and the scale are kept, in decisions.toml. Notes in other cells of the gradebook stay only in the copy that is set aside.
gradebook-copy = { $path } is read only if you give it with --decisions.
handout-old-key = The earlier key, with its paper answers, is kept as { $path }. It can be given to --key.
gradebook-not-taken = Not all of the earlier gradebook could be read back: { $reason }. What you typed there is only in the copy that is set aside.
set-aside = The earlier { $name } may hold what was typed into it, so it is kept as { $path }
kept-in-place = These were filled in or edited, and are left as they are: { $list }.
handout-unread-key = The earlier key could not be read, so the pupils are numbered by the list ({ $reason }).
more-lines = … and { $count } more; check this file alone to see all
flag-overridden = --{ $key } does not change the questions that have a `{ $key }` of their own
no-tree = no start answers a question, so there is no tree to draw
    .hint = name a position with --at
results-pupil = Pupil
results-status = Result
results-points = Points
results-mark = Mark
results-own-mark = { $pupil }: the mark is { $mark }, by your decision

## Remedies

remedy-complete = This much was understood. Save it with --save FILE.toml, correct it, and use that file instead:
remedy-choose-game = did you mean { $nearest }? `kamni games` lists them all
remedy-write-questions = save the game file (--save), and write the questions there as [[ask]]
remedy-narrow-window = narrow --rows or --cols
remedy-choose-columns = use --cols
remedy-begin-at-zero = start --rows and --cols at 0 or above
remedy-list-or-count = write one pupil to a line, or use --count
remedy-loosen-or-share = loosen it: start from larger numbers, add a move or a question, ask for the least value rather than for all, or drop a question that seldom has an answer. With --same, everyone gets the game itself
remedy-give-key = give --key the `teacher` folder of the handout
remedy-name-game = name the game with --game
remedy-leave-out-game = leave out --game to check it against its own

## Help

help-usage = Usage:
help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-heading-rules = Rules (in place of a game file, or over it)
help-kamni = Solves the stone-heap games of exam tasks 19–21, writes workbooks and checks pupils' sheets
    .hint = Start with: kamni solve demo-2021
help-solve = Read the rules back, show the table of scores, and answer the questions
    .hint = Example: kamni solve --start 7,S --moves "+1,*2" --end ">=77"
help-sheet = Write the lesson workbook, or a worksheet to fill in
    .hint = Example: kamni sheet demo-2021 --blank -o homework.xlsx
help-check = Check pupils' xlsx, ods and xls files
    .hint = Example: kamni check homework --game demo-2021
help-explain = Explain a position or work out each question; draw the tree; write the Python program
    .hint = Example: kamni explain demo-2021 --at 7,31
help-handout = Make a different variant for each pupil: pages to print, worksheets and the key
    .hint = Example: kamni handout demo-2021 --students 11a.txt --seed 7
help-games = List the built-in games, or print the file of one
help-arg-help = Show this help
help-arg-version = Show the version
help-arg-lang = The language of messages and documents
help-arg-json = Print one JSON object instead of text
help-completions = Print the completion script for a shell
help-arg-shell = bash, zsh, fish, powershell or elvish
help-arg-game = A game file, a built-in name, or a statement in Russian: FILE.txt, or - for standard input
help-arg-save = Also write the game as a game file, to correct or keep
help-arg-check-game = The game, for files that are not kamni worksheets
help-arg-name = A built-in game
help-arg-paths = Files or folders
help-arg-sheet = Check only the sheet with this name
help-arg-colours = What fills mean, where kamni is in doubt: FF0000=-1,00A933=+2,CCCCCC=none
help-arg-settle = Your answer to a question, as the check printed it, or your own decision, such as "[Orlov]mark=4"; may be repeated
help-arg-decisions = Also use the decisions in this decisions.toml or gradebook; those in the folder of -o are always used
help-arg-folder = Write a gradebook and a marked copy of each file to this folder
help-arg-hints = In the marked copies, point at wrong cells without giving the values
help-arg-at = The position to explain; without it, each question is worked out
help-arg-full = Show every move of both players, not only the winner's strategy
help-arg-depth = How many moves of both players the tree shows
help-arg-merge = Show equal positions once
help-arg-python = Print the exam program: f(position, m), or with `scores` the one that returns ±N
help-arg-explain-output = Write a file: .svg for the tree, .txt for the text, .py for the program
help-arg-students = The class list: text, CSV or a spreadsheet
help-arg-count = How many variants to make, without names
help-arg-seed = A number that chooses the variants; the same number gives the same ones
help-arg-same = Give everyone the game itself
help-arg-handout-folder = The folder to write to; by default a new one under output/
help-arg-key = The `teacher` folder of the handout that the work is from
help-arg-rows = The sizes of the first heap to show
help-arg-cols = The sizes of the last heap to show
help-arg-blank = Write an empty worksheet for pupils
help-arg-output = The file to write: .xlsx, .pdf, or .csv for the bare table. By default it goes in output/
help-arg-force = Replace an existing file
help-arg-only = Write only these sheets: scores, layers, one-move, live, move-table, answers
help-arg-layers = How many steps the sheet of layers shows; by default 4, from +1 to −2
help-arg-palette = colour, or mono for a black-and-white printer
help-arg-notation = signed (+1, −1), outcome (В1 a win, П1 a loss), player (П1 Петя wins, В1 Ваня wins) or letters (W1, L1)
help-arg-style = A file with your own colours and headings
help-arg-start = The heaps at the start; capital letters are unknowns
help-arg-range = The values of S, or of each unknown: K=1..29,S=1..29
help-arg-filter = A condition that the unknowns must meet
help-arg-moves = The moves
help-arg-end = When the game ends, such as ">=77" or "product >= 63"
help-arg-last-wins = When the last move wins: true, false or a condition
help-arg-forfeit-counts = Count a game lost by the last move as one more move of the winner
help-arg-no-repeat = Whose previous move may not be repeated
help-arg-allow-negative = Let a heap go below zero
help-arg-allow-idle = Allow a move that changes nothing
help-arg-title = The title of the game
help-arg-source = Where the problem comes from
help-arg-players = The names of the two players
help-arg-find = Ask this instead of the game's questions: +2, -1, loss, blunder, winner…
help-arg-pick = all, min, max, "min and max", "2 smallest", "2 largest", count, sum or product
help-arg-report = What to collect from each start, if not S
