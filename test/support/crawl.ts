import { SaxesParser } from "saxes";

/** The text of each element of one name. A strict parser, so malformed XML throws. */
export function textsOf(xml, name) {
  const texts = [];
  let text = "";
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", () => (text = ""));
  parser.on("text", (more) => (text += more));
  parser.on("closetag", (tag) => tag.name === name && texts.push(text));
  parser.write(xml).close();
  return texts;
}

export const pathOf = (url) => url.replace(/^https?:\/\/[^/]+/, "");

export async function sitemapPaths(site, index = "/sitemap.xml") {
  const paths = [];
  for (const part of textsOf((await site.get(index)).text, "loc")) {
    paths.push(...textsOf((await site.get(pathOf(part))).text, "loc").map(pathOf));
  }
  return paths;
}

/** Every answer that links lead to from `start`, by address. */
export async function crawl(site, start = "/") {
  const answers = new Map([[start, undefined]]);
  for (const path of answers.keys()) {
    const answer = await site.get(path);
    answers.set(path, answer);
    for (const [, link] of answer.text.matchAll(/ (?:href|src|action)="(\/[^"#]*)/g)) {
      if (!answers.has(link)) answers.set(link, undefined);
    }
  }
  return answers;
}

export const graphOf = (html) =>
  JSON.parse(/<script type="application\/ld\+json">(.*?)<\/script>/s.exec(html)[1])["@graph"];
