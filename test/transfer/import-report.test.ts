import { expect, test } from "vitest";
import { fileWith, folderWith, importInto, item, wxr } from "../support/exports.ts";
import { program } from "../support/program.ts";
import { startSite } from "../support/site.ts";

const translated = (id, lang) =>
  item({
    id,
    content: "[poll id=1]",
    terms: [
      ["language", lang, lang],
      ["post_translations", "group", "group"],
    ],
  });

test("the report begins with losses and what readers do not get, ends with AutoPSEO, and repeats no example", async () => {
  const file = fileWith(
    wxr(
      item({ id: 1, post_type: "page" }),
      translated(2, "en"),
      translated(3, "de"),
      item({ id: 4, post_type: "nav_menu_item" }),
      item({ id: 5, post_password: "pw" }),
      item({ id: 6, status: "draft" }),
      item({ id: 7, status: "future", post_date: "2099-01-01", post_date_gmt: "" }),
    ),
  );
  expect((await program().run(["import", file, "--dry-run"])).stdout)
    .toBe(`This is a dry run: nothing was changed.
WordPress, 7 items: 6 to import (3 live, 2 draft, 1 scheduled), 0 unchanged, 1 skipped.
0 images to copy, and 0 for the server to fetch.
2 posts would differ from the export.

Post 2 (/2020/post-2):
  Template code shows as text: [poll]

Post 3 (/2020/post-2):
  Template code shows as text: [poll]

Kept from readers:
  1 × kept as a draft, because it has a password (/2020/post-5)
  1 × a draft (/2020/post-6)
  1 × scheduled, and public once its date comes (/2020/post-7)

Public:
  3 × live (/2020/post-1, /2020/post-2)

Skipped:
  1 × a menu item (Post 4)

Not converted, or worth a look:
  2 × the shortcode [poll] was left as text (/2020/post-2)

AutoPSEO could not adopt:
  1 × This is a standalone page, not an article. (/2020/post-1)
`);
});

test("one of a thing is not plural", async () => {
  const postern = program();
  expect((await postern.run(["import", fileWith(wxr(item({ id: 1 })))])).stdout).toContain(
    "1 item: 1 imported",
  );
  expect((await postern.run(["export", "out"])).stdout).toContain(
    "1 item, one for each language of 1 article,",
  );
});

test("a slug that AutoPSEO cannot take is named, with a remedy that works", async () => {
  const site = await startSite();
  const post = "---\ntitle: A Title\n---\nText.";
  const folder = folderWith({
    "_config.yml": "",
    "_posts/2020-01-01-a.md": post,
    "_posts/2020-01-01-b.md": post,
  });
  const { items, sections } = await importInto(site, folder);
  expect(items[0].notAdoptable).toMatch(/“a\.html”.*Move the article.*301/);
  expect(sections).toMatchObject([
    { heading: "Public" },
    { groups: [{ count: 2, cause: expect.stringContaining("301") }] },
  ]);

  await site.edit({ path: "/a" }, "/2020/01/01/a.html");
  expect((await site.get("/2020/01/01/a.html")).status).toBe(301);
  expect((await importInto(site, folder)).items[0].notAdoptable).toBeUndefined();
});
