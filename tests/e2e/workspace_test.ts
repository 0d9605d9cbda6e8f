import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { publishedAddress } from "../../backend/store/data_lock.ts";
import { workspaceCalls } from "../../core/protocol/calls/workspace.ts";
import { connect } from "../../core/protocol/client.ts";
import { App } from "../support/app.ts";
import { until } from "../support/until.ts";
import { commit, git, writeFiles } from "./workspace_project.ts";

const posix = { ignore: Deno.build.os === "windows" };
const linux = { ignore: Deno.build.os !== "linux" };

async function open(app: App): Promise<string> {
  await app.call("project.open", { folder: app.workspace, follow: false });
  return app.workspace;
}

/** Does `change` until the backend reports `path` by name. */
function reported(app: App, path: string, change: () => void) {
  app.events.length = 0;
  return until(`${path} is reported`, () => {
    change();
    return app.events.some((event) => event.type === "files" && event.paths?.includes(path));
  });
}

Deno.test("a link to a file outside, present or missing, is refused and the outside is unchanged", posix, async () => {
  await using app = await App.start();
  const root = await open(app);
  const out = join(app.root, "out");
  writeFiles(out, { a: "secret" });
  writeFiles(root, { own: "own" });
  for (const name of ["a", "b"]) Deno.symlinkSync(`../out/${name}`, join(root, name));
  Deno.symlinkSync("../out", join(root, "folder"));
  const outside = /leads outside the project/;
  for (const path of ["a", "b", "folder/a", "folder/b", "../out/a", join(out, "b")]) {
    for (const name of ["file.read", "file.base64", "files.list", "files.locate"] as const) {
      await rejects(app.call(name, { root, path }), outside);
    }
    await rejects(app.call("file.save", { root, path, text: "x", version: null, replacing: true }), outside);
  }
  await rejects(app.call("files.create", { root, path: "folder/c", folder: false }), outside);
  await rejects(app.call("files.create", { root, path: "b", folder: false }), /already exists/);
  await rejects(app.call("files.rename", { root, path: "own", to: "folder/own" }), outside);
  await rejects(app.call("files.delete", { root, path: "folder/a" }), outside);
  await rejects(app.call("file.read", { root: out, path: "a" }), /no longer the open project/);
  await app.call("files.delete", { root, path: "folder" });
  await app.call("files.empty-trash", { root });
  deepEqual(Array.from(Deno.readDirSync(out), ({ name }) => name), ["a"]);
  equal(Deno.readTextFileSync(join(out, "a")), "secret");
  deepEqual((await app.call("layout.get", { root })).unsaved, []);
});

Deno.test("the command line may ask for a path to be shown, and nothing else", async () => {
  await using app = await App.create();
  writeFiles(app.workspace, { "a.txt": "a" });
  match((await app.cli(["open", "a.txt"])).stderr, /No backend is running/);
  await app.serve();
  const missing = await app.cli(["open", "nothing"]);
  deepEqual([missing.code, /does not exist/.test(missing.stderr)], [1, true]);
  for (const [place, line] of [["a.txt:3", 3], ["a.txt:2-5", 2]] as const) {
    equal((await app.cli(["open", place])).code, 0);
    const { shown, projects } = await app.call("workbench.state", {});
    deepEqual([shown, projects.root], [{ path: join(app.workspace, "a.txt"), line }, null]);
  }

  const address = publishedAddress(app.dataFolder);
  ok(address);
  const cli = await connect(address);
  for (const name of Object.keys(workspaceCalls) as (keyof typeof workspaceCalls)[]) {
    if (name !== "workbench.show") await rejects(cli.call(name, {}), /may not do this/, name);
  }
  cli.close();
  await cli.closed;
});

