# Every message here has a twin in en.ftl. A `.hint` says what to do about an error.
# Players' names are the user's, so they stand only in the nominative, with verbs that have no gender.

## Words

first-player = Петя
second-player = Ваня
title = { $heaps ->
    [1] Игра с одной кучей камней
    [2] Игра с двумя кучами камней
   *[other] Игра с тремя кучами камней
}
task = Задание { $task }
stones = { $count } { $count ->
    [one] камень
    [few] камня
   *[many] камней
}
stones-genitive = { $count } { $count ->
    [one] камня
   *[many] камней
}
stones-range = от { $first } до { $last }
word-and = и
word-or = или
word-not = не
word-true = всегда
word-false = никогда

## Conditions

relation-eq = ровно
relation-lt = менее
relation-le = не более
relation-gt = более
relation-ge = не менее
noun-total = { $heaps ->
    [1] число камней
   *[other] общее число камней
}
cond-heap = в куче { $relation } { $stones }
cond-sum = в кучах вместе { $relation } { $stones }
cond-some-heap = хотя бы в одной куче { $relation } { $stones }
cond-product = произведение количеств камней в кучах — { $relation } { $count }
cond-prime = { $value } простое
cond-even = { $value } чётно
cond-odd = { $value } нечётно
cond-multiple = { $value } делится на { $by }
cond-not-multiple = { $value } не делится на { $by }

## Rules

rule-players = { $first } и { $second } ходят по очереди, первый ход делает { $first }.
rule-start = В начальный момент { $start }.
rule-skips-over = Позиции, в которых игра уже окончена, не рассматриваются.
start-heaps = { $heaps ->
    [1] в куче { $a }
    [2] в первой куче { $a }, во второй — { $b }
   *[other] в первой куче { $a }, во второй — { $b }, в третьей — { $c }
}
rule-moves = За один ход игрок может сделать одно из действий: { $moves }.
rule-moves-plain = За один ход игрок может { $moves }.
rule-no-repeat-opponent = Нельзя повторять ход, который только что сделал соперник.
rule-no-repeat-own = Нельзя повторять свой предыдущий ход.
rule-entry-is-one-move = Каждое действие из списка считается одним и тем же ходом при любой куче и любом числе камней.
rule-once = Суперход делается один раз за игру: после него суперходы недоступны обоим игрокам.
rule-allow-negative = Число камней может быть отрицательным.
rule-allow-idle = Ход, который ничего не меняет, разрешён.
rule-no-end = Проигрывает тот, кто не может сделать ход.
rule-end = Игра завершается, когда { $condition }.
rule-last-wins = Побеждает тот, кто сделал последний ход.
rule-last-loses = Тот, кто сделал последний ход, проигрывает.
rule-last-wins-if = Если при этом { $condition }, побеждает тот, кто сделал последний ход, иначе — его соперник.
rule-forfeit-counts = В этом случае считается, что соперник сделал ход.
rule-letters = Здесь { $list }.
letter-only = x — число камней в куче
letter-x = x — число камней в изменяемой куче
letter-y = y — число камней в другой куче
letter-heaps = { $heaps ->
    [2] a и b — число камней в первой и второй кучах
   *[other] a, b и c — число камней в первой, второй и третьей кучах
}
move-add = { $heaps ->
    [1] добавить в кучу { $stones }
   *[other] добавить в одну из куч { $stones }
}
move-remove = { $heaps ->
    [1] убрать из кучи { $stones }
   *[other] убрать из одной из куч { $stones }
}
move-multiply = увеличить количество камней в { $heaps ->
    [1] куче
   *[other] одной из куч
} в { $count } { $count ->
    [few] раза
   *[many] раз
}
move-divide = уменьшить количество камней в { $heaps ->
    [1] куче
   *[other] одной из куч
} в { $count } { $count ->
    [few] раза
   *[many] раз
}
move-set = { $heaps ->
    [1] сделать число камней равным { $value }
   *[other] сделать число камней в одной из куч равным { $value }
}
move-whole = перейти от { $from } к { $to }
move-pass = пропустить ход
move-rounding-down = { $text } с округлением вниз
move-rounding-up = { $text } с округлением вверх
move-rounding-exact = { $text }, если делится без остатка
move-for = { $text }, где k — любое число от { $first } до { $last }
move-if = { $text }, если { $condition }
move-once = { $text } (суперход)
memory-barred = ходящему запрещён ход «{ $rule }»
memory-barred-next = сопернику в ответ запрещён ход «{ $rule }»
memory-spent = суперход уже сделан

## Questions and answers

