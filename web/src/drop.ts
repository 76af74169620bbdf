/** A place to drop files and folders on, or to pick files from. */

import { find, input } from "./dom";

async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesOf(inner)));
  }
}

export function onFiles(selector: string, take: (files: File[]) => void): void {
  const picker = input(`${selector} input`);
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  });
  find(selector).addEventListener("drop", async ({ dataTransfer }) => {
    const loose = [...(dataTransfer?.files ?? [])];
    const entries = [...(dataTransfer?.items ?? [])].flatMap(
      (item) => item.webkitGetAsEntry() ?? [],
    );
    // Some browsers list no folders for a page that was opened from a file.
    const listed = await Promise.all(entries.map(filesOf)).catch(() => []);
    take(listed.length > 0 ? listed.flat() : loose);
  });
}

// A file that misses its place must not replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
