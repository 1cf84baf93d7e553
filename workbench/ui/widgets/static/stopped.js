// Says that a workbench's kernel has ended, and brings the workbench back in the next one.
// A ticket is what `shell.revive` needs. The browser keeps the latest, so that they outlast a reload.
const [TICKETS, MOST_TICKETS] = ["workbench-tickets", 30];
const SERVER_GONE = [
  "The workbench has been closed",
  "Its program is no longer running. To start it again, type “workbench lab” in a terminal, or " +
    "whichever command started it. It will offer your work back.",
];
const STOPPED = "Python, which runs it, has ended or was restarted. Your games and tweaks were saved as you went.";
const RUN_AGAIN = "To start it, choose Run All Cells from the Run menu.";
const RELOAD = "To start it, reload the page. In a notebook, run the cell again.";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);

const ticketOf = (id) => new Map(stored("localStorage", TICKETS)).get(id);

function keepTicket(id, ticket) {
  const others = (stored("localStorage", TICKETS) ?? []).filter(([other]) => other !== id);
  stored("localStorage", TICKETS, [...others, [id, ticket]].slice(-MOST_TICKETS));
}

async function isOpen(kernel, id) {
  return id in (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content.comms;
}

// Puts a message over all that `shell` shows. With no title, takes it away.
function announce(shell, title, text, label, act) {
  const before = shell.querySelector(":scope > .wb-stopped");
  if (before?.textContent === [title, text, label].join("")) return;
  const hadFocus = shell.contains(document.activeElement) || shell.matches(".wb-filling");
  before?.remove();
  for (const child of shell.children) child.inert = Boolean(title);
  if (title) {
    const box = made("div", { className: "wb-box", role: "alert" });
    box.append(made("h2", { textContent: title }), made("p", { textContent: text }));
    if (label) box.append(made("button", { className: "wb-main", textContent: label, onclick: act }));
    shell.appendChild(made("div", { className: "wb-stopped" })).append(box);
  }
  if (hadFocus) (shell.querySelector(".wb-stopped button") ?? shell).focus({ preventScroll: true });
}

// The id of the new workbench's wire. `session` is a notebook's session context.
async function revive(session, ticket) {
  if (session.hasNoKernel || session.session.kernel.status === "dead") {
    await session.changeKernel({ name: session.prevKernelName || session.kernelPreference.name });
  }
  for (let tries = 0; tries < 600 && !["idle", "busy"].includes(session.kernelDisplayStatus); tries++) await pause(100);
  const wire = `__import__("workbench.ui.shell").ui.shell.revive(${JSON.stringify(ticket)})`;
  const asked = session.session.kernel.requestExecute({ code: "", silent: true, user_expressions: { wire } });
  const answer = (await asked.done).content.user_expressions.wire;
  if (answer.status !== "ok") throw new Error(answer.evalue);
  return answer.data["text/plain"].slice(1, -1);
}

// Keeps the message true until `end` is called. `lost()` tells a kernel that has ended from one that
// is only out of reach, and `back` is given the new wire's id.
function attend(shell, { server, session, ticket, lost, back }) {
  let [gone, busy, failure, ended] = [false, false, "", false];
  async function bringBack() {
    busy = true;
    say();
    await revive(session, ticket).then(back).catch((error) => (failure = error.message));
    busy = false;
    say();
  }
  function say() {
    if (ended) return;
    if (gone) announce(shell, ...SERVER_GONE);
    else if (!lost()) announce(shell);
    else if (busy) announce(shell, "Bringing the workbench back…", "This takes a few seconds.");
    else if (failure) announce(shell, "The workbench could not come back", `${failure} Your work is still saved.`, "Try again", bringBack);
    else if (session && ticket) announce(shell, "The workbench has stopped", STOPPED, "Bring it back", bringBack);
    else announce(shell, "The workbench is not running", session ? RUN_AGAIN : RELOAD);
  }
  // JupyterLab says the same in its own words, in a dialog that would cost another click.
  const dismiss = () => {
    const buttons = document.querySelectorAll(".jp-Dialog-footer button");
    if (buttons.length === 1 && shell.matches(".wb-filling")) buttons[0].click();
  };
  const dialogs = new MutationObserver(dismiss);
  dialogs.observe(document.body, { childList: true });
  dismiss();
  say();
  (async () => {
    for (await pause(1000); !ended; await pause(1000)) {
      gone = await fetch(`${server.baseUrl}api`, { cache: "no-store" }).then(() => false, () => true);
      say();
    }
  })();
  return function end() {
    ended = true;
    dialogs.disconnect();
    announce(shell);
  };
}
