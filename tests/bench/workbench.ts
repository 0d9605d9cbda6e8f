// The workbench in Chromium, on a repository of 100,000 files with a node_modules beside them.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { Person } from "../browser/person.ts";
import { Workbench } from "../browser/workbench.ts";
import { MockProvider, Talk } from "../e2e/mock_provider.ts";
import { commit, git, writeFiles } from "../e2e/workspace_project.ts";
import { App } from "../support/app.ts";
import { ms, type Row, spread, timeEach } from "./figures.ts";

const FOLDERS = 2000;
const FILES_A_FOLDER = 50;
const PACKAGES = 5000;

/** The milliseconds from the last key or click, or else from `act`, until the page has all of these and is drawn. */
async function untilDrawn(page: Page, wanted: Record<string, string>, act: () => unknown): Promise<number> {
  const watching = await page.evaluateHandle((wanted) => ({
    done: new Promise<{ input: number | undefined; drawn: number }>((resolve) => {
      let input: number | undefined;
      for (const type of ["keydown", "click"]) {
        addEventListener(type, () => (input = Date.now()), { capture: true, once: true });
      }
      const observer = new MutationObserver(() => {
        const has = ([selector, text]: [string, string]) =>
          [...document.querySelectorAll(selector)].some(({ textContent }) => textContent?.includes(text));
        if (!Object.entries(wanted).every(has)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve({ input, drawn: Date.now() }));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    }),
  }), wanted);
  const start = Date.now();
  await act();
  const { input, drawn } = await watching.evaluate(({ done }) => done);
  return drawn - (input ?? start);
}

async function edits(app: App, work: string): Promise<Row> {
  const bench = await Workbench.at(app);
  const { page } = bench.person;
  await bench.changes.getByText("Nothing has changed").waitFor();
  const samples = [];
  for (let index = 0; index < 8; index++) {
    const wanted = { ".tree-row[data-change]": "edited.txt", ".diff-line": `edit ${index}` };
    samples.push(await untilDrawn(page, wanted, () => writeFiles(app.workspace, { "edited.txt": `edit ${index}\n` })));
    await untilDrawn(page, { ".changes": "Nothing has" }, () => writeFiles(app.workspace, { "edited.txt": "" }));
  }
  await page.close();
  const baseline = await timeEach(3, () => git(app.workspace, ["status", "--porcelain"]));
  return { work, measured: spread(samples), baseline: `git status ${spread(baseline)}`, target: "under 500 ms" };
}

export async function* measure(): AsyncIterable<Row> {
  await using app = await App.start();
  const root = app.workspace;
  commit(root, { "edited.txt": "", ".gitignore": "node_modules\nlarge.log\n" });
  yield await edits(app, "an edit, until the tree marks it and the diff shows it");

  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(root, "src", `part${folder % 40}`, `unit${folder}`);
    Deno.mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_A_FOLDER; file++) {
      Deno.writeTextFileSync(join(path, `view_${folder}_${file}.ts`), "export {};\n");
    }
  }
  for (let index = 0; index < PACKAGES; index++) writeFiles(root, { [`node_modules/p${index}/lib/index.js`]: "" });
  commit(root, { "large.log": `${"a line of a log ".repeat(4)}\n`.repeat(Math.ceil(10 * 1024 * 1024 / 65)) });
  yield await edits(app, "the same among 100,000 files");

  await app.call("workbench.preset", { preset: "room" });
  const { page } = await Person.at(app);
  const tree = await untilDrawn(page, { ".tree-row": "src" }, () => page.getByRole("tab", { name: "Files" }).click());
  const listing = await timeEach(3, () => [...Deno.readDirSync(root)]);
  yield {
    work: "the tree of 100,000 files, first shown",
    measured: ms(tree),
    baseline: `reading the folder ${spread(listing)}`,
    target: "under 200 ms",
  };

  const first = await untilDrawn(page, { "[role=option]": ".ts" }, () => page.keyboard.press("Control+p"));
  const keys = [];
  for (let index = 0; index < 20; index++) {
    await page.getByRole("combobox").fill(`vw_${1000 + index * 37}_4`);
    const wanted = { "[role=option][aria-selected=true]": `view_${1000 + index * 37}_47` };
    keys.push(await untilDrawn(page, wanted, () => page.keyboard.press("7")));
  }
  await page.keyboard.press("Escape");
  yield {
    work: "quick open answers a key",
    measured: `${spread(keys)}; its first list ${ms(first)}`,
    baseline: `git ls-files ${spread(await timeEach(3, () => git(root, ["ls-files", "-co", "--exclude-standard"])))}`,
    target: "under 50 ms",
  };

  const large = page.getByRole("treeitem", { name: "large.log" });
  yield {
    work: "a 10 MB file opens, with the dock and the editor loaded for it",
    measured: ms(await untilDrawn(page, { ".cm-line": "a line of a log" }, () => large.click())),
    baseline: `reading it ${spread(await timeEach(3, () => Deno.readTextFileSync(join(root, "large.log"))))}`,
    target: "under 1 s",
  };

  const mock = await MockProvider.add(app);
  mock.will({ calls: [["search_files", { text: "nowhere" }]] });
  const talk = new Talk(app, mock.choice);
  await talk.send("Search");
  await talk.ended();
  yield {
    work: "the assistant searches the text of all those files",
    measured: ms(mock.times[1] - mock.times[0]),
    baseline: `git grep ${spread(await timeEach(3, () => git(root, ["grep", "-iF", "node_modules"])))}`,
  };

  if (Deno.build.os !== "linux") return;
  const handles = `/proc/${app.backend?.pid}/fdinfo`;
  const watches = await Array.fromAsync(
    Deno.readDirSync(handles),
    ({ name }) => Deno.readTextFile(join(handles, name)).catch(() => ""),
  );
  yield {
    work: "folders watched",
    measured: String(watches.join("").match(/^inotify wd/gm)?.length),
    baseline: `the project has ${FOLDERS + 42} outside node_modules, and ${2 * PACKAGES} inside`,
  };
}