ask-winner = У кого из игроков есть выигрышная стратегия?
ask-all = Найдите все значения { $report }, при которых { $test }.
ask-smallest = Найдите { $count ->
    [1] наименьшее значение { $report }, при котором
    [2] два наименьших значения { $report }, при которых
    [one] { $count } наименьшее значение { $report }, при которых
    [few] { $count } наименьших значения { $report }, при которых
   *[many] { $count } наименьших значений { $report }, при которых
} { $test }.
ask-largest = Найдите { $count ->
    [1] наибольшее значение { $report }, при котором
    [2] два наибольших значения { $report }, при которых
    [one] { $count } наибольшее значение { $report }, при которых
    [few] { $count } наибольших значения { $report }, при которых
   *[many] { $count } наибольших значений { $report }, при которых
} { $test }.
ask-min-and-max = Найдите наименьшее и наибольшее значения { $report }, при которых { $test }.
ask-count = Найдите количество { $count ->
    [1] значений { $letters }, при которых
   *[other] начальных позиций, в которых
} { $test }.
ask-sum = Найдите сумму всех значений { $report }, при которых { $test }.
ask-product = Найдите произведение всех значений { $report }, при которых { $test }.
ask-descending = { $text } Запишите их в порядке убывания.
test-true = игра возможна
test-false = происходит невозможное
test-over = игра окончена
test-draw = ни у кого нет выигрышной стратегии
test-win = { $mover } имеет выигрышную стратегию
test-loss = { $other } имеет выигрышную стратегию
test-win-in = { $count ->
    [1] { $mover } может выиграть за один ход
    [one] { $mover } может гарантированно выиграть за { $count } ход, но не быстрее
    [few] { $mover } может гарантированно выиграть за { $count } хода, но не быстрее
   *[many] { $mover } может гарантированно выиграть за { $count } ходов, но не быстрее
}
test-loss-in = { $count ->
    [0] { $mover } любым ходом сразу проигрывает
    [1] { $other } выигрывает за один ход при любой игре соперника
    [one] { $other } может гарантированно выиграть за { $count } ход, но не быстрее
    [few] { $other } может гарантированно выиграть за { $count } хода, но не быстрее
   *[many] { $other } может гарантированно выиграть за { $count } ходов, но не быстрее
}
test-blunder = { $mover } может сделать неудачный ход, после которого { $other } выигрывает за один ход
test-any = { $mover } может сделать ход, после которого { $inner }
test-all = после любого хода, который сделает { $mover }, { $inner }
test-not = неверно, что { $inner }
test-and = { $left }, и при этом { $right }
test-or = { $left } или { $right }
answer-none = нет
answer-draw = ничья
answer-undecided = неизвестно
answer-cut = { $list } … (всего значений: { $count })
caveat-none = Ни одна начальная позиция не подходит. Если это неожиданно, проверьте диапазон и условие окончания игры.
caveat-over = Игра окончена ещё до первого хода.
caveat-too-few = Требуется значений: { $wanted }, а найдено только { $count }.
caveat-open = Перебор шёл до { $letters } = { $last }; дальнейшие значения могут изменить ответ.
caveat-undecided = Не удалось оценить начальную позицию { $at }: игра из неё бесконечна или слишком длинна. Для вопроса об оценке ±N достаточно заглянуть на N ходов вперёд.
caveat-differs = В файле игры указан другой ответ: { $expected }.

## Tables

caption-strip = { $across } — число камней в куче.
caption-matrix = Строки ({ $down }) — первая куча, столбцы ({ $across }) — вторая.
caption-slice = Срез { $letter } = { $size }: строки — куча { $down }, столбцы — куча { $across }.
caption-starts = Оценки начальных позиций: { $start }.
caption-fresh = До первого хода.
caption-memory = Срез: { $limits }.
notation-outcome = { $win }N — тот, кто ходит, выигрывает за N своих ходов; { $loss }N — за N ходов выигрывает его соперник.
notation-player = { $win }N — за N своих ходов выигрывает { $first } (ходит из этой позиции); { $loss }N — за N своих ходов выигрывает { $second }.
legend-win-1 = ходящий выигрывает за 1 ход
legend-loss-1 = соперник выигрывает за 1 ход
legend-win-2 = ходящий выигрывает за 2 хода
legend-loss-2 = соперник выигрывает за 2 хода
legend-late-win = ходящий — за 3 хода и более
legend-late-loss = соперник — за 3 хода и более
legend-loss-0 = любой ход сразу проигрывает
legend-over = игра окончена
legend-draw = ничья при лучшей игре
legend-unknown = оценка неизвестна
legend-answer = клетка даёт ответ
legend-mark = «{ $mark }» — { $meaning }.
legend-gaps = Двойная линия стоит там, где на оси пропущены значения.

## Explanations

