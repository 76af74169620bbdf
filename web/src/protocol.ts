/** What the page asks of kamni, and what comes back. The other side is in `src/page`. */

export type GameSource = { builtin: string } | { text: string } | { form: Record<string, string> };

/** `field` is the form's field that is at fault. `soFar` is a refused statement's game file. */
export interface Failure {
  message: string;
  field?: string | null;
  soFar?: string | null;
}

export interface Cell {
  text: string;
  shade: string;
  /** The first step of the method at which the score is known. */
  step: number;
  isAnswer: boolean;
  position: string;
  /** For kamni's eyes only; null if there is no such position. */
  state: string | null;
}

/** Null stands where an axis skips values. */
export interface Band {
  head: string[];
  rows: ({ side: string; isStart: boolean; cells: (Cell | null)[] } | null)[];
}

export interface Lesson {
  title: string;
  rules: string[];
  answers: { task: string; value: string; notes: string[]; needsCare: boolean }[];
  tables: { caption: string; bands: Band[] }[];
  steps: string[];
}

export interface Position {
  position: string;
  verdict: string;
  /** The solver's move, if it has just made one. */
  reply: string | null;
  moves: { label: string; position: string; score: string; shade: string; state: string }[];
  reasons: { text: string; isItem: boolean }[];
  tree: string | null;
}

export interface Marks {
  head: string[];
  rows: { file: number; report: number; status: string; cells: string[] }[];
  notes: string[];
}

export interface MarkedCell {
  text: string;
  fill: string | null;
  mark: "root" | "follows" | "blank" | null;
  remark: string | null;
}

export interface Work {
  summary: string;
  details: string[];
  sheets: { name: string; head: string[]; rows: { side: number; cells: MarkedCell[] }[] }[];
}

/** The files of the key come first among those that are attached. */
export interface Pile {
  game: GameSource | null;
  keyFiles: number;
}

export interface Jobs {
  words: [object, { words: Record<string, string>; games: [name: string, rules: string][] }];
  lesson: [{ game: GameSource }, Lesson];
  position: [{ game: GameSource; state: string; solverMoves: boolean }, Position];
  sheet: [{ game: GameSource; form: string; mono: boolean }, { notes: string[] }];
  handout: [{ game: GameSource; count: string; seed: string; same: boolean }, { notes: string[] }];
  marking: [Pile, Marks];
  work: [Pile & { file: number; report: number }, Work];
}

export type ToWorker = { module: ArrayBuffer } | { request: string; files: File[] };

export type FromWorker =
  | { done: number; total: number }
  | { reply: object; files: File[] }
  | { error: Failure }
  | { trouble: "page-unreadable" | "page-crashed" };
