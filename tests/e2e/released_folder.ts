import type { App } from "../support/app.ts";

/** A project that every POSIX machine has, so that what is stored by project can be found again. */
const PROJECT = "/";

/** All that a user has stored, as the backend shows it. */
export async function contentsOf(app: App) {
  const { call } = app;
  const { you, accounts, settings, leftOff } = await call("app.state", {});
  const rooms = [];
  for (const { name } of await call("room.list", {})) {
    const { room, topics } = await call("room.open", { room: name });
    const posts = await Promise.all(topics.map(({ id: topic }) => app.posts({ room: name, topic })));
    const files = posts.flat().flatMap(({ attachments }) => attachments).map(({ path }) => Deno.readTextFileSync(path));
    rooms.push({ room, topics, posts, files });
  }
  const conversations = await call("assistant.list", { project: PROJECT, query: "" });
  const contents = {
    you,
    accounts,
    settings,
    leftOff,
    rooms,
    forms: await Promise.all(accounts.map(({ id }) => call("account.form", { account: id }))),
    trash: await call("trash.list", {}),
    plugins: (await call("plugin.list", {})).plugins,
    draft: await call("draft.get", { key: "main" }),
    unsaved: await call("unsaved.get", { root: PROJECT, path: "notes.txt" }),
    layout: await call("layout.get", { root: PROJECT }),
    providers: (await call("assistant.setup", {})).providers,
    assistant: await Promise.all(
      conversations.map(({ id }) => call("assistant.read", { conversation: id, last: 100 })),
    ),
  };
  return JSON.parse(JSON.stringify(contents).replaceAll(app.dataFolder, ""));
}
