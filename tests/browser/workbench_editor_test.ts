import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { writeFiles } from "../e2e/workspace_project.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { boxOf, counts, holds, Person, shows } from "./person.ts";
import { Workbench } from "./workbench.ts";

function onDisk(app: App, path: string, expected: string) {
  const read = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(join(app.workspace, path)));
  return until(`${path} holds ${JSON.stringify(expected)}`, () => read() === expected);
}

Deno.test("a clean file follows the disk, and in a conflict neither version is lost", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "a.txt": "one\n" });
  const bench = await Workbench.at(app);
  const { person, person: { page: { keyboard } } } = bench;
  const editor = await bench.edit("a.txt");
  writeFiles(app.workspace, { "a.txt": "\ufeffone\r\ntwo\nthree\r\n" });
  await shows(editor, "one two three");
  await keyboard.type("1 ");
  await bench.tab("a.txt").getByRole("img", { name: "Unsaved" }).waitFor();
  await keyboard.press("Control+s");
  await onDisk(app, "a.txt", "\ufeff1 one\r\ntwo\nthree\r\n");
  await counts(bench.tab("a.txt").getByRole("img"), 0);

  await keyboard.press("Control+a");
  await keyboard.type("mine");
  writeFiles(app.workspace, { "a.txt": "theirs" });
  await keyboard.press("Control+s");
  await person.press("Save mine");
  await onDisk(app, "a.txt", "mine");
  await editor.press("End");
  await keyboard.type(" again");
  writeFiles(app.workspace, { "a.txt": "theirs again" });
  await person.press("Take the disk's");
  await shows(editor, /^theirs again$/);

  await person.press("Project workspace");
  await person.page.getByRole("menuitem", { name: "Deleted files" }).click();
  for (const left of [2, 1]) {
    await counts(person.button("Restore"), left);
    await person.button("Restore").first().click();
  }
  await onDisk(app, "a (restored).txt", "mine again");
  await onDisk(app, "a (restored 2).txt", "theirs");
});

Deno.test("unsaved text and the layout outlive a reload, a change of preset and a crash", async () => {
  await using app = await App.start();
  const root = app.workspace;
  writeFiles(root, { "a.txt": "a", "b.txt": "b" });
  let bench = await Workbench.at(app);
  const { page } = bench.person;
  await bench.edit("a.txt");
  await bench.edit("b.txt");
  await bench.choose("Move tab below");
  await bench.editor("b.txt").click();
  await page.keyboard.type(" typed");
  await page.reload();
  await shows(bench.editor("b.txt"), "b typed");
  await bench.editor("b.txt").click();
  await page.keyboard.type(" more");
  const presets = page.getByRole("tablist", { name: "Layout" });
  await presets.getByRole("tab", { name: "Room" }).click();
  await presets.getByRole("tab", { name: "Workbench" }).click();
  await shows(bench.editor("b.txt"), "b typed more");

  await app.stop("SIGKILL");
  await page.close();
  await app.serve();
  bench = await Workbench.at(app);
  await shows(bench.editor("b.txt"), "b typed more");
  await bench.editor("a.txt").waitFor();
  const [upper, lower] = await Promise.all(["a.txt", "b.txt"].map((path) => bench.editor(path).boundingBox()));
  ok(upper && lower && lower.y > upper.y + 200);
  await onDisk(app, "b.txt", "b");

  await bench.tab("b.txt").hover();
  await bench.person.page.getByTitle("Close b.txt").click();
  await bench.person.press("Don't save");
  await counts(bench.tab("b.txt"), 0);
  deepEqual((await app.call("layout.get", { root })).unsaved, []);
  equal((await app.call("files.trash", { root }))[0]?.reason, "discarded");
});

Deno.test("tabs are dragged into a split and maximised, and an editor keeps its text through that", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "a.txt": "one\ntwo\nthree\n" });
  const bench = await Workbench.at(app);
  const { person, person: { page } } = bench;
  const editor = await bench.edit("a.txt");
  await page.keyboard.type("x");
  await bench.tab("a.txt").hover();
  await page.mouse.down();
  await page.mouse.move(550, 500, { steps: 5 });
  await page.mouse.move(550, 720, { steps: 5 });
  await page.mouse.up();
  await bench.changes.waitFor();
  await until("the editor is below", async () => ((await editor.boundingBox())?.y ?? 0) > 300);
  await shows(editor, "xone");
  await person.button("Maximise").nth(1).click();
  await person.composer.waitFor({ state: "hidden" });

  await editor.getByText("two").dblclick({ position: { x: 10, y: 5 } });
  await person.press("Send to room");
  await holds(person.composer, "`a.txt:2`\n```txt\ntwo\n```\n");
  await person.composer.waitFor();
});