Deno.test("what is deleted or replaced comes back from the trash, and never over something else", async () => {
  await using app = await App.start();
  const root = await open(app);
  writeFiles(root, { "src/a.txt": "first", "b.txt": "theirs" });
  const id = await app.call("files.delete", { root, path: "src" });
  ok(!existsSync(join(root, "src")));
  writeFiles(root, { "src/a.txt": "second" });
  equal(await app.call("files.restore", { root, id }), "src (restored)");
  deepEqual(["src", "src (restored)"].map((at) => Deno.readTextFileSync(join(root, at, "a.txt"))), ["second", "first"]);
  await rejects(app.call("files.rename", { root, path: "b.txt", to: "src/a.txt" }), /already exists/);

  const version = (await app.call("file.read", { root, path: "b.txt" }))?.version ?? null;
  await app.call("file.save", { root, path: "b.txt", text: "mine", version, replacing: true });
  const [replaced] = await app.call("files.trash", { root });
  equal(Deno.readTextFileSync(join(root, await app.call("files.restore", { root, id: replaced?.id ?? "" }))), "theirs");
});

Deno.test("a refused save's text outlives a crash, and a newer database is left alone", async () => {
  await using app = await App.start();
  const root = await open(app);
  writeFiles(root, { a: "theirs" });
  await rejects(app.call("file.save", { root, path: "a", text: "mine", version: "older" }), /changed on disk/);
  await app.stop("SIGKILL");
  await app.serve();
  deepEqual(await app.call("unsaved.get", { root, path: "a" }), { text: "mine", version: "older" });
  equal((await app.call("workbench.state", {})).projects.root, root);

  await app.stop();
  const file = join(app.dataFolder, "workbench.db");
  const database = new DatabaseSync(file);
  database.exec("PRAGMA user_version = 99");
  database.close();
  const bytes = Deno.readFileSync(file);
  await app.serve();
  await rejects(app.call("workbench.state", {}), /newer Pullcept/);
  deepEqual(Deno.readFileSync(file), bytes);
});

Deno.test("changes are reported in new and renamed folders, and so is a commit", async () => {
  await using app = await App.start();
  commit(app.workspace, { "src/a": "" });
  const root = await open(app);
  await app.call("workbench.watch", { on: true });
  await reported(app, "new/deep/b", () => writeFiles(root, { "new/deep/b": "b" }));
  Deno.renameSync(join(root, "new"), join(root, "moved"));
  await reported(app, "moved/deep/b", () => writeFiles(root, { "moved/deep/b": "c" }));
  await reported(app, ".git", () => git(root, ["commit", "-q", "--allow-empty", "-m", "Empty"]));
});

Deno.test(
  "ignored folders take no watch until they are listed, and none is kept once no page looks",
  linux,
  async () => {
    await using app = await App.start();
    commit(app.workspace, { ".gitignore": "build\n", "src/deep/a": "" });
    for (let index = 0; index < 200; index++) {
      writeFiles(app.workspace, { [`src/node_modules/p${index}/a`]: "", [`build/b${index}/a`]: "" });
    }
    const root = await open(app);
    const watches = () => {
      const folder = `/proc/${app.backend?.pid}/fdinfo`;
      return Array.from(Deno.readDirSync(folder), ({ name }) => Deno.readTextFileSync(join(folder, name))).join("")
        .match(/^inotify wd/gm)?.length ?? 0;
    };
    equal(watches(), 0);
    const page = await connect(app.address);
    await page.call("workbench.watch", { on: true });
    await reported(app, "src/deep/a", () => writeFiles(root, { "src/deep/a": "a" }));
    await until("the root, two folders and two of git's are watched", () => watches() === 5);
    await app.call("files.list", { root, path: "build/b7" });
    await reported(app, "build/b7/a", () => writeFiles(root, { "build/b7/a": "a" }));
    page.close();
    await until("nothing is watched", () => watches() === 0);
  },
);

