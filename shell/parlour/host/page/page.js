"use strict";

// textual-serve's script would fetch whatever `?ping=` names.
history.replaceState(null, "", location.pathname);

// It also sends keys and focus before its socket is open. Let them wait.
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (this.readyState === WebSocket.CONNECTING) this.addEventListener("open", () => send.call(this, data));
  else send.call(this, data);
};

const connect = window.onload;
window.onload = async (event) => {
  const terminal = document.getElementById("terminal");
  // Relative to the page, so that a tunnel or a proxy can use any name, port and path.
  terminal.dataset.sessionWebsocketUrl = new URL("ws", location.origin + location.pathname).href.replace(/^http/, "ws");
  // Room for the middle size of card where the window allows, and always for 80x24.
  const fitting = (columns, rows) => Math.min(innerWidth / columns / 0.62, innerHeight / rows / 1.25);
  const size = Math.max(fitting(112, 35), Math.min(fitting(84, 25), 14));
  terminal.dataset.fontSize = Math.max(Math.floor(Math.min(size, 24)), 5);
  await Promise.allSettled([
    document.fonts.load("16px 'Roboto Mono'"),
    document.fonts.load("bold 16px 'Roboto Mono'"),
    fetch(new URL("hello", location.origin + location.pathname), { method: "POST", headers: { "X-Parlour-Origin": location.origin } }),
  ]);
  connect(event);
  terminal.querySelector("textarea").focus();
};

// The right button belongs to the games.
addEventListener("contextmenu", (event) => event.preventDefault());
