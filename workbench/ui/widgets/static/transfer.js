// A message of more than about 10 MB silently ends the kernel's connection, so files go in pieces.
const PIECE = 1 << 20;
const MEGABYTE = 1 << 20;

async function initialize({ model }) {
  const wire = await model.widget_manager.get_model(model.get("wire_id"));
  wire.on("msg:custom", (message, buffers) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
    link.download = message.download;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

function render({ model, el }) {
  el.classList.add("wb-markup", "wb-upload");
  el.hidden = !model.get("label");
  const button = Object.assign(document.createElement("button"), { textContent: model.get("label") });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  el.append(button, input);

  async function upload(file) {
    if (!file) return;
    const { name, size } = file;
    if (size > model.get("limit")) {
      const sizes = `${(size / MEGABYTE).toFixed(1)} MB, and the limit is ${model.get("limit") / MEGABYTE} MB`;
      return model.send({ refused: `${name}: The file has ${sizes}.` });
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return model.send({ refused: `${name}: The browser cannot read it. Is it a folder?` });
    for (let at = 0; at === 0 || at < size; at += PIECE) {
      model.send({ name, size, at }, undefined, [bytes.slice(at, at + PIECE)]);
    }
  }

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    await upload(input.files[0]);
    input.value = ""; // Otherwise the same file could not be chosen again.
  });
  for (const kind of ["dragover", "drop"]) {
    el.addEventListener(kind, (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (kind === "drop") upload(event.dataTransfer.files[0]);
    });
  }
}

export default { initialize, render };
