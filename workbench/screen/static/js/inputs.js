// Clicks and typing. An element's `data-click` or `data-change` is the call that it makes.
const DOUBLE_CLICK = 400;

// The second half of a double click makes no second move.
let lastClickAt = -Infinity;
function isEcho({ detail, timeStamp }) {
  const echo = detail === 2 && timeStamp - lastClickAt < DOUBLE_CLICK;
  lastClickAt = timeStamp;
  return echo;
}

function watchInputs(shell, tell, send) {
  // A slider or a search box reports as often as its answers come, and always its last value.
  let [awaiting, unsent, drag] = [false, null, null];
  let lastCall;
  // The kernel is told of a half-typed text, so that the save of a linked file does not take it away.
  let typedIn = null;

  function noteTyping(field) {
    if (!field !== !typedIn) send({ typing: Boolean(field) });
    typedIn = field;
  }

  function sendValue(input) {
    const value = input.type === "checkbox" ? input.checked : input.value;
    if (input.type === "range") drag ??= 1 + Math.random();
    [awaiting, unsent] = [true, null];
    tell(input, { change: input.dataset.change, value, drag });
  }

  shell.addEventListener("click", (event) => {
    const button = event.target.closest("[data-click]");
    const call = button?.dataset.click;
    // The first half of a double click may also put another button under the second.
    const moved = event.detail === 2 && call !== lastCall;
    lastCall = call;
    if (button && !(button.closest("[data-once]") && isEcho(event)) && !moved) tell(button, { click: call });
  });
  shell.addEventListener("input", ({ target }) => {
    target.typing = true;
    if (target.matches("textarea, input:is(:not([type]), [type=text])")) noteTyping(target);
    if (!target.dataset.change || (target.type !== "range" && !target.dataset.live)) return;
    if (awaiting) unsent = target;
    else sendValue(target);
  });
  shell.addEventListener("change", ({ target }) => {
    target.typing = false;
    if (target.dataset.change) sendValue(target);
    drag = null;
    noteTyping(null);
  });
  shell.addEventListener("focusout", () => noteTyping(null));

  return {
    answered() {
      awaiting = false;
      if (!typedIn?.isConnected) noteTyping(null);
      if (unsent?.isConnected) sendValue(unsent);
    },
  };
}
