import fc from "fast-check";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { sanitise } from "../../src/html/sanitise.ts";

const RUNNING_ELEMENTS =
  "script style svg math object embed base meta link form input button template noscript".split(" ");
const ADDRESSES = ["href", "src", "srcset", "cite", "poster", "action", "formaction", "data", "xlink:href"];

/** Judged by a parser that follows the browsers' rules, and that the sanitiser does not use. */
function dangers(node) {
  const own = (node.attrs ?? []).flatMap(({ name, value }) => {
    const url = ADDRESSES.includes(name) ? URL.parse(value, "https://example.com/") : null;
    const runs =
      /^(on|style$|srcdoc$)/.test(name) ||
      /^(javascript|vbscript):/.test(url?.protocol) ||
      (url?.protocol === "data:" && node.tagName !== "img") ||
      (url &&
        node.tagName === "iframe" &&
        !/(^|\.)(youtube|youtube-nocookie|vimeo)\.com$/.test(url.hostname));
    return runs ? [`${name}=${value}`] : [];
  });
  if (RUNNING_ELEMENTS.includes(node.tagName)) own.push(node.tagName);
  return [...own, ...(node.childNodes ?? []).flatMap(dangers)];
}

const element = fc.constantFrom(
  ...RUNNING_ELEMENTS,
  ..."a a img iframe iframe video source p h1 table td details textarea title xmp select option q ScRiPt".split(
    " ",
  ),
);
const value = fc.constantFrom(
  "javascript:alert(1)",
  " JaVaScRiPt:alert(1)",
  "java\tscript:alert(1)",
  "&#106;avascript&colon;alert(1)",
  "\u0001javascript:alert(1)",
  "data:text/html,<script>alert(1)</script>",
  "//evil.example/",
  "/\\evil.example/",
  "https://www.youtube.com@evil.example/",
  "https://www.youtube.com/embed/x",
  "</iframe><img src=x onerror=alert(1)>",
  '" onload="alert(1)',
);
const attribute = fc
  .tuple(
    fc.constantFrom(...ADDRESSES, "onerror", "ONLOAD", "style", "srcdoc", "title", "id"),
    value,
    fc.constantFrom('"', "'", ""),
  )
  .map(([name, text, quote]) => ` ${name}=${quote}${text}${quote}`);
const piece = fc.oneof(
  fc.tuple(element, fc.array(attribute, { maxLength: 3 })).map(([name, all]) => `<${name}${all.join("")}>`),
  element.map((name) => `</${name}>`),
  fc.constantFrom(
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "<",
    "/>",
    "&lt;script&gt;",
    "\0",
    '<iframe src="https://youtube.com/x">',
  ),
  value,
);
const hostileHtml = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));

test("nothing able to run survives", () => {
  fc.assert(
    fc.property(hostileHtml, (html) => {
      expect(dangers(parseFragment(sanitise(html)))).toEqual([]);
    }),
    { seed: 2, numRuns: 5000 },
  );
});

test("most of those inputs are dangerous before they are sanitised", () => {
  const samples = fc.sample(hostileHtml, { seed: 2, numRuns: 200 });
  expect(samples.filter((html) => dangers(parseFragment(html)).length > 0).length).toBeGreaterThan(100);
});

test("an image or a frame whose address is refused is left out, however many there are", () => {
  const refused = 'Some words. <img src="javascript:1" alt="A"><iframe src="https://example.org/">B</iframe>';
  expect(sanitise(refused.repeat(100_000))).toBe("Some words. ".repeat(100_000));
});

test.each([
  '<h3 id="grind" lang="ar" dir="rtl">x</h3><a href="#grind">y</a>',
  '<table><caption>c</caption><tbody><tr><th scope="row" rowspan="2">a</th><td colspan="2">b</td></tr></tbody></table>',
  '<figure><img src="https://example.com/a.png" alt="A" loading="lazy" /><figcaption>c</figcaption></figure>',
  '<pre><code class="language-js">a &lt; b</code></pre>',
  "<details open><summary>s</summary><dl><dt>t</dt><dd>d</dd></dl></details>",
  '<iframe src="https://player.vimeo.com/video/1" title="T" loading="lazy"></iframe>',
])("what real posts hold is kept: %s", (html) => {
  expect(sanitise(html)).toBe(html);
});