# $heap is 0 in a game with one heap.
act-add = добавить { $stones }{ $heap ->
    [0] {""}
    [1] {" "}в первую кучу
    [2] {" "}во вторую кучу
   *[3] {" "}в третью кучу
}
act-remove = взять { $stones }{ $heap ->
    [0] {""}
    [1] {" "}из первой кучи
    [2] {" "}из второй кучи
   *[3] {" "}из третьей кучи
}
act-heap = { $heap ->
    [0] кучу
    [1] первую кучу
    [2] вторую кучу
   *[3] третью кучу
}
act-multiply = { $count ->
    [2] удвоить { act-heap }
    [3] утроить { act-heap }
    [few] увеличить { act-heap } в { $count } раза
   *[many] увеличить { act-heap } в { $count } раз
}
act-divide = уменьшить { act-heap } в { $count } { $count ->
    [few] раза
   *[many] раз
}
act-set = превратить { act-heap } в { $stones }
leads-to-win = { $reached }: игра окончена, { $mover } выигрывает
leads-to-forfeit = { $reached }: игра окончена, { $mover } сразу проигрывает
leads-to-no-move = { $reached }: ходов больше нет, { $mover } выигрывает
leads-to-score = { $reached }, оценка { $score }
refuted = { $choice }; { $other } отвечает: { $reply }
at-score = В позиции { $position } ходит { $mover }, её оценка { $score }: { $meaning }.
at-outcome = В позиции { $position } (ходит { $mover }) { $meaning }.
at-over = В позиции { $position } игра уже окончена.
at-unknown = Оценить позицию { $position } не удалось: игра из неё бесконечна или слишком длинна.
moves-winning = { $count ->
    [1] Лучший выигрышный ход:
   *[other] Лучшие выигрышные ходы:
}
moves-slower = { $count ->
    [1] Тоже выигрывает, но медленнее:
   *[other] Тоже выигрывают, но медленнее:
}
moves-also-winning = Выиграть можно и так:
moves-all-losing = Любой ход проигрывает:
moves-losing = { $count ->
    [1] Проигрывает ход:
   *[other] Проигрывают ходы:
}
moves-drawing = { $count ->
    [1] Ничью сохраняет ход:
   *[other] Ничью сохраняют ходы:
}
moves-unknown = Исход неизвестен, если:
moves-unlisted = Не показано ходов (они не лучше): { $count }.
pattern-heading = Закономерность: период { $length }
pattern-multiples = Если число камней кратно { $length }, тот, кто ходит, проигрывает, а иначе выигрывает.
pattern-remainders = Если число камней при делении на { $length } даёт { $count ->
    [1] остаток
   *[other] один из остатков
} { $remainders }, тот, кто ходит, проигрывает, а иначе выигрывает.
pattern-from = Это верно начиная с { $from }.
pattern-complete = Значит, нужно оставить сопернику проигрышную позицию, а затем дополнять каждый его ход до { $length }.
pattern-leave = Значит, каждым ходом нужно оставлять сопернику проигрышную позицию.
pattern-proof = Доказательство: за ход берут не больше { $run }, поэтому исход в позиции определяется исходами в предыдущих позициях на отрезке длины { $run }. В таблице такой отрезок повторяется со сдвигом { $length }, а значит, повторяется и всё дальнейшее.
tree-strategy = Как { $winner } выигрывает из позиции { $position }
tree-full = Дерево игры из позиции { $position }
tree-turn = { $mover }, ход { $count }
tree-won = победа
tree-lost = сразу проигрыш
tree-repeat = { $text }, см. выше
tree-letters = В записи ходов { $letters } — кучи по порядку.
tree-bold-line = Выделена партия при лучшей игре обоих.
tree-double-line = Двойной линией отмечена партия при лучшей игре обоих.
tree-bold-moves = Ходы победителя выделены; у проигравшего показаны все ходы.
tree-too-wide = Дерево обрезано на глубине { $depth }: со следующим ходом число ветвей превысит { $limit }.
tree-too-deep = Дерево обрезано на глубине { $depth }: глубже оно не показывается.
tree-too-many-moves = Дерево обрезано: из { $count } первых ходов показаны лучшие { $limit }.
tree-unknown = Дерево обрезано на глубине { $depth }: следующий выигрышный ход найти не удалось.
survey-heading = Разметка начальных позиций
survey-values = { $rule } Среди начальных позиций это { $letter } = { $values }.
survey-none = { $rule } Среди начальных позиций таких нет.
solution-let = Пусть { $values }.
solution-likewise = Остальные подходящие позиции проверяются так же.
solution-passing = Все подходящие значения { $report }: { $values }.
solution-answer = Ответ: { $answer }
solution-bound = { $side ->
    [below] Меньшие значения не подходят: при { $letter } ≤ { $value }
   *[above] Большие значения не подходят: при { $letter } ≥ { $value }
} игру нельзя закончить за { $count ->
    [1] один ход
   *[other] { $count } хода (считая ходы обоих игроков)
}. Ближе всего к цели партия { $line }, но { $total }.
solution-nearest = Значение { $letter } = { $value } не подходит.
solution-others = Так же проверяются все { $side ->
    [below] меньшие
   *[above] бо́льшие
} значения { $letter }: ни одно не подходит.
proof-blunder = В позиции { $position } { $mover } делает неудачный ход: { $choice }.
proof-witness = В позиции { $position } { $mover } может { $choice }.
proof-every-move = В позиции { $position } после любого хода, который сделает { $mover }, { $inner }:
proof-no-move = В позиции { $position } { $mover } не может сделать ход, после которого { $inner }:
proof-at-once = Из позиции { $position } { $mover } может { $choice }.
proof-first-move = Первый ход — { $choice }.
proof-strategy = Стратегия со всеми ходами проигрывающего:
proof-no-faster-win = Ни один первый ход не { $count ->
    [1] выигрывает сразу
    [one] гарантирует победу за { $count } ход
    [few] гарантирует победу за { $count } хода
   *[many] гарантирует победу за { $count } ходов
}:
proof-no-faster-loss = Гарантированно выиграть быстрее нельзя, так как { $mover } может { $choice }.
play-won = Игра окончена: вы победили.
play-lost = Игра окончена: вы проиграли.
play-reply = Ответ kamni: { $label } → { $position }.

## Programs

python-f-about = Решение перебором: f(p, m) перебирает все партии из m ходов.
python-scores-about = Решение по оценкам: score(p) равно +N или -N для того, кто ходит.
python-position = Позиция — это { $names }: { $meanings }.
python-heaps = камни
python-last = номер последнего хода
python-before = номер предпоследнего хода
python-used = сделан ли суперход
python-goal = порог
python-moves = Все позиции, которые получаются за один ход.
python-f = Может ли тот, кто сделает отсюда m-й ход, выиграть не позже этого хода.
python-f-turn = На своём ходу хватит одного удачного варианта, на чужом нужны все.
python-f-won = Последний ход выиграл; он был нашим, если m чётно.
python-f-ending = Последний ход был нашим, если m чётно; кто выиграл, решает условие.
python-score = +N: тот, кто ходит, выигрывает за N ходов. -N: выигрывает соперник. 0: игра окончена.
python-score-best = Выигрываем как можно быстрее, а проигрываем как можно медленнее.
python-score-forfeit = Ход, который сразу проигрывает, всё равно что отсутствие хода.
python-longest = Более длинных партий из этих позиций не бывает.
python-open-range = { $letter } не ограничено сверху, но значения больше { $last } на ответ не влияют.
python-declined = для этой игры программа `{ $form }` не годится: { $reason }
python-cycles = позиция может повториться, и рекурсия не закончится
python-too-large = число ходов, которые пришлось бы перебрать, больше { $limit }
python-too-deep = партия может быть длиннее { $limit } ходов, а это слишком глубоко для рекурсии в Python
python-undecided = ответ на задание { $task } известен не полностью

## Workbooks

