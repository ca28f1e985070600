// The links that a host sends: one that invites everyone, and one for each friend's seat.

/** @import { Seat } from "./seat.js" */
/** @import { Links, View } from "./types.js" */

import { button, element, openDialog } from "./dom.js";
import { seatName } from "./words.js";

/**
 * Return the link that invites everyone, after a warning if no friend could open it.
 * @param {Links} links
 * @param {string} purpose
 */
export function invitationOf(links, purpose) {
  const warning = element(
    "p",
    { className: "warning" },
    element("strong", {}, "Links work only on this computer. "),
    "For friends on your network, stop the server and start it with ",
    element("code", {}, "cardkit serve --host 0.0.0.0"),
    ". This table will still be here.",
  );
  const row = linkRow("Invitation", addressOf(links, `join/${links.invitation}`));
  return element("div", {}, links.is_local && warning, element("p", {}, purpose), row);
}

/**
 * Show the host the invitation, and the link that opens each friend's seat on any device.
 * @param {Seat} seat
 * @param {View} view
 */
export async function showInvitation(seat, view) {
  /** @type {Links | undefined} */
  const links = await seat.request("links");
  if (!links) return;
  const rows = links.keys.flatMap((key, friend) => {
    if (!key || friend === view.seat) return [];
    return linkRow(`Link for ${seatName(view, friend)}`, addressOf(links, `seat/${key}`));
  });
  const purpose = view.waiting
    ? "Anyone with this link can take an empty seat."
    : "Anyone with this link can watch. They see no one’s hand.";
  openDialog(
    "Invite your friends",
    invitationOf(links, purpose),
    rows.length > 0 && element("p", {}, "A seat’s own link lets its player in from any device."),
    ...rows,
  );
}

/**
 * @param {Links} links
 * @param {string} path What follows the "#".
 */
function addressOf({ host }, path) {
  const address = new URL(`#${path}`, location.href);
  const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(address.hostname);
  if (host && isLoopback) address.hostname = host;
  return address.href;
}

/**
 * @param {string} name
 * @param {string} value
 */
function linkRow(name, value) {
  const link = element("input", { value, readOnly: true, ariaLabel: name });
  link.onfocus = () => link.select();
  const copy = button("Copy", () => {
    link.select();
    // The newer navigator.clipboard is missing without TLS, as on a home network.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return element("div", { className: "one-line link" }, element("strong", {}, name), link, copy);
}
