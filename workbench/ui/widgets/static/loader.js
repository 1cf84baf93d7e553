// All that anywidget loads, since it allows two seconds. The rest comes through plain widgets.
const LATE = 20_000;
const NOT_ARRIVED =
  "The workbench has not arrived. Run the cell again. If that does not help, this notebook program " +
  "cannot show it: use JupyterLab, as `workbench lab` starts it.";

async function load({ script, styles }) {
  // In the body, the sheet comes after JupyterLab's own, which would otherwise square the buttons.
  const sheet = document.getElementById("wb-styles") ?? document.body.appendChild(document.createElement("style"));
  Object.assign(sheet, { id: "wb-styles", textContent: styles });
  return import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

// The manager waits only two seconds for a model, which a busy machine may overrun.
function find(model, name) {
  const ask = async () => model.widget_manager.get_model(model.get(name));
  return ask().catch(ask);
}

async function render({ model, el }) {
  const complain = () => el.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: NOT_ARRIVED }));
  const timer = setTimeout(complain, LATE);
  try {
    const [wire, screen] = await Promise.all(["wire_id", "screen_id"].map((name) => find(model, name)));
    const { open } = await (screen.loaded ??= load(screen.get("value")));
    el.replaceChildren();
    return open(model, wire, find(model, "library_id"), el);
  } catch (error) {
    complain();
    console.warn(error);
  } finally {
    clearTimeout(timer);
  }
}

export default { render };