sheet-scores = Оценки
sheet-slices = Срезы
sheet-worksheet = Задание
sheet-layers = Слои
sheet-one-move = Один ход
sheet-live = Живая таблица
sheet-helper = Ходы
sheet-move-table = Таблица ходов
sheet-answers = Ответы
layers-step = Шаг { $step }: { $mark }
layers-note = Клетки этого шага выделены, клетки прежних шагов бледные.
layer-loss-0 = Ставим { $mark } там, где любой ход сразу проигрывает.
layer-win-1 = Ставим { $mark } там, где есть ход, который сразу выигрывает.
layer-win-1-or-0 = Ставим { $mark } там, где есть ход, который сразу выигрывает или ведёт в { $previous }.
layer-loss-1 = Ставим { $mark } там, где любой ход ведёт в { $previous }{ $forfeits ->
    [yes] {" "}или сразу проигрывает
   *[no] {""}
}.
layer-win = Ставим { $mark } в пустые клетки, из которых есть ход в { $previous }.
layer-loss = Ставим { $mark } в пустые клетки, из которых любой ход ведёт в уже отмеченный выигрыш ({ $first }…{ $previous }){ $forfeits ->
    [yes] {" "}или сразу проигрывает
   *[no] {""}
}.
one-move-about = В каждой клетке — { $which ->
    [max] наибольшее
   *[min] наименьшее
} значение { $total } после одного хода{ $forfeits ->
    [yes] , который не проигрывает сразу
   *[no] {""}
}. Остальные слои закрашиваются вручную.
one-move-formula = Формула в B2 по-английски:
one-move-formula-russian = Формула в ячейке B2:
one-move-reached = { $mark }: значение { $condition }
live-threshold = Порог { $letter } =
live-overshoot = Предел { $letter } =
live-move = Ход { $op }{ $letter }, { $letter } =
live-fits = Меняйте числа в рамках: оценки и ответы пересчитаются.
live-does-not-fit = С такими числами игра не помещается в таблицу. Верните прежние или создайте новую книгу.
live-one-heap = Число камней в клетке — сумма чисел её строки и столбца.
live-within-grid = среди позиций этой таблицы
live-not-followed = здесь не пересчитывается
live-helper-about = Расчёты для листа «{ $sheet }». В каждом блоке — оценка позиции после одного из ходов. Клетка пуста, если ход невозможен; знак { $forfeit } стоит, если ход сразу проигрывает. Если есть ход в 0 или в −N, оценка позиции равна 1 + N для наименьшего такого N; иначе она равна наибольшей из оценок со знаком минус.
live-helper-move = Оценка после хода { $play }
live-helper-task = { $task }: подходящие начальные позиции
moves-about = Введите значение { $letter }. Каждая строка — одна партия; для последнего хода дан только лучший результат. Оценка относится к позиции после хода. { $note } «{ $undecided }» — для оценки этих ходов мало{ $forfeits ->
    [yes] ; «{ $forfeit }» — ход сразу проигрывает
   *[no] {""}
}.
moves-start = Начало
moves-move = ход
moves-score = оценка
moves-best = лучший
moves-total = итог
csv-first-table = У этой игры несколько таблиц, а в CSV записана только первая.
moves-win = { $player } выигрывает { $count ->
    [1] первым
   *[other] вторым
} ходом
moves-fits = подходит
moves-does-not-fit = не подходит
moves-invalid = вне диапазона
moves-not-decided = по этой таблице не решается
answers-task = Задание
answers-question = Вопрос
answers-answer = Ответ
answers-cells = Позиция: оценка — клетка
omitted = Лист «{ $sheet }» пропущен: { $reason }.
has-memory = ходы зависят от прежних ходов, поэтому одной позиции для оценки мало
three-heaps = три кучи не помещаются в одну таблицу
unknown-threshold = неизвестен сам порог, поэтому каждое его значение — отдельная игра
no-threshold = игра завершается не по достижению порога
misere = последний ход проигрывает, поэтому стремиться к порогу незачем
no-formula = правила не записываются короткими формулами
cycles = позиции могут повторяться, поэтому формулы ссылались бы друг на друга по кругу
unbounded = нельзя ручаться, что игра закончится в пределах таблицы
too-large = для такой игры или окна он слишком велик (если запросить его отдельно, предел — 2 миллиона клеток)
too-many-rows = число строк в нём было бы { $rows }, а предел — { $limit }
no-question = нет вопроса об одной неизвестной в пределах двух ходов каждого игрока
not-decided-in-four-moves = в этой игре четырёх ходов не всегда хватает для ответа
no-sheets = нечего записывать. { $reasons }
slices-about = Эта игра не помещается в одну таблицу. В каждом срезе закреплено то, что сказано в его заголовке; оценки относятся к тому, кто ходит.
worksheet-name = Фамилия, имя, класс:
worksheet-task = В клетки с жирной рамкой впишите оценки позиций.
worksheet-answers = Числа в ответе пишите через пробел по возрастанию, если не сказано иное. Если таких значений нет, напишите «нет».

## Handouts

exam-opening = { $first } и { $second } играют в такую игру. Перед ними { $heaps ->
    [1] лежит куча
    [2] лежат две кучи
   *[other] лежат три кучи
} камней. Игроки ходят по очереди, первый ход делает { $first }.
exam-example = Например, из { $heaps ->
    [1] кучи в { $stones } за один ход можно получить кучу из { $others } или { $last_stones }.
   *[other] позиции { $from } за один ход можно получить { $others } или { $last }.
}
exam-strategy = Игрок имеет выигрышную стратегию, если он может выиграть при любых ходах соперника.
exam-loss-1 = { $first } не может выиграть за один ход, но { $second } может выиграть своим первым ходом независимо от того, как будет ходить { $first }
exam-win-2 = { $first } не может выиграть за один ход, но может выиграть своим вторым ходом независимо от того, как будет ходить { $second }
exam-loss-2 = { $second } может выиграть своим первым или вторым ходом независимо от того, как будет ходить { $first }, но не может гарантированно выиграть первым ходом
exam-ask-one = Найдите такое значение { $report }, при котором { $test }.
exam-ask-two = Найдите два таких значения { $report }, при которых { $test }.
exam-ascending = { $text } Запишите их в порядке возрастания.
answer-prompt = Ответ:
worksheet-given = Закрашенные клетки без жирной рамки — это { $mark }.
worksheet-closed = В клетках с крестиком игра окончена.
worksheet-deeper = Если для победы нужно больше { $count ->
    [1] одного хода
    [2] двух ходов
    [one] { $count } хода
   *[many] { $count } ходов
}, клетку можно оставить пустой.
legend-skips = Часть значений на осях пропущена.
legend-black = Чёрные клетки — ответы.
solution-framed = В рамках — клетки задания; те, что набраны не жирным, можно было оставить пустыми.
variant = Вариант { $number }
sheet-number = № { $number }
key-title = Ответы. { $title }
key-seed = seed { $seed }
key-number = №
key-game = Начало; ходы; конец
sheet-paper = Ответы с бумаги
paper-about = Впишите ответы тех, кто работал на бумаге (числа — через пробел), остальные строки оставьте пустыми. Затем сохраните файл: при проверке он будет прочитан вместе с ключом.
quoted = «{ $text }»
class-read = Учеников в списке: { $count }; начало — { $first }, конец — { $last }.
class-skipped = Строки, которые не сочтены именами ({ $count }): { $list }.
class-namesakes = Встречаются в списке не раз и различаются по номеру: { $list }.
class-unprintable = В шрифте PDF нет некоторых букв из { $list }; вместо них напечатан «?».
drill-not-whole = В таблицу не помещается всё решение, поэтому ученикам понадобится черновик.
handout-overflows = Условие не умещается на одной странице, поэтому у некоторых учеников их две.
no-full-answer = В задании { $task } нет ответа или значений меньше, чем требуется.
depends-on-blunder = Ответ на задание { $task } изменится, если считать ход неудачным только там, где нельзя было выиграть сразу.
depends-on-idle = Ответ на задание { $task } зависит от того, разрешён ли ход, который ничего не меняет.
handed-in-twice = сдано больше одной работы
roll-missing = Не сдали ({ $count }): { $names }
roll-twice = Сдали больше одной работы ({ $count }): { $names }
roll-altered = В бланке изменена сохранённая игра ({ $count }): { $names }
status-missing = не сдано
other-handout = эта работа не из того комплекта, к которому дан ключ
    .hint = укажите папку `teacher`, созданную вместе с ней
