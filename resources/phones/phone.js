// The page shows what the server sends, and tells it what was touched. It knows no rule.

import { showBoard, watchBoard } from "./board.js";
import { morph } from "./morph.js";

// In milliseconds. The server's heartbeat comes every three seconds.
const SILENCE = 7000;
const RETRY = 1000;
const DOUBLE_TAP = 350;
const TYPING_PAUSE = 250;
const TOAST = 5000;

let events = null;
let watchdog, toastTimer, typingTimer;
let stamps = {};
let queue = Promise.resolve();
let isActing = false;
let lastDeed = { at: -DOUBLE_TAP, x: 0, y: 0 };
let unsentForm = null;
let lastToAct;

// Phones drop a connection in silence when they sleep, so every sign of waking opens a new one.
function connect() {
  events?.close();
  events = new EventSource("/events");
  events.onopen = () => (stamps = {});
  events.onmessage = (event) => {
    document.body.classList.remove("offline");
    expectNewsWithin(SILENCE);
    show(JSON.parse(event.data));
  };
  events.onerror = async () => {
    loseConnection();
    const answer = await fetch("/").catch(() => null);
    if (answer?.status === 403) location.reload();
  };
  expectNewsWithin(SILENCE);
}

function expectNewsWithin(time) {
  clearTimeout(watchdog);
  watchdog = setTimeout(loseConnection, time);
}

function loseConnection() {
  document.body.classList.add("offline");
  events.close();
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, RETRY);
}

function show(parts) {
  for (const [name, [stamp, version, html]] of Object.entries(parts)) {
    const part = document.getElementById(name);
    if (stamp <= (stamps[name] ?? 0)) continue;
    stamps[name] = stamp;
    part.version = version;
    morph(part, html);
  }
  document.getElementById("main").inert = document.getElementById("front").children.length > 0;
  document.documentElement.lang = document.getElementById("offline")?.lang ?? "en";
  document.body.style.setProperty("--stage-top", `${document.getElementById("stage").offsetTop + 8}px`);
  bringBackTyped();
  showWhoActs();
  showBoard();
}

// The row of names follows the turn, and in between stays where the player has pushed it.
function showWhoActs() {
  const order = document.getElementById("order");
  const acting = order?.querySelector(".on");
  if (acting && acting.textContent !== lastToAct) order.scrollLeft = acting.offsetLeft - order.offsetLeft - 24;
  lastToAct = acting?.textContent;
}

// Words that the server has not got yet wait in the browser, over a reload and while another page is open.
function bringBackTyped() {
  for (const field of document.querySelectorAll("[data-keep]")) {
    const typed = sessionStorage.getItem(field.dataset.keep);
    if (typed === null || field.isEdited) continue;
    field.value = typed;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidden = !message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), TOAST);
}

// It tries until it gets an answer. The tap's id makes sure that it still acts only once.
async function post(tap) {
  const body = JSON.stringify({ id: crypto.getRandomValues(new Uint32Array(3)).join("-"), ...tap });
  for (;;) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SILENCE);
    try {
      const answer = await fetch("/tap", { method: "POST", body, signal: patience.signal });
      return answer.ok ? await answer.json() : { toast: await answer.text(), parts: {} };
    } catch {
      loseConnection();
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

// Taps go one after the other. Each is read off its element only when its turn comes, as what was typed before it
// may have changed the page.
function send(element, more = {}) {
  const label = element.textContent;
  const sent = queue.then(async () => {
    const part = element.closest("[data-part]");
    if (!part || (element.matches("button[data-does]") && element.textContent !== label)) return false;
    const offer = element.dataset.does ?? element.dataset.opens;
    const fields = element.matches("form") ? Object.fromEntries(new FormData(element)) : {};
    const tab = openTab();
    const answer = await post({ part: part.id, version: part.version, offer: offer && Number(offer), fields, ...more });
    if (!answer.toast && element.matches("form")) settle(element, fields);
    show(answer.parts);
    toast(answer.toast);
    if (tab !== openTab() || part.id === "tabs") document.getElementById("main").scrollTop = 0;
    return !answer.toast;
  });
  queue = sent.catch(() => {});
  return sent;
}

const openTab = () => document.querySelector("[aria-current]")?.textContent;

// The server has what was typed, so the fields may follow it again. One that was typed on meanwhile is left alone.
function settle(form, fields) {
  for (const field of form.elements) {
    if (field.value !== fields[field.name]) continue;
    field.isEdited = false;
    sessionStorage.removeItem(field.dataset.keep);
  }
  if ("does" in form.dataset && !("live" in form.dataset)) form.reset();
}

function sendWhatWasTyped() {
  clearTimeout(typingTimer);
  if (unsentForm) send(unsentForm);
  unsentForm = null;
}

async function act(element, more) {
  if (isActing || document.body.classList.contains("offline")) return;
  sendWhatWasTyped();
  isActing = "does" in element.dataset;
  try {
    await send(element, more);
  } finally {
    isActing = false;
  }
}

// By the second tap of a double tap, another button may lie under the finger.
function isSecondTap(event) {
  const isNear = Math.hypot(event.clientX - lastDeed.x, event.clientY - lastDeed.y) < 24;
  return isNear && event.timeStamp - lastDeed.at < DOUBLE_TAP;
}

addEventListener("click", (event) => {
  const button = event.target.closest("[data-does]:not(form), [data-opens]:not(form)");
  if (event.target.closest("#toast")) toast("");
  if (!button) return;
  event.preventDefault();
  if (isSecondTap(event)) return;
  if ("does" in button.dataset) lastDeed = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  act(button);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target);
});

addEventListener("input", (event) => {
  event.target.isEdited = true;
  if (event.target.dataset.keep) sessionStorage.setItem(event.target.dataset.keep, event.target.value);
  const form = event.target.closest("form[data-live]");
  if (!form) return;
  if (form !== unsentForm) sendWhatWasTyped();
  unsentForm = form;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(sendWhatWasTyped, TYPING_PAUSE);
});

document.addEventListener("visibilitychange", () => (document.hidden ? sendWhatWasTyped() : connect()));
addEventListener("pageshow", connect);
addEventListener("online", connect);
addEventListener("offline", loseConnection);
watchBoard((board, square) => act(board, { square }));
