// Filling the browser's window. A notebook's cell would clip a fixed element, so the shell moves out.
// What is left of the window, which no reload should fill again, is remembered under this key.
const LEFT = "workbench-left";

// JupyterLab itself. Its dialogs stand outside it, and stay within reach.
function shutOutTheNotebook() {
  const filled = document.body.classList.toggle("wb-filled", Boolean(document.querySelector(".wb-filling")));
  const beneath = document.getElementById("main");
  if (beneath) beneath.inert = filled;
}

function fillWindow(shell) {
  for (const other of document.querySelectorAll(".wb-filling")) if (other !== shell) other.giveWay();
  shell.classList.add("wb-filling");
  document.body.append(shell);
  shutOutTheNotebook();
  shell.focus({ preventScroll: true });
}

function leaveWindow(shell, home) {
  shell.classList.remove("wb-filling");
  home ? home.append(shell) : shell.remove();
  shutOutTheNotebook();
}

// Some notebook programs show outputs in a frame that may store nothing.
function stored(storage, key, value) {
  try {
    if (value !== undefined) globalThis[storage].setItem(key, JSON.stringify(value));
    return JSON.parse(globalThis[storage].getItem(key));
  } catch {
    return null;
  }
}