whose-work = непонятно, чья это работа
    .hint = впишите в имя файла фамилию и имя так же, как в списке класса
stored-game-altered = игра, сохранённая в бланке, изменена или удалена; работа проверена по копии учителя
other-name = работа подписана «{ $name }», а этот вариант выдан другому ученику
paper-table-changed = шапка таблицы ответов с бумаги изменена
    .hint = столбцы «№», имени и заданий должны идти подряд в прежнем порядке
paper-needs-key = это таблица ответов с бумаги
    .hint = нужен ключ комплекта: папка `teacher` или её zip-архив
no-names = в списке класса не найдено ни одного имени
    .hint = запишите по одному ученику в строке или вместо списка задайте число вариантов
several-lists = в книге имена есть на нескольких листах
    .hint = сохраните лист нужного класса отдельным файлом
list-not-text = список класса должен быть текстом или таблицей CSV, xlsx, ods, xls
    .hint = если это текст, сохраните его в кодировке UTF-8
class-size = учеников должно быть от 1 до { $limit }
no-key = ключ составить нельзя: ответ на задание { $task } известен не полностью
    .hint = ограничьте диапазон неизвестных
too-few-variants = корректных вариантов с разными ответами у такой игры { $count }, а нужно { $wanted }
    .hint = ослабьте условия: возьмите числа побольше, добавьте ход или вопрос, спросите наименьшее значение вместо всех или уберите вопрос, на который редко есть ответ. Или дайте всем одну и ту же игру
key-file-missing = файла ключа { $name } нет
    .hint = нужен ключ комплекта: папка `teacher` или её zip-архив
key-file-unreadable = файл ключа { $name } не читается: { read-trouble }
several-keys = здесь ключи от нескольких комплектов
    .hint = укажите ключ одного из них
key-damaged = файл ключа { $name } повреждён
    .hint = создайте комплект заново с той же игрой, списком и seed
key-edited = правила или вопросы в { $name } не те, что были выданы
    .hint = отмените правку или создайте комплект заново с той же игрой, списком и seed
newer-key = эта папка создана более новой версией kamni
    .hint = обновите kamni
not-in-pdf = в PDF выводятся только оценки и слои
    .hint = остальные листы запишите в .xlsx
too-large-to-print = клеток в PDF получилось бы больше { $limit }
    .hint = выберите меньше строк или столбцов

## Checking

