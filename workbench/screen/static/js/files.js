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

  // The first of several files may turn the screen elsewhere, so they go to a target that stays.
  const catcher = (kind) => shell.querySelector(`[data-catches="${kind}"]`);
  async function uploadAll(place, files) {
    const many = files.length > 1 && (place.querySelector("[multiple]") || files.some(({ name }) => /\.json$/i.test(name)));
    const target = (many && catcher("many")) || place;
    for (const file of many ? files : files.slice(0, 1)) await upload(target, file);
  }

  shell.addEventListener("click", ({ target }) => target.closest(".wb-drop > button")?.nextSibling.click());
  shell.addEventListener("change", async ({ target }) => {
    if (target.type !== "file") return;
    await uploadAll(target.parentElement, [...target.files]);
    target.value = ""; // Otherwise the same file could not be chosen again.
  });
  for (const kind of ["dragover", "drop"]) {
    shell.addEventListener(kind, (event) => {
      const place = event.target.closest(".wb-drop") ?? (event.dataTransfer.types.includes("Files") && catcher("one"));
      if (!place) return;
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") uploadAll(place, [...event.dataTransfer.files]);
    });
  }
}
