/** Runs kamni away from the page, so that long work can be watched and cancelled. */

import { Call, initSync } from "built/engine.js";
import type { FromWorker, ToWorker } from "./messages";
import type { Response } from "./protocol";

/** One byte past the largest file that kamni reads, an archive of work. */
const MAX_BYTES = 300 * 2 ** 20 + 1;

const send = (message: FromWorker): void => postMessage(message);

// The engine calls this by its name.
Object.assign(self, { tellProgress: (done: number, total: number) => send({ done, total }) });

async function run(envelope: string, inputs: File[]): Promise<FromWorker> {
  const call = new Call();
  for (const file of inputs) {
    const bytes = await file.slice(0, MAX_BYTES).arrayBuffer();
    call.attach(file.name, new Uint8Array(bytes));
  }
  const response: Response = JSON.parse(call.run(envelope));
  const made = (name: string, index: number): File => new File([call.take(index).slice()], name);
  const outcome =
    "failed" in response
      ? { error: response.failed }
      : { reply: response.done.reply.value, files: response.done.files.map(made) };
  call.free();
  return outcome;
}

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ("module" in data) {
    initSync({ module: data.module });
    return;
  }
  run(data.envelope, data.files).then(send, (error: unknown) =>
    send({ trouble: error instanceof DOMException ? "page-unreadable" : "page-crashed" }),
  );
};
