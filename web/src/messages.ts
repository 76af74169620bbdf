/** What the page and its worker post to each other. */

import type { Failure, Reply } from "./protocol";

/** `envelope` is the JSON of a request. */
export type ToWorker = { module: ArrayBuffer } | { envelope: string; files: File[] };

export type FromWorker =
  | { done: number; total: number }
  | { reply: Reply["value"]; files: File[] }
  | { error: Failure }
  | { trouble: "page-unreadable" | "page-crashed" };
