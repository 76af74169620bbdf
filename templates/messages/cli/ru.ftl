# The command line's own words. Every message here has a twin in en.ftl.

## Results and failures

error = ошибка
written = Записано: { $path }
progress-solving = Решение
progress-checking = Проверка
games-name = Игра
games-start = Начало
games-moves = Ходы
games-end = Конец
games-hint = Решить игру: `kamni solve demo-2021`. Показать её файл: `kamni games demo-2021`.
double-click = Это программа для командной строки. Чтобы работать мышью, откройте файл kamni.html из того же комплекта.
double-click-opened = В браузере открывается kamni.html. Сама эта программа работает из командной строки.
double-click-more = Список команд: `kamni --help`. Чтобы выйти, нажмите Enter.
no-game-given = не указана игра
    .hint = назовите файл или встроенную игру (`kamni games`) либо задайте --start, --moves и --end
input-too-large = файл { $path } больше { $limit } МБ
output-exists = файл { $path } уже есть
    .hint = чтобы заменить его, добавьте --force
output-is-input = { $path } — исходный файл, а они никогда не изменяются
    .hint = выберите другое имя через -o
output-extension = непонятно, в каком формате записать { $path }
    .hint = имя должно кончаться на одно из: { $choices }
blank-csv = бланк нельзя записать в CSV
    .hint = имя должно кончаться на .xlsx
no-workbooks = в папке { $path } нет файлов для проверки
cannot-read-file = не удалось прочитать { $path }: { $cause }
cannot-write-file = не удалось записать { $path }: { $cause }
io-not-found = нет такого файла или папки
io-other = необычный сбой, система сообщает: «{ $detail }»
io-denied = нет доступа, или файл открыт в другой программе
io-full = на диске нет места
io-is-folder = это папка
io-not-folder = мешает файл с таким же именем
unknown-argument = непонятно, что значит `{ $argument }`
    .hint = попробуйте `{ $nearest }`
bad-argument = у `{ $argument }` не может быть значения «{ $value }»
    .hint = попробуйте { $choices }
missing-argument = нужно указать `{ $argument }`
    .hint = см. --help
argument-conflict = `{ $argument }` нельзя использовать вместе с `{ $other }`
usage = команда записана неверно
    .hint = см. --help
warning = внимание
legend-star = Звёздочкой отмечены ответы.
handout-strays = В папке `pupils` есть и файлы не из этого комплекта: { $count }.
handout-next = Раздайте handout.pdf или файлы из `pupils`, а папку `teacher` оставьте себе. Проверка: kamni check РАБОТЫ --key "{ $key }"
progress-variants = Подбор вариантов
progress-searching = Расширенный поиск вариантов
settle-with = { $label }: --settle "{ $choice }"
settle-pupil = чтобы указать ученика: --settle "[{ $file }]pupil=ФАМИЛИЯ"
settled-not-kept = Чтобы ваши решения сохранились до следующей проверки, добавьте -o ПАПКА.
gradebook-taken = Ваши правки баллов, отметок и шкалы учтены и сохранены в decisions.toml. Заметки в других клетках ведомости остаются только в отложенной копии.
gradebook-copy = Файл { $path } читается, только если указать его в --decisions.
handout-old-key = Прежний ключ вместе с ответами с бумаги сохранён как { $path }. Его можно указать в --key.
gradebook-not-taken = Прежнюю ведомость удалось прочитать не полностью: { $reason }. То, что вы там вписали, есть только в отложенной копии.
set-aside = В прежнем файле { $name } могут быть записи, поэтому он сохранён как { $path }
kept-in-place = Эти файлы заполнены или изменены и оставлены как есть: { $list }.
handout-unread-key = Прежний ключ прочитать не удалось, поэтому ученики пронумерованы по списку ({ $reason }).
more-lines = … и ещё { $count }; чтобы увидеть всё, проверьте этот файл отдельно
flag-overridden = --{ $key } не действует на вопросы, у которых есть свой ключ `{ $key }`
no-tree = ни одна начальная позиция не даёт ответа, и дерево строить не от чего
    .hint = задайте позицию через --at
results-pupil = Ученик
results-status = Итог
results-points = Баллы
results-mark = Отметка
results-own-mark = { $pupil }: по вашему решению отметка { $mark }

## Remedies

remedy-complete = Вот что удалось понять. Сохраните это (--save ФАЙЛ.toml), исправьте и работайте с этим файлом:
remedy-choose-game = может быть, { $nearest }? Список покажет `kamni games`
remedy-write-questions = сохраните файл игры (--save) и запишите в нём вопросы как [[ask]]
remedy-narrow-window = сузьте --rows или --cols
remedy-choose-columns = используйте --cols
remedy-begin-at-zero = начните --rows и --cols с 0 или больше
remedy-list-or-count = запишите по одному ученику в строке или задайте --count
remedy-loosen-or-share = ослабьте условия: возьмите числа побольше, добавьте ход или вопрос, спросите наименьшее значение вместо всех или уберите вопрос, на который редко есть ответ. С --same все получат саму игру
remedy-give-key = укажите в --key папку `teacher` из комплекта
remedy-name-game = укажите её через --game
remedy-leave-out-game = уберите --game, чтобы проверить его по его собственной игре

## Help