status-correct = верно
status-wrong = есть ошибки
status-incomplete = не закончено
status-review = нужна проверка учителя
status-unreadable = не открывается
count-checked = проверено: { $count }
count-roots = { $count } { $count ->
    [one] ошибка
    [few] ошибки
   *[many] ошибок
}
count-follows = ещё { $count } как следствие
position = позиция { $position }
answer-to = ответ на задание { $task }
total-of = итог позиции { $position }
best-total-of = лучший итог после хода из { $position }
total-after = итог после хода «{ $rule }» из { $position }
heap-after = куча после хода «{ $rule }» из { $position }
flag-after = выигрывает ли ход «{ $rule }» из { $position }
moves-from = ходы из { $position }
should-be = стоит { $found }, должно быть { $expected }
follows = { $text } (следствие прежней ошибки).
illegal = ни один ход не ведёт в { $found }
missing = не рассмотрены: { $steps }
step = «{ $rule }» в { $to }
claim-win = выигрыш
claim-loss = проигрыш
claim-not = «не { $score }»
why-over = Здесь игра уже окончена.
why-draw = Выигрышной стратегии нет ни у кого: ход { $step } продолжает игру.
why-forfeit = Проигрывает любой ход, а ход { $step } — сразу.
why-wins-at-once = Ход { $step } сразу выигрывает.
why-wins = Ход { $step } оставляет сопернику проигрышную позицию { $score }.
why-no-faster = Быстрее выиграть нельзя: лучший ход — { $step }, там оценка { $score }.
why-slowest = Проигрывает любой ход, а дольше всего держится ход { $step }, там оценка { $score }.
why-loses = После любого хода выигрывает соперник: даже после лучшего, { $step }, оценка { $score }.
why-order = Числа верные, но записаны не в том порядке.
why-best = Лучший ход — { $step }.
why-this-move = Это ход { $step }.
why-illegal = Не показаны ходы: { $steps }.
why-missing = В доказательстве разбирают все ходы проигравшего и показывают выигрышный ход победителя.
hint-root = Проверьте эту клетку ещё раз.
hint-follows = Здесь всё изменится, когда будет исправлена прежняя ошибка.
strictness = Таблица верна для условия `{ $used }`, а игра завершается при `{ $end }`.
forgotten-move = Забыт ход «{ $rule }».
different-move = Вместо хода «{ $rule }» использован ход «{ $used }».
one-heap-only = Ход «{ $rule }» рассмотрен только для одной кучи, а сделать его можно в любой.
wrong-rounding = Результат хода «{ $rule }» округлён не по правилам.
ending-ignored = Любой завершающий ход принят за выигрыш, а в этой игре последний ход может проиграть.
forfeit-miscounted = В партиях, проигранных последним ходом, ходы сосчитаны не так, как требует условие.
repeats-allowed = Не учтён запрет повторять ход.
any-for-all = Позиция считается проигрышной, если хотя бы один ход ведёт к выигрышу соперника, а нужно, чтобы вели все; либо рассмотрен только самый сильный ход.
half-moves = Сосчитаны ходы обоих игроков, а в оценке считаются только ходы победителя.
signs-reversed = Выигрыш и проигрыш перепутаны: оценка относится к тому, кто сейчас ходит.
extra-dollar = В формуле лишний знак $, поэтому при протягивании одна из куч не меняется.
other-threshold = Таблица построена для условия `{ $end }`.
read-as = лист «{ $sheet }» прочитан так: { $notes }
note-fill = { $name } { $code }
note-hatching = штриховка ({ $name } { $code })
note-gradient = градиент ({ $name } { $code })
note-ink = { $name } шрифт { $code }
note-flag = отметка 1
aside-background = фон
aside-guide = направляющие полосы
aside-highlight = выделение отдельных клеток, не оценивается
aside-bad-move = позиции с неудачным ходом
aside-threshold = итоги, которые завершают игру
aside-dismissed = ничего не значит
note-best-totals = числа — лучшие итоги после одного хода
note-plain-totals = числа — итоги самих позиций
note-move-table = таблица ходов, позиций в ней: { $count }
note-answer = ответ «{ $text }» не оценивается: в игре не записано, что спрашивалось
unused-colour = цвету { $code } задано значение, но в таблицах его нет
proof-holds = { $place }: таблица ходов из { $position } доказывает этот ответ на задание { $task }
proof-falls-short = { $place }: позиция { $position } подходит для задания { $task }, но таблица ходов этого не доказывает
proof-of-nothing = { $place }: таблица ходов начата с позиции { $position }, а она не ответ ни на одно задание
credit-shown = { $count ->
    [1] ответ на задание { $tasks } не выписан, но виден из таблицы
   *[other] ответы на задания { $tasks } не выписаны, но видны из таблицы
}
credit-reordered = { $count ->
    [1] в задании { $tasks } числа верные, но не в том порядке
   *[other] в заданиях { $tasks } числа верные, но не в том порядке
}
credit-missing = { $count ->
    [1] ответа на задание { $tasks } нет, и из таблицы он не виден
   *[other] ответов на задания { $tasks } нет, и из таблицы они не видны
}
open-questions = отметка не предлагается, пока остаются вопросы
tasks-unknown = отметка не предлагается: в игре не записано, что спрашивалось
    .hint = добавьте в неё вопросы
nothing-answered = отметка не предлагается: ошибок нет, но ни одно задание не решено
choice-outcome = В — выигрыш, П — проигрыш
choice-player = П — выигрывает Петя, В — Ваня
choice-dismiss = не учитывать { $range }
hue-grey = серый
hue-red = красный
hue-orange = оранжевый
hue-yellow = жёлтый
hue-green = зелёный
hue-blue = синий
hue-purple = фиолетовый
sheet-remarks = Замечания
feedback-legend = Ваши таблицы — на следующих листах. Жирной рамкой отмечены ошибки, пунктирной — их следствия.
sheet-gradebook = Ведомость
sheet-common = Частые ошибки
gradebook-about = За задание даётся балл, если ответ верен или виден из таблицы. Отметка — меньшая из двух: по баллам и по числу ошибок в решении; с пустыми клетками она не выше 4. Можно менять шкалу и баллы или поставить свою отметку; работа, которой нужна проверка, до этого остаётся без отметки.
gradebook-scale = Отметка
gradebook-percent = не меньше стольких % баллов
gradebook-slips = и не больше стольких ошибок
gradebook-pupil = Ученик
gradebook-status = Итог
gradebook-points = Баллы
gradebook-checked = Клеток
gradebook-errors = Ошибок
gradebook-blanks = Пустых
gradebook-review = Нужна проверка
gradebook-own = Своя отметка
gradebook-mark = Отметка
gradebook-remark = Примечание
gradebook-yes = да
common-pupils = Учеников
common-what = Ошибка
common-example = Что показать на доске
blank-cells = { $count ->
    [one] не заполнена { $count } клетка
    [few] не заполнены { $count } клетки
   *[many] не заполнено { $count } клеток
}, начиная с { $first }
blank-answers = нет ответа на задания: { $tasks }
no-game = это не бланк kamni, поэтому игра неизвестна
    .hint = укажите, по какой игре эта работа
other-game-stored = бланк сделан не для той игры, которая указана
    .hint = не указывайте игру, и бланк будет проверен по своей
other-problem = правила в бланке те же, но начальная позиция или вопросы не такие, как в указанной игре
    .hint = не указывайте игру, и бланк будет проверен по своей
no-such-sheet = листа «{ $name }» нет
    .hint = есть листы { $known }
no-table = не распознаны ни таблица, ни полоса, ни дерево ходов, ни ответ
no-scores-sheet = книга создана без листа оценок, поэтому проверять в ней нечего
other-game = { $sheet }!{ $range } — таблица для другой игры, с условием `{ $end }`
other-start = таблица ходов на листе «{ $sheet }» начинается или кончается не так, как эта игра
unclear-colours = { $sheet }!{ $range }: неясно, что значат цвета в этой игре
    .hint = проверьте, та ли это игра, или укажите их значения
colour-meaning = { $sheet }!{ $range }: что значит цвет { $colour }? Возможно, это слой, закрашенный не на своём месте
unread-rule = { $sheet }!{ $range }: клетки раскрашены условным форматом, который kamni не умеет вычислять: { $rule }
hidden-paint = { $sheet }!{ $range }: клетка закрашена цветом чужого слоя, но заливку скрывает условный формат. Считать ли это ошибкой?
no-signs = { $sheet }!{ $range }: указано число ходов, но не видно, кто выигрывает
which-notation = { $sheet }!{ $range }: что значат буквы В и П?
which-task = { $sheet }!{ $cell }: на какое задание дан ответ «{ $text }»?
unasked-answer = { $sheet }!{ $cell }: ответ «{ $text }» не подходит к обычному вопросу, а в игре не записано, что спрашивалось
loose-paint = { $sheet }!{ $range }: клетки закрашены, но не входят в понятную таблицу
stray-number = { $sheet }!{ $cell }: число стоит в таблице ходов, но это не ход и не итог
barred-move = { $sheet }!{ $cell }: здесь этот ход запрещён правилами. Он вычеркнут или это ошибка?
colours-in-xls = { $sheet }!{ $range }: таблица, возможно, раскрашена, но из xls цвета не читаются
    .hint = сохраните её как xlsx или ods
