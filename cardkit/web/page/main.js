// Shows the screen that the address asks for: "#seat/KEY", "#join/KEY" for an invitation,
// "#new/GAME" or the list of games.
// A browser never sends what follows the "#", so a key reaches no log and no other site.
// This file keeps to old JavaScript, so that it can tell an old browser what is wrong.

const TOO_OLD =
  "This browser is too old for the card table. " +
  "It needs Safari 16.5, Chrome 112, Firefox 121 or a later version.";

let leaving = new AbortController();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  // Mail and chat programs may encode a link, or take the sentence's full stop for a part of it.
  const address = decoded(location.hash.slice(1)).replace(/[\s.,;:!?)>/]+$/, "");
  const [lobby, opening] = await Promise.all([import("./lobby.js"), import("./opening.js")]);
  if (signal.aborted) return;
  if (["seat/", "join/"].includes(address.slice(0, 5))) opening.openTable(address.slice(5), signal);
  else lobby.showLobby(address, signal);
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch (_) {
    return text;
  }
}

if (CSS.supports("selector(&)") && CSS.supports("selector(:has(a))")) {
  addEventListener("hashchange", show);
  show();
} else {
  document.body.textContent = TOO_OLD;
}
