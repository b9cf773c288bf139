import { Element, Text } from "domhandler";
import { addressOf } from "./lazy.ts";
import { FRAME_HOSTS } from "./sanitise.ts";

const GIST = /^(https:\/\/gist\.github\.com\/[^?]+)\.js\b.*/;

/** Addresses that are meant for a frame, each with the page that a person would open instead. */
const PAGES: [RegExp, string][] = [
  [/^(https:\/\/open\.spotify\.com)\/embed(?:-podcast)?\//, "$1/"],
  [/^(https:\/\/www\.google\.com\/maps)\/embed\?pb=.*?!2d(-?[\d.]+)!3d(-?[\d.]+).*/, "$1?q=$3,$2"],
  [/^(https:\/\/www\.google\.com\/maps)\/embed\/v1\/.*[?&](q=[^&]+).*/, "$1?$2"],
  [/^(https?:\/\/(?:www|maps)\.google\.[a-z.]+\/maps.*)&output=embed/, "$1"],
  [GIST, "$1"],
];

/** A frame that the sanitiser allows stays one. Any other embedded page becomes a link, so that it leaves a trace. */
export function shownFrame(frame: Element): Element[] {
  const written = (frame.attribs.data ?? addressOf(frame) ?? "").replace(/^\/\//, "https://");
  if (frame.name === "script" && !GIST.test(written)) return [];
  const url = URL.parse(written);
  if (frame.name === "iframe" && url && FRAME_HOSTS.includes(url.hostname))
    return [new Element("iframe", { ...frame.attribs, src: written })];
  if (url ? !/^https?:$/.test(url.protocol) : !written) return [];

  const href = PAGES.reduce((address, [framed, page]) => address.replace(framed, page), written);
  const place = url?.hostname.replace(/^www\./, "") ?? written;
  const title = frame.attribs.title?.trim();
  const map = url?.pathname.startsWith("/maps") ? "/maps" : "";
  const words = title ? `${title} (${place})` : place + map;
  return [new Element("a", { href, rel: "nofollow", class: "embed" }, [new Text(words)])];
}