help-usage = Запуск:
help-heading-commands = Команды
help-heading-arguments = Аргументы
help-heading-options = Параметры
help-heading-rules = Правила (вместо файла игры или поверх него)
help-kamni = Решает игры с кучами камней (ЕГЭ, задания 19–21), создаёт таблицы и проверяет работы учеников
    .hint = Для начала: kamni solve demo-2021
help-solve = Пересказать правила, показать таблицу оценок и ответить на вопросы
    .hint = Пример: kamni solve --start 7,S --moves "+1,*2" --end ">=77"
help-sheet = Создать книгу для урока или бланк для учеников
    .hint = Пример: kamni sheet demo-2021 --blank -o задание.xlsx
help-check = Проверить работы учеников в xlsx, ods и xls
    .hint = Пример: kamni check работы --game demo-2021
help-explain = Объяснить позицию или разобрать все задания; нарисовать дерево; написать программу на Python
    .hint = Пример: kamni explain demo-2021 --at 7,31
help-handout = Создать каждому ученику свой вариант: листы для печати, бланки и ключ
    .hint = Пример: kamni handout demo-2021 --students 11а.txt --seed 7
help-games = Показать список встроенных игр или файл одной из них
help-arg-help = Показать эту справку
help-arg-version = Показать версию
help-arg-lang = Язык сообщений и документов
help-arg-json = Вывести вместо текста один объект JSON
help-completions = Вывести сценарий автодополнения для командной оболочки
help-arg-shell = bash, zsh, fish, powershell или elvish
help-arg-game = Файл игры, имя встроенной игры или текст условия: ФАЙЛ.txt либо - (стандартный ввод)
help-arg-save = Записать игру в файл, чтобы исправить её или сохранить
help-arg-check-game = Игра — для работ, сделанных не на бланке kamni
help-arg-name = Встроенная игра
help-arg-paths = Файлы или папки
help-arg-sheet = Проверить только лист с таким именем
help-arg-colours = Что значат цвета, если kamni сомневается: FF0000=-1,00A933=+2,CCCCCC=none
help-arg-settle = Ваш ответ на вопрос в том виде, как его напечатала проверка, или своё решение, например "[Орлов]mark=4"; можно повторять
help-arg-decisions = Учесть и решения из этого decisions.toml или ведомости; решения из папки -o учитываются всегда
help-arg-folder = Записать в эту папку ведомость и копию каждой работы с пометками
help-arg-hints = В копиях только указать на неверные клетки, не называя верных значений
help-arg-at = Какую позицию объяснить; без этого параметра разбираются все задания
help-arg-full = Показать все ходы обоих игроков, а не только стратегию победителя
help-arg-depth = Сколько ходов обоих игроков показать в дереве
help-arg-merge = Показывать одинаковые позиции один раз
help-arg-python = Вывести программу для экзамена: f(позиция, m) или, со словом `scores`, вычисляющую оценки ±N
help-arg-explain-output = Записать в файл: .svg — дерево, .txt — текст, .py — программу
help-arg-students = Список класса: текст, CSV или электронная таблица
help-arg-count = Сколько вариантов создать, без имён
help-arg-seed = Число, от которого зависит выбор вариантов; с тем же числом они те же
help-arg-same = Дать всем саму игру
help-arg-handout-folder = В какую папку записать; по умолчанию — в новую внутри output/
help-arg-key = Папка `teacher` того комплекта, по которому сделаны работы
help-arg-rows = Какие размеры первой кучи показать
help-arg-cols = Какие размеры последней кучи показать
help-arg-blank = Создать пустой бланк для учеников
help-arg-output = Куда записать: .xlsx, .pdf или, для одной только таблицы, .csv. По умолчанию — в папку output/
help-arg-force = Заменить существующий файл
help-arg-only = Создать только эти листы: scores, layers, one-move, live, move-table, answers
help-arg-layers = Сколько шагов показать на листе слоёв; по умолчанию 4, от +1 до −2
help-arg-palette = colour или, для чёрно-белого принтера, mono
help-arg-notation = signed (+1, −1), outcome (В1 — выигрыш, П1 — проигрыш), player (П1 — Петя, В1 — Ваня) или letters (W1, L1)
help-arg-style = Файл с вашими цветами и заголовками
help-arg-start = Кучи в начале игры; заглавные буквы — неизвестные
help-arg-range = Значения S или каждой неизвестной: K=1..29,S=1..29
help-arg-filter = Условие, которому должны отвечать неизвестные
help-arg-moves = Ходы
help-arg-end = Когда игра завершается, например ">=77" или "product >= 63"
help-arg-last-wins = Когда последний ход выигрывает: true, false или условие
help-arg-forfeit-counts = При проигрыше последним ходом считать, что соперник сделал ход
help-arg-no-repeat = Чей предыдущий ход нельзя повторять: соперника (opponent) или свой (own)
help-arg-allow-negative = Разрешить отрицательное число камней
help-arg-allow-idle = Разрешить ход, который ничего не меняет
help-arg-title = Название игры
help-arg-source = Откуда взята задача
help-arg-players = Имена двух игроков
help-arg-find = Задать этот вопрос вместо вопросов игры: +2, -1, loss, blunder, winner…
help-arg-pick = all, min, max, "min and max", "2 smallest", "2 largest", count, sum или product
help-arg-report = Что записывать в ответ, если не S