Deno.test("pullcept open shows a file at its line; other encodings are read-only; previews run nothing", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, {
    "latin.txt": new Uint8Array([0x61, 0x0a, 0x63, 0x61, 0x66, 0xe9]),
    "a.md": "# Title\n<img src=x onerror=alert(1)>\n\n![logo](my%20logo.png) [next](latin.txt)",
    "my logo.png": Deno.readFileSync(new URL("../../resources/icons/icon.png", import.meta.url)),
  });
  equal((await app.cli(["open", "latin.txt:2"])).code, 0);
  const person = await Person.at(app);
  const { page } = person;
  await shows(page.locator(".cm-activeLine"), "caf\ufffd");
  await shows(page.locator(".pane.editor"), "not valid UTF-8");
  await page.keyboard.type("x");
  await shows(page.locator(".cm-activeLine"), /^caf.$/);

  await app.cli(["open", "a.md"]);
  await page.getByRole("textbox", { name: "Text of a.md" }).press("End");
  await page.keyboard.type(" unsaved");
  await person.press("Preview");
  const preview = page.locator(".document");
  await shows(preview, "Title unsaved <img src=x onerror=alert(1)>");
  await until(
    "the image is drawn",
    () => preview.getByRole("img").evaluate((img: HTMLImageElement) => img.naturalWidth),
  );
  await preview.getByRole("link", { name: "next" }).click();
  await page.getByRole("textbox", { name: "Text of latin.txt" }).waitFor();
});

Deno.test("tabs of files with one name show their folders, and those that do not fit are in a menu", async () => {
  await using app = await App.start();
  const paths = ["api", "web", "cli", "docs", "tools", "tests"].map((folder) => `${folder}/index.ts`);
  writeFiles(app.workspace, Object.fromEntries(paths.map((path) => [path, ""])));
  const bench = await Workbench.at(app);
  const { person, person: { page } } = bench;
  await bench.changes.waitFor();
  await counts(person.button("All tabs"), 0);
  for (const path of paths) {
    await app.call("workbench.show", { path: join(app.workspace, path) });
    await bench.editor(path).waitFor();
  }
  await shows(bench.tab("index.ts").last(), "index.ts tests");
  await person.press("All tabs");
  await page.getByRole("menuitem", { name: "index.ts api" }).click();
  await bench.editor("api/index.ts").waitFor();
});

Deno.test("a covered file gets the keyboard when it is chosen, so Delete neither trashes nor closes it", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "a.txt": "one\ntwo\n", "b.txt": "bee" });
  const bench = await Workbench.at(app);
  const { person, person: { page } } = bench;
  const focused = (path: string) => bench.editor(path).and(page.locator(":focus")).waitFor();
  for (const name of ["a.txt", "b.txt", "a.txt"]) await bench.edit(name);
  await bench.tab("b.txt").click();
  await focused("b.txt");
  await page.keyboard.press("Delete");
  await shows(bench.editor("b.txt"), /^ee$/);
  await page.keyboard.press("Control+p");
  await person.dialog.getByRole("combobox").fill(`${join(app.workspace, "a.txt")}:1`);
  await page.keyboard.press("Enter");
  await focused("a.txt");
  await page.keyboard.press("Control+p");
  await person.dialog.getByRole("combobox").fill(":2");
  await shows(person.dialog.getByRole("listbox"), /^a.txt$/);
  await page.keyboard.press("Enter");
  await shows(page.locator(".cm-activeLine:visible"), "two");
  ok(!(await page.locator("body").ariaSnapshot()).includes("editor:"), "A pane's id is read out.");
});

Deno.test("the keys for the changes and the composer lead out of the editor", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "a.txt": "one one" });
  const bench = await Workbench.at(app);
  const { person, person: { page } } = bench;
  const editor = await bench.edit("a.txt");
  await editor.press("Shift+ArrowRight");
  await editor.press("Control+Shift+L");
  await person.composer.and(page.locator(":focus")).waitFor();
  await editor.press("Control+Shift+G");
  await bench.changes.waitFor();
});

Deno.test("a link to a heading scrolls the preview there", async () => {
  await using app = await App.start();
  const filler = "text\n\n".repeat(100);
  writeFiles(app.workspace, {
    "a.md": `[go](#2-設定--set-up)\n\n# 2\n\n${filler}## 2. 設定 & \`Set-up\`\n\n${filler}`,
  });
  const bench = await Workbench.at(app);
  await bench.edit("a.md");
  await bench.person.press("Preview");
  const preview = bench.person.page.locator(".document");
  await preview.getByRole("link", { name: "go" }).click();
  await until("the heading is at the top", async () => {
    const [pane, heading] = [await boxOf(preview), await boxOf(preview.locator("h2"))];
    return Math.abs(heading.y - pane.y) < 50;
  });
});

Deno.test("the shortcut for the files gives their tree the keyboard", async () => {
  await using app = await App.start();
  writeFiles(app.workspace, { "a.txt": "a" });
  await app.call("project.open", { folder: app.workspace, follow: false });
  const { page, composer } = await Person.at(app);
  await composer.focus();
  await page.keyboard.press("Control+Shift+E");
  await page.locator("[role=tree]:focus").waitFor();
});
