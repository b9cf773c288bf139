import type { Element } from "domhandler";

const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|d-none)(?:\s|$)/;
/** As in `hidden md:block`, which shows on a wider screen. */
const SHOWING_CLASS = /:(?:block|flex|grid|inline|table)|\bd-(?:sm|md|lg|xl)-(?!none)/;
/** The buttons and clocks of Ghost's and WordPress's players. Browsers bring their own. */
const PLAYER_CONTROLS =
  /(?:^|\s)(?:kg-(?:audio|video)-(?:player|hide|overlay)|mejs-controls|plyr__controls)(?:\s|$)/;

/** Whether readers of the page that this element came from could not see it. */
export const isHidden = ({ attribs: { hidden, style = "", class: classes = "" } }: Element) =>
  (hidden !== undefined && hidden !== "until-found") ||
  HIDING_STYLE.test(style) ||
  (HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes)) ||
  PLAYER_CONTROLS.test(classes);
