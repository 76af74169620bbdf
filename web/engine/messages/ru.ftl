# The page's own words. Every message here has a twin in en.ftl.
# Those that begin with `page-` take no arguments, and are sent to the TypeScript.

## The page

page-jobs = Работа
page-lesson = Урок
page-homework = Домашнее задание
page-marking = Проверка
page-working = Идёт работа
page-cancel = Отменить
page-cancelled = Отменено.
page-crashed = Браузер с этим не справился. Возьмите числа поменьше или меньше файлов либо воспользуйтесь программой kamni.
page-unreadable = Не удалось прочитать файл: возможно, он изменён, перемещён или это папка. Выберите файлы заново.
page-private = Всё считается на этом компьютере. Никакие данные никуда не отправляются.
page-licences = Лицензии
page-game = Игра
page-builtin = Готовая
page-text = Условие
page-form = Своя
page-paste = Текст задачи или файла игры
page-no-text = Вставьте сюда задачу целиком, вместе с вопросами.
page-edit-so-far = Исправить как файл игры
page-start = Кучи в начале игры
page-range = Значения S (можно не указывать)
page-moves = Ходы
page-end = Игра завершается, когда сумма
page-more-rules = Другие правила
page-last-wins = Последний ход побеждает, только если сумма
page-forfeit-counts = Иначе считается, что противник сделал ход
page-no-repeat = Повтор хода
page-repeat-any = разрешён
page-repeat-opponent = нельзя повторять ход соперника
page-repeat-own = нельзя повторять свой ход
page-layer = Слой
page-earlier = Предыдущий слой
page-later = Следующий слой
page-first-step = Идём от конца игры. В каких позициях для победы хватит одного хода?
page-framed = Ответы — в рамках. Стрелки показывают слои по одному.
page-click = Щёлкните клетку, чтобы увидеть ходы, объяснение и дерево. Затем выберите ход, и kamni сыграет против вас.
page-your-move = Ваш ход:
page-leave = Закончить партию
page-why = Почему так
page-tree = Дерево игры
page-workbook = Книга урока (xlsx)
page-pdf = Для печати (PDF)
page-worksheet = Бланк ученика (xlsx)
page-game-file = Файл игры
page-mono = Чёрно-белые
page-class = Список класса, по одному ученику в строке
page-class-file = Или файл со списком: текст, CSV или таблица
page-earlier-key = Чтобы добавить ученика в уже выданное задание, приложите его ключ
page-count = Или столько вариантов без имён
page-seed = Номер набора: с тем же номером получатся те же варианты
page-bad-seed = Номер набора должен быть целым числом от 0.
page-same = Всем одну и ту же игру
page-make = Составить варианты
page-for-class = Ученикам
page-for-teacher = Только учителю. Сохраните ключ: он нужен для проверки.
page-get-handout-pdf = Листы для печати
page-get-handout-docx = Они же для правки
page-get-pupils-zip = Бланки для рассылки
page-get-key-zip = Ключ с решениями
page-get-key-pdf = Только ответы
page-get-gradebook-xlsx = Ведомость
page-get-marked-zip = Работы с пометками
page-drop-work = Перетащите сюда работы или щёлкните
page-work-kinds = xlsx, ods, xls или zip, а также answers.xlsx с ответами с бумаги
page-drop-key = Перетащите сюда ключ или щёлкните
page-key-kinds = key.zip — если это домашнее задание по вариантам
page-drop-decisions = Ваши отметки с прошлой проверки
page-decisions-kinds = ведомость с вашими правками и decisions.toml, если он есть
page-get-marks-csv = Отметки (CSV)
page-get-decisions-toml = Ваши решения для следующей проверки
page-mark = Отметка
page-use-game = Это собственные таблицы учеников по игре, выбранной слева
page-files = Файлов:
page-clear = Начать заново
page-close = Закрыть
page-legend = Сплошная рамка — ошибка, пунктирная — её следствие, «?» — незаполненная клетка.
page-pupil = Ученик
page-status = Итог

## Remedies

remedy-give-key = перетащите на место для ключа key.zip или все файлы из папки `teacher` этого комплекта
remedy-name-game = выберите игру слева и отметьте «{ page-use-game }»
remedy-leave-out-game = снимите отметку «{ page-use-game }», и бланк будет проверен по своей игре
