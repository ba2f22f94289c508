// Passes taps to the server, one after another.
import { dialog, questionAround, questionShown, startAt } from "./dialog.js";
import { noteAnswerShown } from "./double_taps.js";
import { bodyFor, isHeldUp, save, saved } from "./fields.js";
import { followDialog, historySettled, leaveFor, setAddress } from "./history.js";
import { holdKeyboard } from "./keyboard.js";
import { allSent, isOffline, refresh, send, waiting } from "./live.js";
import { unsaved } from "./morph.js";
import { tell } from "./notices.js";
import { whatWasPasted } from "./pastes.js";
import { show } from "./replies.js";

/** The button that had the focus may be gone, and a keyboard would start again from the top. */
function keepFocus(around) {
  if (document.activeElement !== document.body) return;
  const buttons = (each) => (each.isConnected ? [...each.querySelectorAll("button, a[href]")] : []);
  around.flatMap(buttons).find((each) => each.offsetParent && !each.closest("details:not([open])"))?.focus({ preventScroll: true });
}

let tapped = Promise.resolve();
let unfinished = 0;
const unanswered = new Set();

/** Taps are done in order. Each is made from the page as the user saw it, and the server adds what has been typed since. */
export async function tap(event, address, body) {
  const { target } = event;
  const button = event.submitter ?? target.closest("button") ?? target;
  const { then, repeats } = button.dataset;
  const request = `${address} ${body}`;
  if (unanswered.has(request) && !repeats) return;
  if (isOffline()) return tell(["Not connected, so that was not done."], true);
  const around = event.composedPath().filter((each) => each.matches?.("fieldset, [role=group], section, main"));
  const asked = questionAround(target);
  const letGoOfKeyboard = holdKeyboard(button);
  const isAheadOfThePage = repeats && unfinished > 0;
  unanswered.add(request);
  button.toggleAttribute("data-waiting", true);
  document.body.setAttribute("aria-busy", ++unfinished > 0);
  const answered = tapped.then(async () => {
    const reply = await (isAheadOfThePage ? repeat(repeats) : sendInTurn(target, asked, address, body));
    if (then && reply && !reply.fault) await setAddress(then);
    return reply;
  });
  tapped = answered.catch(() => {});
  try {
    const reply = await answered;
    // The page is about to be left, and the tap must not be made again meanwhile.
    if (reply?.go_to) await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
    unanswered.delete(request);
    await historySettled();
    if (reply) await refresh();
    noteAnswerShown();
    if (reply?.focus) startAt(document.getElementById((dialog.open ? "asked." : "") + reply.focus));
    if (event.detail === 0) keepFocus(around);
  } finally {
    letGoOfKeyboard();
    // Back may have asked for something that was refused, and the dialog then needs its entry again.
    followDialog();
    unanswered.delete(request);
    button.removeAttribute("data-waiting");
    document.body.setAttribute("aria-busy", --unfinished > 0);
  }
}

/** A button with `data-repeats`, such as Next turn, is meant each time, and goes on from what the last tap left. */
async function repeat(name) {
  await refresh();
  const button = (dialog.open ? dialog : document).querySelector(`[data-repeats="${name}"]:enabled`);
  if (button) return sendInTurn(button, questionAround(button), button.dataset.do, bodyFor(button));
}

async function sendInTurn(target, asked, address, body) {
  await saved;
  if (asked && asked !== questionShown()) return tell(["Your first tap answered that, so the next was not done."]);
  if (isHeldUp(target)) return;
  const reply = await send(address, body);
  await show(reply, asked);
  noteAnswerShown();
  return reply;
}

function follow(link, event) {
  const isOnThisPage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
  if (event.defaultPrevented || isOnThisPage || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isOffline()) {
    // The browser's own error page would take the place of this one, and would never catch up.
    event.preventDefault();
    tell(["Not connected, so that page cannot be opened yet."], true);
  } else if (waiting || unfinished || unsaved.size || dialog.open) {
    event.preventDefault();
    tapped.then(allSent).then(() => saved).then(() => isHeldUp(link) || leaveFor(link.href));
  }
}

const upload = (name, body) => [`upload?${new URLSearchParams({ name })}`, body];

document.addEventListener("change", async (event) => {
  const { target } = event;
  if ("uploads" in target.dataset && target.files.length) {
    await tap(event, ...upload(target.files[0].name, target.files[0]));
    target.value = "";
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) follow(link, event);
  const button = event.target.closest("button");
  if (button?.dataset.key) {
    const numbers = button.closest("[data-numbers]").dataset.numbers;
    tap(event, numbers, JSON.stringify({ key: button.dataset.key }));
  } else if (button?.dataset.do) {
    tap(event, button.dataset.do, bodyFor(button, { value: dialog.querySelector("#filter")?.value }));
  } else if (button && "pastes" in button.dataset) {
    tap(event, ...upload(...whatWasPasted()));
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  for (const field of unsaved) if (form.contains(field)) save(field);
  tap(event, form.dataset.do, JSON.stringify({ value: form.elements.value?.value }));
});

document.addEventListener("leaving", ({ detail }) => tapped.then(() => leaveFor(detail)));