only-totals = { $sheet }!{ $range }: числа верны, но ни один слой не отмечен и ответов нет
unknown-layout = { $sheet }: числа, начиная с { $cell }, не складываются в понятную таблицу
bad-colours = запись «{ $text }» не задаёт значение цвета
    .hint = пишите так: FF0000=-1,00A933=+2,FFFF00=win,CCCCCC=none
bad-choice = запись «{ $text }» не отвечает ни на один вопрос проверки
    .hint = пишите так: FF0000=-1, notation=player, Лист1!A9=21 или Лист1!U1:AD20=none
choice-for-no-file = в записи «{ $text }» назван файл, которого нет среди проверяемых
choice-for-many-files = в записи «{ $text }» названы клетки, поэтому она может относиться только к одному файлу
    .hint = поставьте перед ней путь к этому файлу в квадратных скобках
grid-changed = на листе «{ $sheet }» изменены оси или подписи, поэтому неясно, где какая клетка
not-scores = { $sheet }!{ $range }: не похоже на оценки этой игры
unreadable-cell = { $sheet }!{ $cell }: непонятно, что значит «{ $text }»
not-calculated = { $sheet }!{ $cell }: у формулы нет сохранённого результата
    .hint = откройте файл в табличном редакторе и сохраните заново
score-unknown = { $sheet }!{ $cell }: kamni не может доказать оценку этой позиции
newer-workbook = книга создана более новой версией kamni
    .hint = обновите kamni
stored-game-damaged = игра, записанная в бланке, повреждена
    .hint = укажите, по какой игре эта работа
no-such-file = нет такого файла или папки
read-trouble = { $trouble ->
    [denied] нет доступа, или он открыт в другой программе
    [folder] это папка
    [too-large] он слишком велик
   *[other] необычный сбой, система сообщает: «{ $cause }»
}
cannot-read = файл не читается: { read-trouble }
not-text = это не текстовый файл, либо он в кодировке UTF-16 без метки порядка байтов
    .hint = сохраните его как обычный текст в UTF-8
damaged-archive = архив повреждён или упакован способом, которого kamni не знает
    .hint = распакуйте его сами или попросите прислать ещё раз
locked-archive = архив защищён паролем
    .hint = распакуйте его сами
empty-archive = в архиве нет работ
archive-too-large = в архивах больше { $megabytes } МБ или { $files } файлов, либо глубина их вложения больше { $depth }
    .hint = распакуйте их сами
no-copy = Для работы «{ $name }» нет копии с пометками: { $reason }
empty-file = файл пуст
not-a-workbook = это не книга xlsx, ods или xls
damaged = книга повреждена или скопирована не до конца
    .hint = попросите прислать её ещё раз или откройте и сохраните заново
password = книга защищена паролем
    .hint = сохраните копию без пароля
file-too-large = файл больше { $limit } МБ
unpacks-too-large = после распаковки книга больше { $limit } МБ
too-many-sheets = в книге больше { $limit } листов
too-many-cells = в книге больше { $limit } ячеек

## Mistakes in a game

at-file-line = { $file }, строка { $line }: { $text }
at-line = строка { $line }: { $text }
not-toml = файл игры записан неверно
    .hint = пишите ключ = значение, а текст берите в прямые кавычки
unquoted-text = текст нужно взять в кавычки
    .hint = кавычки должны быть прямыми: "S", "+1"
duplicate-key = этот ключ указан дважды
    .hint = уберите один из них или начните новый вопрос строкой [[ask]]
newer-version = файл записан в формате версии { $version }, которого эта kamni не знает
    .hint = обновите kamni
unknown-key = неизвестный ключ `{ $key }`
    .hint = может быть, `{ $nearest }`?
misplaced-key = ключ `{ $key }` стоит не на своём месте
    .hint = правила пишутся до первого [[ask]], а ключи вопроса — после его [[ask]]
missing-key = не указан ключ `{ $key }`
    .hint = например, { $key } = { $example }
bad-value = у ключа `{ $key }` не может быть такого значения
    .hint = например, { $key } = { $example }
heap-count = куч должно быть от 1 до { $limit }
    .hint = например, start = [7, "S"]
heap-count-differs = здесь не столько куч, сколько в игре
    .hint = нужно куч: { $heaps }
move-count = ходов должно быть от 1 до { $limit }
    .hint = например, moves = ["+1", "*2"]
question-count = вопросов должно быть не больше { $limit }
last-wins-without-end = для `last_wins` нужен ключ `end`
    .hint = добавьте условие окончания, например end = "sum == 0"
end-without-heaps = условие окончания не зависит от куч
    .hint = заглавные буквы — это неизвестные, а число камней — `sum`: "sum >= 29"
two-unknowns-in-rules = в `end` и `last_wins` может быть только одна неизвестная
    .hint = кучи обозначаются строчными a, b, c
too-many-unknowns = неизвестных должно быть не больше { $limit }
unbound-unknown = в этой начальной позиции нет неизвестной { $letter }
    .hint = используйте букву из `start` или `end`
range-needs-letters = неясно, к какой неизвестной относится диапазон
    .hint = укажите каждую: { "{" } K = "1..29", S = "1..29" { "}" }
winner-with-unknown = для `winner` нужна одна начальная позиция, а { $letter } неизвестно
    .hint = задайте в вопросе start из чисел или ищите `win` либо `loss`
nothing-to-report = в этой начальной позиции нет S
    .hint = ищите `winner`, задайте `report` или выберите pick = "count"
stray-character = знак `{ $found }` здесь ничего не значит
    .hint = уберите его
