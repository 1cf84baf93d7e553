// Uploads and downloads.
// A message of more than about 10 MB silently ends a kernel's connection, so files go in pieces.
const MEGABYTE = 1 << 20;

function save(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function watchUploads(shell, tell) {
  async function upload(place, file) {
    if (!file) return;
    const [{ name, size }, limit] = [file, Number(place.dataset.limit)];
    if (size > limit) {
      const sizes = `${(size / MEGABYTE).toFixed(1)} MB, and the limit is ${limit / MEGABYTE} MB`;
      return tell(place, { refused: `${name}: The file has ${sizes}.` });
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return tell(place, { refused: `${name}: The browser cannot read it. Is it a folder?` });
    for (let at = 0; at === 0 || at < size; at += MEGABYTE) {
      tell(place, { name, size, at }, [bytes.slice(at, at + MEGABYTE)]);
    }
  }

  shell.addEventListener("click", ({ target }) => target.closest(".wb-drop > button")?.nextSibling.click());
  shell.addEventListener("change", async ({ target }) => {
    if (target.type !== "file") return;
    await upload(target.parentElement, target.files[0]);
    target.value = ""; // Otherwise the same file could not be chosen again.
  });
  for (const kind of ["dragover", "drop"]) {
    shell.addEventListener(kind, (event) => {
      const place = event.target.closest(".wb-drop");
      if (!place) return;
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") upload(place, event.dataTransfer.files[0]);
    });
  }
}
