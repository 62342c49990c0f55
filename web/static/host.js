// Running a game, for whoever has the table key.

import { button, card, confirmFirst, fold, h, note, region, row } from "./dom.js";
import { act, allowed, hub, request } from "./hub.js";
import { newcomerForm } from "./lobby.js";

const BUTTONS = { pause: "Pause", resume: "Resume", undo: "Undo", done: "End this speech", withdraw: "Withdraw" };

export function drawHost() {
  const { state, question, notices, seating } = hub.live;
  const staying = state.players.filter((one) => one.in || one.joining).map(({ seat, name }) => ({ seat, name }));
  const offered = Object.keys(BUTTONS).filter(allowed);
  region("host", [offered, allowed("abandon"), allowed("leave"), staying, seating], () => {
    const leave = ({ seat, name }) => button(name, confirmFirst(`Is ${name} leaving the game?`, "Leave", () => act({ type: "leave", seat })));
    const more = [
      allowed("leave") && [note("Someone is leaving:"), row(staying.map(leave))],
      allowed("join") && [note("Someone is joining:"), newcomerForm("join")],
      row(button("End the game", confirmFirst("End this game with no winner?", "End the game", () => act({ type: "abandon" })), "danger")),
    ];
    const buttons = offered.map((type) => button(BUTTONS[type], () => act({ type }), type === "resume" ? "main" : ""));
    return offered.length > 0 && card("Run the table", row(buttons), allowed("abandon") && fold("Leave, join or end", more));
  });
  region("question", [hub.hasKey, question], () => {
    const answer = (yes) => () => request("answer", { yes });
    return hub.hasKey && question && h("section.card.asking", {}, h("h2", {}, question), row(button("Yes", answer(true), "main"), button("No", answer(false))));
  });
  region("notices", [hub.hasKey, notices], () => hub.hasKey && notices.length > 0 && card("Needs a look", notices.map(({ text }) => h("p.notice", {}, text))));
}