misspelt = `{ $found }` здесь записывается иначе
    .hint = напишите `{ $instead }`
fraction = числа должны быть целыми
    .hint = «в полтора раза» записывается как x*3/2
number-too-large = слишком большое число
    .hint = наибольшее — 9223372036854775807
too-complex = правило слишком длинное или в нём слишком много скобок
    .hint = упростите его
unknown-name = неизвестное имя `{ $name }`
    .hint = здесь можно использовать { $known }
expected-value = здесь чего-то не хватает
    .hint = нужно число, имя или скобка
expected-token = не хватает `{ $token }`
    .hint = здесь нужно `{ $token }`
expected-operator = здесь что-то лишнее
    .hint = нужен знак действия, например `*`, или конец правила
expected-number = это условие, а нужно число
    .hint = уберите сравнение
expected-condition = это число, а нужно условие
    .hint = сравните его с чем-нибудь: `sum >= 77`
chained-comparison = двойное неравенство так не записывается
    .hint = соедините два сравнения словом `and`
long-short-move = в краткой записи хода один знак и одно число
    .hint = напишите `{ $instead }`
unknown-move-word = неизвестное слово `{ $word }` в записи хода
    .hint = здесь бывают `up`, `exact`, `for`, `if` и `once`, именно в таком порядке
rounding-without-division = в этом ходе нет деления, округлять нечего
    .hint = уберите это слово
tuple-length = в этой позиции не столько куч, сколько в игре
    .hint = нужно по одному значению на кучу, всего { $heaps }
bad-counter = у хода один счётчик, и это свободная строчная буква
    .hint = например, `+k for k in 1..3`
bad-range = это не диапазон
    .hint = напишите `1..69` или, без верхней границы, `61..`
empty-range = диапазон пуст
    .hint = меньшее число пишется первым
bad-test = непонятно, что нужно найти
    .hint = можно +2, -1, win, loss, draw, blunder, any(…), all(…) или winner
bad-pick = непонятно, какие значения выбрать
    .hint = можно all, min, max, min and max, 2 smallest, 2 largest, count, sum или product

## Statements

statement-too-long = в условии может быть не больше { $limit } знаков
    .hint = вставьте одну задачу с её тремя заданиями
unknown-sentence = не удалось понять предложение: «{ $text }»
unknown-clause = не удалось понять предложение: «{ $text }» Трудность начинается около слов «{ $clause }»
late-rule = это правило стоит среди вопросов, и неясно, к каким из них оно относится: «{ $text }»
stray-sentence = неясно, к какому вопросу это относится: «{ $text }»
unclear-rule = это правило можно понять по-разному, или оно не согласуется с остальными: «{ $text }»
contradiction = эти два предложения противоречат друг другу: «{ $text }» и «{ $other }»
statement-lacks = в условии не сказано, { $part ->
    [start] сколько камней в кучах в начале игры
    [moves] какие есть ходы
    [end] когда игра завершается
   *[winner] кто побеждает в каждом случае
}
no-rounding = в условии не сказано, как округлять при делении: «{ $text }»
example-differs = по прочитанным правилам не получается пример из условия: «{ $text }»
range-is-over = по прочитанным правилам при { $at } игра окончена ещё до первого хода, а это значение входит в диапазон: «{ $text }»
statement-is-no-game = из прочитанных правил не получается игра:
statement-so-far = Вот что удалось понять. Исправьте это и работайте с ним как с файлом игры:
question-unread = Задание { $task }: не удалось понять вопрос «{ $text }»
no-question-read = не удалось понять ни один вопрос условия; первый из них: «{ $text }»
    .hint = сохраните файл игры и запишите в нём вопросы как [[ask]]
answer-unread = вопрос не понят

## Games that cannot be solved

overflow = `{ $rule }` при { $at } даёт число, которое не помещается в 64 бита
    .hint = возьмите числа поменьше или завершайте игру раньше
division-by-zero = `{ $rule }` при { $at } делит на ноль
    .hint = исключите этот случай через `if` или `where`
too-many-moves = `{ $rule }` при { $at } даёт больше { $limit } ходов
    .hint = сузьте его диапазон
negative-start = в начальной позиции { $at } отрицательное число камней
    .hint = сузьте `range` или укажите allow_negative = true
too-many-starts = в задании { $task } пришлось бы перебрать слишком много начальных позиций
    .hint = сузьте `range` или ищите оценку с небольшим N, например -2
too-many-values = в задании { $task } больше { $limit } значений
    .hint = сузьте `range` или выберите `count`, `min` либо `max`
game-too-large = для задания { $task } пришлось бы оценить слишком много позиций
    .hint = начните ближе к концу игры или ищите оценку с небольшим N, например -2
answer-too-large = ответ на задание { $task } не помещается в 64 бита
    .hint = сузьте `range`
bad-position = позиция в этой игре — это { $heaps ->
    [1] одно целое число
   *[other] { $heaps } целых числа, по одному на кучу
}; отрицательные возможны, только если это разрешено правилами
bad-threshold = порог в этой игре неизвестен, поэтому позиция — это размеры куч (их { $heaps }), а затем значение { $letter }
unknown-game = нет ни файла, ни встроенной игры «{ $name }»
    .hint = может быть, { $nearest }?
window-too-large = в окне больше { $limit } клеток
    .hint = выберите меньше строк или столбцов
past-excel = на листе помещается не больше { $rows } строк и { $columns } столбцов с оценками
    .hint = выберите меньше строк или столбцов
rows-of-strip = таблица этой игры — полоса, строк в ней нет
    .hint = выбирайте только столбцы
negative-window = в окно попали отрицательные кучи, а в этой игре их не бывает
    .hint = начните строки и столбцы с 0 или больше
cannot-render = документ не удалось создать из-за ошибки в самой kamni. Сведения для разработчиков: «{ $detail }»
cancelled = работа отменена
bad-style = строка { $line } файла оформления записана неверно
    .hint = пишите ключ = "значение", с прямыми кавычками
newer-style = файл оформления рассчитан на более новую версию kamni
bad-colour = цвет `{ $key }` не может быть «{ $value }»
    .hint = запишите его как "#0B66A8"
