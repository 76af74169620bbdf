# The page's own words. Every message here has a twin in ru.ftl.
# Those that begin with `page-` take no arguments, and are sent to the TypeScript.

## The page

page-jobs = Jobs
page-lesson = Lesson
page-homework = Homework
page-marking = Marking
page-working = Working
page-cancel = Cancel
page-cancelled = Cancelled.
page-crashed = This was too much for the browser. Try smaller numbers or fewer files, or use the kamni program.
page-unreadable = A file could not be read: it may have been changed or moved, or be a folder. Choose the files again.
page-private = Everything happens on this computer. Nothing is sent anywhere.
page-licences = Licences
page-game = The game
page-builtin = Built in
page-text = Statement
page-form = Form
page-paste = A problem in Russian, or a game file
page-no-text = Paste the whole problem here, with its questions.
page-edit-so-far = Correct it as a game file
page-start = Heaps at the start
page-range = Values of S (optional)
page-moves = Moves
page-end = The game ends when the sum is
page-more-rules = More rules
page-last-wins = The last move wins only if the sum is
page-forfeit-counts = Otherwise it counts as the opponent's move
page-no-repeat = Repeating a move
page-repeat-any = is allowed
page-repeat-opponent = not the opponent's last
page-repeat-own = not one's own last
page-layer = Layer
page-earlier = The layer before
page-later = The next layer
page-first-step = We go back from the end of the game. Where is one move enough to win?
page-framed = The answers are framed. The arrows show the layers one by one.
page-click = Click a cell to see its moves, its reasons and its tree. Then click a move to play against kamni.
page-your-move = Your move:
page-leave = End the game
page-why = Why
page-tree = The game tree
page-workbook = Lesson workbook (xlsx)
page-pdf = Print (PDF)
page-worksheet = Worksheet (xlsx)
page-game-file = Game file
page-mono = Black and white
page-class = The class list, one pupil to a line
page-class-file = Or a file with it: text, CSV or a spreadsheet
page-earlier-key = To add a pupil to homework that is already out: its key
page-count = Or this many variants, without names
page-seed = Set number: the same number gives the same variants
page-bad-seed = The set number must be a whole number, 0 or more.
page-same = The same game for everyone
page-make = Make the handouts
page-for-class = For the class
page-for-teacher = For you alone. Keep the key: marking needs it.
page-get-handout-pdf = Pages to print
page-get-handout-docx = The same, to edit
page-get-pupils-zip = Worksheets to send
page-get-key-zip = The key, with solutions
page-get-key-pdf = The answers alone
page-get-gradebook-xlsx = The gradebook
page-get-marked-zip = Marked copies
page-drop-work = Drop the pupils' work here, or click
page-work-kinds = xlsx, ods, xls or zip; also answers.xlsx with answers from paper
page-drop-key = Drop the key here, or click
page-key-kinds = key.zip, if the work is from a handout
page-drop-decisions = Your marks from last time
page-decisions-kinds = the gradebook that you typed in, and decisions.toml if there is one
page-get-marks-csv = Marks (CSV)
page-get-decisions-toml = Your decisions, for next time
page-mark = Mark
page-use-game = These are the pupils' own tables for the game on the left
page-files = Files:
page-clear = Start again
page-close = Close
page-legend = A solid frame is a slip, a dashed one follows from a slip, and “?” is a cell left empty.
page-pupil = Pupil
page-status = Result

## Remedies

remedy-give-key = drop key.zip, or all the files of the handout's `teacher` folder, on the place for the key
remedy-name-game = choose the game on the left, and tick “{ page-use-game }”
remedy-leave-out-game = untick “{ page-use-game }”, and it is checked against its own
