import { expect, test } from "vitest";
import { startApi } from "../support/api.ts";

const PATH = "/blog/sour-coffee";

async function putBackByOwner() {
  const site = await startApi();
  const { id } = await site.create();
  await site.client(`/posts/${id}`, undefined, "DELETE");
  await site.edit({ status: "live" }, PATH);
  return { site, id };
}

test("a post that the owner has put back can be deleted again", async () => {
  const { site, id } = await putBackByOwner();
  await site.client(`/posts/${id}`, undefined, "DELETE");
  expect((await site.get(PATH)).status).toBe(410);
});

test("a post that the owner has put back can be updated, and stays public", async () => {
  const { site, id } = await putBackByOwner();
  await site.client(`/posts/${id}`, { title: "Bitter coffee" });
  await site.client(`/posts/${id}`, { title: "Salty coffee" });
  expect((await site.get(PATH)).text).toContain("Salty coffee");
});

test("a client that sends back the status of a waiting update leaves the approved text public", async () => {
  const site = await startApi();
  const { id } = await site.create();
  await site.settings({ review: { wordpress: "all" } });
  const { status } = (await site.client(`/posts/${id}`, { content: "Grind coarser." })).json;
  await site.client(`/posts/${id}`, { title: "Bitter coffee", status });
  expect((await site.get(PATH)).text).toContain("Grind finer.");
  expect(site.waiting()).toHaveLength(1);
});

test("a post that is given a later date while it waits is scheduled once it is approved", async () => {
  const site = await startApi();
  await site.settings({ review: { wordpress: "all" } });
  const { id } = await site.create();
  await site.client(`/posts/${id}`, { status: "future", date: "2099-01-01T09:00:00" });
  await site.approve(PATH);
  await site.settings({ review: { wordpress: "off" } });
  await site.client(`/posts/${id}`, { title: "Bitter coffee" });
  expect((await site.stranger(`/posts/${id}`)).status).toBe(404);
  expect((await site.client(`/posts/${id}`)).json).toMatchObject({
    status: "future",
    date: "2099-01-01T09:00:00",
  });
});

test("a new title does not bring back a body that the owner rejected", async () => {
  const site = await startApi();
  const { id } = await site.create();
  await site.settings({ review: { wordpress: "all" } });
  await site.client(`/posts/${id}`, { content: "Add salt." });
  await site.reject(PATH);
  const { json } = await site.client(`/posts/${id}`, { title: "Bitter coffee" });
  expect(json.content.raw).toContain("Grind finer.");
});

test("a scheduled post comes out of the trash with its date", async () => {
  const site = await startApi();
  const { id } = await site.create({ status: "future", date: "2099-01-01T09:00:00" });
  await site.client(`/posts/${id}`, undefined, "DELETE");
  const { json } = await site.client(`/posts/${id}`, { status: "publish" });
  expect(json).toMatchObject({ status: "future", date: "2099-01-01T09:00:00" });
});
