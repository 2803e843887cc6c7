"use strict";

// textual-serve's script would fetch whatever `?ping=` names.
history.replaceState(null, "", location.pathname);

window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("close", (event) => {
      const unexplained = event.wasClean ? "You have left the parlour." : "The connection was lost.";
      document.getElementById("reason").textContent = event.reason || unexplained;
    });
  }

  // That script also sends keys and focus before its socket is open. Let them wait.
  send(data) {
    if (this.readyState === WebSocket.CONNECTING) this.addEventListener("open", () => super.send(data));
    else super.send(data);
  }
};

// Ctrl+V pastes, as elsewhere in a browser.
addEventListener("keydown", (event) => event.ctrlKey && event.key === "v" && event.stopPropagation(), true);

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