Deno.test("only a loopback server is probed, and its redirect to another server is not followed", async () => {
  await using app = await App.start();
  const serve = (answer: (path: string) => Response) =>
    app.resources.use(
      Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => answer(new URL(url).pathname)),
    ).addr.port;
  let visits = 0;
  const other = serve(() => new Response(String(++visits)));
  const headers: Record<string, HeadersInit> = {
    "/deny": { "X-Frame-Options": "DENY" },
    "/self": { "Content-Security-Policy": "default-src *; frame-ancestors 'self'" },
    "/any": { "Content-Security-Policy": "frame-ancestors *", "X-Frame-Options": "DENY" },
    "/login": { Location: "/deny" },
    "/away": { Location: `http://127.0.0.1:${other}/` },
  };
  const port = serve((path) =>
    new Response("", { headers: headers[path], status: /login|away/.test(path) ? 302 : 200 })
  );
  const probe = (address: string) => app.call("browser.probe", { address, pagePort: app.address.port });
  deepEqual(await probe(` ${port} `), { url: `http://localhost:${port}/`, answer: "ready" });
  const answers = [];
  for (const path of Object.keys(headers)) answers.push((await probe(`127.0.0.1:${port}${path}`)).answer);
  deepEqual([answers, visits], [["refuses", "refuses", "ready", "refuses", "refuses"], 0]);
  await rejects(probe(`localhost:${app.address.port}`), /Pullcept itself/);
});

Deno.test("a project on another disk than the data folder has a trash too", linux, async () => {
  await using app = await App.start();
  const root = Deno.makeTempDirSync({ dir: "/dev/shm" });
  app.resources.defer(() => Deno.remove(root, { recursive: true }));
  writeFiles(root, { "src/a": "a" });
  Deno.symlinkSync("a", join(root, "src/link"));
  await app.call("project.open", { folder: root, follow: false });
  const id = await app.call("files.delete", { root, path: "src" });
  ok(!existsSync(join(root, "src")));
  await app.call("files.restore", { root, id });
  deepEqual([Deno.readLinkSync(join(root, "src/link")), Deno.readTextFileSync(join(root, "src/a"))], ["a", "a"]);
});

Deno.test("what is written while a folder is copied to the trash on another disk is not lost", linux, async () => {
  await using app = await App.start();
  const root = Deno.makeTempDirSync({ dir: "/dev/shm" });
  app.resources.defer(() => Deno.remove(root, { recursive: true }));
  writeFiles(root, Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`src/${index}`, "old"])));
  await app.call("project.open", { folder: root, follow: false });
  const deleting = app.call("files.delete", { root, path: "src" });
  const { id } = await until("the copy has begun", async () => (await app.call("files.trash", { root }))[0]);
  await until("a file is copied", () => readdirSync(join(app.dataFolder, "file-trash", id)).length > 0);
  writeFiles(root, { "src/late": "new" });
  await deleting;
  deepEqual([readdirSync(root), readdirSync(join(root, "src"))], [["src"], ["late"]]);
});

Deno.test("a damaged database is set aside, and the workbench still opens", async () => {
  await using app = await App.start();
  await app.stop();
  Deno.writeTextFileSync(join(app.dataFolder, "workbench.db"), "damaged ".repeat(1000));
  await app.serve();
  await open(app);
  ok(readdirSync(app.dataFolder).some((name) => name.startsWith("workbench.db.damaged")));
});

Deno.test("a mention finds its file though a space cut it short or CJK words run into it", async () => {
  await using app = await App.start();
  const root = join(app.workspace, "my app");
  writeFiles(root, { "src/main.ts": "", "資料/read me.md": "", "a/x.ts": "", "b/x.ts": "", "2.md": "" });
  await app.call("project.open", { folder: root, follow: false });
  const locate = (path: string) => app.call("files.locate", { root, path });
  for (
    const path of ["app/src/main.ts", "app\\src\\main.ts", "詳細はsrc/main.ts", "请看main.ts", "例は./src/main.ts"]
  ) {
    equal(await locate(path), "src/main.ts", path);
  }
  equal(await locate("me.md"), "資料/read me.md");
  await rejects(locate("これはx.ts"), /Several files/);
  for (const path of ["ain.ts", "資料/main.ts", "メモ2.md", "other/src/main.ts"]) {
    await rejects(locate(path), /does not exist/, path);
  }
});
