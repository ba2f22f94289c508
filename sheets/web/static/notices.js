// Messages and results, which show for a while and then go.

const MS_TO_NOTICE = 4000;
const MS_A_LETTER = 40;
const MS_FOR_A_CARD_OR_AN_OFFER = 12000;
const dialog = document.querySelector("dialog");
export const notice = document.getElementById("notice");
let noticeTimer = 0;
let roomAtTheFoot = 0;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function clearNotice() {
  clearTimeout(noticeTimer);
  notice.className = "";
  notice.replaceChildren();
}

function show(sort, parts, ms) {
  clearNotice();
  // An open dialog covers all that is outside it.
  (dialog.open ? dialog : document.body).append(notice);
  const away = element("button", { className: "plain away" });
  away.setAttribute("aria-label", "Dismiss");
  notice.className = sort;
  notice.append(...parts, away);
  noticeTimer = setTimeout(clearNotice, ms);
  if (!dialog.open) makeRoomAtTheFoot();
  keepTheFieldInSight();
}

/** The room stays and never shrinks, since the page would otherwise move under a finger. */
function makeRoomAtTheFoot() {
  roomAtTheFoot = Math.max(roomAtTheFoot, innerHeight - notice.getBoundingClientRect().top);
  document.documentElement.style.setProperty("--room-for-notice", `${roomAtTheFoot}px`);
}

function keepTheFieldInSight() {
  const field = document.activeElement;
  if (dialog.open || !field?.matches("input, textarea, select")) return;
  const [its, ours] = [field, notice].map((each) => each.getBoundingClientRect());
  if (its.bottom > ours.top && its.right > ours.left) scrollBy(0, its.bottom - ours.top + 8);
}

/** An offer is a button's label and the address that it taps, or a link's if a third part says so. */
export function tell(lines, isFault = false, offer = null) {
  if (!lines.length) return;
  const words = element("div");
  words.append(...lines.map((line) => element("p", { textContent: line })));
  const parts = [words];
  if (offer && offer[2]) parts.push(element("a", { className: "button", textContent: offer[0], href: offer[1] }));
  else if (offer) {
    parts.push(element("button", { className: "plain offer", textContent: offer[0] }));
    parts[1].dataset.do = offer[1];
  }
  show(isFault ? "fault" : "message", parts, offer ? MS_FOR_A_CARD_OR_AN_OFFER : MS_TO_NOTICE + MS_A_LETTER * lines.join("").length);
}

/** Whether the page has a place for the newest result, and enough of that is on the screen. */
function isLatestResultInSight() {
  return [...document.querySelectorAll("[data-latest-result]")].some((each) => {
    const { top, height } = each.getBoundingClientRect();
    return height && !each.scrollTop && top >= 0 && top + Math.min(height, 120) < innerHeight - 56;
  });
}

/** Shows what the reply to a tap has to say. */
export function tellOf(reply) {
  if (reply.fault) tell(reply.fault.split("\n"), true);
  else if (!reply.card || dialog.open) tell(reply.notice, false, reply.offer);
  else if (isLatestResultInSight()) {
    clearNotice();
    notice.append(element("p", { className: "spoken", textContent: reply.notice.map((line) => line.replace(/\.$/, "")).join(". ") }));
  } else show("card", [element("div", { innerHTML: reply.card })], MS_FOR_A_CARD_OR_AN_OFFER);
}

/** The reply leads to another page, which will show what it has to say. */
export function keepForNextPage(reply) {
  sessionStorage.notice = JSON.stringify({ lines: reply.notice, offer: reply.offer });
}

notice.addEventListener("click", ({ target }) => {
  // A card stays while its working is read. An offer is needed until its tap has been sent.
  if (target.closest("details")) clearTimeout(noticeTimer);
  else setTimeout(clearNotice);
});

// Going on to anything else puts a card away.
document.addEventListener("pointerdown", ({ target }) => notice.className === "card" && !notice.contains(target) && clearNotice());

/** What the server has to say of another person's edit comes with the page. */
const news = () => [...document.querySelectorAll("#news p")].map((each) => each.textContent);

document.addEventListener("refreshed", () => tell(news()));
// The page may gain its place for results only with the first of them.
document.addEventListener("refreshed", () => notice.className === "card" && isLatestResultInSight() && clearNotice());
const { lines = [], offer } = JSON.parse(sessionStorage.notice ?? "{}");
tell([...lines, ...news()], false, offer);
delete sessionStorage.notice;
